"""Seconds since the program started: real, or simulated and then as fast as can be."""

import time

_NAP = 2.0  # seconds


def _idle_seconds() -> float:
    """By the wall clock: only on Windows does the monotonic one run during sleep. Hard work is no sleep."""
    return time.time() - time.process_time()


class Clock:
    def __init__(self, live: bool = False) -> None:
        self.live = live
        self._started = time.monotonic()
        self._simulated = 0.0
        self._idle = _idle_seconds()

    def __call__(self) -> float:
        return time.monotonic() - self._started if self.live else self._simulated

    def advance_to(self, moment: float) -> None:
        """Moves the simulated time on."""
        self._simulated = max(self._simulated, moment)

    def overslept(self) -> bool:
        """Whether the program has stood still since it last asked, which it does several times a second."""
        before, self._idle = self._idle, _idle_seconds()
        return self.live and self._idle - before > _NAP

    def go_live(self) -> None:
        if not self.live:
            self._started, self.live = time.monotonic() - self._simulated, True
