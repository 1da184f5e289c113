"""A piece of sound on its way to the speaker."""

from dataclasses import dataclass

import numpy as np

from assistant.audio.mixing.mixer import IN_TURN, Role, Track
from assistant.audio.wav import Samples, resample

CLIP_RATE = 22_050


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    role: Role
    text: str = ""
    at: float | None = None  # the time of a beat
    pan: float = 0.0

    @property
    def in_turn(self) -> bool:
        return self.role in IN_TURN

    def track(self, rate: int = CLIP_RATE) -> Track:
        samples = np.asarray(resample(self.samples, CLIP_RATE, rate), np.float32)
        return Track(samples, self.role, self.text, self.at, self.pan)
