"""Sees a door or a card without the insert around it.

A recess has its door's outline, which may cut off a card's corners. Cards go back in any way round, so its edge would
lie elsewhere in every picture of one card.
"""

from collections.abc import Sequence
from typing import Self

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.box import Door, door_pose
from assistant.vision import geometry as geo
from assistant.vision.matching import detail, feathered
from assistant.vision.pictures import Array, Image

PIXELS = 36  # to a door
_ROOM = 44  # pixels that hold any door's outline
_FLAT_ROOM = 48  # and one that has slid a third of its width
_INSERT_AT = 0.8  # doors from a door's centre
_ONE_COLOUR, _ABOVE_INSERT = 0.15, 0.25  # in log colour
_AREAS = (0.6, 1.15)  # in doors; any other outline is not the recess's, as where a card is as dark as the insert
_EDGE = 4  # pixels over which the picture fades towards it
_WHOLE = np.ones((PIXELS, PIXELS), np.uint8)


class Recess:
    def __init__(self, pose: Array, inside: Array = _WHOLE) -> None:
        self.pose = pose  # from its middle, `PIXELS` to a door
        self._weights = feathered(inside, _EDGE) ** 3
        self._fade = cv2.merge([np.maximum(feathered(inside, _EDGE) * _EDGE - 1, 0) / (_EDGE - 1)] * 3)

    @classmethod
    def find(cls, picture: Image, place: Door, insert: Array) -> Self:
        """A card's middle is that of the rectangle around the recess, and lies above a gabled door's centre."""
        pose = door_pose(place, PIXELS)
        logs = geo.logarithm(geo.view(picture, pose @ _from_middle(_ROOM), (_ROOM, _ROOM), cv2.BORDER_CONSTANT))
        lit = (geo.length(np.maximum(logs - insert, 0)) > _ABOVE_INSERT).astype(np.uint8)  # a shadow is no card either
        pieces = cv2.findContours(
            cv2.morphologyEx(lit, cv2.MORPH_OPEN, geo.disc(1)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        hull = max(map(cv2.convexHull, pieces), key=cv2.contourArea, default=None)
        if hull is None or not _AREAS[0] < cv2.contourArea(hull) / PIXELS**2 < _AREAS[1]:
            return cls(pose)
        middle = geo.shift(*cv2.minAreaRect(hull)[0])
        inside = geo.patch(cv2.fillConvexPoly(np.zeros_like(lit), hull, 1), middle, PIXELS)
        return cls(pose @ _from_middle(_ROOM) @ middle, inside)

    @classmethod
    def flat(cls, place: Door) -> Self:
        """A printed board has none, so doors and cards slide."""
        return cls(door_pose(place, PIXELS), np.ones((_FLAT_ROOM, _FLAT_ROOM), np.uint8))

    @classmethod
    def of_card(cls, card: Image, insert: Array) -> Self:
        return cls.find(card, ((len(card) - 1) / 2, (len(card) - 1) / 2, 0), insert)

    def card(self, picture: Image, pose: Array) -> Image:
        """What lies in it, as a calibration keeps it."""
        return geo.patch(picture, pose @ self.pose @ geo.turn(0, PIXELS / DOOR_PIXELS), DOOR_PIXELS)

    def face(self, picture: Image, pose: Array, coarser: float = 1) -> Array:
        """The detail of what lies in it."""
        patch = geo.patch(picture, pose @ self.pose, len(self._weights))
        return np.asarray(detail(patch, 0.8 * coarser, 3, self._weights) * self._fade)


def recesses_of(closed: Image, doors: Sequence[Door]) -> list[Recess]:
    insert = insert_colour(closed, doors)
    return [Recess.find(closed, door, insert) for door in doors]


def insert_colour(closed: Image, doors: Sequence[Door]) -> Array:
    """The commonest log colour around the doors."""
    turns = _INSERT_AT * np.exp(2j * np.pi * np.arange(16) / 16)
    places = np.array([geo.project(door_pose(door, 1), np.c_[turns.real, turns.imag]) for door in doors], np.float32)
    logs = geo.logarithm(cv2.remap(closed, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)).reshape(-1, 3)
    return np.asarray(logs[(np.linalg.norm(logs[:, None] - logs, axis=2) < _ONE_COLOUR).sum(axis=1).argmax()])


def _from_middle(side: int) -> Array:
    return geo.shift((1 - side) / 2, (1 - side) / 2)
