"""Draws `calibration/printed.zip` from a faultless kit: python -m tests.support.kits.calibration"""

import cv2
import numpy as np

from assistant.games.ghost.kit import pages, pieces
from assistant.games.ghost.rules.box import RING
from assistant.games.ghost.vision import kit_measures as kit
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.box import Box, Window
from assistant.games.ghost.vision.learn.stored import assemble
from assistant.games.ghost.vision.parts.marks import on_board
from assistant.store.paths import bundled
from assistant.vision import geometry as geo
from tests.support.kits import paper
from tests.support.scenes.pen import over

SIZE, WINDOW = (340, 456), 66
CLOCK = (SIZE[0] / 2, SIZE[1] / 2 + kit.CLOCK[1] * DOOR_PIXELS / kit.DOOR)
MEASURES = on_board(CLOCK)


def laid_out(*layers):
    """The board with these pieces on it, each with its place and turn."""
    view = np.full((*SIZE[::-1], 4), 255, np.uint8)
    board = paper.cut(paper.printed()[paper.BOARD], (0, 0), paper.square(200, 270))
    for piece, place, turn in ((board, (0, 0), 0), *layers):
        middle = geo.shift(*(1 - np.array(geo.size_of(piece))) / 2)
        pose = geo.inverse(MEASURES @ geo.shift(*place) @ geo.turn(turn, 1 / paper.PIXELS) @ middle)
        over(view, geo.view(piece, pose, SIZE, cv2.BORDER_CONSTANT))
    return view[..., :3].copy()


def drawn():
    on_card, on_paper = (paper.printed()[page] for page in (paper.PIECES, paper.CLOCK))
    door = paper.cut(on_card, pages.DOORS_AT[0], paper.square(kit.DOOR))
    wheel, cover = (
        paper.cut(on_paper, pages.WHEEL_AT, pieces.WHEEL),
        paper.cut(on_paper, pages.COVER_AT, pieces.COVER_EDGE),
    )
    cards = [paper.cut(on_card, place, paper.square(kit.CARD - 1)) for place in pages.CARDS_AT]
    opened = laid_out(*((card, place, 0) for card, place in zip(cards, kit.DOORS, strict=True)))
    doors, window = geo.points(MEASURES, kit.DOORS), geo.point(MEASURES, np.subtract(kit.CLOCK, (0, kit.WINDOW_AT)))
    clocks = [laid_out((wheel, kit.CLOCK, 30 * motif), (cover, kit.CLOCK, 0)) for motif in range(RING)]
    windows = [cv2.cvtColor(geo.patch(clock, geo.shift(*window), WINDOW), cv2.COLOR_BGR2BGRA) for clock in clocks]
    box = Box(
        laid_out((cover, kit.CLOCK, 0), *((door, place, 0) for place in kit.DOORS)),
        np.eye(3),
        geo.shift(0.15, 0.08) @ geo.turn(0, 0.4 / SIZE[1]),  # as the plan for a phone has it
        SIZE,
        CLOCK,
        [(x, y, 0) for x, y in doors],
        [geo.patch(opened, geo.shift(*place), DOOR_PIXELS) for place in doors],
        turns=24,
        upright=True,
        window=Window(window, windows),
        printed=True,
    )
    return assemble(box, None)


if __name__ == "__main__":
    drawn().save(bundled("calibration") / "printed.zip")
