"""Finds a door that was dropped on the box: something new that looks like a door, where none belongs."""

import itertools

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS, BoxLayout
from assistant.games.ghost.vision.parts.box import BoxTop, door_outline
from assistant.games.ghost.vision.parts.doors import DoorReader
from assistant.games.ghost.vision.sighting import Sighting
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_PIXELS = 16  # to a door
_ZOOM = _PIXELS / DOOR_PIXELS
_CHANGED = 0.18  # in log colour
_DARKER = 0.8  # than a printed board's paper
_LEAST_NEW = 0.45  # of a door's area
_BESIDE_PLACE, _BESIDE_PRINTED_PLACE = 0.6 * DOOR_PIXELS, 1.0 * DOOR_PIXELS  # no recess holds a printed door
_NUDGES = sorted(itertools.product((0, -0.25, 0.25), repeat=2), key=np.linalg.norm)  # in doors


class StraySpotter:
    def __init__(self, box: BoxTop, layout: BoxLayout, doors: DoorReader) -> None:
        self._layout, self._doors = layout, doors
        self._closed, self._on_box = (geo.resized(image, _ZOOM) for image in (box.plane.reference, box.mask))

    def view(self, colour: Image, pose: Array) -> Image:
        return geo.view(colour, pose @ geo.zoom(1 / _ZOOM), geo.size_of(self._closed))

    def near(self, colour: Image, pose: Array, sighting: Sighting, tidy: Image | None = None) -> int | None:
        """The number of the door whose place is nearest to it. `tidy` is an earlier view that had none."""
        places = np.array(self._layout.doors)[:, :2]
        spots = self._new_spots(self._closed if tidy is None else tidy, self.view(colour, pose), sighting)
        beside = _BESIDE_PRINTED_PLACE if self._layout.printed else _BESIDE_PLACE
        for middle, nudge in itertools.product(spots, _NUDGES):
            x, y = middle + np.multiply(nudge, DOOR_PIXELS)
            gaps = np.linalg.norm(places - (x, y), axis=1)
            turns = ((x, y, degrees) for degrees in range(0, 90, 15))
            if gaps.min() > beside and any(self._doors.is_door(colour, pose, turn) for turn in turns):
                return int(gaps.argmin()) + 1
        return None

    def _new_spots(self, before: Image, seen: Image, sighting: Sighting) -> list[Array]:
        change = geo.change(before, seen, 4 * _PIXELS, sigma=0.6)
        new = ((change > _CHANGED) & (self._on_box > 0)).astype(np.float32)
        if self._layout.printed:  # its doors are dark, and bare paper with a few numerals correlates with anything
            grey = geo.grey(seen)
            new[grey > _DARKER * np.quantile(grey[self._on_box > 0], 0.75)] = 0
        in_view = [place for place, door in zip(self._layout.doors, sighting.doors, strict=True) if door.state]
        if self._layout.window and sighting.clock is not None:
            in_view.append((*self._layout.window, 0))
        for place in in_view:
            cv2.fillConvexPoly(new, np.round(door_outline(place, 1.1) * _ZOOM).astype(np.int32), 0)
        share = geo.blurred(cv2.blur(new, (_PIXELS - 3,) * 2), 1)
        spots: list[Array] = []
        while len(spots) < 2 and (peak := cv2.minMaxLoc(share))[1] > _LEAST_NEW:  # one may be the clock's picture
            spots.append(geo.project(geo.zoom(1 / _ZOOM), peak[3]))
            cv2.circle(share, peak[3], round(0.6 * _PIXELS), 0, -1)
        return spots
