"""Tells a muted microphone, which gives exact zeros, from a quiet room, which never does."""

from collections import deque
from collections.abc import Callable

from assistant.dialogue import DeviceNews, Input, Problem

# Seconds.
_SILENT = 2.4
_BACK = 1.5  # the news must not talk over a player's first words
_TONE, _LONGEST_TONE = 0.5, 2.0
_UNBROKEN, _TRUSTED = 1.5, 60.0
_EVEN = 3.0  # a room's own noise stays within this factor, and speech does not


class Muting:
    """Some microphones gate their noise to zeros between words, and must not be warned of in every pause.

    So a further warning needs a sign that there is no gate: the room's even noise, or long unbroken sound.
    A gate can fake either for a moment, so each warning makes the sign longer.
    """

    def __init__(self, put: Callable[[Input], None]) -> None:
        self._put = put
        self._zeros = self._signal = 0.0
        self._levels: deque[float] = deque()
        self._warnings = 0
        self._armed, self._warned = True, False
        self._back_in: float | None = None

    def hear(self, level: float, seconds: float) -> None:
        if level:
            self._zeros, self._signal = 0, self._signal + seconds
            self._warnings *= self._signal < _TRUSTED
            self._armed = self._armed or self._has_no_gate(level, seconds)
        else:
            self._zeros, self._signal = self._zeros + seconds, 0
            self._levels.clear()
        if self._armed and self._zeros >= _SILENT:
            self._armed, self._back_in = False, None
            if not self._warned:
                self._warned, self._warnings = True, self._warnings + 1
                self._put(DeviceNews("microphone", Problem("audio.microphone.silent")))
        elif self._back_in is not None:
            self._back_in -= seconds
            if self._back_in <= 0 and (level or not self._armed):  # else it has been muted again
                self._warned, self._back_in = False, None
                self._put(DeviceNews("microphone", None))
        elif self._warned and level:
            self._back_in = _BACK

    def _has_no_gate(self, level: float, seconds: float) -> bool:
        self._levels.append(level)
        if len(self._levels) * seconds > min(_TONE * self._warnings, _LONGEST_TONE):
            if max(self._levels) < _EVEN * min(self._levels):
                return True
            self._levels.popleft()
        return bool(self._signal >= min(_UNBROKEN * self._warnings**2, _TRUSTED))
