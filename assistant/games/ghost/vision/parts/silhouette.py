"""Finds every way in which the figure could be held so that just this much of it shows.

A *hold* is the figure's x and y in a glimpse, its turn, pitch and roll in radians, and its size.
"""

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.appearance import Appearance
from assistant.games.ghost.vision.parts.glimpse import PIXELS, Glimpse
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array

_POINTS = 42  # along each outline
_TRIED, _FITTED, _STEPS = 2000, 80, 8  # holds at random, the best of them, and how often these are improved
_LEAST, _MOST = np.array([0, -0.8, 0.95]), np.array([2.45, 0.8, 1.15])  # pitch, roll and size
_NUDGES = np.array([1, 1, 0.04, 0.04, 0.04, 0.02])  # changes of a hold that each move the outline by about a pixel
_SLACK, _FAR = 0.3, 1.0  # pixels: a smaller gap does not count, and a larger one less and less
_THINNEST = 0.08  # of its width, which blur leaves it even edge-on
_DAMPING, _STRIDE = 0.1 * np.eye(6), 1.3  # steps fall short, since a gap that closes no longer pulls


class Silhouette:
    def __init__(self, ghost: Appearance) -> None:
        side, self._upright = 6 * PIXELS + 1, geo.turn(0, PIXELS / DOOR_PIXELS) @ ghost.upright
        own = geo.patch(ghost.body * 255, geo.inverse(self._upright), side) > 127
        self._middle = side // 2
        self._outline = _along_outline(own) - self._middle
        self._inside = np.argwhere(own)[:, ::-1] - self._middle
        away = geo.blurred(_away_from(own) - _away_from(~own), 0.7)
        down, across = np.gradient(away)
        slope = np.hypot(across, down) + 1e-6
        self._fields = np.dstack([away, across / slope, down / slope])

    def places(self, glimpse: Glimpse, lean: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Each from the picture of the ghost into the view of the box; and how badly each fits."""
        shown, room = _along_outline(glimpse.figure), _away_from(~glimpse.bare)
        holds = rng.uniform((0, 0, -np.pi, *_LEAST), (0, 0, np.pi, *_MOST), (_TRIED, 6))
        inside = np.einsum("ijn,nj->ni", _axes(holds, lean), rng.choice(self._inside, _TRIED))
        holds[:, :2] = shown.mean(axis=0) - inside  # what shows may be any part of it
        rough = self._gaps(holds, lean, self._outline[::3], shown[::3], room)
        holds = holds[np.argsort(np.square(rough).sum(axis=1))[:_FITTED]]
        for _ in range(_STEPS):  # Gauss-Newton, on all at once
            nudged = holds[:, None] + np.eye(7, 6, -1) * _NUDGES / 2
            gaps = self._gaps(nudged.reshape(-1, 6), lean, self._outline, shown, room).reshape(_FITTED, 7, -1)
            slopes = 2 * (gaps[:, 1:] - gaps[:, :1])
            steps = np.linalg.solve(slopes @ slopes.transpose(0, 2, 1) + _DAMPING, slopes @ gaps[:, 0, :, None])
            holds -= _STRIDE * steps[..., 0] * _NUDGES
            holds[:, 3:] = holds[:, 3:].clip(_LEAST, _MOST)
        places = np.tile(np.eye(3), (_FITTED, 1, 1))
        places[:, :2, :2], places[:, :2, 2] = _axes(holds, lean).transpose(2, 0, 1), holds[:, :2]
        misfits = np.square(self._gaps(holds, lean, self._outline, shown, room)).sum(axis=1)
        return glimpse.frame @ places @ self._upright, misfits

    def _gaps(self, holds: Array, lean: Array, outline: Array, shown: Array, room: Array) -> Array:
        """For each hold, how far its outline strays onto the bare box, and how far what shows lies outside it."""
        (a, b), (c, d) = _axes(holds, lean).astype(np.float32)[..., None]
        (x, y), (u, v) = holds.T[:2, :, None].astype(np.float32), outline.T
        strayed = _at(room, a * u + b * v + x, c * u + d * v + y)
        area = np.copysign(np.maximum(abs(a * d - b * c), _THINNEST), a * d - b * c)
        a, b, c, d, x, y = d / area, -b / area, -c / area, a / area, shown[:, 0] - x, shown[:, 1] - y
        away, u, v = cv2.split(_at(self._fields, a * x + b * y + self._middle, c * x + d * y + self._middle))
        outside = away / (cv2.magnitude(a * u + c * v, b * u + d * v) + 1e-3)  # as foreshortened
        gaps = np.maximum(np.hstack([strayed, outside]) - _SLACK, 0)
        return np.asarray(gaps / np.sqrt(1 + gaps / _FAR))


def _axes(holds: Array, lean: Array) -> Array:
    """The figure's right and down as they are seen: a 2 by 2 matrix, with the holds along a third axis."""
    (cos_turn, cos_pitch, cos_roll), (sin_turn, sin_pitch, sin_roll) = np.cos(holds.T[2:5]), np.sin(holds.T[2:5])
    right = np.array([cos_turn, sin_turn])
    down = cos_pitch * np.array([-sin_turn, cos_turn]) - sin_pitch * lean[:, None]
    rolled = np.stack([cos_roll * right + sin_roll * down, cos_roll * down - sin_roll * right], axis=1)
    return np.asarray(holds[:, 5] * rolled)


def _at(field: Array, x: Array, y: Array) -> Array:
    return cv2.remap(field, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _away_from(mask: Array) -> Array:
    return cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5)


def _along_outline(mask: Array) -> Array:
    outline = np.vstack(cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    return np.asarray(outline[np.linspace(0, len(outline), _POINTS, endpoint=False).astype(int)], np.float32)
