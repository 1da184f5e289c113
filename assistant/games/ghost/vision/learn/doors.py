"""Learns where the doors are, from a photo with all of them on and one with all of them off.

Nothing is assumed but that there are thirteen, of one size. Their outlines are sought in what changed, in each colour
that went away, and in what is unlike the insert.
If that does not give thirteen, those that were found show what the others look like.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.box import Box, in_widths
from assistant.games.ghost.vision.learn.outlines import (
    are_square,
    centre_of,
    find_outlines,
    from_above,
    place_of,
    side_of,
)
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.parts.box import Door, door_pose, middle_of
from assistant.games.ghost.vision.parts.recess import recesses_of
from assistant.vision import geometry as geo
from assistant.vision.matching import Templates, detail, middle, turned
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture, alignments

_SEARCH_SIDE = 1280
_CHANGED = 0.1  # in log colour: more than noise and a slight misfit
_SMALL = 20  # pixels to a door while they are compared
_ALIKE = 0.6  # the correlation of two doors
_SMALLEST_DOOR = 22  # pixels in the photo, under which cards cannot be told apart
_WIDEST_BOX = 14  # doors
_LAID_ASIDE = 0.8  # the correlation with three doors, at which a thing in the open photo is a door itself
_EVEN_SIDES = 0.12  # by this share a door's size may differ from the rest, seen from above
_LOOKALIKE = 0.5  # the least correlation of a further door with the first
_ROUGHLY_ALIKE = 0.38  # the same, up to a pixel aside
_BAND = 16  # rows
_FOURTEENTH_BEHIND = 0.08  # in correlation; a fourteenth that is as good means a pattern
_LIKE_THE_REST = 0.7  # of the median door's correlation
_CHANGED_LIKE_SEED = 0.35  # of the first door's change: a place with less was not opened
_DIAL_CHANGED = 0.15  # of its area, which a turned hand and ring stay under
_SAME_DIAL = 0.3  # correlation, under which the two photos do not show one box
_STILL_ON = 0.85  # correlation of a place with itself in both photos
_CARDS_DIFFER = 0.1  # in correlation: doors are more alike than cards, or the photos are swapped


def learn_doors(closed: Image, opened: Image) -> Box:
    closed = geo.shrunk(closed)[0]
    small, factor = geo.shrunk(closed, _SEARCH_SIDE)
    on, off = Picture(small), Picture(geo.shrunk(opened, _SEARCH_SIDE)[0])
    most = 0
    for alignment in alignments(on, off):
        aligned = geo.view(off.colour, alignment, on.size)
        changed = geo.change(small, aligned, reach=max(on.size) / 4)
        for candidates in _candidates(small, aligned, changed):
            outlines = _complete(small, aligned, changed, candidates)
            if len(outlines) > DOORS / 2 and _around_one_dial(outlines, changed):
                most = max(most, len(outlines))
            if len(outlines) == DOORS:
                whole, enlarge = geo.shrunk(opened)[0], geo.zoom(1 / factor)
                into_open = geo.zoom(whole.shape[1] / off.size[0]) @ alignment @ geo.inverse(enlarge)
                if box := framed(closed, [geo.project(enlarge, each) for each in outlines], whole, into_open):
                    return box
        if most:  # these photos are aligned, and no other way can do better
            break
    raise retake("doors_count" if 0 < most < DOORS else "doors_none", "closed", "open", n=most)


def _around_one_dial(outlines: list[Array], changed: Array) -> bool:
    """Whether what lies between the doors has stayed as it was."""
    centres = np.array([centre_of(outline) for outline in outlines])
    inner = cv2.convexHull(((centres + centres.mean(axis=0)) / 2).astype(np.int32))
    dial = cv2.fillConvexPoly(np.zeros(changed.shape, np.uint8), inner, 1) > 0
    return bool((changed[dial] > _CHANGED).mean() < _DIAL_CHANGED)


def _candidates(closed: Image, opened: Image, changed: Array) -> Iterator[list[Array]]:
    moved = changed > _CHANGED
    yield find_outlines(changed, (0.08, 0.13, 0.2, 0.3, 0.45, 0.65, 0.9), moved)
    logs = geo.blurred(geo.logarithm(closed), 1.2)
    strong = cv2.erode((changed > max(0.15, np.quantile(changed[::4, ::4], 0.93))).astype(np.uint8), geo.disc(2))
    beside = (cv2.dilate(strong, geo.disc(len(closed) / 50)) > 0) & ~moved
    for insert in _commonest(logs[beside], 1):
        for photo in (logs, geo.blurred(geo.logarithm(opened), 1.2)):
            yield find_outlines(geo.length(photo - insert), (0.15, 0.25, 0.4, 0.6, 0.85), moved)
    for colour in _commonest(logs[strong > 0], 3):
        yield find_outlines(-geo.apart(logs, colour), (-0.12, -0.2, -0.3, -0.45, -0.65), moved)


def _commonest(colours: Array, count: int) -> Iterator[Array]:
    for _ in range(count):
        if len(colours) < 200:
            return
        sample = colours[:: len(colours) // 200]
        yield (commonest := sample[(np.linalg.norm(sample[:, None] - sample, axis=2) < 0.2).sum(axis=1).argmax()])
        colours = colours[np.linalg.norm(colours - commonest, axis=1) > 0.3]


def _complete(closed: Image, opened: Image, changed: Array, outlines: list[Array]) -> list[Array]:
    """The outlines of all doors that look like these."""
    if len(outlines) < 3:
        return []
    pose = from_above(outlines)
    places = [place_of(geo.project(geo.inverse(pose), outline)) for outline in outlines]
    on, off = (_faces(photo, pose, places) for photo in (closed, opened))
    alike = _likeness(on, on)
    # A door that was laid beside the box shows up in the open photo, where the closed one has bare table.
    laid_aside = np.sort(_likeness(off, on), axis=1)[:, -3] > _LAID_ASIDE
    kept = [n for n in range(len(outlines)) if not laid_aside[n]]
    if len(kept) == DOORS and _of_one_size([outlines[n] for n in kept]):
        return [outlines[n] for n in kept]
    if len(kept) < 3:
        return []
    best: list[Array] = []
    for seed in sorted(kept, key=lambda n: -np.sort(alike[n, kept])[-6:].sum())[:3]:
        pose = from_above([outlines[n] for n in kept if alike[seed, n] > _ALIKE or n == seed][: DOORS - 1])
        outline = geo.project(geo.inverse(pose), outlines[seed])
        doors = _lookalikes(closed, changed, pose, place_of(outline))
        best = max(best, _fitted(closed, pose, outline, doors), key=len)
        if len(best) == DOORS:
            break
    return best


def _of_one_size(outlines: list[Array]) -> bool:
    flat = geo.inverse(from_above(outlines))
    return all(abs(side_of(geo.project(flat, outline)) / DOOR_PIXELS - 1) < _EVEN_SIDES for outline in outlines)


def _faces(photo: Image, pose: Array, doors: list[Door]) -> list[Array]:
    """The detail of each door, without its edges, which a card has too."""
    return [detail(geo.patch(photo, pose @ door_pose(door, 32), 28), coarse=3) for door in doors]


def _likeness(faces: list[Array], others: list[Array], turns: int = 24) -> Array:
    templates = Templates([middle(turned(other, step, turns), 20) for other in others for step in range(turns)])
    return np.array([templates.best(face).reshape(-1, turns).max(axis=1) for face in faces])


def _sameness(faces: list[Array], turns: int) -> Array:
    """Of the usual pair, and of each with its nearest. Cards may share a figure, but only doors have twins."""
    alike = _likeness(faces, faces, turns)
    return np.array([np.median(alike), np.median(np.sort(alike, axis=1)[:, -2])])


def _lookalikes(closed: Image, changed: Array, pose: Array, seed: Door) -> list[Door]:
    """Up to thirteen places that changed and look like the seed, in any rotation."""
    side = 2 * _WIDEST_BOX * _SMALL * 3 // 4
    around = door_pose(seed, _SMALL) @ geo.shift((1 - side) / 2, (1 - side) / 2)
    table = detail(geo.view(closed, pose @ around, (side, side)), 0.7, 3)
    moved = geo.view(changed, pose @ around, (side, side), cv2.BORDER_CONSTANT)
    moved = cv2.blur(np.minimum(moved, 0.5), (_SMALL * 3 // 4,) * 2)
    angles = range(0, 360, 6)
    centre = geo.shift((side - 1) / 2, (side - 1) / 2)
    templates = Templates([geo.patch(table, centre @ geo.turn(-degrees), _SMALL + 3) for degrees in angles])
    edge = (_SMALL + 2) // 2
    where = moved[edge:-edge, edge:-edge] > _CHANGED_LIKE_SEED * moved[side // 2, side // 2]

    def scores_at(marked: Array) -> Array:
        bands = range(0, len(marked), _BAND)  # all at once would take gigabytes
        return np.vstack([templates.scores(table[n : n + _BAND + 2 * edge], marked[n : n + _BAND]) for n in bands])

    rough = np.zeros(where.shape, np.uint8)
    rough[::2, ::2] = where[::2, ::2]
    rough[rough > 0] = scores_at(rough > 0).max(axis=1) > _ROUGHLY_ALIKE
    where &= cv2.dilate(rough, np.ones((3, 3), np.uint8)) > 0
    scores = scores_at(where)
    places, best = np.argwhere(where)[:, ::-1] + edge, scores.max(axis=1)
    found: list[tuple[float, Door]] = []
    while len(found) <= DOORS and best.size and best.max() > _LOOKALIKE:
        n = best.argmax()
        found.append((best[n], (*geo.point(around, places[n]), seed[2] + angles[scores[n].argmax()])))
        best[np.linalg.norm(places - places[n], axis=1) < 0.85 * _SMALL] = 0
    if len(found) > DOORS and found[DOORS][0] > found[DOORS - 1][0] - _FOURTEENTH_BEHIND:
        return []  # a pattern, not doors
    return [door for score, door in found[:DOORS] if score > _LIKE_THE_REST * found[len(found) // 2][0]]


def _fitted(closed: Image, pose: Array, outline: Array, doors: list[Door]) -> list[Array]:
    """Fits the door with this outline onto each of the doors. That tells their outlines."""
    seed = place_of(outline)
    known, *faces = (
        geo.grey(geo.patch(closed, pose @ door_pose(door, 40), 48)).astype(np.float32) for door in (seed, *doors)
    )
    outlines, centred = [], geo.shift(-23.5, -23.5)
    for door, face in zip(doors, faces, strict=True):
        warp = np.eye(3, dtype=np.float32)
        try:
            warp[:2] = cv2.findTransformECC(known, face, warp[:2].copy(), cv2.MOTION_AFFINE)[1]
        except cv2.error:  # it did not converge: the rough place will do
            warp = np.eye(3, dtype=np.float32)
        onto = door_pose(door, 40) @ centred @ warp @ geo.inverse(door_pose(seed, 40) @ centred)
        outlines.append(geo.project(pose @ onto, outline))
    return outlines


def framed(closed: Image, outlines: list[Array], opened: Image, into_open: Array) -> Box | None:
    """The box around these outlines, if they are of doors that were taken off. `into_open` joins the two photos."""
    pose = from_above(outlines)
    flat = [geo.project(geo.inverse(pose), outline) for outline in outlines]
    doors = [place_of(outline) for outline in flat]
    places = np.array(doors)[:, :2]
    if not np.ptp(places, axis=0).max() < _WIDEST_BOX * DOOR_PIXELS:
        return None
    centre = middle_of(places)
    across, down = geo.inverse(geo.jacobian(pose, centre)) @ (0, -1)  # until the clock tells, the picture's top is 12
    rough = Box(closed, pose, in_widths(pose, closed), (0, 0), centre, doors, [], 4 if are_square(flat) else 24)
    box = rough.turned(centre, math.degrees(math.atan2(down, across)))[0]
    picture, guess = Picture(opened), into_open @ box.pose
    open_pose = max(guess, box.top.plane.follow(picture, guess).pose, key=lambda each: box.top.dial(picture, each))
    if box.top.dial(picture, open_pose) < _SAME_DIAL:
        return None
    on, off = _faces(closed, box.pose, box.doors), _faces(opened, open_pose, box.doors)
    if still_on := int((np.diag(_likeness(off, on, 4)) > _STILL_ON).sum()):
        raise retake("doors_count" if still_on < 7 else "doors_none", "closed", "open", n=DOORS - still_on)
    if (_sameness(off, box.turns) > _sameness(on, box.turns) + _CARDS_DIFFER).all():
        raise retake("doors_swapped", "closed", "open")
    if min(map(side_of, outlines)) < _SMALLEST_DOOR:
        raise retake("too_small", "closed", "open")
    recesses = recesses_of(box.top.plane.reference, box.doors)
    return replace(box, cards=[recess.card(opened, open_pose) for recess in recesses])
