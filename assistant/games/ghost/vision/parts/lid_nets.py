"""Runs the small nets in models/ that hold a view of the lid against its empty floor.

One finds balls and whatever covers the floor, one reads each hole, and one compares an unclear hole with the others.
No colour could stand for a ball, since glass and steel look different in every light and on every part of the floor.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.nets import run
from assistant.vision.pictures import Array, Image

FINDER_RADIUS, STRIDE = 4.0, 4  # pixels to a ball's radius, give or take a third; and to each cell of the finder's map
READER_RADIUS, CROP = 6.0, 32  # pixels to a ball's radius, and across the crop around a hole
EMPTY, SEATED, HIDDEN = range(3)  # what the reader tells apart; a hole that is not where it belongs is hidden too
_FAINTEST = 0.2  # the finder's confidence, under which a ball is not even a doubt
_MID_GREY = 110
_BESIDE = 1.3  # radii from a hole to a ball that lies at its edge
PLAIN = 0.998  # the reader's confidence, which no other look would change
_PICTURES = [0, 1, 2, 4, 5, 6]  # the triples among the comparer's inputs that are colours
_LOOKS = (1, (0, 1, 2)), (-1, (2, 1, 0)), (-1, (1, 2, 0)), (1, (2, 0, 1))  # together they even a net's whims out


@dataclass(frozen=True, eq=False)
class Found:
    """In the pixels of the view."""

    balls: Array
    confidences: Array
    radii: Array
    covered: Array  # for each pixel, how likely it is that something else than the floor or a ball shows there


def for_nets(floor: Array, *others: Array) -> Array:
    """Of several sets of pictures: the floor, and how the others differ from it, whatever the light on each."""

    def evenly_lit(pictures: Array) -> Array:
        samples = pictures[:, ::4, ::4].astype(np.float32)  # which sorts faster than bytes
        level = geo.median(samples.reshape(len(pictures), 1, 1, -1, 3), axis=3) + 1
        gains = (_MID_GREY / level).astype(np.float32).repeat(pictures.shape[2], axis=2)  # whole rows multiply fast
        return np.asarray(np.log(pictures * gains + geo.DARK))

    known = evenly_lit(floor)
    changes = (4 * (evenly_lit(other) - known) for other in others)
    return np.concatenate([2 * (known - math.log(_MID_GREY + geo.DARK)), *changes], axis=3)


def for_reader(floor: Array, seen: Array, full: Array, slants: Array) -> Array:
    slant = np.broadcast_to(slants.astype(np.float32)[:, None, None, None], (*seen.shape[:3], 1))
    return np.concatenate([for_nets(floor, seen, full), slant], axis=3)


def crop_poses(seats: Array, leans: Array, radius: float) -> list[Array]:
    """From each hole's crop into the view. It is turned so that what is high leans to the right."""
    return [
        geo.shift(*seat) @ geo.turn(math.degrees(math.atan2(lean[1], lean[0])), radius / READER_RADIUS)
        for seat, lean in zip(seats, leans, strict=True)
    ]


def read_holes(
    seen: Image, pose: Array, known: tuple[Image, Image], seats: Array, leans: Array, radius: float
) -> Array:
    """How likely each hole is `EMPTY`, `SEATED` and `HIDDEN`.

    `known` is the floor empty and with its holes filled, and `pose` leads from there into what is seen.
    """
    return _odds(run("lid-reader", _cropped(seen, pose, known, seats, leans, radius)))


def compare_holes(view: Image, known: tuple[Image, Image], seats: Array, leans: Array, radius: float) -> Array:
    """As `read_holes`, but an unclear hole is held against the others, which show what the light does to each kind."""
    odds = read_holes(view, np.eye(3), known, seats, leans, radius)
    if len(unclear := np.flatnonzero(odds.max(axis=1) < PLAIN)):
        orders = (np.roll(np.arange(len(seats)), -hole) for hole in unclear)
        inputs = np.array([for_comparer(view, known, seats[n], leans[n[0]], radius, odds[n]) for n in orders])
        odds[unclear] = _odds(np.mean([run("lid-comparer", otherwise_seen(inputs, *look)) for look in _LOOKS], axis=0))
    return odds


def empty_beside(view: Image, known: tuple[Image, Image], seat: Array, lean: Array, radius: float) -> float:
    """How likely it is that the hole shows empty right beside the place where it belongs."""
    shifts = (geo.shift(*(_BESIDE * radius * geo.turn(degrees)[:2, 0])) for degrees in range(0, 360, 36))
    return float(max(read_holes(view, shift, known, seat[None], lean[None], radius)[0, EMPTY] for shift in shifts))


def for_comparer(
    seen: Image, known: tuple[Image, Image], seats: Array, lean: Array, radius: float, odds: Array
) -> Array:
    """The first hole as the reader sees it, how the plain ones among the others have changed, and how few they are."""
    inputs = _cropped(seen, np.eye(3), known, seats, np.tile(lean, (len(seats), 1)), radius)
    weights = odds[1:, :HIDDEN].T ** 4
    totals = weights.sum(axis=1)
    empty, seated = np.tensordot(weights / (totals[:, None] + 0.1), inputs[1:, ..., 3:9], 1)
    fewness = np.broadcast_to(1 / (1 + totals), (CROP, CROP, 2))
    return np.dstack([inputs[0], fewness, empty[..., :3], seated])


def _cropped(seen: Image, pose: Array, known: tuple[Image, Image], seats: Array, leans: Array, radius: float) -> Array:
    poses = crop_poses(seats, leans, radius)
    now = np.array([geo.patch(seen, pose @ crop, CROP) for crop in poses])
    floor, full = (np.array([geo.patch(view, crop, CROP) for crop in poses]) for view in known)
    return for_reader(floor, now, full, np.linalg.norm(leans, axis=1))


def otherwise_seen(inputs: Array, flip: int, colours: Sequence[int]) -> Array:
    """The comparer's inputs, mirrored if `flip` is -1, and with their colours in this order."""
    channels = np.arange(inputs.shape[3]).reshape(-1, 3)
    channels[_PICTURES] = channels[_PICTURES][:, colours]
    return np.take(inputs[:, ::flip], channels.ravel(), axis=3)


def _odds(logits: Array) -> Array:
    weights = np.exp(logits, dtype=float)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def find(seen: Image, floor: Image, radius: float, margin: int = 0) -> Found:
    """`radius` is about that of a ball. The margin is left out, since its walls look different from every side."""
    seen, floor = (view[margin : len(view) - margin, margin : view.shape[1] - margin] for view in (seen, floor))
    width, height = (STRIDE * max(round(side * FINDER_RADIUS / radius / STRIDE), 2) for side in geo.size_of(floor))
    small = (cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)[None] for image in (floor, seen))
    ball, across, down, size, covered = run("lid-finder", for_nets(*small))[0]
    # A ball between two cells shares its confidence between them.
    ball, covered = (1 / (1 + np.exp(-odds.clip(-20, 20))) for odds in (ball, covered))
    together = cv2.boxFilter(ball, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    rows, columns = np.nonzero((ball == cv2.dilate(ball, np.ones((3, 3), np.uint8))) & (together > _FAINTEST))
    cells = np.column_stack([columns + across[rows, columns], rows + down[rows, columns]])
    places = (cells + 0.5) * np.divide(geo.size_of(floor), geo.size_of(ball)) - 0.5 + margin
    confidences, radii = np.minimum(together[rows, columns], 1), radius * np.exp(size[rows, columns])
    return Found(places, confidences, radii, np.pad(cv2.resize(covered, geo.size_of(floor)), margin))
