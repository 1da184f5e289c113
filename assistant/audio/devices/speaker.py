"""The live speaker, as the program sees it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.audio.devices.kept_stream import KeptStream
from assistant.audio.echo.canceller import Played, Reference
from assistant.audio.mixing.clip import CLIP_RATE, Clip
from assistant.audio.mixing.mixer import Role, Track
from assistant.audio.processes.messages import Opened, Taken
from assistant.audio.wav import LiveResampler
from assistant.dialogue import Input


class Speaker:
    """No method waits. While the device is away, clips are dropped. Its times are those at which players hear it."""

    live = True

    def __init__(
        self, name: str | None, reference: Reference, clock: Callable[[], float], put: Callable[[Input], None]
    ) -> None:
        self._reference, self._clock = reference, clock
        self._lock = threading.Lock()
        self._opened: Opened | None = None
        self._under_way: deque[float] = deque()  # the seconds that each order not yet carried out will add
        self._carried_out = 0
        self._quiet_at = 0.0
        self._line = KeptStream("speaker", name, put, self._changed, self._take)

    @property
    def lead(self) -> float:
        """How soon a clip can be relied on to sound."""
        opened = self._opened
        return 0.1 + (opened.latency if opened else 0) + self._reference.late

    def add(self, clip: Clip) -> None:
        if clip.at is not None:
            clip = replace(clip, at=clip.at - self._reference.late - self._clock() + time.perf_counter())
        if opened := self._opened:
            self._order(clip.track(opened.rate), len(clip.samples) / CLIP_RATE if clip.in_turn else 0, opened)

    def drop(self, *roles: Role) -> None:
        self._order(roles, 0, self._opened)

    def remaining(self) -> float:
        with self._lock:
            return max(0, self._quiet_at + self._reference.late - time.perf_counter()) + sum(self._under_way)

    def close(self) -> None:
        self._line.close()

    def _order(self, order: Track | tuple[Role, ...], seconds: float, opened: Opened | None) -> None:
        """Only for the stream that it was made for, since the next may have another rate."""
        with self._lock:
            if opened and opened is self._opened:
                self._under_way.append(seconds)
                self._line.send(order)

    def _changed(self, opened: Opened | None) -> None:
        with self._lock:
            self._opened, self._carried_out, self._quiet_at = opened, 0, 0.0
            self._under_way.clear()
        if opened:
            self._resampler = LiveResampler(opened.rate)
        self._reference.restart()

    def _take(self, taken: Taken) -> None:
        with self._lock:
            for _ in range(taken.orders - self._carried_out):
                self._under_way.popleft()
            self._carried_out, self._quiet_at = taken.orders, taken.quiet_at
        samples = self._resampler.resample_chunk(np.frombuffer(taken.frames, np.float32))
        self._reference.append(Played(taken.t, samples, taken.texts))
