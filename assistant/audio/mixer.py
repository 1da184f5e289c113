"""Places tracks by sample, for a live speaker and for a file alike.

It does without NumPy and dataclasses, which would be a third of the memory of the speaker's process. Mostly one track
is just copied.
"""

from __future__ import annotations

import math
import operator
from array import array
from typing import Literal, NamedTuple

Role = Literal["fact", "passing", "overlay", "beat"]
IN_TURN: tuple[Role, ...] = ("fact", "passing")  # the roles that wait their turn
_FADE = 0.008  # a cut with no fade clicks
_KNEE = 0.8


class Track:
    def __init__(
        self, samples: array[float], peak: float, role: Role, text: str = "", at: float | None = None, pan: float = 0.0
    ) -> None:
        """`samples` are at the mixer's rate, and `at` is the time of a beat."""
        self.samples, self.peak, self.role, self.text, self.at, self.pan = samples, peak, role, text, at, pan
        self.position = 0


class Mixed(NamedTuple):
    left: array[float]
    right: array[float]
    texts: tuple[str, ...]

    @property
    def mono(self) -> array[float]:
        if self.left is self.right:
            return self.left
        return array("f", [(left + right) / 2 for left, right in zip(self.left, self.right, strict=True)])


class _Piece(NamedTuple):
    start: int
    samples: array[float]
    pan: float
    peak: float  # of its whole track


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._tracks: list[Track] = []

    def add(self, track: Track) -> None:
        self._tracks.append(track)

    def drop(self, roles: tuple[Role, ...]) -> None:
        sounding = [track for track in self._tracks if track.role in roles and track.position]
        self._tracks = [track for track in self._tracks if track.role not in roles]
        for track in sounding:
            tail = track.samples[track.position : track.position + round(_FADE * self._rate)]
            faded = array("f", [sample * (1 - n / len(tail)) for n, sample in enumerate(tail)])
            self.add(Track(faded, track.peak, "overlay", pan=track.pan))

    def drop_waiting_beats(self) -> None:
        self._tracks = [track for track in self._tracks if track.role != "beat" or track.position]

    @property
    def idle(self) -> bool:
        return not self._tracks

    def queued(self) -> float:
        """Seconds of the tracks that wait their turn."""
        return sum(len(track.samples) - track.position for track in self._tracks if track.role in IN_TURN) / self._rate

    def mix(self, t: float, frames: int) -> Mixed:
        """The next frames, of which the first sounds at `t`."""
        pieces, texts = [], []
        turn = 0  # the frame at which the next track in turn may start
        for track in self._tracks:
            start = turn if track.role in IN_TURN else 0
            if track.at is not None and not track.position:
                start = max(0, round((track.at - t) * self._rate))
            if start >= frames:
                continue
            samples = track.samples[track.position : track.position + frames - start]
            pieces.append(_Piece(start, samples, track.pan, track.peak))
            track.position += len(samples)
            if track.role in IN_TURN:
                turn = start + len(samples)
            if track.text:
                texts.append(track.text)
        self._tracks = [track for track in self._tracks if track.position < len(track.samples)]
        left = _channel(pieces, frames, side=-1)
        right = _channel(pieces, frames, side=1) if any(piece.pan for piece in pieces) else left
        return Mixed(left, right, tuple(texts))


def _channel(pieces: list[_Piece], frames: int, side: int) -> array[float]:
    block = array("f", [0]) * frames
    for n, (start, samples, pan, _) in enumerate(pieces):
        span, gain = slice(start, start + len(samples)), min(1, 1 + side * pan)
        sound = samples if gain == 1 else array("f", [sample * gain for sample in samples])
        block[span] = array("f", map(operator.add, block[span], sound)) if n else sound
    too_loud = sum(piece.peak for piece in pieces) > _KNEE and max(map(abs, block)) > _KNEE
    return array("f", map(_limited, block)) if too_loud else block


def _limited(sample: float) -> float:
    """Bends a peak under full scale, so that "louder" does not crackle."""
    if (over := abs(sample) - _KNEE) <= 0:
        return sample
    return math.copysign(_KNEE + (1 - _KNEE) * math.tanh(over / (1 - _KNEE)), sample)
