"""Pairs of pictures of a piece of lid, empty and in play, each by its own camera and light. Lengths are in radii."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.vision import geometry as geo
from models.training.lid import floors, tracing
from models.training.lid.floors import UNIT, clouds, colour
from models.training.lid.tracing import GRID, SIDE, Holes, Light, Material
from models.training.lid.walls import Walls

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
    holes: np.ndarray  # the empty ones that show
    unclear: np.ndarray  # balls and holes of which too little shows to expect them, and too much to rule them out
    covered: np.ndarray


@dataclass
class _Lid:
    whole: np.ndarray  # the print that the floor is a piece of
    floor: np.ndarray
    holes: Holes
    walls: Walls
    materials: list
    table: np.ndarray


def _spread(rng, count, gap):
    places = np.zeros((0, 2))
    for place in rng.uniform(1.5, SIDE / UNIT - 1.5, (count, 2)):
        if (np.hypot(*(place - places).T) > gap).all():
            places = np.vstack([places, place])
    return places


def _direction(rng):
    return np.array([np.cos(turn := rng.uniform(0, 2 * np.pi)), np.sin(turn)])


def _balls(rng, lid):
    """Which holes are filled, and every ball. Loose ones line the walls, huddle, and crowd round the holes."""
    holes = lid.holes
    filled = rng.random(len(holes.places)) < rng.choice([0.2, 0.45, 0.7])
    centres = [np.append(place, holes.seat) for place in holes.places[filled]]
    beside = [place + _direction(rng) * rng.uniform(holes.radius + 0.3, 2.7) for place in holes.places]
    free = _spread(rng, rng.integers(5), 2)
    huddled = [place + 2 * _direction(rng) for place in free for _ in range(rng.integers(3))]
    crowding = rng.choice([0.1, 0.4])
    for place in [*lid.walls.row(rng), *(place for place in beside if rng.random() < crowding), *free, *huddled]:
        clear = np.linalg.norm(holes.places - place, axis=1).min(initial=9) > holes.radius + 0.29
        room = np.linalg.norm(np.reshape(centres, (-1, 3)) - (*place, 1), axis=1).min(initial=9) > 1.98
        if clear and room and lid.walls.clearance(place) > 0.99:
            centres.append(np.append(place, 1))
    return filled, [(centre, rng.choice(lid.materials)) for centre in centres]


def _materials(rng):
    """Balls all alike, of one kind in several colours, or a bag of odd ones."""
    kinds, drawn = rng.choice(["paint", "metal", "glass"], 4, p=(0.38, 0.3, 0.32)), rng.random() < 0.25
    if (mix := rng.random()) < 0.15:
        return [Material.random(rng, kind, drawn) for kind in kinds]
    colours = 4 if mix < (0.75 if kinds[0] == "glass" else 0.35) else 1
    return [Material.random(rng, kinds[0], drawn) for _ in range(colours)]


def _shadow(rng):
    """With a soft or a hard edge."""
    beyond = (GRID - SIDE / UNIT / 2) @ _direction(rng).astype(np.float32) > rng.uniform(-3, 12)
    shape = floors.hand(rng, SIDE)[0] if rng.random() < 0.5 else np.float32(beyond)
    return cv2.blur(cv2.blur(shape, (size := int(rng.integers(3, 30)),) * 2), (size,) * 2)[..., None]


def _traced(rng, lid, lean, light, *sets_of_balls):
    """A picture for each set of balls; then where the rim and what is beyond it show, and where they hide a ball."""
    bare = lid.walls.behind(rng, tracing.with_holes(rng, lid.floor, lid.holes, lean, light), lean, light)
    beyond, outside, hiding = lid.walls.before(rng, _piece(rng, lid.table), lean)
    bare += outside * (beyond - bare)
    images = (tracing.with_balls(rng, bare, balls, lean, light) for balls in sets_of_balls)
    return *(image + hiding * (bare - image) for image in images), outside[..., 0], hiding[..., 0]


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


def _holes(rng, ground, walls):
    bottom = [colour(rng, 0.005, 0.7), ground * rng.uniform(0.1, 1), ground.mean() * rng.uniform(0.05, 1.2, 1)]
    bottom = bottom[rng.integers(3)]
    wall = [ground * rng.uniform(0.3, 1.2), colour(rng, 0.02, 0.6), bottom * rng.uniform(0.5, 1.5)][rng.integers(3)]
    radius = rng.uniform(0.55, 1) if rng.random() < 0.85 else rng.uniform(1, 1.25)
    places, through = _spread(rng, 26, rng.choice([2.6, 4, 4, 6])), rng.random() < 0.15
    places = places[walls.clearance(places) > max(radius, 1)]
    depth = rng.uniform(0.2, 3 if radius < 0.9 and rng.random() < 0.3 else 0.8)
    return Holes(places, radius, depth, bottom, wall, through)


def pairs(rng, prints, tables):
    """Several moments of play on one piece of lid, each with the two pictures of its set-up."""
    whole, table = (pages[rng.integers(len(pages))] for pages in (prints, tables))
    floor = _piece(rng, whole)
    ground = np.median(floor[::12, ::12], axis=(0, 1))
    walls = Walls.random(rng, ground)
    lid = _Lid(whole, floor, _holes(rng, ground, walls), walls, _materials(rng), table)
    lean, light = _direction(rng) * min(abs(rng.normal(0, 0.6)), 1.4), Light.random(rng)
    pixels, hard = np.exp(rng.uniform(np.log(4), np.log(12))), rng.random() < 0.1
    balls = [(np.append(place, lid.holes.seat), rng.choice(lid.materials)) for place in lid.holes.places]
    *images, outside, _ = _traced(rng, lid, lean, light, [], balls)
    empty, full = (_filmed(rng, _lit(rng, image), lean, pixels, hard) for image in images)
    set_up = empty, *_misfitted(rng, 0.1, full), outside
    for _ in range(MOMENTS):
        now = geo.project(geo.turn(rng.choice([rng.normal(0, 10), rng.uniform(0, 360)])), lean) * rng.uniform(0.8, 1.3)
        yield _in_play(rng, lid, now, pixels * rng.uniform(0.85, 1.1), *set_up)


def _in_play(rng, lid, lean, pixels, known, full, outside_then):
    light, (filled, balls), holes = Light.random(rng), _balls(rng, lid), lid.holes
    now, outside, hiding = _traced(rng, lid, lean, light, balls)
    if rng.random() < 0.12:  # where something keeps the lamp off, holes lose their shadows and balls their glints
        now += _shadow(rng) * (_traced(rng, lid, lean, replace(light, direct=0), balls)[0] * (1 - light.direct) - now)
    covered = np.zeros((SIDE, SIDE), np.float32)
    if (mishap := rng.random()) < 0.22:
        covered, colours = floors.hand(rng, SIDE, np.median(now[::12, ::12], axis=(0, 1)))
        shadow = np.roll(cv2.blur(covered, (25, 25)), np.int32(-3 * UNIT * light.towards), (1, 0))
        now = now * (1 - 0.7 * light.direct * shadow[..., None])
        now += covered[..., None] * (colours - now)
    elif mishap < 0.25:  # the lid was found the wrong way round
        now, covered = now + (1 - outside[..., None]) * (_piece(rng, lid.whole) - now), 1 - outside
    seen = _filmed(rng, _lit(rng, now), lean, pixels, hard=rng.random() < 0.7)
    known, full = _misfitted(rng, 0.13, known, full)

    def share(mask, place, side=1.5):
        return cv2.getRectSubPix(np.float32(mask), (round(side * UNIT),) * 2, (place * UNIT).tolist()).mean()

    seats, blocked = holes.places + holes.seat * lean, np.maximum(covered, hiding)
    hidden = [share(blocked, seat) for seat in seats]
    states = [
        None if share(outside_then, seat) > 0.4 or 0.4 < part < 0.7 else nets.HIDDEN if part >= 0.7 else int(ball)
        for seat, part, ball in zip(seats, hidden, filled, strict=True)
    ]
    shown = np.reshape([centre[:2] + centre[2] * lean for centre, _ in balls], (-1, 2))
    gone = np.array([max(share(hiding, place, 2), 1.5 * share(covered, place, 2)) for place in shown])
    empty = holes.places[~filled]
    unseen = np.array([share(blocked, place) for place in empty])
    unseen += (np.linalg.norm(empty[:, None] - shown, axis=2) < 0.8).any(axis=1) / 2
    unclear = np.vstack([shown[(gone >= 0.85) & (gone < 0.97)], empty[(unseen >= 0.4) & (unseen < 0.9)]])
    marks = shown[gone < 0.85], empty[unseen < 0.4], unclear, covered
    if mishap > 0.98:  # the pictures are mixed up, and a ball that has gone is no ball
        return Pair(known, seen, full, lean, seats[:0], [], shown[:0], shown[:0], holes.places, covered)
    return Pair(seen, known, full, lean, seats, states, *marks)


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


def for_finder(rng, pair):
    """Both pictures, and maps of: balls, empty holes and where those count; size, what is covered, and where it counts.

    Some show the finder no empty floor, as when the lid is still sought.
    """
    size = np.clip(rng.normal(0, 0.17), -0.4, 0.4)
    part = round(PATCH / nets.FINDER_RADIUS / np.exp(size) * UNIT)
    corner, cells = rng.integers(SIDE - part + 1, size=2), PATCH // nets.STRIDE

    def cut(image, side=cells):
        piece = image[corner[1] : corner[1] + part, corner[0] : corner[0] + part]
        return cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA)

    def marked(places, reach=1):
        offsets = ((places * UNIT - corner) * cells / part - 0.5)[:, :, None, None] - np.mgrid[:cells, :cells][::-1]
        return np.clip(reach - abs(offsets), 0, 1).prod(axis=1).max(axis=0, initial=0)

    alone = rng.random() < 0.3
    floor, counts = cut(pair.floor, PATCH), np.full((cells, cells), not alone)
    maps = marked(pair.balls), marked(pair.holes), 1 - marked(pair.unclear, 2.5), size + 0 * counts
    pieces = np.dstack([nets.blank(floor) if alone else floor, cut(pair.seen, PATCH)])
    return pieces, np.float16([*maps, cut(pair.covered), counts])
