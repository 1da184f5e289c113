"""Seeded streams of bursts, through the real recogniser."""

import random

import numpy as np
import pytest

from assistant.audio import wav
from assistant.dialogue import Attention, BreathOver, Heard
from tests.hearing.test_listener import asking
from tests.support.speech import listening, speak, track

WORDS = ("six", "no", "flip the", "done", "so I said", "and three", "little ghost", "um")
PAUSES = (0.05, 0.16, 0.25, 0.35, 0.7, 1.1)


def burst(rng):
    t = np.arange(int(rng.uniform(0.03, 0.7) * wav.RATE)) / wav.RATE
    hum, hiss = np.sin(2 * np.pi * rng.uniform(90, 300) * t), np.random.default_rng(0).normal(0, 0.5, len(t))
    sound = rng.choice([hum * 0.2, hiss * 0.2, *(speak(rng.choice(WORDS)) for _ in range(4))])
    return (sound * 10 ** rng.uniform(-1.6, 0)).astype(np.float32)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_stream_is_heard_to_its_end_and_every_breath_is_closed(seed):
    rng = random.Random(seed)
    listener, results = listening(asking(rng.choice(["placement", "door"]))), []
    for block in track(0.5, *(part for _ in range(9) for part in (burst(rng), rng.choice(PAUSES)))).reshape(
        -1, wav.BLOCK
    ):
        if rng.random() < 0.004:
            listener.push()
        if rng.random() < 0.004:
            attention = Attention(rng.choice(["open", "wake"]), counting=rng.random() < 0.3)
            listener.expect(listener._lexicon.vocabulary, attention)
        results += listener.feed(block)
    results += listener.finish()
    held = False
    for result in results:
        assert held or not isinstance(result, BreathOver)
        held = result.may_go_on if isinstance(result, Heard) else False
    assert not held and listener.finish() == []
