"""Finds the bursts of sound between pauses. It is cheap, so that a quiet room costs next to nothing."""

import itertools
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import BLOCK, RATE, Samples

FRAME_SECONDS = BLOCK / RATE

_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
_FFT = 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_BANDS = np.array(
    [(low <= _HERTZ) & (high > _HERTZ) for low, high in ((90, 400), (400, 1200), (1200, 3500), (3500, 7600))]
)
_BANDS = _BANDS / (_FFT * float(_WINDOW @ _WINDOW) / 2)
_EMPHASIS = np.array([1, 1, 2, 8])  # a hiss is faint, yet part of its word
_HARMONICS = (_HERTZ > 70) & (_HERTZ < 1500)
_LAGS = slice(RATE // 500, RATE // 70)
_WINDOW_LIKENESS = np.fft.irfft(np.abs(np.fft.rfft(_WINDOW, _FFT)) ** 2)[_LAGS] / float(_WINDOW @ _WINDOW)

_FAINTEST = 10 ** (-66 / 10)
_FLOOR_FRAMES = 125
_OVER_FLOOR = 4.0
_UNDER_PEAK = 10 ** (-21 / 10)
_VOICED = 0.6
_GLIDE = 0.2  # the most that a voice's pitch changes from frame to frame
_HISS_SECONDS = 0.3  # the most that a word goes on after its last vowel; any more is clatter
_GAP_SECONDS, _PAUSE_SECONDS = 0.09, 0.15
_LONGEST_SECONDS = 15.0


@dataclass(frozen=True)
class Burst:
    start: float
    end: float
    peak: float  # power above the room's noise
    noise: float
    pitches: tuple[float, ...]  # of its voiced frames, in hertz
    gaps: tuple[tuple[float, float], ...] = ()  # when each short break in it begins and ends

    @property
    def stands_out(self) -> bool:
        """Whether it is long and loud enough to be a sound that somebody made on purpose."""
        return self.end - self.start >= 0.08 and self.peak > 20 * max(self.noise, _FAINTEST)

    def drowned_by(self, other: "Burst") -> bool:
        return self.peak < other.peak * _UNDER_PEAK


@dataclass(frozen=True)
class Slice:
    end: float
    power: float
    pitch: float | None


class BurstFinder:
    def __init__(self) -> None:
        self.now = 0.0
        self._tape: deque[Samples] = deque(maxlen=int(3 * _LONGEST_SECONDS / FRAME_SECONDS))
        self._count = 0
        self._levels = np.full((len(_BANDS), _FLOOR_FRAMES), np.inf)
        self._smoothed: NDArray[np.float64] | None = None
        self._frames: list[Slice] = []
        self._peak = 0.0
        self._last_vowel: Slice | None = None
        self.latest = Slice(0.0, 0.0, None)

    def speaking_for(self, after: Burst) -> float:
        """Seconds that a burst has been under way which may go on from the given one; 0 if there is none."""
        if not self._frames or self._peak < after.peak * _UNDER_PEAK:
            return 0.0
        seconds = self.now - self._frames[0].end
        return seconds if self._last_vowel or seconds < _HISS_SECONDS else 0.0

    def sounds_above(self, power: float) -> bool:
        """Whether a burst this loud is under way, with a voice in it or not."""
        return bool(self._frames) and self._peak > power

    def cut(self, start: float, end: float) -> Samples:
        oldest = self._count - len(self._tape)
        first, last = max(round(start / FRAME_SECONDS), oldest), min(round(end / FRAME_SECONDS), self._count)
        return np.concatenate([np.zeros(0, np.float32), *(self._tape[n - oldest] for n in range(first, last))])

    def feed(self, frame: Samples) -> Burst | None:
        """Takes the next BLOCK samples, and gives back a burst once a pause has followed it."""
        before = self._tape[-1] if self._tape else frame[::-1]
        self._tape.append(frame)
        self._count += 1
        self.now = self._count * FRAME_SECONDS
        spectrum = np.abs(np.fft.rfft(np.concatenate([before, frame]) * _WINDOW, _FFT)) ** 2
        power = self._above_noise(_BANDS @ spectrum)
        self.latest = Slice(self.now - FRAME_SECONDS / 2, power, _pitch(spectrum) if power > _FAINTEST else None)
        if power > max(_FAINTEST, self._peak * _UNDER_PEAK):
            self._extend(self.latest)
        if self._frames and (
            self.now - self._frames[-1].end >= _PAUSE_SECONDS or self.now - self._frames[0].end > _LONGEST_SECONDS
        ):
            return self.finish()
        return None

    def finish(self) -> Burst | None:
        frames = [frame for frame in self._frames if frame.power > self._peak * _UNDER_PEAK]
        peak, self._frames, self._peak, self._last_vowel = self._peak, [], 0.0, None
        if not frames:
            return None
        pitches = tuple(frame.pitch for frame in frames if frame.pitch)
        gaps = tuple(
            (a.end, b.end - FRAME_SECONDS) for a, b in itertools.pairwise(frames) if b.end - a.end > _GAP_SECONDS
        )
        return Burst(
            frames[0].end - FRAME_SECONDS, frames[-1].end, peak, float(self._levels.min(axis=1).sum()), pitches, gaps
        )

    def _above_noise(self, bands: NDArray[np.float64]) -> float:
        self._smoothed = bands if self._smoothed is None else 0.6 * self._smoothed + 0.4 * bands
        self._levels[:, self._count % _FLOOR_FRAMES] = self._smoothed
        floor = self._levels.min(axis=1)
        excess = np.maximum(bands - _OVER_FLOOR * floor, 0)
        return float(excess @ _EMPHASIS) if excess.sum() > floor.sum() else 0.0

    def _extend(self, frame: Slice) -> None:
        vowel, before = self._last_vowel, self._frames[-1].pitch if self._frames else None
        if frame.pitch and before and abs(frame.pitch / before - 1) < _GLIDE:
            self._last_vowel = frame
        elif vowel and frame.end - vowel.end > _HISS_SECONDS and frame.power < self._peak:
            return
        self._frames.append(frame)
        self._peak = max(self._peak, frame.power)


def _pitch(spectrum: NDArray[np.float32]) -> float | None:
    harmonics = spectrum * _HARMONICS
    if harmonics.sum() < 0.2 * spectrum.sum():
        return None
    likeness = np.fft.irfft(harmonics)
    periodic = likeness[_LAGS] / likeness[0]
    lag = int(periodic.argmax())
    return RATE / (lag + _LAGS.start) if periodic[lag] > _VOICED * _WINDOW_LIKENESS[lag] else None
