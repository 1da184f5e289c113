"""Takes the speaker's sound out of the microphone's."""

import threading
from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.audio.echo_path import EchoPath
from assistant.audio.messages import Played
from assistant.audio.wav import RATE, Samples

TAIL = 0.5  # how long after the speaker took a sound it may still reach the microphone
_KEPT = 12 * RATE
_BEHIND = 0.02  # the reference is read this far in the past, so that it seldom has to be waited for
_LATE = 0.06
_SLIP = 0.04  # the two streams are lined up anew when they are this far apart


class Echo(NamedTuple):
    """A block before its echo was cancelled, and what the speaker played just ahead of it."""

    raw: Samples
    played: Samples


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
        self._sounds: deque[Played] = deque(maxlen=_KEPT // 320)
        self._timing = _Origin()
        self.origin: float | None = None  # None while no speaker runs

    def restart(self) -> None:
        with self._grown:
            self._timing, self.origin = _Origin(), None

    def append(self, played: Played) -> None:
        with self._grown:
            self._ring.put(np.arange(self._end, self._end + len(played.samples)), played.samples, mode="wrap")
            self._end += len(played.samples)
            self.origin = self._timing.update(played.t, self._end)
            if played.texts or np.abs(played.samples).max(initial=0) > 1e-4:
                self._sounds.append(played)
            self._grown.notify_all()

    def samples(self, start: int, count: int) -> Samples:
        with self._grown:
            if start + count - self._end < _LATE * RATE:  # any later, and the speaker has stalled
                self._grown.wait_for(lambda: self._end >= start + count, timeout=_LATE)
            places = np.arange(start, start + count)
            known = (places < self._end) & (places >= self._end - _KEPT)
            return self._ring.take(places, mode="wrap") * known

    def sounding(self, t: float) -> tuple[str, ...] | None:
        """The texts whose echo may be in the microphone at `t`; None if no sound at all may be."""
        recent = []
        with self._grown:
            for played in reversed(self._sounds):
                if played.t < t - TAIL:
                    break
                if played.t <= t:
                    recent.append(played)
        return tuple(dict.fromkeys(text for played in reversed(recent) for text in played.texts)) if recent else None


class Canceller:
    """Subtracts the echo that can be predicted, and has WebRTC's AEC3 suppress the rest.

    AEC3 alone also suppresses most of a voice that is no louder than the echo.
    Both get a reference that stays a steady step ahead of its echo.
    """

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._timing = _Origin()
        self._count = 0
        self._path = EchoPath()
        self._shift: int | None = None  # from a microphone sample's number to the reference's
        try:
            from pywebrtc_audio import EchoCanceller
        except ImportError:
            self._webrtc = None
        else:
            self._webrtc = EchoCanceller(RATE)

    @property
    def works(self) -> bool:
        return self._webrtc is not None

    def clean(self, block: Samples, t: float) -> tuple[Samples, Echo]:
        """Takes every block in order, with the time of its end."""
        start, self._count = self._count, self._count + len(block)
        origin, speaker_origin = self._timing.update(t, self._count), self._reference.origin
        if speaker_origin is None:
            return block, Echo(block, np.zeros_like(block))
        shift = round((origin - speaker_origin - _BEHIND) * RATE)
        if self._shift is None or abs(shift - self._shift) > _SLIP * RATE:
            self._shift = shift
        played = self._reference.samples(start + self._shift, len(block))
        rest = self._path.subtract(block, played)
        return self._webrtc.process(rest, played) if self._webrtc else rest, Echo(block, played)
