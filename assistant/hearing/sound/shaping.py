"""Makes a voice more like those that the models were trained on."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import RATE, Samples, resample

_PEAK = 0.3
_HISS = 2e-4
_HIGH_VOICE = 200.0  # hertz
_SLOWED = (0.9, 0.78)  # played slower, a child has the pitch and the throat of an adult
_HASTENED = 1.15  # a low drawl can pass for a hum
_TREBLES = ((0.1, 4.0), (0.3, 20.0), (0.03, 8.0))  # made-up treble over any sound, and more over a hiss
_HOP = 128
_HERTZ = np.fft.rfftfreq(2 * _HOP, 1 / RATE)
_VOWELS, _TOP, _TREBLE = (_HERTZ > 100) & (_HERTZ < 1250), (_HERTZ > 2700) & (_HERTZ < 3600), _HERTZ > 3700


def levelled(samples: Samples) -> Samples:
    """At one loudness, and with a trace of hiss, since no model has heard digital silence."""
    hiss = np.random.default_rng(0).normal(0, _HISS, len(samples))
    return np.asarray(samples * (_PEAK / max(float(np.abs(samples).max()), 1e-4)) + hiss, np.float32)


def versions(samples: Samples, pitch: float = 0.0) -> Iterator[Samples]:
    """The versions of an utterance that are worth a try, the most promising first."""
    spectra = _spectra(samples)
    power = np.abs(spectra) ** 2
    top = power[:, _TOP].mean(axis=1)
    # A dull voice still has the room's noise above it. A narrow channel has not even that.
    narrow = power[:, _HERTZ > 4500].mean() < max(0.03 * np.percentile(top, 20), 1e-5 * top.mean())
    widened = (_with_treble(spectra, *treble)[: len(samples)] for treble in _TREBLES)
    usual = next(widened) if narrow else samples
    yield levelled(usual)
    if pitch > _HIGH_VOICE:
        yield from (levelled(resample(usual, RATE * speed, RATE)) for speed in _SLOWED)
    elif narrow:
        yield from map(levelled, widened)
    elif pitch:
        yield levelled(resample(usual, RATE * _HASTENED, RATE))


def _spectra(samples: Samples) -> NDArray[np.complex128]:
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, 2 * _HOP), 2 * _HOP)[::_HOP]
    return np.fft.rfft(frames * np.hanning(2 * _HOP + 1)[:-1])


def _with_treble(spectra: NDArray[np.complex128], always: float, over_hiss: float) -> Samples:
    """A headset at 8 kHz cuts off the "s" of "six". Noise that follows the top of what is left stands in for it."""
    power = np.abs(spectra) ** 2
    top, vowels = power[:, _TOP].mean(axis=1), power[:, _VOWELS].mean(axis=1)
    hissing = top / (top + 0.3 * vowels + 1e-12)
    real, imaginary = np.random.default_rng(0).normal(size=(2, *spectra.shape))
    strength = np.sqrt(top * (always + over_hiss * hissing**2))
    frames = np.fft.irfft(spectra + np.outer(strength, _TREBLE) * (real + 1j * imaginary))
    return np.asarray((frames[1:, :_HOP] + frames[:-1, _HOP:]).ravel()[_HOP:], np.float32)
