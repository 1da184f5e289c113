"""Judges the view of a box that is known, and tells which way to move it in words that hold from every seat."""

import numpy as np

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.framing import Thing, judge
from assistant.games.ghost.vision.parts.marks import shows_printed_box
from assistant.games.ghost.vision.sighting import PRINTED_INSTEAD, Point, Sighting, ViewFlaw
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_CORNER_TIP = 0.1  # of the way from a corner of the lid to its middle, which may be cut off unremarked
_PLAIN_FLAWS = ("dark", "glare", "blurred", "close", "slanted", "far")


def flaw_of(calibration: Calibration, sighting: Sighting, image: Image) -> ViewFlaw | None:
    things = _things(calibration, sighting)
    if missing := [thing for thing, places in things.items() if not len(places)]:
        if not (calibration.printed or sighting.door_width) and shows_printed_box(image):
            return PRINTED_INSTEAD
        aim = judge(image)
        if aim.flaw == "cut_off" and aim.thing in missing:
            centres = (outline.mean(axis=(0, 1)) for outline in aim.outlines)
            return _cut_off(aim.thing, aim.towards, dict(zip(("box", "lid"), centres, strict=True)))
        return ViewFlaw(aim.flaw if aim.flaw in _PLAIN_FLAWS else "missing", missing[0])
    edges: dict[Point, Thing] = {}
    for thing, places in things.items():
        low, high = places.min(axis=0), places.max(axis=0) - geo.size_of(image)
        beyond = {(-1.0, 0.0): -low[0], (1.0, 0.0): high[0], (0.0, -1.0): -low[1], (0.0, 1.0): high[1]}
        edges |= {edge: thing for edge, pixels in beyond.items() if pixels > 0}
    if any((-x, -y) in edges for x, y in edges):
        return ViewFlaw("close", "box")
    middles = {thing: places.mean(axis=0) for thing, places in things.items()}
    return next((_cut_off(thing, edge, middles) for edge, thing in edges.items()), None)


def _things(calibration: Calibration, sighting: Sighting) -> dict[Thing, Array]:
    """What must be in the picture, of each thing that was learned. It is empty for one that was not found."""
    things: dict[Thing, Array] = {}
    if calibration.layout.box:
        centres = [place for place in (sighting.clock_centre, *(door.centre for door in sighting.doors)) if place]
        reach = (sighting.door_width or 0) / 3
        things["box"] = np.reshape([np.add(place, by) for place in centres for by in (-reach, reach)], (-1, 2))
    if calibration.layout.lid:
        corners = np.reshape(sighting.lid.outline if sighting.lid else (), (-1, 2))
        things["lid"] = corners + _CORNER_TIP * (corners.mean(axis=0) - corners) if len(corners) else corners
    return things


def _cut_off(thing: Thing, edge: Point, middles: dict[Thing, Array]) -> ViewFlaw:
    """Left and right depend on the seat, so it goes by the other thing, or by the camera."""
    if edge[1]:
        return ViewFlaw("near" if edge[1] > 0 else "beyond", thing)
    x, y = 2 * middles[thing] - sum(middles.values())
    return ViewFlaw("aside" if len(middles) == 2 and x * edge[0] > abs(y) else "edge", thing)
