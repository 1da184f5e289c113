"""Prints the PDF, and cuts its pieces out. Places are in millimetres, with y down."""

import functools

import cv2
import numpy as np
import pypdfium2

from assistant.games.ghost.kit import pages
from assistant.vision import geometry as geo
from assistant.words import Words

PIXELS = 5  # to a millimetre
BOARD, PIECES, CLOCK, FLOOR = 1, 2, 3, 4


@functools.cache
def printed(paper="a4", lang="en"):
    document = pypdfium2.PdfDocument(pages.render(Words(lang), paper))
    return [np.array(page.render(scale=PIXELS * 25.4 / 72).to_numpy()[..., :3]) for page in document]


def square(width, height=None):
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width, height or width) / 2


def cut(page, middle, outline):
    """A premultiplied picture whose middle is that place of the page."""
    width, height = (2 * PIXELS * (np.ceil(np.abs(outline).max(axis=0)) + 1)).astype(int).tolist()
    corner = PIXELS * np.asarray(middle) + (np.array(geo.size_of(page)) - (width, height)) / 2
    piece = cv2.cvtColor(geo.view(page, geo.shift(*corner), (width, height)), cv2.COLOR_BGR2BGRA)
    corners = np.round(16 * (PIXELS * np.asarray(outline) + (width / 2 - 0.5, height / 2 - 0.5))).astype(np.int32)
    kept = cv2.fillPoly(np.zeros_like(piece), [corners], (255,) * 4, cv2.LINE_AA, 4)
    return cv2.multiply(piece, kept, scale=1 / 255)
