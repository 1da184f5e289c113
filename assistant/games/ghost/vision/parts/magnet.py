"""Which door a magnet is over, however the ghost was found."""

from dataclasses import dataclass

import numpy as np

from assistant.games.ghost.vision.layout import BoxLayout
from assistant.games.ghost.vision.parts.box import door_pose
from assistant.games.ghost.vision.sighting import GhostSight, Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array

_OVER_SIDE = 0.56  # door widths from a door's centre, at which the magnet still takes hold
_OVER_CORNER = 0.62  # the same towards a corner


@dataclass(frozen=True)
class Magnet:
    """In the view of the box."""

    place: Point
    sticks_out: bool = False  # and was seen there
    assumed: bool = False  # to dangle beneath the hand, since its colour does not show
    rivals: tuple[Point, ...] = ()  # where it may be instead, unseen


class DoorsBeneath:
    def __init__(self, layout: BoxLayout) -> None:
        self._layout = layout
        self._doors = geo.inverse(np.array([door_pose(door, 1) for door in layout.doors]))[:, :2]

    def sight(self, magnet: Magnet, pose: Array) -> GhostSight:
        return GhostSight(self.door_of(magnet), geo.point(pose, magnet.place), self._layout.on_box(magnet.place), 0)

    def door_of(self, magnet: Magnet) -> int | None:
        return None if self.is_torn(magnet) else self._door_at(magnet.place)

    def is_torn(self, magnet: Magnet) -> bool:
        """Whether it may as well be over another door."""
        return any(self._door_at(rival) not in (None, self._door_at(magnet.place)) for rival in magnet.rivals)

    def _door_at(self, place: Point) -> int | None:
        offsets = np.abs(self._doors @ (*place, 1))
        gaps = np.maximum(
            offsets.max(axis=1) / _OVER_SIDE, np.linalg.norm(offsets, axis=1) / _OVER_CORNER
        )  # a rounded square
        return int(gaps.argmin()) + 1 if gaps.min() < 1 else None
