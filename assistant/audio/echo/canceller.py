"""Takes the speaker's sound out of the microphone's."""

import threading
from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.audio.echo.delay import LONGEST, Delay, is_loud
from assistant.audio.echo.path import EchoPath
from assistant.audio.wav import BLOCK, RATE, Samples

_EARLY, _RINGING = 0.12, 0.38  # seconds before and after its delay in which a sound may be in the microphone
_USUAL = 0.2  # the delay of a wired speaker and a microphone together
_LEAD = 2 * BLOCK  # by which the filter's reference is ahead of the loudest echo
_REALIGN = BLOCK
_SETTLING = 50  # blocks of sound from which a new filter has learned the room
_KEPT = 12 * RATE
_BEHIND = 0.02  # the reference is read this far in the past, so that it seldom has to be waited for
_LATE = 0.08
_SLIP = 0.04  # the two streams are lined up anew when they are this far apart
_BREAK = 0.1  # seconds that part two stretches of sound, and less than anyone asks about


class Played(NamedTuple):
    t: float  # when the speaker took it
    samples: Samples  # at the recognisers' rate
    texts: tuple[str, ...]


class Echo(NamedTuple):
    """A block before its echo was cancelled, and what the speaker played just ahead of it."""

    raw: Samples
    played: Samples
    settled: bool = True  # false while the canceller is learning an echo that it has just found


class _Stretch(NamedTuple):
    """Of unbroken sound with the same texts."""

    start: float
    end: float
    texts: tuple[str, ...]


class _Origin:
    """When a stream's first sample passed. Callbacks come late but never early, so the least estimate is best."""

    def __init__(self) -> None:
        self._estimates: deque[float] = deque(maxlen=25)

    def update(self, t: float, samples: int) -> float:
        self._estimates.append(t - samples / RATE)
        return min(self._estimates)


class Reference:
    """The last seconds that the speaker played."""

    def __init__(self) -> None:
        self._grown = threading.Condition()
        self._ring = np.zeros(_KEPT, np.float32)
        self._end = 0
        self._sounds: deque[_Stretch] = deque(maxlen=_KEPT // BLOCK)
        self._timing = _Origin()
        self.origin: float | None = None  # None while no speaker runs
        self.late = 0.0  # seconds by which players hear it later than a wired speaker; the canceller measures it

    def restart(self) -> None:
        with self._grown:
            self._timing, self.origin, self.late = _Origin(), None, 0.0

    def append(self, played: Played) -> None:
        with self._grown:
            head, tail = self._span(self._end, len(played.samples))
            head[:], tail[:] = played.samples[: len(head)], played.samples[len(head) :]
            self._end += len(played.samples)
            self.origin = self._timing.update(played.t, self._end)
            if played.texts or np.abs(played.samples).max(initial=0) > 1e-4:
                last = self._sounds[-1] if self._sounds else None
                goes_on = last and last.texts == played.texts and played.t - last.end < _BREAK
                self._sounds.append(_Stretch(self._sounds.pop().start if goes_on else played.t, played.t, played.texts))
            self._grown.notify_all()

    def samples(self, start: int, count: int) -> Samples:
        with self._grown:
            if start + count - self._end < _LATE * RATE:  # any later, and the speaker has stalled
                self._grown.wait_for(lambda: self._end >= start + count, timeout=_LATE)
            found = np.zeros(count, np.float32)
            first, end = max(start, self._end - _KEPT), min(start + count, self._end)
            if first < end:
                np.concatenate(self._span(first, end - first), out=found[first - start : end - start])
            return found

    def sounding(self, since: float, until: float) -> tuple[str, ...] | None:
        """The texts that were played between two times; None if no sound at all was."""
        recent = []
        with self._grown:
            for sound in reversed(self._sounds):
                if sound.end < since:
                    break
                if sound.start <= until:
                    recent.append(sound)
        return tuple(dict.fromkeys(text for sound in reversed(recent) for text in sound.texts)) if recent else None

    def _span(self, start: int, count: int) -> tuple[Samples, Samples]:
        """The places of these samples, up to the ring's end and from its beginning."""
        head = self._ring[start % _KEPT :][:count]
        return head, self._ring[: count - len(head)]


class Cleaned(NamedTuple):
    samples: Samples
    texts: tuple[str, ...] = ()  # that may be echoing
    echo: Echo | None = None  # for as long after a sound as the slowest speaker takes


class Canceller:
    """Lines what was played up with its echo, however late that comes, and has a filter take it out."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._timing = _Origin()
        self._count = 0
        self._shift: int | None = None  # from a microphone sample's number to the reference's
        self._delay: Delay | None = None
        self._behind: int | None = None  # how much further back the filter reads the reference
        self._path = EchoPath()
        self._unlearned = 0

    def clean(self, block: Samples, t: float) -> Cleaned:
        """Takes every block in order, with the time of its end."""
        reference = self._reference
        if (place := self._place(t, len(block))) is None:
            return Cleaned(block)
        self._delay = delay = self._delay or Delay(reference.samples(place - Delay.HISTORY, Delay.HISTORY))
        played = reference.samples(place, len(block))
        delay.hear(block, played)
        rest = self._subtract(block, place, delay.samples)
        if reference.sounding(t - LONGEST - _RINGING, t) is None:
            return Cleaned(block)
        least, most = delay.span()
        if most < _USUAL:
            reference.late = 0.0  # also with headphones, which have no echo to measure
        texts = reference.sounding(t - max(most, _EARLY) - _RINGING, t - least + _EARLY)
        echo = Echo(block, played, not self._unlearned)
        return Cleaned(block, (), echo) if texts is None else Cleaned(rest, texts, echo)

    def _place(self, t: float, count: int) -> int | None:
        """The number of the speaker's sample that it took as the microphone's block began."""
        start, self._count = self._count, self._count + count
        origin, speaker_origin = self._timing.update(t, self._count), self._reference.origin
        if speaker_origin is None:
            return None
        shift = round((origin - speaker_origin - _BEHIND) * RATE)
        if self._shift is None or abs(shift - self._shift) > _SLIP * RATE:
            self._shift = shift
        return start + self._shift

    def _subtract(self, block: Samples, place: int, delay: int | None) -> Samples:
        if delay is None:
            self._behind, self._unlearned = None, 0
            return block
        behind = max(0, delay - _LEAD)
        if self._behind is None or abs(behind - self._behind) > _REALIGN:
            self._behind, self._path, self._unlearned = behind, EchoPath(), _SETTLING
        aligned = self._reference.samples(place - self._behind, len(block))
        self._unlearned = max(0, self._unlearned - is_loud(aligned))
        if not self._unlearned:
            self._reference.late = max(0, delay / RATE - _USUAL)
        return self._path.subtract(block, aligned)
