"""Finds the ghost by its shape and face. The magnet is too small to find alone, so the figure tells where it is."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.vision import geometry as geo
from assistant.vision.box import door_pose
from assistant.vision.calibration import DOOR_PIXELS, Calibration
from assistant.vision.pictures import Array, Image, decode
from assistant.vision.sighting import GhostSight

_AROUND_BOX = 2 * DOOR_PIXELS  # the figure may be outside while its magnet is over a door
_ROUGH, _FINE = 8 / DOOR_PIXELS, 28 / DOOR_PIXELS
_SIZES = (1.0, 1.25)  # it looks larger the higher it is held
_HEIGHTS = (1.0, 0.8, 0.62, 0.45)  # and shorter the more upright
_BACKGROUND = 0.3  # paleness
_OVER_DOOR = 0.56  # door widths from its centre
_FIT_ENDS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 0.002)


@dataclass(frozen=True, eq=False)
class Figure:
    place: Array  # from the picture of the ghost into the view of the box
    score: float


class GhostFinder:
    def __init__(self, calibration: Calibration, box_size: tuple[int, int]) -> None:
        self._calibration = calibration
        picture = decode(calibration.pictures["ghost.png"])
        body = (picture[..., 3] > 127).astype(np.uint8)
        self._colour = np.median(picture[body > 0, :3], axis=0).astype(np.float32) + 1
        self._middle = np.full(2, (len(body) - 1) / 2)
        shape = np.where(body, self._paleness(picture[..., :3]), _BACKGROUND).astype(np.float32)
        self._shape, self._around = geo.resized(shape, _FINE), geo.resized(cv2.dilate(body, geo.disc(7)), _FINE)
        self._inside = geo.resized(cv2.erode(body, geo.disc(4)), _FINE) > 0
        self._area = geo.shift(-_AROUND_BOX, -_AROUND_BOX) @ geo.zoom(1 / _ROUGH)
        self._area_size = int((box_size[0] + 2 * _AROUND_BOX) * _ROUGH), int((box_size[1] + 2 * _AROUND_BOX) * _ROUGH)
        self.reach = geo.project(self._area, geo.corners(self._area_size))
        self._doors = [geo.inverse(door_pose(door, 1)) for door in calibration.layout.doors]

        self._side = int(len(body) * _ROUGH) | 1
        arm = math.degrees(math.atan2(*(calibration.layout.magnet - self._middle)[::-1]))
        self._turns = [
            geo.turn(degrees, size * _ROUGH) @ np.diag([1, height, 1]) @ geo.turn(-arm) @ geo.shift(*-self._middle)
            for size in _SIZES
            for height in _HEIGHTS
            for degrees in range(0, 360, 15)
        ]
        around = cv2.dilate(body, geo.disc(14)).astype(np.float32)
        shapes, masks = (
            np.array([geo.patch(geo.blurred(image, 4), geo.inverse(turn), self._side).ravel() for turn in self._turns])
            for image in (shape, around)
        )
        self._masks = masks / masks.sum(axis=1, keepdims=True)
        shapes -= (shapes * self._masks).sum(axis=1, keepdims=True)
        self._shapes = shapes * self._masks / np.sqrt((shapes**2 * self._masks).sum(axis=1, keepdims=True))

    def find(self, colour: Image, pose: Array, last: Figure | None = None) -> Figure | None:
        if last and (figure := self._fit(colour, pose, last.place)) and figure.score > last.score - 0.05:
            return figure
        figures = filter(None, (self._fit(colour, pose, place) for place in self._guesses(colour, pose)))
        return max(figures, key=lambda figure: figure.score, default=None)

    def sight(self, figure: Figure, pose: Array) -> GhostSight:
        magnet = geo.point(figure.place, self._calibration.layout.magnet)
        gaps = [np.abs(geo.project(door, magnet)).max() for door in self._doors]
        door = int(np.argmin(gaps)) + 1 if min(gaps) < _OVER_DOOR else None
        return GhostSight(door, geo.point(pose, magnet), self._calibration.on_box(magnet), 0)

    def _paleness(self, colour: Array) -> Array:
        """High only where every channel is as bright as the ghost's."""
        blue, green, red = cv2.split(colour / self._colour)
        return cv2.min(cv2.min(blue, green), red)

    def _guesses(self, colour: Image, pose: Array) -> list[Array]:
        width, height = self._area_size
        pale = self._paleness(geo.view(colour, pose @ self._area, (width, height), cv2.BORDER_CONSTANT))
        reach = self._side // 2
        core = cv2.blur(pale, (5, 5))
        where = (core > 0.6 * core.max()) & (core > 1.15 * cv2.blur(pale, (self._side, self._side)))
        if not where.any():
            return []
        windows = sliding_window_view(np.pad(pale, reach), (self._side, self._side))[where].reshape(where.sum(), -1)
        variances = (windows * windows) @ self._masks.T - (windows @ self._masks.T) ** 2
        scores = windows @ self._shapes.T / np.sqrt(np.maximum(variances, 1e-4))
        places, guesses = np.argwhere(where)[:, ::-1], []
        while len(guesses) < 3 and scores.max() > 0.6:
            spot, turn = np.unravel_index(scores.argmax(), scores.shape)
            guesses.append(self._area @ geo.shift(*places[spot]) @ self._turns[turn])
            similar = np.abs((np.arange(len(self._turns)) - turn + 12) % 24 - 12) <= 2
            scores[np.ix_(np.linalg.norm(places - places[spot], axis=1) < reach / 2, similar)] = 0
        return guesses

    def _fit(self, colour: Image, pose: Array, place: Array) -> Figure | None:
        room, side = 10, len(self._shape)
        frame = geo.zoom(1 / _FINE) @ geo.shift(-room, -room)
        pale = self._paleness(geo.view(colour, pose @ place @ frame, (side + 2 * room,) * 2))
        start = geo.shift(room, room)[:2].astype(np.float32)
        try:
            score, warp = cv2.findTransformECCWithMask(
                self._shape, pale, self._around, np.ones(pale.shape, np.uint8), start, cv2.MOTION_AFFINE, _FIT_ENDS, 3
            )
        except cv2.error:  # nothing like it is there
            return None
        fitted = np.vstack([warp, (0, 0, 1)])
        place = place @ frame @ fitted @ geo.zoom(_FINE)
        most, least = np.linalg.svd(place[:2, :2], compute_uv=False)
        face = _detail_correlation(self._shape, geo.view(pale, fitted, (side, side)), self._inside)
        self.debug.append(np.round([score, face, most, least], 2).tolist())
        plausible = 0.88 < most < 1.9 and least > 0.33 * most and np.linalg.det(place) > 0
        return Figure(place, score + face / 4) if plausible and score > 0.7 and face > 0.45 else None

    debug = []


def _detail_correlation(one: Array, other: Array, mask: Array) -> float:
    weights = mask.astype(np.float32)
    first, second = (
        (geo.blurred(image, 0.8) - geo.blurred(image * weights, 3) / (geo.blurred(weights, 3) + 1e-6))[mask]
        for image in (one, other)
    )
    return float(first @ second / (math.sqrt((first @ first) * (second @ second)) + 1e-6))
