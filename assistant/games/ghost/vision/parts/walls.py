"""The lid's walls: where they stand, and what they hide from a camera."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.vision.pictures import Array

Lean = Callable[[Array], Array]  # as `geo.lean`, for one camera


@dataclass(frozen=True, eq=False)
class Outline:
    """A convex shape with any number of sides."""

    normals: Array  # outwards
    offsets: Array

    @classmethod
    def of(cls, corners: Array) -> "Outline":
        corners = cv2.convexHull(corners.astype(np.float32))[:, 0].astype(float)
        along = np.roll(corners, -1, axis=0) - corners
        normals = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
        return cls(normals, (normals * corners).sum(axis=1))

    @cached_property
    def corners(self) -> Array:
        """Each side runs from its own to the next."""
        normals, offsets = (np.stack([np.roll(each, 1, axis=0), each], axis=1) for each in (self.normals, self.offsets))
        return np.asarray(np.linalg.pinv(normals) @ offsets[..., None])[..., 0]

    @cached_property
    def middles(self) -> Array:
        return np.asarray((self.corners + np.roll(self.corners, -1, axis=0)) / 2)

    def grown(self, by: Array | float) -> "Outline":
        return Outline(self.normals, self.offsets + by)

    def clearances(self, places: Array) -> Array:
        """How far inside each side each place lies."""
        return np.asarray(self.offsets - places @ self.normals.T)

    def holds(self, places: Array) -> Array:
        return np.asarray((self.clearances(places) >= 0).all(axis=-1))

    def mask(self, size: tuple[int, int]) -> Array:
        return cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), self.corners.round().astype(np.int32), 255)

    def slants(self, lean: Lean) -> Array:
        """How far outwards the top of a wall on each side appears, for each pixel of height. A near one leans in."""
        return np.asarray((lean(self.middles) * self.normals).sum(axis=1))


class Walls:
    def __init__(self, shown: Array, height: float, lean: Lean) -> None:
        """`shown` is the part of the floor that a camera with this lean saw."""
        self.shown, self.height = Outline.of(shown), height
        self.floor = self.shown.grown(-height * np.minimum(self.shown.slants(lean), 0))

    def blind(self, width: float) -> Outline:
        """The sides of the shown floor that had a hidden strip of this width beyond them."""
        wide = self.floor.offsets - self.shown.offsets > width
        return Outline(self.shown.normals[wide], self.shown.offsets[wide])

    def opening(self, slants: Array) -> Outline:
        """The rim, as it appears."""
        return self.floor.grown(self.height * slants)

    def visible(self, slants: Array, radius: float) -> Array:
        """For each wall, the share of a ball against it that shows."""
        width = 2 * radius * np.hypot(1, slants)
        return np.asarray(np.clip(0.5 + (radius + (self.height - radius) * slants) / width, 0, 1))
