"""Finds the bursts of sound between pauses. It is cheap, so that a quiet room costs next to nothing."""

import itertools
import statistics
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import BLOCK, RATE, Samples
from assistant.hearing.sound.speech import chance_of_speech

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
_LEAST_VOICED = 6  # frames
_RUN_UP, _OPENING = 0.2, 1.0  # seconds before a burst and of it, by which to tell speech


@dataclass(frozen=True)
class Burst:
    start: float
    end: float
    peak: float  # power above the room's noise
    noise: float
    pitches: tuple[float, ...]  # of its voiced frames, in hertz
    gaps: tuple[tuple[float, float], ...] = ()  # when each short break in it begins and ends
    speech: float = 0.0  # the chance that it is any

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def is_speech(self) -> bool:
        return self.speech > 0.5

    @property
    def stands_out(self) -> bool:
        """Whether it is long and loud enough to be a sound that somebody made on purpose."""
        return self.seconds >= 0.08 and self.peak > 20 * max(self.noise, _FAINTEST)

    def drowned_by(self, other: "Burst") -> bool:
        return self.peak < other.peak * _UNDER_PEAK


Bursts = tuple[Burst, ...]


def loudest(bursts: Iterable[Burst]) -> Burst:
    return max(bursts, key=lambda burst: burst.peak)


def seconds_of(bursts: Iterable[Burst]) -> float:
    return sum(burst.seconds for burst in bursts)


def is_speech(bursts: Iterable[Burst]) -> bool:
    return any(burst.is_speech for burst in bursts)


def pitch_of(bursts: Bursts) -> float:
    """0 where there is hardly any voice."""
    pitches = [pitch for burst in bursts for pitch in burst.pitches]
    return statistics.median(pitches) if len(pitches) >= _LEAST_VOICED else 0.0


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

    def sounds_beside(self, other: Burst) -> bool:
        """Whether a burst is under way that the other would not drown, with a voice in it or not."""
        return self._peak > max(other.peak * _UNDER_PEAK, other.noise * _OVER_FLOOR)

    def with_speech(self, burst: Burst) -> Burst:
        opening = self.cut(burst.start - _RUN_UP, min(burst.end + _GAP_SECONDS, burst.start + _OPENING))
        return replace(burst, speech=chance_of_speech(opening))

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
        noise = float(self._levels.min(axis=1).sum())
        return self.with_speech(Burst(frames[0].end - FRAME_SECONDS, frames[-1].end, peak, noise, pitches, gaps))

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
