"""Remembers what came out of the speaker, so that the narrator never obeys itself."""

from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.audio.wav import BLOCK, Samples
from assistant.hearing.bursts import FRAME_SECONDS, Burst

_MOSTLY_CANCELLED = 10 ** (-18 / 10)
_REMEMBERED_SECONDS = 45
_LEAST_FRAMES, _RECENT_FRAMES = 25, 400  # of narration, by which to judge how loud its echo is


class _Moment(NamedTuple):
    t: float
    text: str
    kept: float
    picked_up: float


class Narration:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=int(_REMEMBERED_SECONDS / FRAME_SECONDS))

    def note(self, t: float, text: str, samples: Samples, raw: Samples) -> None:
        self._moments.append(_Moment(t, text, float(samples @ samples), float(raw @ raw)))

    def over(self, burst: Burst) -> str:
        """What the narrator said during a burst; nothing if the burst outlasted it, as no echo can."""
        moments = self._during(burst)
        if not moments or moments[-1].t < burst.end - FRAME_SECONDS or not moments[-1].text:
            return ""
        return " ".join(dict.fromkeys(moment.text for moment in moments))

    def is_residue(self, burst: Burst) -> bool:
        """Whether the burst is just the little that the canceller left of something much louder."""
        moments = self._during(burst)
        if len(moments) * FRAME_SECONDS < (burst.end - burst.start) / 2:
            return False
        return sum(m.kept for m in moments) < _MOSTLY_CANCELLED * sum(m.picked_up for m in moments)

    def is_outspoken(self, burst: Burst) -> bool:
        """Whether the burst is far louder than what has lately been left of the narrator's voice."""
        left = [moment.kept for moment in self._moments if moment.text and moment.t < burst.start][-_RECENT_FRAMES:]
        return len(left) >= _LEAST_FRAMES and float(np.quantile(left, 0.8)) / BLOCK < _MOSTLY_CANCELLED * burst.peak

    def _during(self, burst: Burst) -> list[_Moment]:
        return [moment for moment in self._moments if burst.start <= moment.t <= burst.end]
