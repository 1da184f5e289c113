"""Pairs of pictures of a piece of lid, empty and in play, each by its own camera and light. Lengths are in radii."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.vision import geometry as geo
from models.training.lid import floors, tracing
from models.training.lid.floors import UNIT, clouds, colour
from models.training.lid.tracing import GRID, SIDE, Holes, Light, Material

PATCH = 64  # pixels of a sample for the finder
MOMENTS = 4  # of play on each piece of lid


@dataclass
class Pair:
    seen: np.ndarray
    floor: np.ndarray
    full: np.ndarray
    lean: np.ndarray
    seats: np.ndarray
    states: list
    balls: np.ndarray  # where they appear
    covered: np.ndarray
    walls: np.ndarray


def _spread(rng, count, gap, taken=()):
    places = list(taken)
    for place in rng.uniform(1.5, SIDE / UNIT - 1.5, (count, 2)):
        if all(np.hypot(*(place - other)) > gap for other in places):
            places.append(place)
    return places[len(taken) :]


def _direction(rng):
    return np.array([np.cos(turn := rng.uniform(0, 2 * np.pi)), np.sin(turn)])


def _balls(rng, holes, materials):
    """Which holes are filled, and every ball. Loose ones crowd round the holes, where they could mislead."""
    filled = rng.random(len(holes.places)) < rng.choice([0.2, 0.45, 0.7])
    centres = [np.append(place, holes.seat) for place in holes.places[filled]]
    beside = [place + _direction(rng) * rng.uniform(holes.radius + 0.3, 2.7) for place in holes.places]
    for place in [*(place for place in beside if rng.random() < 0.4), *_spread(rng, rng.integers(5), 2)]:
        clear = np.linalg.norm(holes.places - place, axis=1).min() > holes.radius + 0.29
        if clear and all(np.linalg.norm(np.append(place, 1) - other) > 1.98 for other in centres):
            centres.append(np.append(place, 1))
    return filled, [(centre, rng.choice(materials)) for centre in centres]


def _materials(rng):
    """Balls all alike, of one kind in several colours, or a bag of odd ones."""
    kinds = rng.choice(["paint", "metal", "glass"], 4, p=(0.38, 0.28, 0.34))
    if (mix := rng.random()) < 0.15:
        return [Material.random(rng, kind) for kind in kinds]
    return [Material.random(rng, kinds[0]) for _ in range(4 if mix < (0.75 if kinds[0] == "glass" else 0.3) else 1)]


def _beyond(rng, least):
    """How far each pixel lies beyond a straight line near the edge."""
    return (GRID - SIDE / UNIT / 2) @ _direction(rng).astype(np.float32) - rng.uniform(least, 12)


def _walled(rng, image):
    if rng.random() > 0.15:
        return image, np.zeros((SIDE, SIDE), bool)
    beyond = _beyond(rng, 5)[..., None]
    image = image * (1 - rng.uniform(0, 0.6) * np.clip(1 + beyond / rng.uniform(1, 6), 0, 1))
    for start in np.cumsum([0, rng.uniform(0.3, 5), 0.4]):  # wall, rim and table
        image = image + np.clip((beyond - start) * UNIT, 0, 1) * (colour(rng, 0.03, 0.6) - image)
    return image, beyond[..., 0] > -0.3


def _shadow(rng):
    """With a soft or a hard edge."""
    shape = floors.hand(rng, SIDE)[0] if rng.random() < 0.5 else np.float32(_beyond(rng, -3) > 0)
    return cv2.blur(cv2.blur(shape, (size := int(rng.integers(3, 30)),) * 2), (size,) * 2)[..., None]


def _traced(rng, floor, holes, balls, lean, light):
    """Where something keeps the lamp off, holes lose their shadows and balls their glints."""

    def under(light):
        return tracing.with_balls(rng, tracing.with_holes(rng, floor, holes, lean, light), balls, lean, light)

    image = under(light)
    if rng.random() < 0.15:
        image += _shadow(rng) * (under(replace(light, direct=0)) * (1 - light.direct) - image)
    return image


def _lit(rng, image):
    """Uneven light, shadows and glare."""
    image = image * np.exp(rng.uniform(0, 0.25) * clouds(rng, SIDE, int(rng.integers(2, 5))))
    if rng.random() < 0.2:
        image = image * (1 - _shadow(rng) * np.float32(rng.uniform(0.1, 0.65) * rng.uniform(0.92, 1.08, 3)))
    if rng.random() < 0.25:
        image = image + rng.uniform(0, 0.6) * image.mean() * np.exp(0.7 * clouds(rng, SIDE, 3))
    if rng.random() < 0.2:  # glints that shiny balls throw about
        image[*rng.integers(SIDE, size=(2, rng.integers(150)))] += rng.uniform(0.2, 2)
    return image


def _filmed(rng, image, lean, pixels, hard):
    """Through a camera that gives a radius so many pixels, and back into the view."""
    turn = geo.turn(np.degrees(np.arctan2(lean[1], lean[0])))
    into = geo.turn(0, pixels / UNIT) @ turn @ np.diag([1 / np.hypot(1, np.hypot(*lean)), 1, 1]) @ turn.T
    side = round(1.25 * SIDE * pixels / UNIT)
    into = (geo.shift(side / 2, side / 2) @ into @ geo.shift(-SIDE / 2, -SIDE / 2))[:2]
    exposure = np.exp(rng.uniform(np.log(0.018 if hard else 0.08), np.log(0.75 if hard else 0.5)))
    gains = (
        exposure
        / (np.median(image[::12, ::12]) + 0.03)
        * np.exp(rng.normal(0, 0.12, 3) + rng.normal(0, 0.25) * np.array([-1, 0, 1]))
    )
    image = geo.blurred(np.float32(image * gains), 0.35 * UNIT / pixels)
    photo = cv2.warpAffine(image, into, (side, side), borderMode=cv2.BORDER_REFLECT)
    photo = 255 * cv2.pow(np.clip(photo, 0, 1), 1 / rng.uniform(2, 2.4))
    photo = geo.blurred(photo, min(rng.exponential(0.8 if hard else 0.4), pixels / 3.2) + 0.1)
    if hard and rng.random() < 0.1:  # it moves
        photo = cv2.blur(photo, rng.permutation([1, 2 * int(rng.integers(1, pixels / 2 + 1)) + 1]).tolist())
    if rng.random() < 0.25:
        photo += rng.uniform(0, 1.2) * (photo - geo.blurred(photo, 1.5))
    photo += rng.uniform(0.5, 7 if hard else 4) * rng.standard_normal((side, side, rng.choice([1, 3])), np.float32)
    packed = cv2.imencode(".jpg", np.uint8(photo.clip(0, 255)), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 97))])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(cv2.imdecode(packed[1], 1), into, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REFLECT)


def _piece(rng, floor):
    top, left = rng.integers(len(floor) - SIDE, size=2)
    return floor[top : top + SIDE, left : left + SIDE] * np.exp(rng.normal(0, 0.12, 3)).astype(np.float32)


def _misfitted(rng, usual, *images):
    """As a pose that is a little off leaves it."""
    field = rng.standard_normal(2) + 0.6 * clouds(rng, SIDE, 3, 2)
    places = np.float32(GRID * UNIT - 0.5 + UNIT * abs(rng.normal(0, usual)) * field)
    return [cv2.remap(image, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT) for image in images]


def _holes(rng, floor):
    ground = np.median(floor[::12, ::12], axis=(0, 1))
    bottom = [colour(rng, 0.005, 0.7), ground * rng.uniform(0.1, 1), ground.mean() * rng.uniform(0.05, 1.2, 1)]
    bottom = bottom[rng.integers(3)]
    wall = [ground * rng.uniform(0.3, 1.2), colour(rng, 0.02, 0.6), bottom * rng.uniform(0.5, 1.5)][rng.integers(3)]
    radius = rng.uniform(0.55, 1) if rng.random() < 0.85 else rng.uniform(1, 1.25)
    return Holes(np.array(_spread(rng, 26, 4)), radius, rng.uniform(0.2, 0.8), bottom, wall)


def pairs(rng, prints):
    """Several moments of play on one piece of lid, each with the two pictures of its set-up."""
    whole = prints[rng.integers(len(prints))]
    floor = _piece(rng, whole)
    holes, materials = _holes(rng, floor), _materials(rng)
    lean, light = _direction(rng) * min(abs(rng.normal(0, 0.6)), 1.4), Light.random(rng)
    pixels, hard = np.exp(rng.uniform(np.log(4), np.log(12))), rng.random() < 0.1
    empty = tracing.with_holes(rng, floor, holes, lean, light)
    balls = [(np.append(place, holes.seat), rng.choice(materials)) for place in holes.places]
    full = _filmed(rng, _lit(rng, tracing.with_balls(rng, empty, balls, lean, light)), lean, pixels, hard)
    empty, walls = _walled(rng, empty)
    set_up = _filmed(rng, _lit(rng, empty), lean, pixels, hard), *_misfitted(rng, 0.1, full), walls
    for _ in range(MOMENTS):
        now = geo.project(geo.turn(rng.choice([0, rng.uniform(0, 360)])), lean) * rng.uniform(0.8, 1.3)
        yield _in_play(rng, whole, floor, holes, materials, now, pixels * rng.uniform(0.85, 1.1), *set_up)


def _in_play(rng, whole, floor, holes, materials, lean, pixels, known, full, walls_then):
    light, (filled, balls) = Light.random(rng), _balls(rng, holes, materials)
    now, walls = _walled(rng, _traced(rng, floor, holes, balls, lean, light))
    covered = np.zeros((SIDE, SIDE), np.float32)
    if (mishap := rng.random()) < 0.2:
        covered, colours = floors.hand(rng, SIDE)
        shadow = np.roll(cv2.blur(covered, (25, 25)), np.int32(-3 * UNIT * light.towards), (1, 0))
        now = now * (1 - 0.7 * light.direct * shadow[..., None])
        now += covered[..., None] * (colours - now)
    elif mishap < 0.24:  # the lid was found the wrong way round
        now, covered = _piece(rng, whole), covered + 1
    seen = _filmed(rng, _lit(rng, now), lean, pixels, hard=rng.random() < 0.7)
    known, full = _misfitted(rng, 0.13, known, full)

    def share(mask, place):
        return cv2.getRectSubPix(np.float32(mask), (3 * UNIT // 2,) * 2, (place * UNIT).tolist()).mean()

    seats = holes.places + holes.seat * lean
    hidden = [share(np.maximum(covered, walls), seat) for seat in seats]
    states = [
        None if share(walls_then, seat) or 0.1 < part < 0.6 else nets.HIDDEN if part >= 0.6 else int(ball)
        for seat, part, ball in zip(seats, hidden, filled, strict=True)
    ]
    shown = [centre[:2] + centre[2] * lean for centre, _ in balls]
    shown = [place for place in shown if share(np.maximum(covered, walls), place) < 0.5]
    if mishap > 0.97:  # the pictures are mixed up, and a ball that has gone is no ball
        return Pair(known, seen, full, lean, seats[:0], [], np.zeros((0, 2)), covered, walls | walls_then)
    return Pair(seen, known, full, lean, seats, states, np.reshape(shown, (-1, 2)), covered, walls | walls_then)


def _roughly(rng, pair):
    """The place of each seat and the lean there, as well as the program knows them."""
    leans = pair.lean * rng.uniform(0.75, 1.3, (len(pair.seats), 1)) + rng.normal(0, 0.08, pair.seats.shape)
    return (pair.seats + rng.normal(0, 0.16, pair.seats.shape)) * UNIT - 0.5, leans


def for_reader(rng, pair):
    """The crops of each hole, its slant and its state."""
    for place, lean, state in zip(*_roughly(rng, pair), pair.states, strict=True):
        if state is not None:
            (pose,) = nets.crop_poses([place], [lean], UNIT * np.exp(rng.normal(0, 0.09)))
            crops = [geo.patch(image, pose, nets.CROP) for image in (pair.floor, pair.seen, pair.full)]
            yield np.dstack(crops), np.float32(np.hypot(*lean)), state


def for_comparer(rng, pair):
    """Each hole that the reader finds unclear, beside some of the others, and its state."""
    if not pair.states:
        return
    (places, leans), known = _roughly(rng, pair), (pair.floor, pair.full)
    radius = UNIT * np.exp(rng.normal(0, 0.09))
    odds = nets.read_holes(pair.seen, np.eye(3), known, places, leans, radius)
    for hole, state in enumerate(pair.states):
        if state is not None and odds[hole].max() < nets.PLAIN:
            chosen = [hole, *rng.permutation(np.delete(np.arange(len(odds)), hole))[: rng.integers(2, 12)]]
            yield (
                np.float16(nets.for_comparer(pair.seen, known, places[chosen], leans[hole], radius, odds[chosen])),
                state,
            )


def for_finder(rng, pair):
    """Both pictures, and maps of: a ball's cell, the way to its centre, its size, what is covered, and what counts."""
    size = np.clip(rng.normal(0, 0.2), -0.4, 0.4)
    part = round(PATCH / nets.FINDER_RADIUS / np.exp(size) * UNIT)
    corner, cells = rng.integers(SIDE - part + 1, size=2), PATCH // nets.STRIDE

    def cut(image, side):
        piece = image[corner[1] : corner[1] + part, corner[0] : corner[0] + part]
        return cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA)

    maps = np.zeros((6, cells, cells), np.float16)
    places = (pair.balls * UNIT - corner) * cells / part - 0.5
    offsets = places[:, :, None, None] - np.mgrid[:cells, :cells][::-1]
    for offset in offsets:
        weights = np.clip(1 - abs(offset), 0, 1).prod(axis=0)
        maps[1:3] = np.where(weights > maps[0], offset, maps[1:3])
        maps[0] = np.minimum(maps[0] + weights, 1)
    maps[3], maps[4], maps[5] = size, cut(pair.covered, cells), cut(np.float32(~pair.walls), cells) > 0.99
    return np.dstack([cut(pair.floor, PATCH), cut(pair.seen, PATCH)]), maps
