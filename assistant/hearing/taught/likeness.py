"""Compares sounds of one voice by dynamic time warping. It needs no model and no language."""

import functools
import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.audio.wav import RATE, Samples

Cepstra = NDArray[np.float64]
LONGEST_SECONDS = 3.0
_WINDOW, _HOP, _BANDS, _CEPSTRA = 400, 160, 26, 12
_UNDER_PEAK = 10 ** (-25 / 10)
_MASK = 10 ** (-35 / 10)
_SLOPE_FRAMES, _SLOPE_WEIGHT = 3, 0.7  # words that share a vowel differ in how they glide into it and out
_DAWDLING = 0.3  # the cost of holding one sound still, or a long vowel would match anything that contains it
_STRETCH = 2.2  # the most that two takes of one sound differ in length
_SAME, _ALIKE, FAR = 1.75, 2.45, 6.0  # distances


class Resemblance(NamedTuple):
    gap: float  # to the word's nearest take
    mean_gap: float
    word: str


@functools.cache
def _transforms() -> tuple[Cepstra, Cepstra]:
    """Mel filters, and the cosines that turn their logarithms into a cepstrum."""
    edges = 700 * (np.geomspace(1 + 100 / 700, 1 + 6000 / 700, _BANDS + 2) - 1)
    hertz = np.fft.rfftfreq(512, 1 / RATE)
    filters = np.array([np.interp(hertz, edges[n : n + 3], (0, 1, 0)) for n in range(_BANDS)])
    orders = np.arange(_CEPSTRA + 1)
    return filters.T, np.cos(np.outer(np.arange(_BANDS) + 0.5, orders) * np.pi / _BANDS) * np.sqrt(
        orders + 0.5
    ) / _BANDS


def features(samples: Samples) -> Cepstra:
    filters, cosines = _transforms()
    padded = np.pad(samples, (0, _WINDOW + 2 * _HOP)).astype(np.float64)
    frames = np.lib.stride_tricks.sliding_window_view(padded[1:] - 0.9 * padded[:-1], _WINDOW)[::_HOP]
    bands = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW), 512)) ** 2 @ filters + 1e-12
    noise = np.percentile(bands, 10, axis=0)
    bands = np.maximum(bands - 2 * noise, 1e-12)
    power = bands.sum(axis=1)
    loud = np.flatnonzero(power >= power.max() * _UNDER_PEAK)
    # Whatever is far below the peak is masked, so that the room's noise makes no difference.
    cepstra = np.log(bands[loud[0] : loud[-1] + 1] / bands.max() + _MASK) @ cosines
    held = np.pad(cepstra, ((_SLOPE_FRAMES, _SLOPE_FRAMES), (0, 0)), "edge")
    return np.hstack([cepstra, _SLOPE_WEIGHT * (held[2 * _SLOPE_FRAMES :] - held[: -2 * _SLOPE_FRAMES])])


def distances(heard: Cepstra, takes: Sequence[Cepstra]) -> Cepstra:
    """To each take. All are warped at once, padded to one length."""
    lengths = np.array([len(take) for take in takes])
    padded = np.stack([np.pad(take, ((0, lengths.max() - len(take)), (0, 0))) for take in takes])
    squares = (heard**2).sum(axis=1)[:, None, None] + (padded**2).sum(axis=2) - 2 * np.tensordot(heard, padded, (1, 2))
    costs = np.sqrt(np.maximum(squares, 0))
    row = np.cumsum(costs[0] + _DAWDLING, axis=1) + costs[0, :, :1] - _DAWDLING
    for cost in costs[1:]:
        diagonal = np.hstack([np.full((len(takes), 1), math.inf), row[:, :-1]])
        entered = np.minimum(row + _DAWDLING, diagonal + cost) + cost
        along = np.cumsum(cost + _DAWDLING, axis=1)
        row = np.minimum.accumulate(entered - along, axis=1) + along
    found = row[np.arange(len(takes)), lengths - 1] / (len(heard) + lengths)
    return np.where(np.maximum(lengths, len(heard)) > _STRETCH * np.minimum(lengths, len(heard)), FAR, found)


def alike(a: Samples, b: Samples) -> bool:
    """Whether these could be two takes of one sound."""
    return bool(distances(features(a), [features(b)])[0] < _ALIKE)


class Repertoire:
    """One voice's words, each with a few takes."""

    def __init__(self, takes: Mapping[str, Sequence[Samples]]) -> None:
        self._takes = {word: [features(take) for take in some] for word, some in takes.items() if some}
        self._all = [take for some in self._takes.values() for take in some]

    def __contains__(self, word: str) -> bool:
        return word in self._takes

    def __len__(self) -> int:
        return len(self._takes)

    @functools.cached_property
    def spread(self) -> float:
        """How far the takes of one word usually lie apart."""
        gaps = (distances(some[0], some[1:]) for some in self._takes.values() if len(some) > 1)
        return statistics.median([float(gap) for some in gaps for gap in some] or [_ALIKE])

    def mistaken_for(self, samples: Samples) -> str | None:
        """The word that this could well be another take of."""
        return next((match.word for match in self.nearest(samples)[:1] if match.gap < _SAME), None)

    def nearest(self, samples: Samples) -> list[Resemblance]:
        """Every word, the nearest first."""
        if len(samples) > (LONGEST_SECONDS + 1) * RATE or not self._all:
            return []
        gaps = iter(distances(features(samples), self._all).tolist())
        own = {word: list(itertools.islice(gaps, len(some))) for word, some in self._takes.items()}
        return sorted((Resemblance(min(some), statistics.mean(some), word) for word, some in own.items()))
