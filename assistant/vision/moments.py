"""What lets a video be read cheaply: noticing change, and not searching too often."""

import math

import cv2
import numpy as np

from assistant.dialogue.steps import Frame
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array
from assistant.vision.registration import Picture

_THUMBNAIL = 320
_REFRESH = 5  # seconds, after which a region is read again though it seems unchanged
_CHANGED = 9  # grey levels of the thumbnail: more than compression does
_NOISE_PEAK = 4  # times the median noise, which is what the noisiest pixel reaches


class Moment:
    def __init__(self, frame: Frame, before: "Moment | None") -> None:
        self.t = frame.t
        colour, factor = geo.shrunk(frame.image)
        self.picture, self.enlarge = Picture(colour), geo.zoom(1 / factor)
        self.thumbnail, self.zoom = self.picture.half, 0.5
        while max(self.thumbnail.shape) >= 1.5 * _THUMBNAIL:  # halving is the fastest way to average
            self.thumbnail, self.zoom = cv2.resize(self.thumbnail, None, fx=0.5, fy=0.5), self.zoom / 2
        self.noise, self.camera = 0.0, np.eye(3)  # how the whole picture has moved so far, if anyone follows that
        if before and before.thumbnail.shape == self.thumbnail.shape:
            change = cv2.absdiff(self.thumbnail[::12, ::12, 1], before.thumbnail[::12, ::12, 1])
            self.noise = float(geo.median(change.ravel()))


class Watch:
    """Tells whether a part of the picture has changed since it was last read."""

    def __init__(self) -> None:
        self.read_at = -math.inf
        self._region: tuple[slice, slice] = np.s_[:, :]
        self._then: Array | None = None
        self._camera = np.eye(3)

    def changed(self, now: Moment) -> bool:
        return now.t - self.read_at > _REFRESH or self.moved(now)

    def moved(self, now: Moment, levels: float = _CHANGED) -> bool:
        if self._then is None:
            return True
        return (
            bool(self._then.size)
            and cv2.norm(now.thumbnail[self._region], self._then, cv2.NORM_INF) > levels + _NOISE_PEAK * now.noise
        )

    def stirred(self, now: Moment, levels: float) -> bool:
        """As `moved`, but not by a zoom or pan of the whole picture."""
        if not self.moved(now, levels) or self._then is None or now.camera is self._camera:
            return self.moved(now, levels)
        corner = geo.shift(self._region[1].start, self._region[0].start)
        back = geo.zoom(now.zoom) @ now.camera @ geo.inverse(self._camera) @ geo.zoom(1 / now.zoom) @ corner
        size = geo.size_of(self._then)
        inside = geo.view(np.ones(now.thumbnail.shape[:2], np.uint8), back, size, cv2.BORDER_CONSTANT)
        one, other = (geo.blurred(image, 1.5) for image in (geo.view(now.thumbnail, back, size), self._then))
        return cv2.norm(one, other, cv2.NORM_INF, cv2.erode(inside, geo.disc(4))) > levels + 4 * now.noise

    def mark(self, now: Moment, outline: Array) -> None:
        across, down = (outline.clip(0, 1e5) * now.zoom).T.tolist()
        self._region = np.s_[int(min(down)) : int(max(down)) + 1, int(min(across)) : int(max(across)) + 1]
        self._then, self.read_at, self._camera = now.thumbnail[self._region].copy(), now.t, now.camera


class Patience:
    """Spaces out searches of the whole picture, ever further while they fail."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._next, self._wait = -math.inf, 0.4

    def due(self, t: float) -> bool:
        if t < self._next:
            return False
        self._next, self._wait = t + self._wait, min(1.5 * self._wait, 3)
        return True
