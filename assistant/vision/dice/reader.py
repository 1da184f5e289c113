"""Reads the dice in one picture. One doubtful die, or one thing that may be a die, makes the whole reading unsure."""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.dice import nets
from assistant.vision.dice.die import Die, examine, overlap
from assistant.vision.dice.nets import Spot
from assistant.vision.pictures import Image

LONGEST_SIDE = 1280  # pixels; in a larger picture, dice that can be thrown into it show no more pips
_MOST_SPOTS = 300  # more is a pattern and no throw, and would take seconds to read
_LEAST_SCORE = 0.2  # probability by the finder; low, since a die that it drops is never looked at
_NO_DIE, _A_DIE = 0.45, 0.7  # presence; between these a spot may be a die, and the throw is unsure
_PLAINLY_A_DIE = 0.9  # presence from which a die shows what size the others have
_SURE_VALUE = 0.7  # the best value's share of all six: two views of six may disagree only in part
_CLEAR_OF_EDGE = 0.38  # die widths from its middle to the picture's edge; any nearer, and pips may be cut off
_LIKE_SIZE = 1.25  # the factor by which the finder's widths for dice of one set differ
_DOUBTFUL_SIZE = 1.5  # the factor from one die to the next larger, from which either may be a tile or a token
_ODD_SIZE = 2.0  # a thing this many times smaller or larger than every plain die is none: dice have 10 to 20 mm
_MOST_ZOOM = 1.3  # of the second look, whose time grows with its square
_NEIGHBOURS, _REACH = 12, 0.8  # places around a die where another could touch it, and their distance in die widths
_OVERLOOKED = 0.95  # probability by the reader alone that makes such a place a doubt


def read_dice(image: Image) -> tuple[int, ...] | None:
    """The values in ascending order. None if there are no dice, or if it cannot tell."""
    dice = find_dice(image)
    return tuple(sorted(die.value for die in dice)) if dice else None


def find_dice(image: Image) -> list[Die] | None:
    """Every die, placed in a picture that is at most 1280 pixels long. None if it cannot tell."""
    if (scale := LONGEST_SIDE / max(image.shape[:2])) < 1:
        size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
        image = np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
    levels = nets.pyramid(image)
    spots = nets.find(levels, _LEAST_SCORE)
    if len(spots) > _MOST_SPOTS:
        return None
    candidates = [examine(levels, spot) for spot in spots]
    if plain := [
        die for die in _distinct(candidates) if die.presence >= _PLAINLY_A_DIE and die.sureness >= _SURE_VALUE
    ]:
        candidates += [examine(levels, spot) for spot in _second_look(image, plain)]
        candidates = _by_size(candidates, plain)
    dice = _distinct(candidates)
    sure = all(_is_sure(die, image) for die in dice) and not _unlike_in_size(dice)
    return dice if sure and not _touched_by_another(levels, dice) else None


def _second_look(image: Image, plain: Sequence[Die]) -> list[Spot]:
    """The finder looks again, in a mirror, with the dice at the size that it knows best."""
    zoom = min(nets.USUAL_WIDTH / statistics.median(die.spot.width for die in plain), _MOST_ZOOM)
    view = np.asarray(cv2.flip(geo.resized(image, zoom), 1), np.uint8)
    spots = (
        Spot(image.shape[1] - spot.x / zoom, spot.y / zoom, spot.width / zoom, spot.score)
        for spot in nets.find([view], _LEAST_SCORE)[:_MOST_SPOTS]
    )
    return [spot for spot in spots if not any(overlap(spot, die.spot) for die in plain)]


def _by_size(candidates: Sequence[Die], plain: Sequence[Die]) -> list[Die]:
    """The dice of a throw are of about one size, which speaks for some spots and rules others out."""
    misfits = ((die, min(_factor(die, other) for other in plain)) for die in candidates)
    return [replace(die, fits=misfit < _LIKE_SIZE) for die, misfit in misfits if misfit < _ODD_SIZE]


def _distinct(candidates: Sequence[Die]) -> list[Die]:
    """The likeliest at each place that may hold a die. All the looks at that die decide its value."""
    likely = sorted((die for die in candidates if die.presence > _NO_DIE), key=lambda die: -die.presence)
    dice: list[Die] = []
    for die in likely:
        if not any(overlap(die.spot, other.spot) for other in dice):
            looks = [other for other in likely if overlap(die.spot, other.spot) and _factor(die, other) < _LIKE_SIZE]
            dice.append(replace(die, values=np.sum([look.presence * look.values for look in looks], axis=0)))
    return dice


def _is_sure(die: Die, image: Image) -> bool:
    x, y, width, _ = die.spot
    whole = min(x, y, image.shape[1] - x, image.shape[0] - y) > _CLEAR_OF_EDGE * width
    return whole and die.presence >= _A_DIE and die.sureness >= _SURE_VALUE


def _unlike_in_size(dice: Sequence[Die]) -> bool:
    """Then one of them is something else, however much it looks like a die."""
    ordered = sorted(dice, key=lambda die: die.spot.width)
    return any(_factor(*pair) > _DOUBTFUL_SIZE for pair in itertools.pairwise(ordered))


def _touched_by_another(levels: Sequence[Image], dice: Sequence[Die]) -> bool:
    """The finder may take two dice that touch for one, so the reader alone feels around each."""
    angles = np.arange(_NEIGHBOURS) * math.tau / _NEIGHBOURS
    around = (
        Spot(x + _REACH * width * math.cos(angle), y + _REACH * width * math.sin(angle), width)
        for x, y, width, _ in (die.spot for die in dice)
        for angle in angles
    )
    free = (spot for spot in around if not any(overlap(spot, die.spot) for die in dice))
    return any(examine(levels, spot).by_reader > _OVERLOOKED for spot in free)


def _factor(one: Die, other: Die) -> float:
    return max(one.spot.width / other.spot.width, other.spot.width / one.spot.width)
