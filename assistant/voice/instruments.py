"""A tiny synthesiser. Times are in seconds and pitches in hertz."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.audio.mixing.clip import CLIP_RATE

Wave = NDArray[np.float64]
Partials = Sequence[tuple[float, float]]  # a multiple of the pitch, and its strength

PURE: Partials = ((1, 1),)
FLUTE: Partials = ((1, 1), (2, 0.25), (3, 0.08))
REED: Partials = ((1, 1), (3, 0.45), (5, 0.2), (7, 0.08))
BRASS: Partials = tuple((n, 1 / n) for n in range(1, 9))
WOOD: Partials = ((1, 1), (3.9, 0.3))
METAL: Partials = ((1, 1), (2, 0.6), (2.76, 0.5), (4.07, 0.3), (5.4, 0.2))


def note(semitones: float) -> float:
    """Counted from middle C."""
    return float(261.63 * 2 ** (semitones / 12))


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * CLIP_RATE)) / CLIP_RATE


def curve(seconds: float, *values: float) -> Wave:
    """Passes through the values at even steps."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(values)), values)


def tone(seconds: float, pitch: float | Wave, partials: Partials = PURE) -> Wave:
    pitches = np.broadcast_to(pitch, times(seconds).shape)
    phase = 2 * np.pi * np.cumsum(pitches) / CLIP_RATE
    waves = [strength * np.sin(n * phase) * (n * pitches < CLIP_RATE * 0.45) for n, strength in partials]
    return np.asarray(np.sum(waves, axis=0))


def noise(seconds: float, low: float, high: float) -> Wave:
    count = len(times(seconds))
    spectrum = np.fft.rfft(np.random.default_rng(round(low)).normal(size=count))
    pitches = np.fft.rfftfreq(count, 1 / CLIP_RATE)
    band = np.fft.irfft(spectrum * ((pitches > low) & (pitches < high)), count)
    return np.asarray(band / np.abs(band).max())


def held(wave: Wave, attack: float = 0.015, release: float = 0.05) -> Wave:
    t = np.arange(len(wave)) / CLIP_RATE
    return np.asarray(wave * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release))


def struck(wave: Wave) -> Wave:
    return held(wave * np.exp(np.linspace(0, -4.5, len(wave))), 0.002, 0.01)


def flutter(wave: Wave, rate: float, sharpness: int = 1) -> Wave:
    return np.asarray(wave * np.sin(np.pi * rate * np.arange(len(wave)) / CLIP_RATE) ** (2 * sharpness))


def together(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its time."""
    starts = [round(at * CLIP_RATE) for at, _ in parts]
    mix = np.zeros(max(start + len(wave) for start, (_, wave) in zip(starts, parts, strict=True)))
    for start, (_, wave) in zip(starts, parts, strict=True):
        mix[start : start + len(wave)] += wave
    return mix


def series(step: float, waves: Sequence[Wave]) -> Wave:
    return together(*((n * step, wave) for n, wave in enumerate(waves)))
