import itertools

import numpy as np
import pytest

from assistant.audio.mixing.clip import CLIP_RATE
from assistant.voice.sounds import SOUNDS, sound


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_audible_and_free_of_clicks(name):
    samples = sound(name)
    assert 0.03 < len(samples) / CLIP_RATE < 2
    assert 0.1 < np.abs(samples).max() <= 0.5
    assert np.abs(samples[[0, -1]]).max() < 0.01


def test_no_two_sounds_have_a_like_spectrogram():
    def spectrogram(name):
        frames = np.pad(sound(name), (0, 2 * CLIP_RATE))[: 20 * 1024].reshape(20, 1024)
        strengths = np.abs(np.fft.rfft(frames * np.hanning(1024))).ravel()
        return strengths / np.linalg.norm(strengths)

    pictures = {name: spectrogram(name) for name in SOUNDS}
    assert [(a, b) for a, b in itertools.combinations(SOUNDS, 2) if pictures[a] @ pictures[b] > 0.7] == []


def test_twice_the_pitch_is_an_octave():
    low, high = (np.abs(np.fft.rfft(sound("guide", pitch), CLIP_RATE)).argmax() for pitch in (1, 2))
    assert high / low == pytest.approx(2, abs=0.02)
