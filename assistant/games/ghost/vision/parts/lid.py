"""Counts the balls in the lid's holes, and those that lie loose."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS, LidLayout
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.floor import plane_of
from assistant.games.ghost.vision.parts.hole_doubts import doubt_holes
from assistant.games.ghost.vision.parts.level import leans_of
from assistant.games.ghost.vision.parts.loose import LidView, count_loose
from assistant.games.ghost.vision.parts.walls import Outline, Walls
from assistant.games.ghost.vision.sighting import LidSight, Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image, decode, encode
from assistant.vision.registration import Picture

SURE = 0.9  # the reader's probability, from which a hole is known to be filled or empty
_COVERED = 0.8  # the finder's confidence that something else than floor shows
_OVERLAID = 0.2  # in log colour: more than flicker
# In ball radii:
_IN_HOLE = 0.8  # from a hole's seat, within which a ball that was found is the one in it
_AROUND_HOLE = 2.5
_HIDES_A_HOLE = 3.5  # a strip of floor so wide, with the ball in it
_THUMB = 3  # by which a hand that holds the lid may reach over its rim
_SQUARE = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
_THUMBNAIL = 1 / 8
_GREEN, _WHITE, _ORANGE = (60, 200, 60), (255, 255, 255), (0, 140, 255)


@dataclass(frozen=True, eq=False)
class Count:
    holes: tuple[bool | None, ...]  # whether each has a ball
    loose: int | None
    shown: int
    reached_into: bool
    on_doubtful_hole: bool
    view: Image
    seats: Array
    radius: float

    @property
    def in_holes(self) -> int | None:
        return None if self.reached_into or self.on_doubtful_hole or None in self.holes else self.holes.count(True)

    def marked_crop(self) -> bytes:
        """A filled hole gets a thick ring, an empty one a thin ring, and a doubtful one a cross."""
        crop = self.view.copy()
        for (x, y), filled in zip(self.seats.round().astype(int).tolist(), self.holes, strict=True):
            if filled is None:
                cv2.drawMarker(crop, (x, y), _ORANGE, cv2.MARKER_TILTED_CROSS, round(3 * self.radius), 2)
            else:
                colour, thickness = (_GREEN, 3) if filled else (_WHITE, 1)
                cv2.circle(crop, (x, y), round(1.7 * self.radius), colour, thickness, cv2.LINE_AA)
        return encode(crop, quality=85)


class Lid:
    def __init__(self, layout: LidLayout, pictures: Mapping[str, bytes]) -> None:
        self.layout, self._floor = layout, decode(pictures["lid-empty.jpg"])
        self._known = self._floor, decode(pictures["lid-full.jpg"])
        self._holes, self._radius = np.array(layout.holes), layout.ball_radius
        lean = partial(geo.lean, np.reshape(layout.pose, (3, 3)), (1, layout.aspect))
        self._walls = Walls(np.array(layout.floor), layout.wall, lean)
        self._blind = self._walls.blind(np.inf if layout.counted else _HIDES_A_HOLE * self._radius)
        self._knows_all = not len(self._blind.offsets)
        self.plane = plane_of(self._floor, self._walls.shown, self._holes, self._radius, layout.seat)
        self.doubts = doubt_holes(self._floor, self._holes, self._radius)
        self._doubtful = np.vstack([self.doubts.forgotten, self.doubts.flat])
        hull = cv2.fillConvexPoly(np.zeros_like(self.plane.mask), cv2.convexHull(self._holes.astype(np.int32)), 255)
        self._among_holes = cv2.bitwise_and(cv2.dilate(hull, geo.disc(3 * self._radius)), self.plane.mask)
        floor, among_holes = (geo.resized(image, _THUMBNAIL) for image in (self._floor, self._among_holes))
        self._thumbnails = geo.logarithm(floor), among_holes > 0

    def outline(self, pose: Array) -> tuple[Point, ...]:
        return geo.points(pose, self._walls.floor.corners)

    def sight(self, count: Count, pose: Array) -> LidSight:
        """Of a lid that lies still."""
        return LidSight(
            "resting",
            count.in_holes,
            count.loose if self._knows_all and not count.reached_into else None,
            count.holes.count(True),
            count.reached_into,
            self.outline(pose),
            count.marked_crop,
            geo.points(pose, count.seats),
            count.holes,
            count.shown,
            self._knows_all,
        )

    def count(self, picture: Picture, pose: Array, level: Array) -> Count:
        """`level` is a pose that shows the table's slant better than the lid's own."""
        view, known = self.plane.straightened(picture, pose), len(self._holes)
        seats, leans = self._seats(picture, pose, level, np.vstack([self._holes, self._doubtful]))
        odds = nets.read_holes(view, np.eye(3), self._known, seats, leans, self._radius)
        odds[
            ~geo.in_picture(geo.project(pose, seats[:, None] + self._radius * _SQUARE), picture.colour).all(axis=1)
        ] = 0
        holes = tuple(True if hole[nets.SEATED] > SURE else False if hole[nets.EMPTY] > SURE else None for hole in odds)
        found, seen = nets.find(view, self._floor, self._radius, looks=2), self._seen(picture, pose, level)
        gaps = np.linalg.norm(found.balls.places[:, None] - seats[:known], axis=2)
        on_known_floor = self._blind.holds(found.balls.places)  # beyond it, a ball may lie in a hole
        loose, shown = count_loose(found.balls[(gaps > _IN_HOLE * self._radius).all(axis=1) & on_known_floor], seen)
        on_doubtful = bool((odds[known:, nets.SEATED] > 0.5).any())
        reached_into = self._is_covered(found, seen)
        return Count(holes[:known], loose, shown, reached_into, on_doubtful, view, seats[:known], self._radius)

    def reached_into(self, picture: Picture, pose: Array, level: Array) -> bool:
        """As a count would say, without the cost of reading the holes."""
        found = nets.find(self.plane.straightened(picture, pose), self._floor, self._radius)
        return self._is_covered(found, self._seen(picture, pose, level))

    def _seen(self, picture: Picture, pose: Array, level: Array) -> LidView:
        frames = geo.project(geo.inverse(pose), geo.corners(picture.size)).clip(-1e4, 1e4), geo.corners(self.plane.size)
        slants = self._walls.floor.slants(partial(leans_of, pose, level, picture.size))
        return LidView(self._walls, slants, tuple(map(Outline.of, frames)), self._radius)

    def _is_covered(self, found: nets.Found, seen: LidView) -> bool:
        """By at least a fingertip."""
        cells = np.argwhere(cv2.erode(found.covered, geo.disc(1)) > _COVERED)[:, ::-1]
        places = (cells + 0.5) * np.divide(self.plane.size, geo.size_of(found.covered))
        inside = (outline.holds(places) for outline in (seen.opening.grown(-_THUMB * self._radius), *seen.frames))
        return bool(np.all([self._among_holes[*places.astype(int).T[::-1]], *inside], axis=0).any())

    def surroundings(self, pose: Array) -> Array:
        """For each hole, the corners in the picture of what a glance at it takes in."""
        return geo.project(pose, self._holes[:, None] + _AROUND_HOLE * self._radius * _SQUARE)

    def glance(self, picture: Picture, pose: Array, level: Array, holes: list[int]) -> Array:
        """How likely a ball is in each of these holes: quick enough for every frame, but not enough to score by."""
        seats, leans = self._seats(picture, pose, level, self._holes[holes])
        return nets.read_holes(picture.colour, pose, self._known, seats, leans, self._radius, looks=1)[:, nets.SEATED]

    def _seats(self, picture: Picture, pose: Array, level: Array, holes: Array) -> tuple[Array, Array]:
        """Where a ball in each hole appears, and the lean there."""
        leans = leans_of(pose, level, picture.size, holes)
        return holes + self.layout.seat * self._radius * leans, leans

    def overlaid(self, picture: Picture, pose: Array) -> float:
        """The area among the holes, in doors, that a hand or a shadow has changed: quick enough for every frame."""
        floor, among_holes = self._thumbnails
        seen = geo.view(picture.half, geo.zoom(0.5) @ pose @ geo.zoom(1 / _THUMBNAIL), geo.size_of(floor))
        change = geo.blurred(geo.logarithm(seen) - floor, 0.8)
        new = geo.apart(change, geo.median(change[among_holes][::5])) > _OVERLAID
        solid = cv2.erode(new.astype(np.uint8), geo.disc(1))  # without the balls
        return float(solid[among_holes].sum() / (_THUMBNAIL * DOOR_PIXELS) ** 2)
