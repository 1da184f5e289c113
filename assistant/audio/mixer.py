"""Places clips by sample, for a live speaker and for a file alike."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from assistant.audio.wav import Samples, resample

CLIP_RATE = 22_050
Role = Literal["fact", "passing", "overlay", "beat"]  # facts and passing clips wait their turn
_FADE = 0.008  # a cut with no fade clicks


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    role: Role
    text: str = ""
    at: float | None = None  # the time of a beat
    pan: float = 0.0

    @property
    def in_turn(self) -> bool:
        return self.role in ("fact", "passing")

    def at_rate(self, rate: int) -> "Clip":
        return replace(self, samples=resample(self.samples, CLIP_RATE, rate))


@dataclass
class _Track:
    clip: Clip
    position: int = 0


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._tracks: list[_Track] = []

    def add(self, clip: Clip) -> None:
        """Its samples must be at the mixer's rate."""
        self._tracks.append(_Track(clip))

    def drop(self, roles: tuple[Role, ...]) -> None:
        sounding = [track for track in self._tracks if track.clip.role in roles and track.position]
        self._tracks = [track for track in self._tracks if track.clip.role not in roles]
        for track in sounding:
            tail = track.clip.samples[track.position :][: round(_FADE * self._rate)]
            self.add(Clip(tail * np.linspace(1, 0, len(tail), dtype=np.float32), "overlay", pan=track.clip.pan))

    def drop_waiting_beats(self) -> None:
        self._tracks = [track for track in self._tracks if track.clip.role != "beat" or track.position]

    @property
    def idle(self) -> bool:
        return not self._tracks

    def queued(self) -> float:
        """Seconds of the clips that wait their turn."""
        return (
            sum(len(track.clip.samples) - track.position for track in self._tracks if track.clip.in_turn) / self._rate
        )

    def mix(self, t: float, frames: int) -> tuple[Samples, tuple[str, ...]]:
        """The next stereo frames, of which the first sounds at `t`, and the texts in them."""
        block = np.zeros((frames, 2), np.float32)
        texts = []
        turn = 0  # the frame at which the next clip in turn may start
        for track in self._tracks:
            clip = track.clip
            start = turn if clip.in_turn else 0
            if clip.at is not None and not track.position:
                start = max(0, round((clip.at - t) * self._rate))
            if start >= frames:
                continue
            piece = clip.samples[track.position : track.position + frames - start]
            block[start : start + len(piece), 0] += piece * min(1, 1 - clip.pan)
            block[start : start + len(piece), 1] += piece * min(1, 1 + clip.pan)
            track.position += len(piece)
            if clip.in_turn:
                turn = start + len(piece)
            if clip.text:
                texts.append(clip.text)
        self._tracks = [track for track in self._tracks if track.position < len(track.clip.samples)]
        return _limited(block), tuple(texts)


def _limited(block: Samples, knee: float = 0.8) -> Samples:
    """Bends peaks under full scale, so that "louder" does not crackle."""
    loud = np.abs(block) > knee
    if loud.any():
        peaks = block[loud]
        block[loud] = np.sign(peaks) * (knee + (1 - knee) * np.tanh((np.abs(peaks) - knee) / (1 - knee)))
    return block
