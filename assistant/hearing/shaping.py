"""Makes a voice more like those that the models were trained on."""

import numpy as np

from assistant.audio.wav import RATE, Samples, resample

_PEAK = 0.3
_HISS = 2e-4
_HIGH_VOICE = 200.0  # hertz
_LOWERED = 0.85


def levelled(samples: Samples) -> Samples:
    """At one loudness, and with a trace of hiss, since no model has heard digital silence."""
    hiss = np.random.default_rng(0).normal(0, _HISS, len(samples))
    return np.asarray(samples * (_PEAK / max(float(np.abs(samples).max()), 1e-4)) + hiss, np.float32)


def versions(samples: Samples, pitch: float) -> list[Samples]:
    """The versions of an utterance that are worth a try, the most promising first."""
    found = [samples]
    if pitch > _HIGH_VOICE:
        found.append(resample(samples, RATE * _LOWERED, RATE))
    return [levelled(version) for version in found]
