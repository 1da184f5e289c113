"""The child process that holds the speaker. It gets whole clips, so a busy parent cannot starve it."""

import queue
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.audio.devices.portaudio import BACKLOG, open_stream, serve
from assistant.audio.mixing.mixer import Mixer, Role, Track
from assistant.audio.processes.messages import Taken
from assistant.audio.processes.parent import Parent
from assistant.audio.processes.pipes import in_background

_SLIP = 0.05  # a greater error of the stream's clock is a gap, not jitter
_HUM_HERTZ, _HUM_LEVEL = 20, 0.0005


class Hum:
    """Too low and faint to hear. A wireless speaker dozes off in silence, and then swallows the first syllables."""

    def __init__(self, rate: int) -> None:
        self._cycle = (_HUM_LEVEL * np.sin(np.linspace(0, 2 * np.pi, rate // _HUM_HERTZ, False))).astype(np.float32)
        self._at = 0

    def next(self, frames: int) -> NDArray[np.float32]:
        start, self._at = self._at, (self._at + frames) % len(self._cycle)
        return self._cycle.take(np.arange(start, start + frames), mode="wrap")


class Playout:
    def __init__(self, name: str | None) -> None:
        self._stream, self.opened = open_stream("speaker", name, self._copy)
        self._mixer = Mixer(self.opened.rate)
        self._hum = Hum(self.opened.rate)
        self._orders: queue.SimpleQueue[Track | tuple[Role, ...]] = queue.SimpleQueue()
        self._carried_out = 0
        self._next_sounds_at = 0.0
        self._quiet_at = 0.0
        self.taken: queue.SimpleQueue[Taken] = queue.SimpleQueue()
        self._stream.start()

    def order(self, order: Track | tuple[Role, ...]) -> None:
        """A track to play, or the roles to drop."""
        self._orders.put(order)

    def _copy(self, buffer: Any, frames: int, timing: Any, _: object) -> None:
        now = time.perf_counter()
        while not self._orders.empty():
            order = self._orders.get()
            self._mixer.add(order) if isinstance(order, Track) else self._mixer.drop(order)
            self._carried_out += 1
        t = self._sounds_at(now, timing.outputBufferDacTime - timing.currentTime, frames)
        queued = self._mixer.queued()
        self._quiet_at = t + queued if queued else min(self._quiet_at, t)
        mixed = self._mixer.mix(t, frames)
        mono = mixed.mono
        sounds = mono[:, None] if self.opened.channels == 1 else mixed.stereo
        if not sounds.any():
            sounds = sounds + self._hum.next(frames)[:, None]
        buffer[:] = interleaved(sounds, self.opened.channels)
        if self.taken.qsize() < BACKLOG:
            self.taken.put(Taken(now, mono.tobytes(), mixed.texts, self._carried_out, self._quiet_at))

    def _sounds_at(self, now: float, ahead: float, frames: int) -> float:
        """Counts samples, and lets the driver's jittery estimate pull that count only slowly."""
        error = now + (ahead if 0 < ahead < 1 else self.opened.latency) - self._next_sounds_at
        t = self._next_sounds_at + (error if abs(error) > _SLIP else error / 20)
        self._next_sounds_at = t + frames / self.opened.rate
        return t


def interleaved(sounds: NDArray[np.float32], channels: int) -> bytes:
    """Any further channels are silent."""
    frames = np.zeros((len(sounds), channels), np.float32)
    frames[:, : sounds.shape[1]] = sounds
    return frames.tobytes()


def play(parent: Parent) -> None:
    (name,) = parent.receive()
    playout = Playout(name)
    parent.send(playout.opened)

    def obey() -> None:
        while True:
            playout.order(parent.receive())

    in_background(obey)
    while True:
        parent.send(playout.taken.get())


if __name__ == "__main__":
    serve(play)
