"""Reads one door, or the clock's window, by comparing it with every picture that could be there."""

from typing import Literal

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.box import door_pose
from assistant.vision.calibration import DOOR_PIXELS, Calibration
from assistant.vision.matching import Gallery, detail, feathered, middle, quarter_turns
from assistant.vision.pictures import Array, Image, decode
from assistant.vision.sighting import CHEST, DOORS

Behind = tuple[Literal["open", "closed"] | None, int | None]
UNSEEN: Behind = (None, None)

_PIXELS = 36  # to a door
_FACE = 26  # the middle of a door or card, clear of the recess and its shadow
_SEEN, _WELL_SEEN = 0.55, 0.4  # the share of a picture that may stay unexplained
_CLEAR_LEAD = 1.6  # how many times more every rival must leave unexplained
_NOISE = 0.02
_INSIDE = feathered(np.ones((_PIXELS, _PIXELS)), 7) ** 3


class DoorReader:
    def __init__(self, calibration: Calibration, closed: Image) -> None:
        self._poses = [door_pose(door, _PIXELS) for door in calibration.layout.doors]
        cards = [geo.resized(decode(calibration.card(motif)), _PIXELS / DOOR_PIXELS) for motif in range(DOORS)]
        doors = [geo.patch(closed, pose, _PIXELS) for pose in self._poses]
        faces = [turn for face in cards + doors for turn in quarter_turns(_face(face, _FACE))]
        self._gallery = Gallery(faces, feathered(np.ones((_FACE, _FACE)), 4))

    def read(self, colour: Image, pose: Array, index: int) -> Behind:
        here = pose @ self._poses[index]
        if not geo.in_picture(geo.project(here, geo.corners((_FACE, _FACE)) - _FACE / 2), colour).all():
            return UNSEEN
        misfits = self._gallery.misfits(_face(geo.patch(colour, here, _PIXELS), _PIXELS))
        cards, doors = misfits.reshape(2, DOORS, 4).min(axis=2)
        self.debug = (
            round(float(doors.min()), 2),
            round(float(cards.min()), 2),
            round(float((np.sort(cards)[1] + _NOISE) / (cards.min() + _NOISE)), 2),
        )
        if doors.min() < min(_SEEN, cards.min() / _CLEAR_LEAD):
            return "closed", None
        if cards.min() < min(_SEEN, doors.min() / _CLEAR_LEAD):
            return "open", _clear_best(cards)
        return UNSEEN


class ClockReader:
    _PLAY = 5  # pixels by which the ring may stop beside its place

    def __init__(self, calibration: Calibration) -> None:
        windows = [decode(calibration.pictures[f"window-{motif:02}.png"]) for motif in range(CHEST)]
        self._pose, self._side = geo.shift(*calibration.layout.window), len(windows[0])
        side = self._side - 2 * self._PLAY
        self._weights = feathered(cv2.erode(windows[0][..., 3], geo.disc(1)) > 127, 6)
        self._gallery = Gallery([middle(self._detail(window), side) for window in windows], middle(self._weights, side))

    def read(self, colour: Image, pose: Array) -> int | None:
        m = self._gallery.misfits(self._detail(geo.patch(colour, pose @ self._pose, self._side)))
        self.debug = (round(float(m.min()), 2), round(float((np.sort(m)[1] + _NOISE) / (m.min() + _NOISE)), 2))
        return _clear_best(m)

    def _detail(self, window: Image) -> Array:
        return detail(window, 1, 4, self._weights**2)


def _face(picture: Image, side: int) -> Array:
    return middle(detail(picture, 0.8, 3, _INSIDE), side)


def _clear_best(misfits: Array) -> int | None:
    best, second = np.sort(misfits)[:2]
    return int(misfits.argmin()) if best < _WELL_SEEN and second + _NOISE > _CLEAR_LEAD * (best + _NOISE) else None
