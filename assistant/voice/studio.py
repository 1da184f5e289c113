"""Renders sentences on a thread of its own, the most urgent first, and keeps the latest in memory."""

import logging
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.audio.mixing.clip import CLIP_RATE
from assistant.audio.processes.pipes import in_background
from assistant.audio.wav import NOTHING, Samples
from assistant.dialogue import Health, Input, Problem
from assistant.voice.rendering import PEAK
from assistant.voice.synthesiser import Synthesiser

CACHE_BYTES = 6_000_000  # a little over two minutes
_FULL_SCALE = np.float32(32767)  # takes are kept in 16 bits, as the engines make them
_AHEAD = 48
_AUDIBLE, _LOUD = 0.02, 0.15  # of the peak
_RUN_UP = 0.04
_LONGEST_WAIT = 20.0


class Take(NamedTuple):
    text: str
    rate: float


_PROBE = Take("1", 1.0)


def trimmed(samples: Samples) -> Samples:
    """At one loudness, and with no silence at either end."""
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-3:
        return NOTHING
    audible = np.flatnonzero(np.abs(samples) > _AUDIBLE * peak)
    return samples[max(0, audible[0] - CLIP_RATE // 500) : audible[-1] + CLIP_RATE // 100] * (PEAK / peak)


def crisp(samples: Samples) -> Samples:
    """Shortens a faint first consonant, as in "three", so that the word is heard on its beat."""
    loud = np.flatnonzero(np.abs(samples) > _LOUD * PEAK)
    return samples[max(0, loud[0] - round(_RUN_UP * CLIP_RATE)) :] if len(loud) else samples


class Studio:
    """Calls `changed` whenever a take is ready or the engine has failed."""

    def __init__(
        self, engine: Synthesiser, patience: float, put: Callable[[Input], None], changed: Callable[[], None]
    ) -> None:
        self._engine, self._patience, self._changed = engine, patience, changed
        self._health = Health("voice", put, time.monotonic, proof=0)
        self._work = threading.Condition()
        self._cache: OrderedDict[Take, NDArray[np.int16]] = OrderedDict()
        self._urgent: list[Take] = []
        self._kept: list[Take] = []
        self._ahead: deque[Take] = deque(maxlen=_AHEAD)
        self._closed = False
        self._failures = 0
        self._thread = in_background(self._run)

    @property
    def failing(self) -> bool:
        return self._failures > 0

    def get(self, take: Take) -> Samples | None:
        with self._work:
            if take not in self._cache:
                return None
            self._cache.move_to_end(take)
            return np.asarray(self._cache[take] / _FULL_SCALE, np.float32)

    def need(self, takes: Iterable[Take]) -> None:
        """Replaces what is waited for."""
        with self._work:
            self._urgent = list(takes)
            self._work.notify()

    def keep(self, takes: Iterable[Take]) -> None:
        """Replaces what must always be at hand."""
        with self._work:
            self._kept = list(takes)
            self._work.notify()

    def prepare(self, takes: Iterable[Take]) -> None:
        with self._work:
            self._ahead.extendleft(reversed([take for take in takes if take not in self._cache]))
            self._work.notify()

    def close(self) -> None:
        with self._work:
            self._closed = True
            self._work.notify()
        self._engine.close()
        self._thread.join(0.5)  # lets it remove its file

    def _next(self) -> Take | None:
        with self._work:
            while not self._closed:
                for take in (*self._urgent, *self._kept):
                    if take not in self._cache:
                        return take
                if self.failing:
                    return _PROBE  # only a try shows that the engine is back
                while self._ahead:
                    if (take := self._ahead.popleft()) not in self._cache:
                        return take
                self._work.wait()
        return None

    def _run(self) -> None:
        slowest = 0.0
        while take := self._next():
            # Slow is not stuck: a slow computer gets more time with each try, and keeps what it has needed of late.
            patience = min(max(self._patience * 2**self._failures, 2 * slowest), _LONGEST_WAIT)
            began, failures = time.monotonic(), self._failures
            try:
                self._store(take, self._rendered(take, patience))
                slowest = max(0.9 * slowest, time.monotonic() - began)
                self._failures = 0
                self._changed()
            except Exception as error:
                self._fail(error, failures + 1)
            else:
                self._health.worked()

    def _rendered(self, take: Take, patience: float) -> Samples:
        """An engine can fail by making silence. A working one does that too, for letters that it cannot read."""
        if len(samples := trimmed(self._engine.render(*take, patience))):
            return samples
        if not len(trimmed(self._engine.render(*_PROBE, patience))):
            raise Problem("audio.voice.soundless")
        return trimmed(self._engine.render(*take, patience))

    def _fail(self, error: Exception, failures: int) -> None:
        if self._closed:
            return
        logging.getLogger(__name__).exception("A sentence could not be rendered")
        self._failures = min(failures, 5)
        self._health.failed(error if isinstance(error, Problem) else Problem("audio.voice.stuck"))
        try:
            self._changed()
        except Exception:
            logging.getLogger(__name__).exception("Speech could not be handed to the speaker")
        with self._work:
            self._work.wait_for(lambda: self._closed, timeout=2 ** (self._failures - 1) - 1)

    def _store(self, take: Take, samples: Samples) -> None:
        with self._work:
            self._cache[take] = np.rint(samples * _FULL_SCALE).astype(np.int16)
            size = sum(stored.nbytes for stored in self._cache.values())
            for old in [old for old in self._cache if old != take and old not in self._kept]:
                if size <= CACHE_BYTES:
                    break
                size -= self._cache.pop(old).nbytes
