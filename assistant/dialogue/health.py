"""What the players are told about a device that fails."""

import math
import threading
from collections.abc import Callable

from assistant.dialogue.inputs import Device, DeviceNews, Input
from assistant.problem import Problem

_RELAPSE = 60.0  # seconds within which a new failure shows that the last was not over
_DISTRUST = 4.0  # each relapse makes the proof this much longer
_LONGEST_PROOF = 120.0


class Health:
    """Tells of an outage once, and of its end when the device has worked for `proof` seconds on end.

    A device that keeps failing must work for ever longer, so it cannot flood the game. Any thread may call.
    """

    def __init__(self, device: Device, put: Callable[[Input], None], clock: Callable[[], float], proof: float) -> None:
        self._device, self._put, self._clock = device, put, clock
        self._first_proof = self._proof = proof
        self._lock = threading.Lock()
        self._out = False
        self._working_since, self._back_at = math.inf, -math.inf

    def failed(self, problem: Problem) -> None:
        with self._lock:
            self._working_since = math.inf
            if self._out:
                return
            self._out = True
            relapse = self._clock() - self._back_at < _RELAPSE
            self._proof = min(_DISTRUST * max(self._proof, 1), _LONGEST_PROOF) if relapse else self._first_proof
            self._put(DeviceNews(self._device, problem))

    def worked(self) -> None:
        """To be called for each frame, block or sentence that went all the way through."""
        with self._lock:
            now = self._clock()
            self._working_since = min(self._working_since, now)
            if self._out and now - self._working_since >= self._proof:
                self._out, self._back_at = False, now
                self._put(DeviceNews(self._device, None))
