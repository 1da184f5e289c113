"""Learns the lid's floor, its holes and the balls, from a photo of it empty and one with a ball in every hole."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import MAX_SIDE, LidLayout, flat
from assistant.games.ghost.vision.learn.balls import BALL, BOX_ZOOM, FEWEST, LID_PHOTOS, RADIUS, NewBalls, find_balls
from assistant.games.ghost.vision.learn.box import Box, in_widths
from assistant.games.ghost.vision.learn.printed import in_its_holes
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.learn.walls import Edges
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.floor import plane_of
from assistant.games.ghost.vision.parts.hole_doubts import HoleDoubts, doubt_holes
from assistant.games.ghost.vision.parts.walls import Outline, Walls
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import FOUND, Picture

_TILTS = range(51)  # degrees that are tried, where no doors tell the view from above
# In ball radii:
_USUAL_SEAT = 0.5  # a seated ball's centre above the floor
_MARGIN = 3.5  # around the floor in its pictures, for a ball that stands against a wall
_ITS_HOLE = 0.7  # from where a ball's hole should be


@dataclass(frozen=True, eq=False)
class Holes:
    layout: LidLayout
    empty: Image  # the floor, seen from above
    full: Image

    def counted(self) -> "Holes":
        return replace(self, layout=self.layout.model_copy(update={"counted": True}))

    @property
    def doubts(self) -> HoleDoubts:
        return doubt_holes(self.empty, np.array(self.layout.holes), self.layout.ball_radius)


def learn_holes(box: Box | None, empty: Image, full: Image) -> Holes:
    bare, filled = Picture(geo.shrunk(empty)[0]), Picture(geo.shrunk(full)[0])
    box = box if box and box.doors else None
    balls = find_balls(box, bare, filled)
    above = balls.pose @ geo.turn(0, BOX_ZOOM) if box else _from_above(bare, balls)
    into = geo.inverse(above) @ balls.pose
    places, radius = geo.project(into, balls.places), balls.radius * geo.scale_at(into, balls.places.mean(axis=0))
    printed = bool(box and box.printed)
    places = in_its_holes(places) if printed else places
    lean = partial(geo.lean, above, bare.size)
    shown, height = Edges(bare.colour, above, places, radius).walls(lean)
    frame, size = _framed(Walls(shown.corners, height, lean).floor.grown(_MARGIN * radius))
    places, corners = (geo.project(geo.inverse(frame), each) for each in (places, shown.corners))
    floor = geo.view(bare.colour, pose := above @ frame, size)
    seen, holes, places, radius, seat = _holes(
        floor, Outline.of(corners), filled, balls.alignment @ pose, places, radius, printed
    )
    layout = LidLayout(
        pose=flat(in_widths(pose, bare.colour)),
        aspect=bare.size[1] / bare.size[0],
        floor=corners.round(2).tolist(),
        wall=height,
        holes=holes.round(2).tolist(),
        balls=places.round(2).tolist(),
        ball_radius=radius,
        seat=seat,
    )
    return Holes(layout, floor, seen)


def _from_above(picture: Picture, balls: NewBalls) -> Array:
    """The view, by an upright camera, in which the lid's opposite sides are most nearly parallel."""
    corners = Edges(picture.colour, np.eye(3), balls.places, balls.radius).outline().corners

    def tilted(degrees: float) -> Array:
        sin, cos, unit = math.sin(math.radians(degrees)), math.cos(math.radians(degrees)), balls.radius / RADIUS
        depth = -sin * unit / (geo.FOCAL_LENGTH * max(picture.size))
        return np.asarray(geo.shift(*np.divide(picture.size, 2)) @ [[unit, 0, 0], [0, unit * cos, 0], [0, depth, 1]])

    def skew(pose: Array) -> float:
        places = geo.project(geo.inverse(pose), corners) @ (1, 1j)
        sides = np.roll(places, -1) - places
        apart = abs(np.angle(-sides[:, None] / sides)).min(axis=1)
        stretch = abs((sides**2 / abs(sides)).sum())  # a round lid has only this to go by
        return float((apart @ abs(sides) + 0.1 * stretch) / abs(sides).sum())

    return min(map(tilted, _TILTS), key=skew)


def _framed(outline: Outline) -> tuple[Array, tuple[int, int]]:
    """The smallest view that holds it."""
    centre, sides, degrees = cv2.minAreaRect(outline.corners.astype(np.float32))
    width, height = np.clip(sides, 16, MAX_SIDE).astype(int).tolist()
    return geo.shift(*centre) @ geo.turn(degrees) @ geo.shift(-width / 2, -height / 2), (width, height)


def _holes(
    floor: Image, shown: Outline, filled: Picture, pose: Array, rough: Array, radius: float, printed: bool
) -> tuple[Image, Array, Array, float, float]:
    """The view of the full lid, the holes, the balls in them, and their radius and seat."""
    lean, hollows = partial(geo.lean, pose, filled.size), nets.find(floor, floor, radius).holes.places

    def beneath(balls: Array, reach: float = _ITS_HOLE) -> Array:
        """The hole that shows under each ball, or else where it should be."""
        holes = balls - _USUAL_SEAT * radius * lean(balls)
        ball, hollow = np.nonzero(np.linalg.norm(holes[:, None] - hollows, axis=2) < reach * radius)
        holes[ball] = hollows[hollow]
        return np.asarray(holes)

    plane = plane_of(floor, shown, beneath(rough, 2 * _ITS_HOLE), radius, _USUAL_SEAT)
    if (fit := plane.follow(filled, pose)).support < FOUND:
        raise retake("no_lid", *LID_PHOTOS)
    seen = plane.straightened(filled, fit.pose)
    found = nets.find(seen, floor, radius).balls
    found = found[shown.grown(radius).holds(found.places)]
    if len(clear := found.over(BALL)) < max(FEWEST, len(rough) / 2):
        raise retake("no_balls", *LID_PHOTOS)
    radius, balls = float(np.median(clear.radii)), clear.places
    # The finder can overlook clear glass, but the reader sees more, once it is told where a hole may be.
    maybe = np.vstack([hollows, doubt_holes(floor, beneath(balls), radius).forgotten])
    for ball in (*(maybe + _USUAL_SEAT * radius * lean(maybe)), *found.places):
        if np.linalg.norm(balls - ball, axis=1).min() > 2 * radius and shown.holds(ball):
            now, before = (
                nets.read_holes(view, np.eye(3), (floor, floor), ball[None], lean(ball[None]), radius)[0, nets.SEATED]
                for view in (seen, floor)
            )
            balls = np.vstack([balls, ball]) if now - before > BALL else balls  # a printed ball is in both
    balls = in_its_holes(balls) if printed else balls
    # Clear glass is found by the dark spot that it gathers, off its middle. Our floor has nothing else like a hole.
    holes, leans = beneath(balls, 2 * _ITS_HOLE if printed else _ITS_HOLE), lean(balls)
    # From straight above all heights fit alike, and the usual one wins.
    seat = (((balls - holes) * leans).sum() / radius + 0.2 * _USUAL_SEAT) / ((leans**2).sum() + 0.2)
    return seen, holes, balls, radius, float(np.clip(seat, 0.2, 1))
