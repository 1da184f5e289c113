"""Runs the two small nets in models/ that hold a view of the lid against its empty floor.

One finds balls and whatever covers the floor, and one reads each hole. No colour could stand for a ball, since
glass and steel look different in every light and on every part of the floor.
"""

import math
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
_PLAIN = 0.998  # the reader's confidence, which no other look would change
_OTHER_LOOKS = [
    (flip, [*(first + colour for first in (0, 3, 6) for colour in colours), 9])
    for flip, colours in ((-1, (2, 1, 0)), (-1, (1, 2, 0)), (1, (2, 0, 1)))
]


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
        level = np.median(pictures[:, ::4, ::4].reshape(len(pictures), 1, 1, -1, 3), axis=3) + 1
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
    seen: Image, pose: Array, known: tuple[Image, Image], seats: Array, leans: Array, radius: float, twice: bool = False
) -> Array:
    """How likely each hole is `EMPTY`, `SEATED` and `HIDDEN`.

    `known` is the floor empty and with its holes filled, and `pose` leads from there into what is seen. With `twice`,
    a hole that is not plain is also read mirrored and with its colours exchanged, which evens the net's whims out.
    """
    poses = crop_poses(seats, leans, radius)
    now = np.array([geo.patch(seen, pose @ crop, CROP) for crop in poses])
    floor, full = (np.array([geo.patch(view, crop, CROP) for crop in poses]) for view in known)
    inputs = for_reader(floor, now, full, np.linalg.norm(leans, axis=1))
    logits = run("lid-reader", inputs).astype(float)
    if twice and (unclear := _odds(logits).max(axis=1) < _PLAIN).any():
        others = [run("lid-reader", inputs[unclear][:, ::flip][..., channels]) for flip, channels in _OTHER_LOOKS]
        logits[unclear] = np.mean([logits[unclear], *others], axis=0)
    return _odds(logits)


def _odds(logits: Array) -> Array:
    return np.asarray(np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True))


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
