"""Follows the picture as a whole, which a webcam may zoom and pan by itself."""

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.pictures import Array

_CORNERS, _FEWEST = 60, 10
_STIRRED = 3  # grey levels by which most corners change when the whole picture moves at all
_AGREES = 0.5  # pixels of the thumbnail
_MOST_AGREE = 0.5  # of the corners; an arm has fewer
_NEW_KEY, _KEY_SECONDS = 1.5, 2.0  # pixels moved, or time passed, after which the corners are chosen anew


class Drift:
    def __init__(self) -> None:
        self.total = np.eye(3)  # from the first picture into the latest; the same object while nothing has moved
        self._key: Array | None = None
        self._corners: Array = np.zeros((0, 2), np.float32)
        self._at_key, self._keyed_at = self.total, 0.0

    def follow(self, t: float, thumbnail: Array, zoom: float, loose: Array | None) -> None:
        """`loose` is the outline in the picture of something that moves by itself, and so proves nothing."""
        grey, moved = geo.grey(thumbnail), 0.0
        if (step := self._step(grey)) is not None:
            moved = float(np.abs(geo.project(step, self._corners) - self._corners).max())
            self.total = geo.zoom(1 / zoom) @ step @ geo.zoom(zoom) @ self._at_key
        if self._key is None or moved > _NEW_KEY or t - self._keyed_at > _KEY_SECONDS:
            mask = np.ones_like(grey)
            if loose is not None:
                around = (loose - loose.mean(axis=0)) * 1.25 + loose.mean(axis=0)
                cv2.fillConvexPoly(mask, np.clip(around * zoom, -1e4, 1e4).astype(np.int32), 0)
            found = cv2.goodFeaturesToTrack(grey, _CORNERS, 0.03, max(grey.shape) / 32, mask=mask)
            self._corners = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
            self._key, self._at_key, self._keyed_at = grey, self.total, t

    def _step(self, grey: Array) -> Array | None:
        if self._key is None or len(self._corners) < _FEWEST:
            return None
        changed = cv2.dilate(cv2.absdiff(grey, self._key), geo.disc(1))[*self._corners.astype(int).T[::-1]]
        if geo.median(changed) <= _STIRRED:
            return None
        found, seen, _ = cv2.calcOpticalFlowPyrLK(self._key, grey, self._corners, None, winSize=(11, 11), maxLevel=2)
        there = seen.ravel() == 1
        if there.sum() < _FEWEST:
            return None
        step, agree = cv2.estimateAffinePartial2D(self._corners[there], found[there], ransacReprojThreshold=_AGREES)
        return None if step is None or agree.sum() < _MOST_AGREE * len(there) else np.vstack([step, (0, 0, 1)])
