"""Counts the balls in the lid's holes."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.balls import Comparison, colours_of, compare, find_balls, standing_out
from assistant.vision.calibration import DOOR_PIXELS, Calibration
from assistant.vision.pictures import Array, Image, decode, encode
from assistant.vision.registration import Picture, Plane
from assistant.vision.sighting import LidSight, Point

MARGIN = DOOR_PIXELS // 2  # around the floor, in the pictures of the lid
_WALL = 1.2 * DOOR_PIXELS  # no lower than a real one
_IN_HOLE, _BESIDE_HOLE = 0.7, 1.0  # radii from a hole's seat; between them it cannot be told
_FILLED, _EMPTY, _UNSURE = (60, 200, 60), (255, 255, 255), (0, 140, 255)


def floor_mask(size: tuple[int, int]) -> Array:
    return np.pad(np.full((size[1] - 2 * MARGIN, size[0] - 2 * MARGIN), 255, np.uint8), MARGIN)


@dataclass(frozen=True, eq=False)
class Count:
    filled: tuple[bool | None, ...]  # for each hole
    loose: int
    reached_into: bool
    view: Image
    seats: Array
    radius: float

    @property
    def in_holes(self) -> int | None:
        return None if self.reached_into or None in self.filled else self.seated

    @property
    def seated(self) -> int:
        return self.filled.count(True)

    def marked_crop(self) -> bytes:
        """A filled hole gets a thick ring, an empty one a thin ring, and a doubtful one a cross."""
        crop = self.view.copy()
        for (x, y), filled in zip(self.seats.round().astype(int).tolist(), self.filled, strict=True):
            if filled is None:
                cv2.drawMarker(crop, (x, y), _UNSURE, cv2.MARKER_TILTED_CROSS, round(3 * self.radius), 2)
            else:
                colour, thickness = (_FILLED, 3) if filled else (_EMPTY, 1)
                cv2.circle(crop, (x, y), round(1.7 * self.radius), colour, thickness, cv2.LINE_AA)
        return encode(crop, quality=85)


class Lid:
    def __init__(self, calibration: Calibration) -> None:
        layout = calibration.layout
        self._floor = decode(calibration.pictures["lid-empty.jpg"])
        self.plane = Plane(self._floor, floor_mask(geo.size_of(self._floor)))
        self._holes, self._radius = np.array(layout.holes), layout.ball_radius
        self._seat = layout.seat * self._radius
        lean = (np.mean(layout.balls, axis=0) - self._holes.mean(axis=0)) / self._seat
        full = compare(decode(calibration.pictures["lid-full.jpg"]), self._floor, self._radius, lean)
        self._colours = colours_of(full, np.array(layout.balls), self._radius)
        known, _ = find_balls(full, self._colours, self._radius, 1, self.plane.mask)
        self._faintest = 0.1 * min((ball.gain for ball in known[: len(self._holes)]), default=0) + 20
        hull = cv2.fillConvexPoly(np.zeros_like(self.plane.mask), cv2.convexHull(self._holes.astype(np.int32)), 1)
        self._among_holes = cv2.dilate(hull, geo.disc(3 * self._radius))
        self._corners = geo.corners(self.plane.size) + MARGIN * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])

    def outline(self, pose: Array) -> tuple[Point, ...]:
        return tuple(geo.point(pose, corner) for corner in self._corners)

    def sight(self, count: Count, pose: Array) -> LidSight:
        """Of a lid that lies still."""
        loose = None if count.reached_into else count.loose
        filled = tuple(geo.point(pose, seat) for seat, ball in zip(count.seats, count.filled, strict=True) if ball)
        outline = self.outline(pose)
        return LidSight(
            "resting", count.in_holes, loose, count.seated, count.reached_into, outline, count.marked_crop, filled
        )

    def count(self, picture: Picture, pose: Array) -> Count:
        view = geo.view(picture.colour, pose, self.plane.size)
        leans = geo.lean(pose, picture.size, self._holes)
        comparison = compare(view, self._floor, self._radius, leans.mean(axis=0))
        clear = self._clear_of_walls(picture, pose)
        balls, drawn = find_balls(comparison, self._colours, self._radius, self._faintest, clear | self._among_holes)
        foreign = self._foreign(comparison, drawn) & clear & self._among_holes
        seats = self._holes + self._seat * leans
        whole = np.array([(ball.x, ball.y) for ball in balls if ball.amount > 0.55]).reshape(-1, 2)
        gaps = np.linalg.norm(seats[:, None] - whole, axis=2) / self._radius
        hidden = cv2.dilate(foreign, geo.disc(self._radius))
        visible = geo.in_picture(
            geo.project(pose, seats[:, None] + self._radius * np.array([(1, 1), (-1, -1)])), picture.grey
        )
        filled = tuple(
            self._filled(comparison, drawn, seat, near.min(initial=np.inf))
            if inside.all() and not hidden[int(seat[1]), int(seat[0])]
            else None
            for seat, near, inside in zip(seats, gaps, visible, strict=True)
        )
        free = [
            ball
            for ball in standing_out(comparison, balls, drawn, self._radius)
            if ball.gain > 6 * self._faintest
            and np.linalg.norm(seats - (ball.x, ball.y), axis=1).min() > _IN_HOLE * self._radius
        ]
        return Count(filled, len(free), bool(foreign.any()), view, seats, self._radius)

    def _filled(self, comparison: Comparison, drawn: Array, seat: Array, gap: float) -> bool | None:
        """Either answer needs a picture that looks as it then should."""
        alpha = comparison.cover(self._radius)
        seen, floor, explained = (
            cv2.getRectSubPix(image, alpha.shape, tuple(seat)) for image in (comparison.seen, comparison.floor, drawn)
        )
        weights = alpha[..., None] / alpha.sum()
        unexplained = float((weights * (seen - explained) ** 2).sum())
        at_stake = min(float((weights * (alpha[..., None] * (c - floor)) ** 2).sum()) for c in self._colours)
        ball_like = max(
            float(
                (weights * (seen - explained) * (c - explained)).sum()
                / (weights * alpha[..., None] * (c - explained) ** 2).sum()
            )
            for c in self._colours
        )
        self.debug.append((round(float(gap), 2), round(unexplained / at_stake, 2), round(ball_like, 2)))
        if unexplained > at_stake:
            return None
        if gap < _IN_HOLE:
            return True
        return False if gap > _BESIDE_HOLE and abs(ball_like) < 0.42 else None

    debug = []

    def _clear_of_walls(self, picture: Picture, pose: Array) -> Array:
        tops = self._corners + _WALL * geo.lean(pose, picture.size, self._corners)
        mask = cv2.fillConvexPoly(np.zeros_like(self.plane.mask), tops.round().astype(np.int32), 1)
        return np.asarray(mask & self.plane.mask)

    def _foreign(self, comparison: Comparison, drawn: Array) -> Array:
        """Where the floor has another colour and its pattern is gone as well. A shadow leaves the pattern."""
        one, other = (geo.resized(geo.grey(image), 0.5) for image in (comparison.seen, drawn))
        one, other = (np.clip(image - geo.blurred(image, 2), -6, 6) for image in (one, other))
        window = (DOOR_PIXELS // 3,) * 2
        pattern_gone = cv2.blur(one * other, window) < 0.35 * cv2.blur(other * other, window)
        light = cv2.resize(comparison.light, geo.size_of(one), interpolation=cv2.INTER_NEAREST)
        tinted = geo.length(light - np.median(light[::6, ::6], axis=(0, 1))) > 0.15
        solid = cv2.morphologyEx((pattern_gone & tinted).astype(np.uint8), cv2.MORPH_OPEN, geo.disc(DOOR_PIXELS / 10))
        return cv2.resize(solid, self.plane.size, interpolation=cv2.INTER_NEAREST)
