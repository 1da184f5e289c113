"""The black squares of the printed box: four tell where its board lies, and one is the ghost's lantern."""

import functools
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.games.ghost.vision import kit_measures as kit
from assistant.games.ghost.vision.layout import DOOR_PIXELS, BoxLayout
from assistant.games.ghost.vision.parts.box import BoxTop, Door, door_outline
from assistant.games.ghost.vision.parts.magnet import DoorsBeneath, Magnet
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image, Point
from assistant.vision.registration import FOUND, Fit, Picture

MILLIMETRE = DOOR_PIXELS / kit.DOOR  # in pixels of the box's view
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_OFF_ITS_PLACE = 4  # millimetres, of a door or the clock's face
_USUAL_HEIGHT, _HEIGHT_DOUBT, _HIGHEST = (
    MILLIMETRE * height for height in (10, 12, 90)
)  # of the lantern over the board


def on_board(clock: Point) -> Array:
    """From the kit's measures into the view of the box."""
    return np.asarray(geo.shift(*clock) @ geo.turn(0, MILLIMETRE) @ geo.shift(*np.negative(kit.CLOCK)))


@functools.cache
def _detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), settings)


def _marks(grey: Array) -> dict[int, Array]:
    corners, numbers, _ = _detector().detectMarkers(grey)
    return {} if numbers is None else {int(n): each[0] for n, each in zip(np.ravel(numbers), corners, strict=True)}


def _board_pose(picture: Picture, fewest: int) -> Array | None:
    """From the kit's measures into the picture, if that shows a printed board."""
    mirror = geo.shift(picture.size[0] - 1, 0) @ np.diag([-1.0, 1, 1])
    for grey, way in ((picture.grey, np.eye(3)), (np.fliplr(picture.grey), mirror)):
        seen = {number: corners for number, corners in _marks(grey).items() if number in kit.MARKS}
        if len(seen) >= fewest:
            known = np.vstack([kit.MARKS[number] + kit.MARK * _CORNERS for number in seen])
            if (pose := cv2.findHomography(known, np.vstack(list(seen.values())))[0]) is not None:
                return np.asarray(way @ pose)
    return None


def shows_printed_box(image: Image) -> bool:
    """One mark may turn up by chance, in a checked cloth."""
    return _board_pose(Picture(geo.shrunk(image)[0]), fewest=2) is not None


def top_of(closed: Image, doors: Sequence[Door], centre: Point, printed: bool) -> BoxTop:
    return (_PrintedTop if printed else BoxTop)(closed, doors, centre)


class _PrintedTop(BoxTop):
    """Its doors slide and its clock was glued on by hand, so only the board itself is followed."""

    def __init__(self, closed: Image, doors: Sequence[Door], centre: Point) -> None:
        self._measures, fixed = on_board(centre), np.zeros(closed.shape[:2], np.uint8)
        board, face = _CORNERS * kit.BOARD, kit.CLOCK + _CORNERS * (kit.COVER + 2 * _OFF_ITS_PLACE)
        cv2.fillConvexPoly(fixed, geo.project(self._measures, board).astype(np.int32), 255)
        loose = [door_outline(door, 1 + _OFF_ITS_PLACE / kit.DOOR) for door in doors]
        for outline in (geo.project(self._measures, face), *loose):
            cv2.fillConvexPoly(fixed, outline.astype(np.int32), 0)
        super().__init__(closed, doors, centre, fixed)

    def search(self, picture: Picture, guess: Array) -> Fit | None:
        if (pose := _board_pose(picture, fewest=1)) is not None:
            fit = self.plane.follow(picture, pose @ geo.inverse(self._measures), rounds=6)
            if fit.support >= FOUND:
                return fit
        return super().search(picture, guess)


class Lantern:
    """The magnet is glued beneath it."""

    def __init__(self, layout: BoxLayout) -> None:
        self.beneath = DoorsBeneath(layout)
        self.reach = geo.project(on_board(layout.centre), _CORNERS * np.add(kit.BOARD, 4 * kit.DOOR))
        self._frame, (width, height) = geo.shift(*self.reach[0]), np.ptp(self.reach, axis=0)
        self._size = int(width), int(height)

    def magnet(self, colour: Image, pose: Array) -> Magnet | None:
        """A lifted lantern appears beside its door. Its size tells the height, but only roughly."""
        found = _marks(geo.grey(geo.view(colour, pose @ self._frame, self._size))).get(kit.GHOST_MARK)
        if found is None:
            return None
        corners = geo.project(self._frame, found)
        place = corners.mean(axis=0)
        sides = np.linalg.lstsq(
            _CORNERS * kit.MARK * MILLIMETRE, geo.project(pose, corners) - geo.project(pose, place)
        )[0]
        # However a thing is tipped, its longest span in the picture tells how near it is.
        nearer = np.linalg.norm(sides, 2) / np.linalg.norm(geo.jacobian(pose, place), 2)
        lean, beside = geo.lean(pose, geo.size_of(colour), np.array([place, place + np.array([1, 0])]))
        height = (1 - 1 / nearer) / (beside - lean)[0]
        if height > _HIGHEST:
            return None
        heights = np.maximum(height + _HEIGHT_DOUBT * np.array([0, -1, 1]), (_USUAL_HEIGHT, 0, _USUAL_HEIGHT))
        likeliest, *rivals = geo.points(np.eye(3), place - heights[:, None] * lean)
        return Magnet(likeliest, rivals=tuple(rivals))
