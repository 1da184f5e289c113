"""Learns how the room turns the speaker's sound into the microphone's, and subtracts that.

It is a partitioned frequency-domain Kalman filter. It only subtracts, so a player's voice passes it unharmed,
and it stops learning by itself while they speak.
"""

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import BLOCK, Samples

_PARTS = 22  # blocks of delay and reverberation
_STEADINESS = 0.98  # how much of the path is taken to stay from block to block
_FIRST_DOUBT, _LEAST_DOUBT = 0.1, 1e-5


class EchoPath:
    def __init__(self) -> None:
        shape = (_PARTS, BLOCK + 1)
        self._played = np.zeros(2 * BLOCK, np.float32)
        self._spectra = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, _FIRST_DOUBT, np.float32)
        self._other_sound = np.zeros(BLOCK + 1, np.float32)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        self._played = np.concatenate([self._played[BLOCK:], played])
        self._spectra = np.concatenate([np.fft.rfft(self._played)[None], self._spectra[:-1]])
        if not self._spectra.any():
            return heard
        rest = heard - np.fft.irfft((self._path * self._spectra).sum(axis=0))[BLOCK:]
        self._learn(np.fft.rfft(np.concatenate([np.zeros_like(rest), rest])))
        return np.asarray(rest, np.float32)

    def _learn(self, error: NDArray[np.complexfloating]) -> None:
        power = np.abs(self._spectra) ** 2
        self._other_sound = 0.5 * self._other_sound + 0.5 * np.abs(error) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._other_sound + 1e-9)
        change = np.fft.irfft(step * self._spectra.conj() * error)[:, :BLOCK]
        self._path += np.fft.rfft(change, 2 * BLOCK)
        drift = (1 - _STEADINESS) * np.abs(self._path) ** 2 + _LEAST_DOUBT
        self._doubt = _STEADINESS * (1 - 0.5 * step * power) * self._doubt + drift
