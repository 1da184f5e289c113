"""Runs the two small nets in models/ that hold a view of the lid against its empty floor.

One finds balls, holes and whatever covers the floor, and one reads each hole. No colour could stand for a ball, since
glass and steel look different in every light and on every part of the floor.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.nets import run
from assistant.vision.pictures import Array, Image

FINDER_RADIUS, STRIDE = 4.0, 2  # pixels to a ball's radius, give or take a third; and to each cell of the finder's map
READER_RADIUS, CROP = 6.0, 32  # pixels to a ball's radius, and across the crop around a hole
EMPTY, SEATED, HIDDEN = range(3)  # what the reader tells apart; a hole that is not where it belongs is hidden too
_FAINTEST = 0.2  # the finder's confidence, under which a spot is not even a doubt
_BEYOND_DOUBT, _PLAINEST = 7.0, 0.97  # the reader's lead in log odds, and the finder's confidence, that need one look
_MID_GREY = 110
_TEMPERATURE = 1.2  # fitted on 14,000 traced holes that the reader has not learned from, and was too sure of


@dataclass(frozen=True, eq=False)
class Spots:
    """In the pixels of the view. The finder gives the plainest first."""

    places: Array
    confidences: Array
    radii: Array  # of balls

    def __getitem__(self, which: Array) -> "Spots":
        return Spots(self.places[which], self.confidences[which], self.radii[which])

    def __add__(self, other: "Spots") -> "Spots":
        return Spots(*(np.concatenate(pair) for pair in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __len__(self) -> int:
        return len(self.places)

    def over(self, confidence: float) -> "Spots":
        return self[self.confidences > confidence]


@dataclass(frozen=True, eq=False)
class Found:
    balls: Spots
    holes: Spots  # that are empty
    covered: Array  # a small map of how likely it is that something else than the floor or a ball shows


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


def blank(view: Image) -> Image:
    """In place of an empty floor that is not known."""
    return np.full_like(view, _MID_GREY)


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
    seen: Image, pose: Array, known: tuple[Image, Image], seats: Array, leans: Array, radius: float, looks: int = 2
) -> Array:
    """How likely each hole is `EMPTY`, `SEATED` and `HIDDEN`. A second look, in a mirror, evens the net's whims out.

    `known` is the floor empty and with its holes filled, and `pose` leads from there into what is seen.
    """
    poses = crop_poses(seats, leans, radius)
    now = np.array([geo.patch(seen, pose @ crop, CROP) for crop in poses])
    floor, full = (np.array([geo.patch(view, crop, CROP) for crop in poses]) for view in known)
    inputs = for_reader(floor, now, full, np.linalg.norm(leans, axis=1))
    logits = run("lid-reader", inputs)
    if looks > 1 and (unclear := np.diff(np.sort(logits), axis=1)[:, -1] < _BEYOND_DOUBT).any():
        logits[unclear] = (logits[unclear] + run("lid-reader", inputs[unclear, ::-1])) / 2
    weights = np.exp(logits / _TEMPERATURE, dtype=float)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def find(seen: Image, floor: Image | None, radius: float, looks: int = 1) -> Found:
    """`radius` is about that of a ball. With no empty floor to go by, a printed ball passes for one.

    A second look, which only a doubtful ball calls for, is upside down.
    """
    step = 2 * STRIDE
    width, height = (step * max(round(side * FINDER_RADIUS / radius / step), 2) for side in geo.size_of(seen))

    def small(image: Image) -> Image:
        return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)[None])

    now = small(seen)
    pair = for_nets(blank(now) if floor is None else small(floor), now)
    found = _found(maps := run("lid-finder", pair)[0], geo.size_of(seen), radius)
    if looks > 1 and (found.balls.confidences < _PLAINEST).any():
        return _found((maps + run("lid-finder", pair[:, ::-1, ::-1])[0, :, ::-1, ::-1]) / 2, geo.size_of(seen), radius)
    return found


def _found(maps: Array, size: tuple[int, int], radius: float) -> Found:
    ball, hole, _, covered = 1 / (1 + np.exp(-maps.clip(-20, 20)))

    def spots(heat: Array) -> Spots:
        """One that lies between cells shares its confidence between them."""
        together = cv2.boxFilter(heat, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((5, 5), np.uint8))) & (together > _FAINTEST))
        peaks = peaks[np.argsort(-together[*peaks.T])]
        around = (peaks[:, None] + np.argwhere(np.ones((3, 3))) - 1).clip(0, np.subtract(heat.shape, 1))
        weights = heat[around[..., 0], around[..., 1]][..., None]
        cells = (around * weights).sum(axis=1) / weights.sum(axis=1)
        places = (cells[:, ::-1] + 0.5) * np.divide(size, geo.size_of(heat)) - 0.5
        return Spots(places, np.minimum(together[*peaks.T], 1), radius * np.exp(maps[2][*peaks.T]))

    return Found(spots(ball), spots(hole), covered)
