"""Every short sound, by name."""

import functools
from collections.abc import Callable

import numpy as np

from assistant.audio.mixing.clip import CLIP_RATE
from assistant.audio.wav import Samples, resample
from assistant.voice.instruments import (
    BRASS,
    FLUTE,
    METAL,
    PURE,
    REED,
    WOOD,
    Partials,
    Wave,
    curve,
    flutter,
    held,
    noise,
    note,
    series,
    struck,
    times,
    together,
    tone,
)

_PEAK, _POWER = 0.5, 0.12  # neither is exceeded, so that no sound drowns the voice


def _plucked(step: float, ring: float, partials: Partials, *notes: float) -> Wave:
    return series(step, [struck(tone(ring, note(n), partials)) for n in notes])


def _blown(partials: Partials, *notes: tuple[float, float]) -> Wave:
    """Each note is its semitones and its seconds."""
    return np.concatenate([held(tone(seconds, note(n), partials), release=0.03) for n, seconds in notes])


def _knock(pitch: float) -> Wave:
    return struck(tone(0.07, pitch, WOOD) + 0.8 * noise(0.07, pitch, 5 * pitch))


def _hoot(seconds: float) -> Wave:
    return held(tone(seconds, curve(seconds, 380, 430, 410, 360), FLUTE), 0.05, 0.1)


def _meow() -> Wave:
    pitch, mouth = curve(0.65, 520, 780, 800, 680, 470), curve(0.65, 900, 2600, 2000, 1200, 800)
    overtones = [tone(0.65, n * pitch) * np.exp(-(((n * pitch - mouth) / 800) ** 2)) for n in range(1, 7)]
    return held(np.sum(overtones, axis=0), 0.06, 0.15)


def _croak(seconds: float, pitch: float) -> Wave:
    return held(flutter(tone(seconds, curve(seconds, pitch, 1.25 * pitch), BRASS), 38, 3))


def _drop(pitch: float) -> Wave:
    return struck(tone(0.09, curve(0.09, pitch, 1.9 * pitch)))


def _drum(seconds: float) -> Wave:
    return struck(tone(seconds, curve(seconds, 190, 120, 105, 100), FLUTE) + 0.6 * struck(noise(seconds, 200, 3000)))


def _creak(seconds: float) -> Wave:
    clicks = np.diff(np.floor(np.cumsum(curve(seconds, 22, 45, 110, 70)) / CLIP_RATE), prepend=0)
    return held(np.convolve(clicks, struck(tone(0.015, 620, METAL))))


def _tune(partials: Partials, *notes: tuple[float, float]) -> Callable[[], Wave]:
    return lambda: _blown(partials, *notes)


def _chime(step: float, partials: Partials, *notes: float) -> Callable[[], Wave]:
    return lambda: _plucked(step, 0.25, partials, *notes)


# Abstract on purpose: an unnamed motif must suggest no picture. Each differs in shape, rhythm and register or timbre.
_TUNES = (
    _tune(FLUTE, (7, 0.14), (14, 0.36)),
    _tune(REED, (9, 0.36), (2, 0.14)),
    _chime(0.12, WOOD, 4, 4, 4),
    _tune(PURE, (19, 0.12), (24, 0.12), (19, 0.26)),
    _chime(0.1, BRASS, 12, 9, 5, 0),
    _tune(REED, (-5, 0.12), (-5, 0.12), (4, 0.3)),
    _tune(FLUTE, (21, 0.22), (12, 0.1), (21, 0.22)),
    _chime(0.3, WOOD, 26, 14),
    _tune(FLUTE, *[(9, 0.07), (11, 0.07)] * 4),
    _chime(0.09, REED, -3, 2, 7, 12, 17),
    _tune(REED, (16, 0.26), (16, 0.09), (16, 0.09), (11, 0.14)),
    _tune(BRASS, (-8, 0.5)),
    _chime(0.13, PURE, 28, 16, 26, 14),
)

