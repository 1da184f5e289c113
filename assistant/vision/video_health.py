"""Tells when a video's picture has frozen, and whether it ends in the middle of an act."""

import statistics
from collections import deque

import cv2
import numpy as np

from assistant.dialogue import Frame
from assistant.vision.pictures import Array

_UNCHANGED = 0.02  # mean grey levels from one frame to the next
_LIVELY = 0.08  # the same, from which the sensor's noise has outlasted compression
_FROZEN_AFTER, _SMOOTH_FROZEN_AFTER = 2.0, 15.0  # seconds; where no noise is left, a still table looks frozen too
_MOVED, _MOVING = 20, 0.004  # grey levels, and the share of the picture: a hand's worth
_RECENT = 5  # frames, of which most decide, since a key frame changes everything a little


class VideoHealth:
    def __init__(self) -> None:
        self._sample: Array | None = None
        self._changes: deque[float] = deque(maxlen=_RECENT)
        self._moves: deque[float] = deque(maxlen=_RECENT)
        self._frames = self._lively = 0
        self._still_for, self._t = 0.0, 0.0

    def see(self, frame: Frame) -> None:
        sample = cv2.resize(frame.image, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_NEAREST)
        if self._sample is not None and self._sample.shape == sample.shape:
            change = cv2.absdiff(sample, self._sample).reshape(len(sample), -1)
            self._changes.append(cv2.mean(change)[0])
            self._moves.append(np.count_nonzero(change > _MOVED) / change.size)
            usual = statistics.median(self._changes)
            if usual >= _UNCHANGED:  # and a pause that ended was no freeze, but the way this video is
                self._frames += 1 + round(self._still_for * 15)
                self._lively += usual > _LIVELY
            self._still_for = self._still_for + frame.t - self._t if usual < _UNCHANGED else 0
        self._sample, self._t = sample, frame.t

    @property
    def frozen(self) -> bool:
        noisy = self._lively > max(0.9 * self._frames, 15)
        return self._still_for > (_FROZEN_AFTER if noisy else _SMOOTH_FROZEN_AFTER)

    @property
    def in_mid_act(self) -> bool:
        return len(self._moves) == _RECENT and statistics.median(self._moves) > _MOVING
