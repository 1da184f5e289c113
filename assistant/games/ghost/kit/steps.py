"""The pictures beside the instructions, each in a square of 36 millimetres, and the plan for a phone."""

from assistant.games.ghost.kit import pieces
from assistant.games.ghost.kit.pen import INK, WHITE, Pen
from assistant.games.ghost.kit.pieces import GOLD, GREY, PALE
from assistant.games.ghost.vision import kit_measures as kit
from assistant.words import Words

_CARTON, _RED, _BLUE = "#c9a066", "#d9453a", "#4d8df7"


def _glue(pen: Pen) -> None:
    pen.box(3, 3, (24, 29), _CARTON)
    pen.box(-3, -3, (24, 29), WHITE)
    for x in (-10, -3, 4):
        for row, y in enumerate((-12, -4, 5)):
            with pen.at(x, y, scale=0.16):
                pieces.card(pen, (x + 10) // 7) if row == 2 else pieces.door(pen)


def _cut_clock(pen: Pen) -> None:
    with pen.at(-8, -8, scale=0.19):
        pieces.wheel(pen)
    with pen.at(8, 9, scale=0.17):
        pieces.cover(pen)
    with pen.at(-11, 13, scale=0.3):
        pieces.hand(pen)


def _fasten(pen: Pen) -> None:
    """From the side."""
    for y, width, colour in ((-9, 12, GOLD), (-3, 30, PALE), (3, 26, WHITE), (9, 36, GREY)):
        pen.box(0, y, (width, 2.4), colour)
    pen.line([(0, -15), (0, 13), (-6, 14), (0, 13), (6, 14)], _RED, 1)
    pen.box(0, -15, (6, 2), _RED, None, radius=1)
    for x in (-14.5, 14.5):
        pen.arrow((x, -1), (x, 7.5), INK, 0.6)


def _cut_pieces(pen: Pen) -> None:
    with pen.at(-9, -10, scale=0.38):
        pieces.door_with_tab(pen)
    with pen.at(10, -9, scale=0.42):
        pieces.card(pen, 0)
    with pen.at(0, 10, scale=0.33):
        pieces.ghost(pen)


def _magnet(pen: Pen) -> None:
    """From the side."""
    pen.picture("ghost-glad", -9, -11, 14)
    pen.box(0, -3, (34, 1.6), INK)
    pen.box(9, 0, (10, 4.4), _RED)
    pen.arrow((9, 11), (9, 3.5), INK, 0.7)
    pen.box(9, 13, (8, 2.6), None, _BLUE, 0.7, 1.3)
    pen.line([(0, 9), (1, 13), (18, 13)], INK, 1.2)


def _lid(pen: Pen) -> None:
    pen.box(0, 0, (29, 36), _CARTON)
    with pen.at(0, 0, scale=0.135):
        pieces.floor(pen)
    with pen.at(kit.HOLES[4][0] * 0.135, 0, 35):
        pen.shape([(0, 0), (-1.3, -4), (-1.3, -18), (1.3, -18), (1.3, -4)], GOLD)


def _touch(pen: Pen) -> None:
    pen.shape([(-18, -15), (-7, -15), (1, -3), (9, -15), (18, -15), (18, 17), (-18, 17)], PALE)
    pen.label("1", -11, -4, 9)
    pen.circle(12, -4, 2.6, _RED)
    pen.box(0, 10, (26, 14), WHITE, None)


def table(pen: Pen, scale: float = 0.085) -> None:
    """As the camera should see it."""
    with pen.at(0, 0, scale=scale):
        with pen.at(-110, 0):
            pen.box(0, 0, (210, 280), WHITE, INK, 0.3 / scale)
            pieces.board(pen)
            for x, y in kit.DOORS:
                with pen.at(x, y):
                    pieces.door(pen)
            with pen.at(*kit.CLOCK):
                pieces.clock(pen)
        with pen.at(120, 0):
            pen.box(0, 0, (205, 255), _CARTON, INK, 0.3 / scale)
            pieces.floor(pen)


PICTURES = {
    "glue": _glue,
    "cut_clock": _cut_clock,
    "fasten": _fasten,
    "cut_pieces": _cut_pieces,
    "magnet": _magnet,
    "lid": _lid,
    "touch": _touch,
    "play": table,
}


def phone_stand(pen: Pen, words: Words) -> None:
    """From the side, at a fifth of its size, with the middle of the board at the origin."""
    pen.shape([(0, -100), (-34, 0), (34, 0)], "#fff6d0", None)
    for n in range(10):
        pen.box(58 + n % 3, -5 - 10 * n, (40, 10), (PALE, _CARTON, GREY)[n % 3])
    pen.box(33, -101, (90, 2), _CARTON)
    pen.box(60, -108, (36, 12), _BLUE)
    pen.box(0, -103.5, (15, 3), INK, radius=1)
    for x in (-4, 4):
        pen.box(x, -102.5, (1.2, 6.5), _RED, None)
    pen.box(0, -0.7, (56, 1.4), INK)
    pen.line([(-70, 0.5), (85, 0.5)], INK, 1)
    for start, end in (((-45, -50), (-45, -100)), ((-45, -50), (-45, 0)), ((19, 7), (0, 7)), ((19, 7), (38, 7))):
        pen.arrow(start, end, INK, 0.6)
    pen.label(words("ghost_kit.camera.height"), -62, -50, 6)
    pen.label(words("ghost_kit.camera.reach"), 19, 13, 6)
