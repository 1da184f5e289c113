"""The child process that holds the speaker. It gets whole clips, so a busy parent cannot starve it."""

import queue
import time
from typing import Any

import numpy as np

from assistant.audio.child import Parent, in_background
from assistant.audio.messages import Played
from assistant.audio.mixer import Clip, Mixer, Role
from assistant.audio.portaudio import BACKLOG, open_stream, serve
from assistant.audio.wav import LiveResampler

_SLIP = 0.05  # a greater error of the stream's clock is a gap, not jitter


class Player:
    def __init__(self, name: str | None) -> None:
        self._stream, self.opened = open_stream("speaker", name, self._copy)
        self._mixer = Mixer(self.opened.rate)
        self._orders: queue.SimpleQueue[Clip | tuple[Role, ...]] = queue.SimpleQueue()
        self._carried_out = 0
        self._next_sounds_at = 0.0
        self._quiet_at = 0.0
        self.played: queue.SimpleQueue[Played] = queue.SimpleQueue()
        self._stream.start()

    def order(self, order: Clip | tuple[Role, ...]) -> None:
        """A clip to play, or the roles to drop."""
        self._orders.put(order.at_rate(self.opened.rate) if isinstance(order, Clip) else order)

    def _copy(self, buffer: Any, frames: int, timing: Any, _: object) -> None:
        now = time.perf_counter()
        while not self._orders.empty():
            order = self._orders.get()
            self._mixer.add(order) if isinstance(order, Clip) else self._mixer.drop(order)
            self._carried_out += 1
        t = self._sounds_at(now, timing.outputBufferDacTime - timing.currentTime, frames)
        queued = self._mixer.queued()
        self._quiet_at = t + queued if queued else min(self._quiet_at, t)
        stereo, texts = self._mixer.mix(t, frames)
        mono = stereo.sum(axis=1) / 2
        channels = np.frombuffer(buffer, np.float32).reshape(frames, -1)
        if self.opened.channels == 1:
            channels[:, 0] = mono
        else:
            channels[:, :2], channels[:, 2:] = stereo, 0
        if self.played.qsize() < BACKLOG:
            self.played.put(Played(now, mono, texts, self._carried_out, self._quiet_at))

    def _sounds_at(self, now: float, ahead: float, frames: int) -> float:
        """Counts samples, and lets the driver's jittery estimate pull that count only slowly."""
        error = now + (ahead if 0 < ahead < 1 else self.opened.latency) - self._next_sounds_at
        t = self._next_sounds_at + (error if abs(error) > _SLIP else error / 20)
        self._next_sounds_at = t + frames / self.opened.rate
        return t


def play(parent: Parent) -> None:
    (name,) = parent.receive()
    player = Player(name)
    parent.send(player.opened)

    def obey() -> None:
        while True:
            player.order(parent.receive())

    in_background(obey)
    resampler = LiveResampler(player.opened.rate)
    while True:
        played = player.played.get()
        parent.send(played._replace(samples=resampler.resample_chunk(played.samples)))


if __name__ == "__main__":
    serve(play)
