"""Compares small colour pictures by their detail, so that light and glare do not matter."""

import functools

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.vision import geometry as geo
from assistant.vision.pictures import Array

# Brightness and two colour differences. Colour is stressed, because it outlasts blur.
_OPPONENTS = np.array([[0.33, 0.34, 0.33], [0, -0.8, 0.8], [-0.7, 0.35, 0.35]], np.float32)
_FULL_SCALE = 32767  # a gallery's bases are most of its memory, and are kept in 16 bits
_MOST_GAINED = 1.6  # times what a template explains as it is, so that skew cannot make a wrong one fit


def detail(colour: Array, fine: float = 0.9, coarse: float = 4, mask: Array | None = None) -> Array:
    """What lies between two sizes. Nothing outside the mask has a say."""
    opponents = cv2.transform(geo.logarithm(np.ascontiguousarray(colour[..., :3])), _OPPONENTS)
    if mask is not None:
        weights = mask.astype(np.float32)
        weighted = opponents * cv2.merge([weights] * 3)
        near, far = (geo.blurred(weighted, s) / cv2.merge([geo.blurred(weights, s) + 1e-6] * 3) for s in (fine, coarse))
        return np.asarray(near - far)
    return np.asarray(geo.blurred(opponents, fine) - geo.blurred(opponents, coarse))


def middle(image: Array, side: int) -> Array:
    top, left = (image.shape[0] - side) // 2, (image.shape[1] - side) // 2
    return image[top : top + side, left : left + side]


def turned(image: Array, step: int, steps: int) -> Array:
    """A square picture, turned anticlockwise by so many parts of a circle."""
    if 4 * step % steps == 0:
        return np.rot90(image, 4 * step // steps)
    centre = (len(image) - 1) / 2
    return geo.patch(np.ascontiguousarray(image), geo.shift(centre, centre) @ geo.turn(360 * step / steps), len(image))


class Templates:
    """Pictures of one size, all correlated with every place in a slightly larger picture by one matrix product."""

    def __init__(self, pictures: list[Array], mask: Array | None = None) -> None:
        self.shape = pictures[0].shape
        self._mask = np.broadcast_to(1 if mask is None else np.atleast_3d(mask), self.shape).ravel().astype(np.float32)
        self.vectors = self._unit(np.array(pictures, np.float32).reshape(len(pictures), -1))

    def scores(self, picture: Array, where: Array | None = None) -> Array:
        """Correlations by row, column and template; or by place and template, for the places that `where` marks."""
        windows = sliding_window_view(np.ascontiguousarray(picture), self.shape)[:, :, 0]  # whole rows copy fast
        chosen = windows if where is None else windows[where]
        flat = chosen.reshape(-1, self.vectors.shape[1]) * self._mask
        scores = flat @ self.vectors.T / (np.sqrt(np.einsum("ij,ij->i", flat, flat))[:, None] + np.float32(1e-6))
        return np.asarray(scores.reshape(*chosen.shape[:-3], len(self.vectors)))

    def best(self, picture: Array) -> Array:
        """Each template's correlation at its best place."""
        return np.asarray(self.scores(picture).max(axis=(0, 1)))

    def _unit(self, rows: Array) -> Array:
        rows = rows * self._mask
        return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + np.float32(1e-6)))


class Gallery(Templates):
    """Templates that may also lie a little askew, be blurred, or have stronger or weaker colour."""

    _RIVALS = 10  # that are looked at closely

    def __init__(self, pictures: list[Array], mask: Array, where: Array | None = None) -> None:
        """`where` marks the shifts that are tried, in steps of two pixels."""
        super().__init__(pictures, mask)
        self._where = where
        self._pictures, self._basis = pictures, functools.cache(self._changes)
        self._weights = np.square(self._mask)
        self._masked = np.ascontiguousarray((self.vectors * self._mask).T)  # cheaper than masking every window

    def _changes(self, n: int) -> Array:
        """An orthogonal basis of all that one template may look like."""
        picture = np.ascontiguousarray(self._pictures[n])
        down, across = np.indices(self.shape[:2])[..., None] - (self.shape[0] - 1) / 2
        askew = [slope * factor for slope in np.gradient(picture, axis=(0, 1)) for factor in (1, across, down)]
        changes = [picture, picture * (1, 0, 0), geo.blurred(picture, 1.3), *askew]
        basis = np.linalg.qr(self._unit(np.array(changes, np.float32).reshape(len(changes), -1)).T)[0]
        return np.ascontiguousarray(np.rint(basis.T * self._mask * _FULL_SCALE), np.int16)

    def misfits(self, picture: Array, most: float = 1) -> Array:
        """For each template, the share of the picture that it leaves unexplained. Rough if all must exceed `most`."""
        # Every other place is enough, because lying a little askew covers the rest.
        windows = sliding_window_view(picture, self.shape)[::2, ::2, 0]
        windows = (windows if self._where is None else windows[self._where]).reshape(-1, self.vectors.shape[1])
        lengths = np.sqrt(np.square(windows) @ self._weights) + np.float32(1e-6)
        scores = windows @ self._masked / lengths[:, None]
        places, explained = scores.argmax(axis=0), np.maximum(scores.max(axis=0), 0) ** 2
        for n in np.argsort(-explained)[: self._RIVALS] if _MOST_GAINED * explained.max() > 1 - most else ():
            # Only small changes are allowed: they can add little to a template that does not fit as it is.
            parts = self._basis(int(n)) @ windows[places[n]] / (lengths[places[n]] * _FULL_SCALE)
            explained[n] = min(parts @ parts, _MOST_GAINED * explained[n])
        return np.asarray(1 - explained)


def feathered(mask: Array, width: float) -> Array:
    """Weights that fade towards the mask's edge, where shadows and parallax change most."""
    inside = cv2.distanceTransform(np.pad(mask.astype(np.uint8), 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(np.minimum(inside / width, 1), np.float32)
