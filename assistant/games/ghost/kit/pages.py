"""Lays the pieces out on six pages, so that most cuts are one straight line through a whole row."""

import io
from collections.abc import Iterator

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from assistant.games.ghost.kit import pieces, steps
from assistant.games.ghost.kit.pen import Pen
from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.kit_measures import BOARD, CARD, CLOCK, DOOR, TAB
from assistant.vision.pictures import Point
from assistant.words import Words

PAPERS = {"a4": A4, "letter": LETTER}
_WIDTH, _LEFT, _TOP = BOARD[0], -BOARD[0] / 2, -BOARD[1] / 2


def _grid(left: float, top: float, width: float, height: float) -> Iterator[Point]:
    return ((left + (n % 5 + 0.5) * width, top + (n // 5 + 0.5) * height) for n in range(DOORS))


# Where each piece's own middle lies on its page.
DOORS_AT = tuple((x, y - TAB / 2) for x, y in _grid(_LEFT, -112, DOOR, DOOR + TAB))
CARDS_AT = tuple(_grid(_LEFT, 32, CARD, CARD))
GHOST_AT = (_LEFT + 4 * DOOR, DOORS_AT[-1][1] + TAB / 2)
WHEEL_AT, COVER_AT, HAND_AT, FLOOR_AT = (0.0, -55.0), (0.0, 66.0), (78.0, 66.0), (0.0, 10.0)


def render(words: Words, paper: str) -> bytes:
    pdf, (width, height) = io.BytesIO(), PAPERS[paper]
    canvas = Canvas(pdf, pagesize=(width, height), lang=words.lang, invariant=True)
    canvas.setTitle(words("ghost_kit.title"))
    canvas.setAuthor("Tableghost")
    for page in (_instructions, _board, _pieces, _clock, _floor, _camera):
        canvas.translate(width / 2, height / 2)
        canvas.scale(mm, mm)
        page(Pen(canvas), words)
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _heading(pen: Pen, words: Words, page: str) -> float:
    below = pen.paragraph(words(f"ghost_kit.{page}.title"), _LEFT, _TOP, _WIDTH, 6.5, bold=True)
    return pen.paragraph(words(f"ghost_kit.{page}.note"), _LEFT, below, _WIDTH, 4.4)


def _instructions(pen: Pen, words: Words) -> None:
    top = _heading(pen, words, "instructions") + 3
    height = (-_TOP - top) / 4
    for n, (step, picture) in enumerate(steps.PICTURES.items()):
        with pen.at(_LEFT + n % 2 * (_WIDTH / 2 + 1), top + n // 2 * height):
            pen.line([(0, 0), (_WIDTH / 2 - 2, 0)])
            pen.paragraph(str(n + 1), 0, 1, 10, 8, bold=True)
            with pen.at(16, 28, scale=0.88):
                picture(pen)
            pen.paragraph(words(f"ghost_kit.step.{step}"), 35, 2, _WIDTH / 2 - 38, 4)


def _board(pen: Pen, words: Words) -> None:
    """Its note lies where the clock will hide it from the camera."""
    pieces.board(pen)
    pen.label(words("ghost_kit.board.note"), 0, CLOCK[1] - 16, 4.4)


def _pieces(pen: Pen, words: Words) -> None:
    _heading(pen, words, "pieces")
    for motif in range(DOORS):
        with pen.at(*DOORS_AT[motif]):
            pieces.door_with_tab(pen)
        with pen.at(*CARDS_AT[motif]):
            pieces.card(pen, motif)
    with pen.at(*GHOST_AT):
        pieces.ghost(pen)


def _clock(pen: Pen, words: Words) -> None:
    _heading(pen, words, "clock")
    for place, piece in ((WHEEL_AT, pieces.wheel), (COVER_AT, pieces.cover), (HAND_AT, pieces.hand)):
        with pen.at(*place):
            piece(pen)


def _floor(pen: Pen, words: Words) -> None:
    _heading(pen, words, "floor")
    with pen.at(*FLOOR_AT):
        pieces.floor(pen)


def _camera(pen: Pen, words: Words) -> None:
    top = _heading(pen, words, "camera")
    with pen.at(0, top + 118):
        steps.phone_stand(pen, words)
    top = pen.paragraph(words("ghost_kit.camera.view"), _LEFT, top + 138, _WIDTH, 4.4)
    with pen.at(0, (top - _TOP) / 2 + 2):
        steps.table(pen, 0.24)
