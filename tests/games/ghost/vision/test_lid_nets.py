import numpy as np
import pytest

from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.lid import SURE
from models.training.lid import floors, samples


@pytest.fixture(scope="module")
def traced():
    """From a seed that no net has learned from, and so many that a few hundred holes are in doubt."""
    rng = np.random.default_rng(2000)
    prints, tables = [floors.floor(rng) for _ in range(10)], [floors.table(rng) for _ in range(3)]
    return [pair for _ in range(160) for pair in samples.pairs(rng, prints, tables) if pair.states]


@pytest.mark.slow
def test_the_readers_probability_means_what_it_says(traced):
    odds, right = [], []
    for pair in traced:
        seats, leans = pair.seats * floors.UNIT - 0.5, np.tile(pair.lean, (len(pair.seats), 1))
        read = nets.read_holes(pair.seen, np.eye(3), (pair.floor, pair.full), seats, leans, floors.UNIT)
        for hole, state in zip(read, pair.states, strict=True):
            if state is not None:
                odds.append(hole.max()), right.append(hole.argmax() == state)
    odds, right = np.array(odds), np.array(right)
    sure = odds > SURE
    assert sure.mean() > 0.7
    assert right[sure].mean() > 0.995
    assert right[~sure].mean() == pytest.approx(odds[~sure].mean(), abs=0.07)
