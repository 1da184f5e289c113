"""Finds the balls that have come between two photos of the lid, whatever their size and though the lid was nudged."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.box import Box
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.vision import geometry as geo
from assistant.vision.patterns import fitted, matches
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture, alignments

LID_PHOTOS = ("lid-empty", "lid-full")
RADIUS = 0.16 * DOOR_PIXELS  # of a usual ball
BALL = 0.6  # the finder's confidence, or the reader's, from which a place has a ball
FEWEST = 2
BOX_ZOOM = 0.5  # of the table's view against the box's
_SIZES = (1, 0.7, 1.45)  # of balls beside a box, against the usual one
_SHARES = 1 / np.array([85, 125, 58, 40, 180, 27])  # their radius in picture widths, where no box tells their size
_ONE_SIZE = 0.25  # in the logarithm of the radius
_PLAIN_ENOUGH = 5  # balls, after which no other size is tried
_CHANGED = 0.15  # in log colour: more than noise and a slight misfit
_SAME_FLOOR = 0.25  # the share around a ball that may have changed; with more, the photos are not aligned there
_IN_ONE_LID = 45  # radii from the middle of the balls
_MOST_HOLLOWS = 30


@dataclass(frozen=True, eq=False)
class _Table:
    """A view of the whole table, in which the balls are sought."""

    pose: Array
    size: tuple[int, int]
    radii: Sequence[float]  # that they may have, the likeliest first
    box: Array | None = None  # its outline


@dataclass(frozen=True, eq=False)
class NewBalls:
    """In a view of the table."""

    places: Array
    radius: float
    score: float
    alignment: Array = field(default_factory=lambda: np.eye(3))  # from the photo of the empty lid into the other
    pose: Array = field(default_factory=lambda: np.eye(3))  # of the view


_NO_BALLS = NewBalls(np.zeros((0, 2)), 0, 0)


def find_balls(box: Box | None, bare: Picture, filled: Picture) -> NewBalls:
    table = _beside(box, bare) if box else _Table(np.eye(3), bare.size, (_SHARES * max(bare.size)).tolist())
    balls = _balls(table, bare, filled)
    if len(balls.places) < _PLAIN_ENOUGH and _balls(table, filled, bare).score > max(2 * balls.score, FEWEST):
        raise retake("lid_swapped", *LID_PHOTOS)
    if len(balls.places) < FEWEST:
        raise retake("no_balls", *LID_PHOTOS)
    return replace(balls, pose=table.pose)


def _beside(box: Box, picture: Picture) -> _Table:
    found = box.find(picture)
    pose = (geo.turn(0, picture.size[0]) @ box.guess if found is None else found) @ geo.shift(*box.centre)
    grid, reach = np.mgrid[0 : picture.size[0] : 20j, 0 : picture.size[1] : 20j].reshape(2, -1).T, 2.5 * max(box.size)
    seen = np.clip(geo.project(geo.inverse(pose), grid), -reach, reach)
    width, height = (np.ptp(seen, axis=0) * BOX_ZOOM).astype(int).tolist()
    frame = geo.shift(*seen.min(axis=0)) @ geo.turn(0, 1 / BOX_ZOOM)
    outline = None if found is None else geo.project(geo.inverse(geo.shift(*box.centre) @ frame), box.top.hull)
    return _Table(pose @ frame, (width, height), [size * RADIUS * BOX_ZOOM for size in _SIZES], outline)


def _balls(table: _Table, bare: Picture, filled: Picture) -> NewBalls:
    before, best = geo.view(bare.colour, table.pose, table.size), _NO_BALLS
    inside = geo.view(np.ones_like(bare.grey), table.pose, table.size, cv2.BORDER_CONSTANT)
    if table.box is not None:
        cv2.fillConvexPoly(inside, table.box.astype(np.int32), 0)

    def under(alignment: Array, radius: float, hollows: Array) -> NewBalls:
        after = geo.view(filled.colour, alignment @ table.pose, table.size)
        found = _new_balls(after, before, radius, inside)
        # A plain floor looks the same however it is aligned, but then its balls lie beside its holes.
        score = found.score * (1 + _coinciding(found.places, hollows, radius) / (len(found.places) + 1))
        if score > best.score:
            # Where the photos are not aligned, as many spots seem to have gone from elsewhere as to have come.
            gone = _new_balls(before, after, radius, inside).places
            score -= min(len(gone), len(found.places)) - _coinciding(found.places, gone, radius)
        return replace(found, score=score, alignment=alignment)

    ways = list(alignments(bare, filled))
    for radius in table.radii:
        hollows = nets.find(before, before, radius).holes.places
        hollows = hollows[_at(inside, hollows) > 0][:_MOST_HOLLOWS]
        tries = [under(way, radius, hollows) for way in ways]
        starts = dict.fromkeys([tries[0], max(tries, key=lambda each: len(each.places))])
        tries += [under(way, radius, hollows) for start in starts for way in _nudges(table, hollows, start)]
        best = max([best, *tries], key=lambda balls: balls.score)
        if len(best.places) >= _PLAIN_ENOUGH and abs(math.log(best.radius / radius)) < _ONE_SIZE:
            break
    return best


def _at(image: Array, places: Array) -> Array:
    return np.asarray(image[*places.astype(int).clip(0, np.subtract(geo.size_of(image), 1)).T[::-1]])


def _coinciding(places: Array, others: Array, radius: float) -> int:
    return int((np.linalg.norm(places[:, None] - others, axis=2) < radius).any(axis=1).sum())


def _new_balls(after: Image, before: Image, radius: float, inside: Array) -> NewBalls:
    balls, around = nets.find(after, before, radius).balls.over(BALL), round(12 * radius)
    changes = geo.change(before, after, 2 * around, radius / 4) > _CHANGED
    alike = 1 - _at(cv2.blur(changes.astype(np.float32), (around, around)), balls.places) / _SAME_FLOOR
    good = (_at(inside, balls.places) > 0) & (alike > 0)
    if good.any():
        good &= alike > alike[good].max() / 2  # the others lie on something that has moved in another way
        good &= np.linalg.norm(balls.places - np.median(balls.places[good], axis=0), axis=1) < _IN_ONE_LID * radius
    score = float((balls.confidences * alike)[good].sum())
    return NewBalls(balls.places[good], float(np.median(balls.radii[good])), score) if score else _NO_BALLS


def _nudges(table: _Table, hollows: Array, balls: NewBalls) -> Iterator[Array]:
    """A plain lid that was nudged has nothing but its holes to be aligned by."""
    near = [way for way in matches(balls.places, hollows, 1.2 * balls.radius) if abs(way[1, 0]) < 0.3 and way[0, 0] > 0]
    for way in near[:2]:
        nudge = geo.inverse(fitted(way, balls.places, hollows, 1.5 * balls.radius))
        yield balls.alignment @ table.pose @ nudge @ geo.inverse(table.pose)
