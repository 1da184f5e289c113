"""Measures what a speaker played."""

import numpy as np


def onset_errors(samples, rate, beats, level):
    """For each beat, how much later the sound first exceeds `level` times its word's peak. It must be quiet before."""
    errors = []
    for beat in beats:
        start = max(0, round((beat - 0.15) * rate))
        word = np.abs(samples[start : round((beat + 0.7) * rate)])
        assert word.max() > 0.05, f"nothing is said at {beat}"
        errors.append((start + np.argmax(word > level * word.max())) / rate - beat)
    return np.array(errors)
