"""How likely it is that a candidate was said to the game and means this. `models/training/trust/` fits the model."""

import functools
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.candidates import Candidate, Features
from assistant.store import paths

ACT, ASK = 0.93, 0.33
FAINT = 0.03  # too little to ask about, but worth another pass, and a word of reply
_FITTED_IN = "en"
_ACT_UNMEASURED = 0.97  # for the recognisers of other languages, which so ask more readily


@dataclass(frozen=True)
class Trees:
    """Boosted decision trees of one depth, each stored level by level. A feature that a candidate lacks is 0."""

    features: Sequence[str]
    asks: NDArray[np.int64]  # by tree and node: which feature
    above: NDArray[np.float64]  # the value beyond which it goes right
    leaves: NDArray[np.float64]

    def log_odds(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        values = np.array([[row.get(name, 0) for name in self.features] for row in rows], float)
        trees, inner = np.arange(len(self.asks)), self.asks.shape[1]
        at = np.zeros((len(rows), len(trees)), int)
        for _ in range(inner.bit_length()):
            at = 2 * at + 1 + (np.take_along_axis(values, self.asks[trees, at], 1) > self.above[trees, at])
        return np.asarray(self.leaves[trees, at - inner].sum(axis=1))


@functools.cache
def fitted() -> Trees:
    stored = json.loads(paths.bundled("models/trust.json").read_bytes())
    return Trees(stored["features"], *(np.array(stored[part]) for part in ("asks", "above", "leaves")))


@dataclass(frozen=True)
class Judgement:
    best: Candidate | None = None
    chance: float = 0.0
    sure: bool = False
    rival: Candidate | None = None

    @property
    def promising(self) -> bool:
        return self.chance >= ASK

    @property
    def contenders(self) -> list[Candidate]:
        return [one for one in (self.best, self.rival) if one]


def _rivals(other: Candidate, best: Candidate) -> bool:
    """A part of a command is no rival to the whole, as "stop" is none to "stop listening"."""
    return (best.is_piece or not other.is_piece) and other.span[-1].end >= best.span[-1].end


def judged(candidates: Sequence[Candidate], log_odds: Sequence[float], lang: str) -> Judgement:
    chances: dict[tuple[str, ...], tuple[float, Candidate]] = {}
    for odds, candidate in sorted(zip(log_odds, candidates, strict=True), key=lambda pair: -pair[0]):
        unchecked = candidate.freely is None  # with no free pass there is no evidence either way
        chances.setdefault(candidate.gist, (ASK if unchecked else (1 + math.tanh(odds / 2)) / 2, candidate))
    if not chances:
        return Judgement()
    (chance, best), *others = chances.values()
    rival_chance, rival = next((other for other in others if _rivals(other[1], best)), (0.0, None))
    is_close = rival_chance >= ASK * chance
    chance /= max(chance + rival_chance, 1)  # they cannot both be right
    act = ACT if lang == _FITTED_IN or best.taught else _ACT_UNMEASURED
    return Judgement(best, chance, chance >= act, rival if is_close else None)
