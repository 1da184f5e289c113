"""Finds what a player says over a television or a conversation, which leave no pause around it."""

import statistics
from collections import deque

from assistant.hearing.sound.bursts import FRAME_SECONDS, Burst, Slice

_HISTORY, _RUN_UP = 150, 12  # frames: 3 s of the background, without the moment in which a word swells
_LEAST_VOICED = 25  # frames of that history, for it to be talk
_STANDS_OUT = 10 ** (7 / 10)  # over the background's loudest tenth
_STAYS_OUT = 10 ** (2 / 10)
_PAUSE_SECONDS = 0.3
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.1, 3.5
_SOFT_EDGE = 0.16  # seconds of a word's first and last sounds that the background hides


class Foreground:
    def __init__(self) -> None:
        self._history: deque[Slice] = deque(maxlen=_HISTORY)
        self._frames: list[Slice] = []
        self._level = 0.0  # of the background, when the voice began

    def feed(self, frame: Slice) -> Burst | None:
        if not self._frames:
            self._watch(frame)
        elif frame.power > self._level * _STAYS_OUT:
            self._frames.append(frame)
        elif frame.end - self._frames[-1].end >= _PAUSE_SECONDS:
            frames, self._frames = self._frames, []
            return self._burst(frames)
        if self._frames and frame.end - self._frames[0].end > _LONGEST_SECONDS:  # the background itself grew louder
            self._history.extend(self._frames)
            self._frames = []
        return None

    def _watch(self, frame: Slice) -> None:
        self._history.append(frame)
        if frame.pitch is None:
            return
        history = list(self._history)
        voiced = [earlier.power for earlier in history[:-_RUN_UP] if earlier.pitch]
        if (
            len(voiced) >= _LEAST_VOICED
            and frame.power > (level := statistics.quantiles(voiced, n=10)[-1]) * _STANDS_OUT
        ):
            self._level = level
            self._frames = [one for one in history[-_RUN_UP:] if one.power > level * _STAYS_OUT]

    def _burst(self, frames: list[Slice]) -> Burst | None:
        start, end = frames[0].end - FRAME_SECONDS, frames[-1].end
        if end - start < _SHORTEST_SECONDS:
            return None
        pitches = tuple(frame.pitch for frame in frames if frame.pitch)
        return Burst(start - _SOFT_EDGE, end + _SOFT_EDGE, max(frame.power for frame in frames), self._level, pitches)
