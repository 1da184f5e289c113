"""The stretches of sound that the recogniser is given."""

import numpy as np

from assistant.audio.wav import RATE, Samples
from assistant.hearing.sound.bursts import BurstFinder, Bursts

LEAD_IN, LEAD_OUT = 0.36, 0.2
_FALSE_START = 0.25  # seconds: the most that each try at a stammered word lasts
_FADE = 0.04
_HISS = 3e-4  # the recogniser wants a room, and not digital silence


def in_a_row(finder: BurstFinder, bursts: Bursts, not_before: float) -> Samples:
    """With their long pauses cut short."""
    first = bursts[0]
    spans = [[max(first.start - LEAD_IN, min(not_before, first.start)), first.end + LEAD_OUT]]
    for burst in bursts[1:]:
        if burst.start - LEAD_IN > spans[-1][1]:
            spans.append([burst.start - LEAD_IN, 0.0])
        spans[-1][1] = burst.end + LEAD_OUT
    return np.concatenate([finder.cut(start, end) for start, end in spans])


def trimmed(finder: BurstFinder, bursts: Bursts) -> Samples:
    return finder.cut(bursts[0].start - LEAD_OUT, bursts[-1].end + LEAD_OUT)


def alone(finder: BurstFinder, start: float, end: float) -> Samples:
    """With quiet in place of whatever came before and after."""
    sound = finder.cut(start, end)
    edges = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1]) / (_FADE * RATE)
    padded = np.pad(sound * np.minimum(edges, 1), (int(LEAD_IN * RATE), int(LEAD_OUT * RATE)))
    return np.asarray(padded + np.random.default_rng(0).normal(0, _HISS, len(padded)), np.float32)


def after_false_starts(finder: BurstFinder, bursts: Bursts) -> Samples | None:
    """What follows "f- f- ", if the bursts begin so."""
    edges = [time for burst in bursts for time in (burst.start, *(t for gap in burst.gaps for t in gap), burst.end)]
    pieces = list(zip(edges[::2], edges[1::2], strict=True))
    tries = next((n for n, (start, end) in enumerate(pieces) if end - start > _FALSE_START), len(pieces) - 1)
    if not tries:
        return None
    return alone(finder, max(pieces[tries - 1][1], pieces[tries][0] - _FALSE_START / 2), bursts[-1].end + LEAD_OUT)
