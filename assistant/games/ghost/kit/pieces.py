"""Each piece of the printed box, about its own middle. None has words, so the camera knows it in any language."""

import cmath
import itertools
import math
import random

from assistant.games.ghost.kit.pen import BLACK, INK, WHITE, Pen
from assistant.games.ghost.rules.box import RING, VIRTUAL
from assistant.games.ghost.vision import kit_measures as kit
from assistant.games.ghost.vision.kit_measures import CARD, COVER, DOOR, FLOOR, SMALLEST_FLOOR, TAB
from assistant.vision.pictures import Point

GOLD, PALE, GREY = "#ffd23f", "#ece8f7", "#9a96b0"
_NIGHT, _STONE, _DARK_STONE, _JOINT = "#5b5399", "#f6efdf", "#b9b4c9", "#4f4a65"
GHOST = (2 * DOOR, DOOR + TAB)
GHOST_MARK_AT = (19.0, 0.0)
_WINDOW = ((-17.0, -COVER / 2), (-9.5, -27.0), (9.5, -27.0), (17.0, -COVER / 2))
_HALF = COVER / 2
COVER_EDGE = ((-_HALF, -_HALF), *_WINDOW, (_HALF, -_HALF), (_HALF, _HALF), (-_HALF, _HALF))
HAND = ((0.0, -26.0), (7.0, -15.0), (7.0, 9.0), (-7.0, 9.0), (-7.0, -15.0))
_GLUED_AT = [(x, y) for x in (-46.0, 46.0) for y in (-46.0, 46.0)]  # beyond the wheel's reach


def around(radius: float, hour: float) -> Point:
    place = cmath.rect(radius, math.tau * (hour - 3) / 12)
    return place.real, place.imag


WHEEL = [around(kit.WHEEL / math.cos(math.pi / RING), hour + 0.5) for hour in range(RING)]


def board(pen: Pen) -> None:
    for number, (x, y) in enumerate(kit.DOORS, 1):
        with pen.at(x, y):
            _place(pen, number)
    for number, (x, y) in kit.MARKS.items():
        pen.mark(number, x, y, kit.MARK)
    pen.picture("ghost-glad", 0, -62, 30)
    pen.label("Tableghost", 0, 71, 12)
    for x in (-44, 44):
        pen.picture("star", x, 71, 11)
    with pen.at(*kit.CLOCK):
        pen.box(0, 0, (COVER, COVER), edge=GREY)
        pen.shape(WHEEL, edge=GREY)
        pen.cross(0, 0)
        for x, y in _GLUED_AT:
            pen.circle(x, y, 5, GREY, None)


def _place(pen: Pen, number: int) -> None:
    pen.box(0, -4.75, (DOOR + 1, DOOR + 10.5), PALE, INK, 0.7, 2)
    pen.box(0, 0, (CARD, CARD), WHITE, None)
    pen.label(f"{number}." if number in (6, 9) else str(number), -11, -23.8, 10.5)
    touch_dot(pen, 13, -23.8)
    if number == 1:
        pen.shape([(-5, -29), (7, -29), (1, -21)], INK)


def touch_dot(pen: Pen, x: float, y: float) -> None:
    pen.circle(x, y, 2.4, WHITE, INK, 0.8)


def door(pen: Pen) -> None:
    pen.box(0, 0, (DOOR, DOOR), GREY)
    pen.picture("leaf", 0, 0, DOOR - 3)
    pen.circle(0, -4.5, 3.2, INK)
    pen.shape([(0, -5), (3, 4), (-3, 4)], INK)


def door_with_tab(pen: Pen) -> None:
    door(pen)
    pen.box(0, (DOOR + TAB) / 2, (DOOR, TAB), GOLD)
    pen.line([(1 - DOOR / 2, DOOR / 2), (DOOR / 2, DOOR / 2)], WHITE, 0.6, dash=2)


def card(pen: Pen, motif: int) -> None:
    pen.box(0, 0, (CARD, CARD), WHITE)
    pen.picture(VIRTUAL[motif], 0, 0, CARD - 5)


def ghost(pen: Pen) -> None:
    """It is held by its body, so that the fingers leave its lantern in view. The magnet goes beneath that."""
    x, y = GHOST_MARK_AT
    pen.box(0, 0, GHOST, _NIGHT, BLACK)
    pen.picture("ghost-glad", -19, 0, 38)
    pen.line([(-4, -10), (-2, -20), (x, -20), (x, -16)], GOLD, 1.4)
    pen.box(x, y, (kit.MARK + 8, kit.MARK + 8), WHITE, None, radius=2)
    pen.mark(kit.GHOST_MARK, x, y, kit.MARK)


def wheel(pen: Pen) -> None:
    """Turned clockwise, it brings the pictures to the top in the ring's order."""
    pen.shape(WHEEL, WHITE)
    for motif in range(RING):
        with pen.at(0, 0, -360 * motif / RING):
            pen.picture(VIRTUAL[motif], 0, -kit.WINDOW_AT, kit.WINDOW_PICTURE)
    pen.cross(0, 0)


def cover(pen: Pen) -> None:
    """The clock's face. The window's frame keeps away from the cut, where it would disturb the camera."""
    pen.shape(COVER_EDGE, PALE)
    pen.line([(-22.5, 1 - _HALF), (-13, -22), (13, -22), (22.5, 1 - _HALF)], INK, 2)
    for hour in range(1, RING):
        pen.label(str(hour), *around(41, hour + {1: 0.35, 2: 0.15, 10: -0.25, 11: -0.45}.get(hour, 0)), 12)
    pen.arrow((28, -47), (47, -47), INK, 1.6)
    pen.cross(0, 0)
    touch_dot(pen, -29, -47)


def hand(pen: Pen) -> None:
    pen.shape(HAND, GOLD)
    touch_dot(pen, 0, -15)
    pen.cross(0, 0)


def clock(pen: Pen) -> None:
    wheel(pen)
    cover(pen)
    hand(pen)
    pen.circle(0, 0, 3.5, GREY)


def floor(pen: Pen) -> None:
    """Flagstones of which no two are alike, so that the camera cannot slip by one. None is as small as a ball."""
    chance, (width, height) = random.Random(1), FLOOR
    for top, bottom in itertools.pairwise(_joints(chance, height)):
        for left, right in itertools.pairwise(_joints(chance, width)):
            stone = chance.choice((_STONE, _STONE, _DARK_STONE))
            pen.box((left + right) / 2, (top + bottom) / 2, (right - left, bottom - top), stone, _JOINT, 1.5)
    for x, y in kit.HOLES:
        pen.box(x, y, (6 * kit.HOLE, 6 * kit.HOLE), _STONE, _JOINT, 1.5)
        pen.circle(x, y, kit.HOLE, BLACK, None)
    right, low = (side / 2 for side in SMALLEST_FLOOR)
    pen.line([(-right, -low), (right, -low), (right, low), (-right, low), (-right, -low)], INK, 0.4, dash=1)


def _joints(chance: random.Random, length: float) -> list[float]:
    places = list(itertools.accumulate((2 + chance.random() for _ in range(round(length / 25))), initial=0))
    return [length * (place / places[-1] - 0.5) for place in places]
