"""Runs the two small nets in models/: one finds dice, and one reads the top face of each."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.vision.nets import run
from assistant.vision.pictures import Array, Image

STRIDE = 8  # pixels for each cell of the finder's map
USUAL_WIDTH = 28.0  # the finder knows dice of about half to twice this width; a pyramid brings it the larger ones
CROP = 40  # pixels along a side of the reader's view
CROP_MARGIN = 1.3  # die widths in that view, so that a spot a little aside still shows the whole die
_SMALLEST_LEVEL = 32  # pixels along the shorter side: less has no room for a die of the usual width
_LEVEL_BIAS = 0.4  # octaves: a view comes from the next smaller level once it would skip a third of the pixels
_FLAT = 4  # levels of brightness added to a view's contrast, so that noise on a bare table is not blown up


class Spot(NamedTuple):
    """A place that may hold a die."""

    x: float
    y: float
    width: float
    score: float = 1.0


def for_finder(images: Array) -> Array:
    return (images.astype(np.float32) - 128) / 64


def for_reader(crops: Array) -> Array:
    """Evens out brightness and contrast, so that a dark die in dim light looks like any other."""
    centred = crops.astype(np.float32)
    centred -= centred.mean((1, 2), keepdims=True)
    return np.asarray(centred / (centred.std((1, 2, 3), keepdims=True) + _FLAT))


def pyramid(image: Image) -> list[Image]:
    levels = [image]
    while min(levels[-1].shape[:2]) >= 2 * _SMALLEST_LEVEL:
        levels.append(np.asarray(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8))
    return levels


def spots_in(maps: Array, least: float, scale: float = 1.0) -> list[Spot]:
    """From the finder's maps: a logit, an offset in x and in y, and the logarithm of the width."""
    heat = 1 / (1 + np.exp(-maps[0].clip(-30, 30)))
    # Only the four nearest cells compete, since small dice that touch can lie in diagonal ones.
    peaks = (heat >= least) & (heat >= cv2.dilate(heat, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))))
    return [
        Spot(
            float((column + 0.5 + maps[1, row, column]) * STRIDE * scale),
            float((row + 0.5 + maps[2, row, column]) * STRIDE * scale),
            float(USUAL_WIDTH * np.exp(maps[3, row, column]) * scale),
            float(heat[row, column]),
        )
        for row, column in zip(*np.nonzero(peaks), strict=True)
    ]


def find(levels: Sequence[Image], least: float) -> list[Spot]:
    spots = []
    for n, level in enumerate(levels):
        down, across = (-side % STRIDE for side in level.shape[:2])
        padded = cv2.copyMakeBorder(level, 0, down, 0, across, cv2.BORDER_REPLICATE)
        spots += spots_in(run("dice-finder", for_finder(padded[None]))[0], least, 2**n)
    return spots


def cut(levels: Sequence[Image], spot: Spot, warp: Array | None = None) -> Image:
    """The reader's view of a spot. `warp` is a 2 by 2 matrix that turns, mirrors or stretches it."""
    step = spot.width * CROP_MARGIN / CROP
    level = int(np.clip(np.log2(step) + _LEVEL_BIAS, 0, len(levels) - 1))
    linear = (np.eye(2) if warp is None else warp) * step / 2**level
    shift = np.array([spot.x, spot.y]) / 2**level - 0.5 - linear @ np.full(2, (CROP - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrix = np.column_stack([linear, shift])
    crop = cv2.warpAffine(levels[level], matrix, (CROP, CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(crop, np.uint8)


def faces(crops: Sequence[Image]) -> Array:
    """For each crop, how likely it is no die (column 0) and each of the six values."""
    logits = run("dice-reader", for_reader(np.stack(crops)))
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))
