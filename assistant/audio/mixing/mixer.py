"""Places tracks by sample, for a live speaker and for a file alike."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Role = Literal["fact", "passing", "overlay", "beat"]
IN_TURN: tuple[Role, ...] = ("fact", "passing")  # the roles that wait their turn
_FADE = 0.008  # a cut with no fade clicks
_KNEE = 0.8


@dataclass(eq=False)
class Track:
    samples: NDArray[np.float32]  # at the mixer's rate
    role: Role
    text: str = ""
    at: float | None = None  # the time of a beat
    pan: float = 0.0
    position: int = 0


class Mixed(NamedTuple):
    stereo: NDArray[np.float32]
    texts: tuple[str, ...]

    @property
    def mono(self) -> NDArray[np.float32]:
        return (self.stereo[:, 0] + self.stereo[:, 1]) / np.float32(2)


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
            self.add(Track(tail * np.linspace(1, 0, len(tail), False, dtype=np.float32), "overlay", pan=track.pan))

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
        stereo, texts = np.zeros((frames, 2), np.float32), []
        turn = 0  # the frame at which the next track in turn may start
        for track in self._tracks:
            start = turn if track.role in IN_TURN else 0
            if track.at is not None and not track.position:
                start = max(0, round((track.at - t) * self._rate))
            if start >= frames:
                continue
            samples = track.samples[track.position : track.position + frames - start]
            stereo[start : start + len(samples)] += samples[:, None] * (min(1, 1 - track.pan), min(1, 1 + track.pan))
            track.position += len(samples)
            if track.role in IN_TURN:
                turn = start + len(samples)
            if track.text:
                texts.append(track.text)
        self._tracks = [track for track in self._tracks if track.position < len(track.samples)]
        if (over := abs(stereo) > _KNEE).any():  # a peak is bent under full scale, so that "louder" does not crackle
            bent = _KNEE + (1 - _KNEE) * np.tanh((abs(stereo[over]) - _KNEE) / (1 - _KNEE))
            stereo[over] = np.copysign(bent, stereo[over])
        return Mixed(stereo, tuple(texts))
