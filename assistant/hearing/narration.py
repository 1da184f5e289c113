"""Remembers what came out of the speaker, so that the narrator never obeys itself."""

from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.audio.echo import TAIL, Echo
from assistant.audio.wav import BLOCK, Samples
from assistant.hearing.bursts import FRAME_SECONDS, Burst

_MOSTLY_CANCELLED = 10 ** (-18 / 10)
_REMEMBERED_SECONDS = 45
_LEAST_FRAMES, _RECENT_FRAMES = 25, 400  # of narration, by which to judge how loud its echo is
# Correlations with what was played that a player's voice does not reach: after cancelling, and before.
_LEAKED, _ALL_ECHO = 0.25, 0.9
_UNDER_THE_ECHO = 10 ** (-11 / 10)  # a voice this faint cannot be told from a leak
_LITTLE_CANCELLED = 10 ** (-5 / 10)  # as with a voice that is at least as loud as the echo
_SETTLING_SECONDS = 2.5  # after a leak, until the canceller has found the echo again
_COMPARED_FRAMES = 200


class _Moment(NamedTuple):
    t: float
    text: str
    kept: float
    picked_up: float


class _Sound(NamedTuple):
    t: float
    kept: Samples
    echo: Echo


class Narration:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=int(_REMEMBERED_SECONDS / FRAME_SECONDS))
        self._sounds: deque[_Sound] = deque(maxlen=_COMPARED_FRAMES)
        self._unsettled_until = TAIL  # the first echo is of sound from before the microphone opened

    def note(self, t: float, text: str, samples: Samples, echo: Echo) -> None:
        self._moments.append(_Moment(t, text, float(samples @ samples), float(echo.raw @ echo.raw)))
        self._sounds.append(_Sound(t, samples, echo))

    def over(self, burst: Burst) -> str:
        """What the narrator said during a burst; nothing if the burst outlasted it, as no echo can."""
        moments = self._during(burst)
        if not moments or moments[-1].t < burst.end - FRAME_SECONDS or not moments[-1].text:
            return ""
        return " ".join(dict.fromkeys(moment.text for moment in moments))

    def is_residue(self, burst: Burst) -> bool:
        """Whether the burst is just what the canceller left: a little of something much louder, or a leak."""
        if len(self._during(burst)) * FRAME_SECONDS < (burst.end - burst.start) / 2:
            return False
        return self._kept_under(_MOSTLY_CANCELLED, burst) or self._is_leak(burst)

    def is_outspoken(self, burst: Burst) -> bool:
        """Whether the burst was hardly cancelled, and is far louder than what was lately left of the narrator."""
        if self._kept_under(_LITTLE_CANCELLED, burst):
            return False
        left = [moment.kept for moment in self._moments if moment.text and moment.t < burst.start][-_RECENT_FRAMES:]
        return len(left) >= _LEAST_FRAMES and float(np.quantile(left, 0.8)) / BLOCK < _MOSTLY_CANCELLED * burst.peak

    def _during(self, burst: Burst) -> list[_Moment]:
        return [moment for moment in self._moments if burst.start <= moment.t <= burst.end]

    def _kept_under(self, share: float, burst: Burst) -> bool:
        moments = self._during(burst)
        return sum(m.kept for m in moments) < share * sum(m.picked_up for m in moments)

    def _is_leak(self, burst: Burst) -> bool:
        """A dropout on a busy computer shifts the echo, and scraps of it pass the canceller as other words."""
        around = [sound for sound in self._sounds if sound.t >= burst.start - TAIL]
        during = [sound for sound in around if burst.start <= sound.t <= burst.end]
        if not during or not self.over(burst):
            return False
        played = np.concatenate([sound.echo.played for sound in around])
        kept, raw = np.concatenate([s.kept for s in during]), np.concatenate([s.echo.raw for s in during])
        if _correlation(kept, played) > _LEAKED or _correlation(raw, played) > _ALL_ECHO:
            self._unsettled_until = burst.end + _SETTLING_SECONDS
        return burst.start < self._unsettled_until or self._kept_under(_UNDER_THE_ECHO, burst)


def _correlation(piece: Samples, whole: Samples) -> float:
    """At the delay that fits best, from 0 to 1. The treble is stressed, as any two voices are alike in the bass."""
    short, long = (np.asarray(sound[1:] - 0.95 * sound[:-1], float) for sound in (piece, whole))
    size = 2 * len(whole)
    products = np.fft.irfft(np.fft.rfft(long, size) * np.fft.rfft(short, size).conj())[: len(long) - len(short) + 1]
    running = np.cumsum(np.append(0, long**2))
    energies = running[len(short) :] - running[: -len(short)]
    return float(np.max(np.abs(products) / np.sqrt((energies + energies.max() / 1000) * (short @ short) + 1e-18)))
