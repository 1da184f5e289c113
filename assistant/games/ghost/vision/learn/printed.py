"""The printed box is known by sight. Only its lid is the family's own, with their carton and their balls."""

from dataclasses import replace

import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.vision import kit_measures as kit
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import flat
from assistant.games.ghost.vision.learn.box import in_widths
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.marks import on_board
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


def with_empty_lid(box: Calibration, photo: Image) -> tuple[Calibration, tuple[Array, Array]]:
    """The box as it lies in this photo, with no lid learned; and the outlines of board and lid in its `shrunk` form."""
    layout = box.layout.box
    assert layout
    colour = geo.shrunk(photo)[0]
    picture, top = Picture(colour), BoxReaders(layout, box.pictures).top
    if not (fit := top.search(picture, as_set_up(layout, picture))):
        raise Problem("ghost_kit.balls.no_board")
    pixels = geo.scale_at(on_board(layout.centre), (0, 0))  # of the box's view, to a millimetre
    table, size = table_view(picture, fit.pose, top.plane.size, nets.FINDER_RADIUS / _BALL / pixels)
    board = geo.project(geo.inverse(table) @ fit.pose, top.hull)
    lid = _empty_holes(geo.view(colour, table, size), Outline.of(board[:, 0]))
    into_shrunk = geo.zoom(shrunk(colour).shape[1] / colour.shape[1]) @ table
    board, lid = (geo.project(into_shrunk, outline).round().astype(np.int32) for outline in (board, lid))
    here = layout.model_copy(update={"pose": flat(in_widths(fit.pose, colour))})
    return replace(box, layout=box.layout.model_copy(update={"box": here, "lid": None})), (board, lid)


def _empty_holes(table: Image, board: Outline) -> Array:
    """The corners of the floor around them."""
    pixels, found = nets.FINDER_RADIUS / _BALL, nets.find(table, None, nets.FINDER_RADIUS)
    holes, balls = (spots.places[~board.holds(spots.places)][:_MOST_SPOTS] for spots in (found.holes, found.balls))
    spots, pattern, near = np.vstack([holes, balls]), pixels * np.array(kit.HOLES), _OFF_ITS_PLACE * pixels
    ways = [fitted(way, pattern, spots, near) for way in matches(pattern, spots, near)]
    gaps = [np.linalg.norm(geo.project(way, pattern)[:, None] - spots, axis=2) for way in ways]
    seen = [int((each.min(axis=1) < near).sum()) for each in gaps]
    if (most := max(seen, default=0)) < len(pattern):
        raise Problem("ghost_kit.balls.no_lid" if most < _SURELY_THE_LID else "ghost_kit.balls.holes_hidden")
    if (gaps[best := seen.index(most)][:, : len(holes)].min(axis=1, initial=near) >= near).any():
        raise Problem("ghost_kit.balls.not_empty")
    return geo.project(ways[best], pixels * (geo.corners((1, 1))[:, None] - 0.5) * kit.SMALLEST_FLOOR)
