"""Finds the magnet by itself. From above, an upright ghost is only a line, and the magnet is all that shows."""

import math

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.sighting import Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_PIXELS = 28  # to a door
_RADII = (0.055, 0.19)  # in doors
_NEAR_HAND = 2.0  # doors
_NEW = 0.35  # in log colour: more than a hand's shadow
_ITS_COLOUR = 0.45  # in log colour, wide enough for its highlight and another lamp
_ROUND = 0.5  # of the square around it; a disc fills 0.79
_CLEAR_OF_HAND = 0.2  # doors; nearer, it may be a fingernail or a cuff


class MagnetSpotter:
    """It must be the only small round new thing of the magnet's colour, and a hand must be near."""

    def __init__(self, ghost: Image, magnet: Point, closed: Image) -> None:
        self._closed = geo.logarithm(geo.resized(closed, _PIXELS / DOOR_PIXELS))
        self._frame = geo.zoom(DOOR_PIXELS / _PIXELS)
        self._colour = geo.logarithm(cv2.getRectSubPix(ghost[..., :3].copy(), (5, 5), magnet)).mean(axis=(0, 1))

    def view(self, colour: Image, pose: Array) -> Image:
        return geo.view(colour, pose @ self._frame, geo.size_of(self._closed))

    def spot(self, now: Image, clear: Image) -> Point | None:
        """Its place in the view of the box. `clear` is an earlier view with nothing over the box."""
        logs, known = geo.logarithm(now), geo.logarithm(clear)
        difference = logs - known
        light = np.median(difference[::6, ::6], axis=(0, 1))
        new = (geo.apart(difference, light) > _NEW).astype(np.uint8)
        hand = cv2.morphologyEx(new, cv2.MORPH_OPEN, geo.disc(0.25 * _PIXELS))
        if not hand.any():
            return None
        away = cv2.distanceTransform(1 - hand, cv2.DIST_L2, 3)
        light += np.median(known[::6, ::6] - self._closed[::6, ::6], axis=(0, 1))
        new &= geo.apart(logs - self._closed, light) > _NEW  # not the keyhole of a door that was just put back
        coloured = geo.apart(logs, light + self._colour) < _ITS_COLOUR
        small = cv2.morphologyEx(new & coloured & (away > 2), cv2.MORPH_OPEN, geo.disc(1))
        _, _, boxes, centres = cv2.connectedComponentsWithStats(small)
        spots = [
            (x, y)
            for (_, _, width, height, area), (x, y) in zip(boxes[1:].tolist(), centres[1:].tolist(), strict=True)
            if _RADII[0] < math.sqrt(area / math.pi) / _PIXELS < _RADII[1]
            and area > _ROUND * max(width, height) ** 2
            and _CLEAR_OF_HAND < away[round(y), round(x)] / _PIXELS < _NEAR_HAND
        ]
        return geo.point(self._frame, spots[0]) if len(spots) == 1 else None
