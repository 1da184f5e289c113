"""Measures how late the speaker's sound reaches the microphone. A wireless speaker or a television takes seconds."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import BLOCK, RATE, Samples, power

LONGEST = 2.6  # seconds
CLEAR = 7.5  # prominence that another voice does not reach
_STILL_THERE = 4.2  # less will do where the echo is expected
_UNRIVALLED = 2 * CLEAR  # where the echo is expected, this spares the search for it elsewhere
_NEARBY = 1536  # samples on each side, which with the compared ones make a quick size of transform
_AROUND = RATE // 10  # samples on each side, against which a peak must stand out
_CREEP = RATE // 500  # samples that two clocks may part between two looks
_LAGS = round(LONGEST * RATE / BLOCK)
_WINDOW, _EVERY = 16, 8  # blocks that are compared, and between two looks
_MISSES = 2
_LOUD = 1e-4  # power of a played block whose echo must show
_OVER_FLOOR = 2.0
_MEMORY, _MOSTLY = 150, 0.8  # loud blocks that are remembered for each delay, and the share with sound after them


def prominence(piece: Samples, whole: Samples) -> NDArray[np.float64]:
    """For each place in `whole`, how sharply the waveform of `piece` fits there. Chance gives about 1, seldom 5.

    Only the phase counts (GCC-PHAT), so neither a speaker's colour nor a louder voice hides an echo.
    """
    size = -(-len(whole) // 8192) * 8192
    taper = np.minimum(np.hanning(len(piece)) * 8, 1).astype(np.float32)
    # With no norm, NumPy would work in double precision.
    cross = np.fft.rfft(whole, size, norm="ortho") * np.fft.rfft(piece * taper, size, norm="ortho").conj()
    cross[size * 5000 // RATE :] = 0  # voices have little above, and clocks that differ blur it first
    fit = np.fft.irfft(cross / (np.abs(cross) + 1e-12 / size), size) ** 2
    running = np.cumsum(np.concatenate([fit[-_AROUND:], fit, fit[:_AROUND]]), dtype=float)
    usual = (running[2 * _AROUND :] - running[: -2 * _AROUND]) / (2 * _AROUND)
    return np.asarray(np.sqrt(fit / (usual + fit.mean() / 4 + 1e-18)))[: len(whole) - len(piece) + 1]


class Delay:
    """Takes each block of the microphone with the block that the speaker took at the same moment."""

    HISTORY = (_LAGS + _WINDOW) * BLOCK  # samples of what was played before, to begin with

    def __init__(self, played_before: Samples) -> None:
        self.samples: int | None = None  # None while no echo is found
        self._heard: deque[Samples] = deque(maxlen=_WINDOW)
        self._played: deque[Samples] = deque(played_before.reshape(-1, BLOCK), maxlen=_LAGS + _WINDOW)
        self._loud = np.array([is_loud(block) for block in self._played])[::-1][:_LAGS]  # the newest first
        self._levels: deque[float] = deque(maxlen=2 * _LAGS)
        self._tried, self._answered = np.ones(_LAGS), np.ones(_LAGS)
        self._blocks = self._misses = 0

    def span(self) -> tuple[float, float]:
        """The least and the most seconds. Until the echo is found, any that silence has not ruled out."""
        if self.samples is not None:
            return self.samples / RATE, self.samples / RATE
        possible = np.flatnonzero(self._answered > _MOSTLY * self._tried)
        return 0.0, float(possible.max(initial=0)) * BLOCK / RATE

    def hear(self, heard: Samples, played: Samples) -> None:
        self._heard.append(heard)
        self._played.append(played)
        self._levels.append(power(heard))
        self._loud = np.concatenate([[is_loud(played)], self._loud[:-1]])
        self._blocks += 1
        if not self._loud.any():
            return
        if self.samples is None and len(self._levels) > _WINDOW:
            fading = np.where(self._loud, 1 - 1 / _MEMORY, 1)
            sound = self._levels[-1] > _OVER_FLOOR * min(self._levels)
            self._tried, self._answered = (
                self._tried * fading + self._loud,
                self._answered * fading + self._loud * sound,
            )
        if self._blocks % _EVERY == 0:
            self._look()

    def _look(self) -> None:
        if self.samples is not None and self._loud[self.samples // BLOCK :][2 : _WINDOW - 2].sum() < _WINDOW // 3:
            return  # too little echo is due to tell anything
        heard, played = np.concatenate(self._heard), np.concatenate(self._played)
        if self.samples is not None:
            least = max(0, self.samples - _NEARBY)
            nearby = played[: len(played) - least][-len(heard) - 2 * _NEARBY :]
            if self._follow(prominence(heard, nearby)[::-1], least, _UNRIVALLED):
                return
        fits = prominence(heard, played)[::-1][: _LAGS * BLOCK]
        if self.samples is not None:
            if self._follow(fits, 0, max(_STILL_THERE, fits.max() / 3)):
                return
            self._misses += 1
            if self._misses < _MISSES:
                return
            self._tried, self._answered = np.ones(_LAGS), np.ones(_LAGS)
        self.samples, self._misses = int(fits.argmax()) if fits.max() > CLEAR else None, 0

    def _follow(self, fits: NDArray[np.float64], least: int, enough: float) -> bool:
        """Whether the echo is about where it was. `fits` are for the delays from `least` on."""
        assert self.samples is not None
        first = max(0, self.samples - _CREEP)
        near = fits[first - least : self.samples + _CREEP - least]
        if near.max(initial=0) <= enough:
            return False
        self.samples, self._misses = first + int(near.argmax()), 0
        return True


def is_loud(played: Samples) -> bool:
    return power(played) > _LOUD
