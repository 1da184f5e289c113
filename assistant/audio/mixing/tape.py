"""A WAV file in place of a speaker. It records on the host's clock, simulated or real, from time 0."""

import contextlib
import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np

from assistant.audio.mixing.clip import CLIP_RATE, Clip
from assistant.audio.mixing.mixer import Mixer, Role
from assistant.dialogue import DeviceNews, Input, Problem

_LONGEST = (2**32 - 64) // 2  # frames that the format can hold


class Tape:
    live = False
    lead = 0.0

    def __init__(self, path: Path, clock: Callable[[], float], put: Callable[[Input], None]) -> None:
        self._clock, self._put = clock, put
        self._trouble = Problem("audio.unwritable", file=path)
        self._mixer = Mixer(CLIP_RATE)
        self._frames = 0
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise self._trouble from error
        self._wav = wave.Wave_write(self._file)
        self._wav.setparams((1, 2, CLIP_RATE, 0, "NONE", ""))
        self._writing = True

    def add(self, clip: Clip) -> None:
        self._catch_up()
        self._mixer.add(clip.track())

    def drop(self, *roles: Role) -> None:
        self._catch_up()
        self._mixer.drop(roles)

    def remaining(self) -> float:
        self._catch_up()
        return self._mixer.queued()

    def close(self) -> None:
        """What was still to be said is recorded to its end."""
        self._catch_up()
        self._mixer.drop_waiting_beats()
        while not self._mixer.idle:
            self._record(CLIP_RATE // 50)
        self._stop()

    def _catch_up(self) -> None:
        due = round(self._clock() * CLIP_RATE)
        while self._frames < due:
            self._record(min(due - self._frames, CLIP_RATE))

    def _record(self, frames: int) -> None:
        mono = self._mixer.mix(self._frames / CLIP_RATE, frames).mono
        self._frames += frames
        if self._writing and self._frames <= _LONGEST:
            try:
                self._wav.writeframes(np.round(mono * 32767).astype(np.int16).tobytes())
            except OSError:
                self._stop()
                self._put(DeviceNews("speaker", self._trouble))

    def _stop(self) -> None:
        self._writing = False
        for opened in (self._wav, self._file):
            with contextlib.suppress(OSError):
                opened.close()