SOUNDS: dict[str, Callable[[], Wave]] = {
    "right": lambda: _plucked(0.07, 0.28, FLUTE, 12, 16, 19, 24),
    "wrong": lambda: series(0.17, [struck(tone(0.3, note(n), REED)) for n in (-1, -6)]),
    "door": lambda: series(0.09, [_knock(260), _knock(330)]),
    "ball": lambda: together((0, _drop(420)), (0.05, struck(tone(0.35, note(28), FLUTE)))),
    "listening": lambda: _blown(PURE, (14, 0.06), (21, 0.08)),
    "unsure": lambda: 0.5 * _blown(PURE, (9, 0.07), (7, 0.12)),
    "dice": lambda: together(
        *(
            (at, _knock(900 + 170 * (n * 3 % 5)) * (1 - at))
            for n, at in enumerate((0, 0.05, 0.13, 0.17, 0.27, 0.33, 0.44))
        )
    ),
    "win": lambda: together(
        (0, _plucked(0.11, 0.3, FLUTE, 7, 12, 16, 19, 16, 19)), (0.7, _plucked(0.02, 0.9, FLUTE, 12, 16, 19, 24))
    ),
    "tick": lambda: struck(tone(0.04, 1500, WOOD)),
    "guide": lambda: held(tone(0.09, 520, FLUTE), 0.01, 0.03),
    "roll": lambda: held(noise(0.2, 180, 1400) * (1 + 0.4 * tone(0.2, 30)) + 0.25 * tone(0.2, 300), 0.03, 0.03),
    "bump": lambda: struck(tone(0.1, curve(0.1, 220, 130), REED)),
    "motif-owl": lambda: together((0, _hoot(0.2)), (0.32, _hoot(0.45))),
    "motif-bell": lambda: struck(tone(1.0, 587, METAL) + 0.4 * tone(1.0, 591)),
    "motif-key": lambda: series(0.06, [struck(tone(0.16, p, METAL)) for p in (2300, 3100, 2650, 3500, 2450, 2900)]),
    "motif-cat": _meow,
    "motif-drum": lambda: together((0, _drum(0.2)), (0.2, _drum(0.12)), (0.3, _drum(0.12)), (0.42, _drum(0.35))),
    "motif-frog": lambda: together((0, _croak(0.16, 300)), (0.24, _croak(0.24, 380))),
    "motif-candle": lambda: together(
        (0, held(flutter(noise(0.12, 2500, 7000), 70))), (0.12, held(noise(0.55, 250, 1300), 0.08, 0.45))
    ),
    "motif-mouse": lambda: series(0.14, [held(tone(0.08, curve(0.08, p, p + 900, p))) for p in (2600, 2900, 2700)]),
    "motif-crown": lambda: _blown(BRASS, (7, 0.1), (7, 0.1), (7, 0.1), (12, 0.42)),
    "motif-bat": lambda: together(
        (0, held(flutter(noise(0.6, 300, 1800), 11, 2))), (0.45, 0.3 * held(tone(0.1, curve(0.1, 5200, 3400))))
    ),
    "motif-moon": lambda: series(
        0.15, [held(tone(0.6, note(n) + 5 * np.sin(35 * times(0.6))), 0.2, 0.35) for n in (16, 23, 27)]
    ),
    "motif-fountain": lambda: together(
        (0, 0.25 * held(noise(0.75, 1500, 5000), 0.1, 0.2)),
        (0.03, series(0.085, [_drop(p) for p in (600, 900, 520, 1100, 700, 1000, 560, 820)])),
    ),
    "motif-chest": lambda: together((0, _creak(0.5)), (0.58, 1.6 * _knock(140))),
    **{f"tune-{n}": tune for n, tune in enumerate(_TUNES)},
}


@functools.cache
def _made(name: str) -> Samples:
    wave = SOUNDS[name]()
    gain = min(_PEAK / np.abs(wave).max(), _POWER / np.sqrt(np.mean(wave**2)))
    return np.asarray(wave * gain, np.float32)


def sound(name: str, pitch: float = 1.0) -> Samples:
    """A higher pitch also shortens it."""
    return resample(_made(name), CLIP_RATE * max(0.25, min(pitch, 4)), CLIP_RATE)
