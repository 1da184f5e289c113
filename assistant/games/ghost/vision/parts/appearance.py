"""What the set-up photo tells of the ghost. Places are in its picture."""

import math

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.sighting import Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

DROP = 0.4 * DOOR_PIXELS  # from the hand to a magnet that dangles on its ring
_BACKGROUND, _FEATURE = 0.3, 0.55  # paleness: what is assumed around it, and what eyes and mouth stay under


class Appearance:
    def __init__(self, picture: Image, magnet: Point) -> None:
        colour = picture[..., :3].copy()
        self.body: Array = (picture[..., 3] > 127).astype(np.uint8)
        self.colour = np.median(colour[self.body > 0], axis=0).astype(np.float32) + 1
        self.magnet = np.array(magnet)
        self.magnet_colour = colour_at(colour, self.magnet) / self.colour
        pixels = np.argwhere(self.body)[:, ::-1]
        self.hand = pixels[np.linalg.norm(pixels - self.magnet, axis=1).argmin()]
        self.middle = pixels.mean(axis=0)
        self.shape = np.where(self.body, self.paleness(colour), _BACKGROUND).astype(np.float32)
        self.inside: Array = cv2.erode(self.body, geo.disc(4))
        face = np.argwhere((self.shape < _FEATURE) & (self.inside > 0))[:, ::-1]
        across, down = face.mean(axis=0) - self.middle if len(face) else (0, -1)
        # Takes its middle to the origin, with its face above.
        self.upright = geo.turn(-90 - math.degrees(math.atan2(down, across))) @ geo.shift(*-self.middle)

    def paleness(self, colour: Array) -> Array:
        """High only where every channel is as bright as the ghost's."""
        blue, green, red = (channel / level for channel, level in zip(cv2.split(colour), self.colour, strict=True))
        return np.asarray(cv2.min(cv2.min(blue, green), red))


def colour_at(colour: Image, place: Array) -> Array:
    x, y = place.clip(0, geo.size_of(colour)).tolist()
    return np.asarray(cv2.mean(cv2.getRectSubPix(colour, (3, 3), (x, y)))[:3])
