"""The printed box is known by sight. Only its lid is the family's own, with their carton and their balls."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.vision import kit_measures as kit
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import flat
from assistant.games.ghost.vision.learn.box import in_widths
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.marks import MILLIMETRE
from assistant.games.ghost.vision.parts.walls import Outline
from assistant.games.ghost.vision.photo import BoxReaders, as_set_up
from assistant.vision import geometry as geo
from assistant.vision.patterns import fitted, matches
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture, table_view
from assistant.vision.stillness import shrunk

_BALL = 5.5  # millimetres: the radius that suits such a hole
_OFF_ITS_PLACE = 5.0  # millimetres
_SURELY_THE_LID = 6  # holes in their pattern
_MOST_SPOTS = 24
_PALE = 0.4  # of the board's paper; on a darker table, noise makes spots by the hundred


def with_empty_lid(box: Calibration, photo: Image) -> tuple[Calibration, tuple[Array, Array]]:
    """The box as it lies in this photo, with no lid learned; and the outlines of board and lid in its `shrunk` form."""
    layout = box.layout.box
    assert layout
    colour = geo.shrunk(photo)[0]
    picture, top = Picture(colour), BoxReaders(layout, box.pictures).top
    if not (fit := top.search(picture, as_set_up(layout, picture))):
        raise Problem("ghost_kit.balls.no_board")
    table, size = table_view(picture, fit.pose, top.plane.size, nets.FINDER_RADIUS / _BALL / MILLIMETRE)
    board = geo.project(geo.inverse(table) @ fit.pose, top.hull)
    lid = _empty_holes(geo.view(colour, table, size), Outline.of(board[:, 0]))
    into_shrunk = geo.zoom(shrunk(colour).shape[1] / colour.shape[1]) @ table
    board, lid = (geo.project(into_shrunk, outline).round().astype(np.int32) for outline in (board, lid))
    here = layout.model_copy(update={"pose": flat(in_widths(fit.pose, colour))})
    return replace(box, layout=box.layout.model_copy(update={"box": here, "lid": None})), (board, lid)


def in_its_holes(balls: Array) -> Array:
    """Of spots at the scale of the box's view, the one at each hole. Glass can show twice, and a table has patterns."""
    near = 2 * _OFF_ITS_PLACE * MILLIMETRE  # a ball appears beside its hole
    if not (best := _best_way(balls, MILLIMETRE, near)):
        return balls
    _, gaps = best
    return np.asarray(balls[gaps.argmin(axis=1)[gaps.min(axis=1) < near]])


def _best_way(spots: Array, pixels: float, near: float) -> tuple[Array, Array] | None:
    """In which the holes lie among them, with the gaps from every hole to every spot."""
    pattern = pixels * np.array(kit.HOLES)
    ways = [fitted(way, pattern, spots, near) for way in matches(pattern, spots, near)]
    found = [(way, np.linalg.norm(geo.project(way, pattern)[:, None] - spots, axis=2)) for way in ways]
    return max(found, key=lambda each: (each[1].min(axis=1) < near).sum(), default=None)


def _empty_holes(table: Image, board: Outline) -> Array:
    """The corners of the floor around them."""
    pixels, found, grey = nets.FINDER_RADIUS / _BALL, nets.find(table, None, nets.FINDER_RADIUS), geo.grey(table)
    on_the_board = board.mask(geo.size_of(grey)) > 0
    pale = cv2.medianBlur(grey, 2 * round(2 * nets.FINDER_RADIUS) + 1) > _PALE * np.quantile(grey[on_the_board], 0.9)
    holes, balls = (
        spots.places[(pale & ~on_the_board)[*spots.places.astype(int).T[::-1]]][:_MOST_SPOTS]
        for spots in (found.holes, found.balls)
    )
    near = _OFF_ITS_PLACE * pixels
    if not (best := _best_way(np.vstack([holes, balls]), pixels, near)):
        raise Problem("ghost_kit.balls.no_lid")
    way, gaps = best
    if (seen := (gaps.min(axis=1) < near).sum()) < len(kit.HOLES):
        raise Problem("ghost_kit.balls.no_lid" if seen < _SURELY_THE_LID else "ghost_kit.balls.holes_hidden")
    if (gaps[:, : len(holes)].min(axis=1, initial=near) >= near).any():
        raise Problem("ghost_kit.balls.not_empty")
    return geo.project(way, pixels * (geo.corners((1, 1))[:, None] - 0.5) * kit.SMALLEST_FLOOR)
