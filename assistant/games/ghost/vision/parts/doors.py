"""Reads one door, or the clock's window, by comparing it with every picture that could be there."""

from collections.abc import Mapping
from typing import Literal

import cv2
import numpy as np

from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.layout import CARDS, WINDOWS, BoxLayout
from assistant.games.ghost.vision.parts.box import Door, door_pose
from assistant.games.ghost.vision.parts.recess import PIXELS, Recess, insert_colour, recesses_of
from assistant.vision import geometry as geo
from assistant.vision.matching import Gallery, detail, feathered, middle, turned
from assistant.vision.pictures import Array, Image, Point, decode

Behind = tuple[Literal["open", "closed"] | None, int | None]
UNSEEN: Behind = (None, None)

_FACE = 24  # the middle of a door or card, clear of the recess and its shadow
_SEEN, _WELL_SEEN = 0.55, 0.4  # the share of a picture that may stay unexplained
_CLEAR_LEAD = 1.6  # how many times more every rival must leave unexplained
_NOISE, _SAME_DOOR = 0.05, 0.15  # shares unexplained: by a pixel's misfit, and between two doors of one print
_WEIGHTS = feathered(np.ones((_FACE, _FACE)), 3)
# A card lies low, so a tilted camera sees it aside; and twice as far from its stored place once it is turned about.
_SHIFTS = np.hypot(*np.mgrid[-8:9:2, -8:9:2]) <= 8.5
_SLIDES = np.hypot(*np.mgrid[-14:15:2, -14:15:2]) <= 12.5  # in a flat place's room
_PLAY, _PLAY_OF_PAPER = 4, 10  # pixels by which the ring may stop beside its place
_INK = 1.25  # how much more the printed box is blurred, since its thin lines would have to fit to the pixel


def _heeded(weights: Array, printed: bool) -> Array:
    """A home printer may give any colours, or none."""
    return weights[..., None] * (1, 0, 0) if printed else weights


class DoorReader:
    def __init__(self, layout: BoxLayout, pictures: Mapping[str, bytes], closed: Image) -> None:
        self._recesses = [*map(Recess.flat, layout.doors)] if layout.printed else recesses_of(closed, layout.doors)
        self._turns, self._printed, self._blur = layout.turns, layout.printed, _INK if layout.printed else 1
        insert, stored = insert_colour(closed, layout.doors), (decode(pictures[name]) for name in CARDS)
        cards = (Recess.of_card(card, insert).face(card, np.eye(3), self._blur) for card in stored)
        faces = [turn for card in cards for turn in self._every_way_round(card)]
        doors = [recess.face(closed, np.eye(3), self._blur) for recess in self._recesses]
        while doors:  # one door stands for all that look like it
            turns = self._every_way_round(doors.pop())
            faces, alike = faces + turns, Gallery(turns, _WEIGHTS)
            doors = [door for door in doors if alike.misfits(door).min() > _SAME_DOOR]
        self._gallery = Gallery(faces, _heeded(_WEIGHTS, layout.printed), _SLIDES if layout.printed else _SHIFTS)

    def _every_way_round(self, face: Array) -> list[Array]:
        return [middle(turned(face, step, self._turns), _FACE) for step in range(self._turns)]

    def read(self, colour: Image, pose: Array, index: int) -> Behind:
        return self._behind(colour, pose, self._recesses[index], _SEEN)

    def is_door(self, colour: Image, pose: Array, place: Door) -> bool:
        """Anywhere on the box, where many places are tried, so that it must be seen well."""
        recess = Recess.flat(place) if self._printed else Recess(door_pose(place, PIXELS))
        return self._behind(colour, pose, recess, _WELL_SEEN)[0] == "closed"

    def _behind(self, colour: Image, pose: Array, recess: Recess, most: float) -> Behind:
        if not geo.in_picture(geo.project(pose @ recess.pose, geo.corners((_FACE, _FACE)) - _FACE / 2), colour).all():
            return UNSEEN
        face = recess.face(colour, pose, self._blur)
        face = cv2.copyMakeBorder(face, 2, 2, 2, 2, cv2.BORDER_CONSTANT)  # room for all shifts
        misfits = self._gallery.misfits(face, most)
        cards, doors = np.split(misfits.reshape(-1, self._turns).min(axis=1), [DOORS])
        if doors.min() < min(most, cards.min() / _CLEAR_LEAD):
            return "closed", None
        if cards.min() < min(_WELL_SEEN, doors.min() / _CLEAR_LEAD):  # some card is a little like any sleeve
            card = _clear_best(cards)
            return UNSEEN if card is None and self._printed else ("open", card)  # without colour, so is a thumb
        return UNSEEN


class ClockReader:
    def __init__(self, place: Point, pictures: Mapping[str, bytes], printed: bool = False) -> None:
        windows = [decode(pictures[name]) for name in WINDOWS]
        windows = [middle(window, len(window) - 14) for window in windows]  # they are stored with room to spare
        self._pose, self._side, self._blur = geo.shift(*place), len(windows[0]), _INK if printed else 1
        side = self._side - 2 * (_PLAY_OF_PAPER if printed else _PLAY)
        self._weights = feathered(cv2.erode(windows[0][..., 3].copy(), geo.disc(1)) > 127, 6)
        faces = [middle(self._detail(window), side) for window in windows]
        self._gallery = Gallery(faces, _heeded(middle(self._weights, side), printed))

    def read(self, colour: Image, pose: Array) -> int | None:
        return _clear_best(self._gallery.misfits(self._detail(geo.patch(colour, pose @ self._pose, self._side))))

    def _detail(self, window: Image) -> Array:
        return detail(window, self._blur, 4, self._weights**2)


def _clear_best(misfits: Array) -> int | None:
    best, second = np.sort(misfits)[:2]
    return int(misfits.argmin()) if best < _WELL_SEEN and second > _CLEAR_LEAD * best + _NOISE else None
