import numpy as np
import pytest

from assistant.games.ghost.vision.parts import lid_nets as nets
from models.training.lid import floors, samples


@pytest.fixture(scope="module")
def traced():
    """From a seed that no net has learned from."""
    rng = np.random.default_rng(2000)
    prints = [floors.floor(rng) for _ in range(10)]
    return [pair for _ in range(40) for pair in samples.pairs(rng, prints) if pair.states]


def holes_of(pair, count=None):
    seats = pair.seats[:count] * floors.UNIT - 0.5
    return (pair.floor, pair.full), seats, np.tile(pair.lean, (len(seats), 1)), floors.UNIT


def unread(odds, pairs):
    states = [state for pair in pairs for state in pair.states]
    return sum(state is not None and hole[state] < 0.9 for hole, state in zip(np.vstack(odds), states, strict=True))


def test_comparing_the_holes_reads_more_of_them_than_each_on_its_own(traced):
    alone = [nets.read_holes(pair.seen, np.eye(3), *holes_of(pair)) for pair in traced]
    compared = [nets.compare_holes(pair.seen, *holes_of(pair)) for pair in traced]
    assert unread(compared, traced) < 0.8 * unread(alone, traced)


def test_an_unclear_hole_with_no_other_beside_it_is_still_read(traced):
    unclear = [
        pair
        for pair in traced
        if pair.states[0] is not None and nets.read_holes(pair.seen, np.eye(3), *holes_of(pair, 1)).max() < nets.PLAIN
    ]
    right = [nets.compare_holes(pair.seen, *holes_of(pair, 1)).argmax() == pair.states[0] for pair in unclear]
    assert len(right) > 10
    assert np.mean(right) > 0.8


def test_another_look_is_what_a_mirrored_and_recoloured_lid_would_give(traced):
    pair, colours = traced[0], [2, 0, 1]
    (floor, full), seats, _, radius = holes_of(pair)
    lean, odds = np.array([0.3, 0]), np.random.default_rng(0).dirichlet([0.2] * 3, len(seats))
    plain = nets.for_comparer(pair.seen, (floor, full), seats, lean, radius, odds)
    seen, floor, full = (np.ascontiguousarray(image[..., colours]) for image in (pair.seen, floor, full))
    recoloured = nets.for_comparer(seen, (floor, full), seats, lean, radius, odds)
    assert nets.otherwise_seen(plain[None], -1, colours)[0] == pytest.approx(recoloured[::-1], abs=1e-4)
