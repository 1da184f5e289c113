"""Seeded streams of bursts, through the real recogniser."""

import random

import numpy as np
import pytest

from assistant.audio import wav
from assistant.dialogue import Attention, Heard
from assistant.hearing.listener import Quiet
from tests.support.speech import asking, listening, speak, track

WORDS = ("six", "no", "flip the", "done", "so I said", "and three", "little ghost", "um")
PAUSES = (0.05, 0.16, 0.25, 0.35, 0.7, 1.1)


def burst(rng):
    """Voices and noises from near and far, since a loud one drowns what came before it."""
    t = np.arange(int(rng.choice([0.03, 0.2, 0.7, 1.2]) * wav.RATE)) / wav.RATE
    hum, hiss = np.sin(2 * np.pi * rng.uniform(90, 300) * t), np.random.default_rng(0).normal(0, 0.5, len(t))
    sound = rng.choice([hum * 0.7, hiss * 0.3, *(speak(rng.choice(WORDS)) for _ in range(3))])
    return (sound * rng.choice([0.05, 0.2, 1])).astype(np.float32)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 16))
def test_any_stream_is_heard_to_its_end_and_every_breath_is_closed(seed):
    rng = random.Random(seed)
    listener, results = listening(asking(rng.choice(["placement", "door"]))), []
    counted = False
    for block in track(0.5, *(part for _ in range(12) for part in (burst(rng), rng.choice(PAUSES)))).reshape(
        -1, wav.BLOCK
    ):
        if rng.random() < 0.004:
            listener.push()
        if rng.random() < 0.004:
            attention = Attention(rng.choice(["open", "wake"]), counting=rng.random() < 0.3)
            counted |= attention.counting
            listener.expect(listener._lexicon.vocabulary, attention)
        results += listener.feed(block)
    results += listener.finish()
    held = None
    for result in results:
        if isinstance(result, Heard) and not result.may_go_on and listener._lexicon.is_move(result.text):
            assert held or result.doubtful or counted, "a move was made with no time for a second thought"
        held = result if isinstance(result, Heard) and result.may_go_on else held
    assert isinstance(listener._phase, Quiet) and listener.finish() == []
