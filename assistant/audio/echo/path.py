"""Learns how the room turns the speaker's sound into the microphone's, and subtracts that.

It is a partitioned frequency-domain Kalman filter. It only subtracts, so a player's voice passes it unharmed,
and it stops learning by itself while they speak.
"""

import math

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import BLOCK, Samples, power

Spectrum = NDArray[np.complexfloating]
_PARTS = 18  # blocks of reverberation
_FIRST_DOUBT = 0.3 * 0.5 ** np.maximum(np.arange(_PARTS) - 2, 0)  # a room dies away, and knowing that speeds learning
_LEAST_DOUBT = 1e-6
_STEADINESS = 0.997  # how much of the path is taken to stay from block to block
_RADIANS = np.linspace(0, np.pi, BLOCK + 1, dtype=np.float32)  # a sample, at each frequency
_FOLLOW, _FOLLOW_DRIFT = 0.5, 0.03  # shares of a slip, by which the path and its drift are corrected
_SURE = 100.0  # evidence at which half of a slip is believed
_UNSTEADY_BLOCKS = 50
_POOR_FIT, _EXPLAINED = 0.05, 0.2  # shares of the echo's power, and of the error's
_LONGEST_JUMP, _FINER = 40, 2  # samples, and steps in each
_COMPARED = slice(_LONGEST_JUMP, -_LONGEST_JUMP)
_MOST_DRIFT = 500e-6 * BLOCK  # samples a block


class EchoPath:
    def __init__(self) -> None:
        shape = (_PARTS, BLOCK + 1)
        self._played = np.zeros(2 * BLOCK, np.float32)
        self._spectra = np.zeros(shape, np.complex64)
        self._path: Spectrum = np.zeros(shape, np.complex64)
        self._doubt = np.outer(_FIRST_DOUBT, np.ones(BLOCK + 1)).astype(np.float32)
        self._other_sound = np.zeros(BLOCK + 1, np.float32)
        self._drift = 0.0  # samples by which the echo has lately got later with each block
        self._slipped = self._slid = 0.0  # samples that the path has yet to follow, and all that it has followed
        self._blocks = 0

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        self._played = np.concatenate([self._played[BLOCK:], played])
        self._spectra = np.concatenate([np.fft.rfft(self._played)[None], self._spectra[:-1]])
        self._blocks += 1
        if not self._spectra.any():
            # The latest drift is too unsteady to carry through a long silence, so the mean of all time stands in.
            self._drift = (self._slid + self._slipped) / (self._blocks + _UNSTEADY_BLOCKS)
            self._slipped += self._drift
            return heard
        echo = self._predict(self._slipped + self._drift)
        if _may_have_jumped(heard, echo) and (jump := _jump(heard, echo)):
            echo = self._predict(jump)
        rest = heard - echo
        predicted, error = np.fft.rfft(np.concatenate([np.zeros((2, BLOCK), np.float32), [echo, rest]], axis=1))
        self._learn(error)
        self._follow(predicted, error)
        return np.asarray(rest, np.float32)

    def _predict(self, later: float) -> Samples:
        """Moves the path by some samples first."""
        self._path *= np.exp(-1j * later * _RADIANS)
        self._slid += later
        return np.asarray(np.fft.irfft((self._path * self._spectra).sum(axis=0))[BLOCK:], np.float32)

    def _learn(self, error: Spectrum) -> None:
        played = np.abs(self._spectra) ** 2
        self._other_sound = 0.5 * self._other_sound + 0.5 * np.abs(error) ** 2
        step = self._doubt / ((self._doubt * played).sum(axis=0) + 2 * self._other_sound + 1e-9)
        responses = np.fft.irfft(self._path + step * self._spectra.conj() * error, norm="ortho")
        self._path = np.fft.rfft(responses[:, :BLOCK], 2 * BLOCK, norm="ortho")
        drift = (1 - _STEADINESS) * np.abs(self._path) ** 2 + _LEAST_DOUBT
        self._doubt = _STEADINESS * (1 - 0.5 * step * played) * self._doubt + drift

    def _follow(self, predicted: Spectrum, error: Spectrum) -> None:
        """Two devices' clocks never quite agree, so the echo slides. The error then has the shape of its slope."""
        slope = -1j * _RADIANS * predicted
        weight = 1 / (self._other_sound + 1e-9)
        slip = float(weight @ (slope.conj() * error).real / (weight @ np.abs(slope) ** 2 + _SURE))
        self._slipped = _FOLLOW * slip
        self._drift = float(np.clip(self._drift + _FOLLOW_DRIFT * slip, -_MOST_DRIFT, _MOST_DRIFT))


def _may_have_jumped(heard: Samples, echo: Samples) -> bool:
    """No shift makes an echo louder, so it cannot explain a voice beside it, or the room's noise after it."""
    if power(rest := heard - echo) <= _POOR_FIT * power(echo):
        return False
    heard, rest = heard[_COMPARED], rest[_COMPARED]
    return math.sqrt(heard @ heard) - math.sqrt(echo @ echo) < math.sqrt(_EXPLAINED * (rest @ rest))


def _jump(heard: Samples, echo: Samples) -> float:
    """By how many samples the echo has moved, as it does in a silence; 0 unless that explains nearly all."""
    fine = np.fft.irfft(np.fft.rfft(echo, 2 * BLOCK, norm="forward"), 2 * BLOCK * _FINER, norm="forward")
    reach = _LONGEST_JUMP * _FINER
    windows = np.lib.stride_tricks.sliding_window_view(fine[: BLOCK * _FINER], BLOCK * _FINER - 2 * reach)[:, ::_FINER]
    misfits = windows - heard[_COMPARED]
    errors = np.vecdot(misfits, misfits)
    best = int(errors.argmin())
    return (reach - best) / _FINER if errors[best] < _EXPLAINED * errors[reach] else 0.0
