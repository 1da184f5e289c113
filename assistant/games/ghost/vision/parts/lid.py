"""Counts the balls in the lid's holes."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS, LidLayout
from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.floor import MARGIN, HolePattern, plane_of
from assistant.games.ghost.vision.parts.hole_doubts import doubt_holes
from assistant.games.ghost.vision.parts.level import leans_of
from assistant.games.ghost.vision.sighting import LidSight, Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image, decode, encode
from assistant.vision.registration import Picture

_WALL = 1.2 * DOOR_PIXELS  # no lower than a real one
# The reader's confidence, under which the lid is not counted.
_SEATED_IF_FOUND, _SEATED, _SEATED_IF_MISSED = 0.7, 0.9, 0.97  # as the finder sees it plainly, faintly or not at all
_EMPTY = 0.98  # clear glass is overlooked far more often than a ball is imagined
_PLAIN_BALL = 0.8  # the finder's confidence
_IN_HOLE = 0.8  # radii from a hole's seat, within which a ball that was found is the one in it
_AT_HOLE = 1.4  # and within which a faint one may be in it all the same
_BALL, _MAYBE_BALL = 0.7, 0.35  # the finder's confidence; between them, the loose balls cannot be counted for sure
_COVERED = 0.8  # the finder's confidence that something else than floor shows
_FINGERTIP = 0.1 * DOOR_PIXELS  # the radius of the least that counts as reaching in
_OVERLAID = 0.2  # in log colour: more than flicker
_AROUND_HOLE = 2.5  # radii
_SQUARE = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
_THUMBNAIL = 1 / 8
_GREEN, _WHITE, _ORANGE = (60, 200, 60), (255, 255, 255), (0, 140, 255)


@dataclass(frozen=True, eq=False)
class Count:
    filled: tuple[bool | None, ...]  # for each hole
    loose: int | None
    elsewhere: int
    reached_into: bool
    on_doubtful_hole: bool
    view: Image
    seats: Array
    radius: float

    @property
    def in_holes(self) -> int | None:
        return None if self.reached_into or self.on_doubtful_hole or None in self.filled else self.seated

    @property
    def seated(self) -> int:
        return self.filled.count(True)

    def marked_crop(self) -> bytes:
        """A filled hole gets a thick ring, an empty one a thin ring, and a doubtful one a cross."""
        crop = self.view.copy()
        for (x, y), filled in zip(self.seats.round().astype(int).tolist(), self.filled, strict=True):
            if filled is None:
                cv2.drawMarker(crop, (x, y), _ORANGE, cv2.MARKER_TILTED_CROSS, round(3 * self.radius), 2)
            else:
                colour, thickness = (_GREEN, 3) if filled else (_WHITE, 1)
                cv2.circle(crop, (x, y), round(1.7 * self.radius), colour, thickness, cv2.LINE_AA)
        return encode(crop, quality=85)


def _outside_the_holes(confidences: Array, gaps: Array, filled: tuple[bool | None, ...]) -> tuple[int | None, int]:
    """`loose` and `elsewhere`, from each ball that was found and its gap to each seat."""
    outside = (gaps >= _IN_HOLE).all(axis=1) & (confidences > _MAYBE_BALL)
    plain = outside & (confidences > _BALL)
    clear = outside & (gaps[:, [not ball for ball in filled]] >= _AT_HOLE).all(axis=1)
    return int(plain.sum()) if plain.sum() == outside.sum() else None, int((plain | clear).sum())


class Lid:
    def __init__(self, layout: LidLayout, pictures: Mapping[str, bytes]) -> None:
        self.layout, self._floor = layout, decode(pictures["lid-empty.jpg"])
        self._known = self._floor, decode(pictures["lid-full.jpg"])
        self._holes, self._radius = np.array(layout.holes), layout.ball_radius
        self.plane = plane_of(self._floor, self._holes, self._radius)
        self.doubts = doubt_holes(self._floor, self._holes, self._radius)
        self._doubtful = np.vstack([self.doubts.forgotten, self.doubts.flat])
        hull = cv2.fillConvexPoly(np.zeros_like(self.plane.mask), cv2.convexHull(self._holes.astype(np.int32)), 1)
        self._among_holes = np.asarray(cv2.dilate(hull, geo.disc(3 * self._radius)), np.uint8)
        floor, among_holes = (geo.resized(image, _THUMBNAIL) for image in (self._floor, self._among_holes))
        self._thumbnails = geo.logarithm(floor), among_holes > 0
        self._corners = geo.corners(self.plane.size) + MARGIN * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])

    def outline(self, pose: Array) -> tuple[Point, ...]:
        return geo.points(pose, self._corners)

    def sight(self, count: Count, pose: Array) -> LidSight:
        """Of a lid that lies still."""
        return LidSight(
            "resting",
            count.in_holes,
            None if count.reached_into else count.loose,
            count.seated,
            count.reached_into,
            self.outline(pose),
            count.marked_crop,
            geo.points(pose, count.seats[[bool(ball) for ball in count.filled]]),
            count.elsewhere,
        )

    def count(self, picture: Picture, pose: Array, level: Array | None = None) -> Count:
        """`level` is a pose that shows the table's slant better than the lid's own."""
        level = pose if level is None else level
        view, known = self.plane.straightened(picture, pose), len(self._holes)
        holes = np.vstack([self._holes, self._doubtful])
        seats, leans = self._seats(picture, pose, level, holes)
        odds = nets.compare_holes(view, self._known, seats, leans, self._radius)
        found = nets.find(view, self._floor, self._radius, MARGIN)
        gaps = np.linalg.norm(found.balls[:, None] - seats, axis=2) / self._radius
        finder = (found.confidences[:, None] * (gaps < _IN_HOLE)).max(axis=0, initial=0)
        edges = geo.project(pose, seats[:, None] + self._radius * _SQUARE)
        in_view = np.all(geo.in_picture(edges, picture.colour), axis=1)
        readable = (in_view[n] and not self._is_misplaced(view, odds[n], seats[n], leans[n]) for n in range(known))
        filled = tuple(self._filled(odds[n], finder[n]) if yes else None for n, yes in enumerate(readable))
        on_doubtful = (odds[known:, nets.SEATED] > 0.5).any() or (finder[known:] > _BALL).any()
        loose, elsewhere = _outside_the_holes(found.confidences, gaps[:, :known], filled)
        reached_into = self._is_covered(found, picture, pose)
        return Count(filled, loose, elsewhere, reached_into, bool(on_doubtful), view, seats[:known], self._radius)

    def reached_into(self, picture: Picture, pose: Array) -> bool:
        """As a count would say, at half its cost."""
        found = nets.find(self.plane.straightened(picture, pose), self._floor, self._radius, MARGIN)
        return self._is_covered(found, picture, pose)

    def _is_covered(self, found: nets.Found, picture: Picture, pose: Array) -> bool:
        covered = (found.covered > _COVERED) & self._among_holes
        if not covered.any():
            return False
        return bool(cv2.erode(covered & self._in_plain_view(picture, pose), geo.disc(_FINGERTIP)).any())

    def _is_misplaced(self, view: Image, odds: Array, seat: Array, lean: Array) -> bool:
        """A plain lid is placed by its spots, so a ball at the edge of a hole can draw the hole's place to itself."""
        suspect = isinstance(self.plane, HolePattern) and _SEATED_IF_FOUND < odds[nets.SEATED] < nets.PLAIN
        return suspect and nets.empty_beside(view, self._known, seat, lean, self._radius) > _EMPTY

    def _filled(self, odds: Array, found: float) -> bool | None:
        """The reader decides. The finder, which knows nothing of holes, can only bear it out or cast doubt on it."""
        if odds[nets.SEATED] > (_SEATED_IF_FOUND if found > _PLAIN_BALL else _SEATED if found else _SEATED_IF_MISSED):
            return True
        return False if odds[nets.EMPTY] > _EMPTY else None

    def surroundings(self, pose: Array) -> Array:
        """For each hole, the corners in the picture of what a glance at it takes in."""
        return geo.project(pose, self._holes[:, None] + _AROUND_HOLE * self._radius * _SQUARE)

    def glance(self, picture: Picture, pose: Array, level: Array, holes: list[int]) -> Array:
        """How likely a ball is in each of these holes: quick enough for every frame, but not enough to score by."""
        seats, leans = self._seats(picture, pose, level, self._holes[holes])
        return nets.read_holes(picture.colour, pose, self._known, seats, leans, self._radius)[:, nets.SEATED]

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

    def _in_plain_view(self, picture: Picture, pose: Array) -> Array:
        tops = self._corners + _WALL * geo.lean(pose, picture.size, self._corners)
        mask = cv2.fillConvexPoly(np.zeros_like(self.plane.mask), tops.round().astype(np.int32), 1)
        frame = geo.project(geo.inverse(pose), geo.corners(picture.size))
        if not geo.in_picture(geo.project(pose, self._corners), picture.colour).all():
            mask = cv2.bitwise_and(
                mask, cv2.fillConvexPoly(np.zeros_like(mask), frame.clip(-1e4, 1e4).astype(np.int32), 1)
            )
        return np.asarray(mask & self.plane.mask)
