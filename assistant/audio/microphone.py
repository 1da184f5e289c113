"""The live microphone, as blocks that a recogniser can take."""

import contextlib
import queue
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from assistant.audio.echo import Canceller, Echo, Reference
from assistant.audio.line import Line
from assistant.audio.messages import Captured, Opened
from assistant.audio.wav import BLOCK, RATE, Blocks, Samples
from assistant.dialogue import DeviceNews, Input, Problem

_BUFFERED = 10 * RATE // BLOCK


@dataclass(frozen=True, eq=False)
class Block:
    samples: Samples  # without the echo
    t: float  # its end, on the host's clock
    narration: str = ""  # what the narrator said during it or just before
    echo: Echo | None = None  # while speech or a sound may be echoing

    @property
    def raw(self) -> Samples:
        return self.echo.raw if self.echo else self.samples


class Muting:
    """Tells a muted microphone, which gives exact zeros, from a quiet room, which never does.

    Some microphones gate their noise to zeros between words. So the warning comes only once,
    until the microphone has run for a while with no gap.
    """

    SILENT, STEADY, BACK = 2.4, 5.0, 1.5

    def __init__(self, put: Callable[[Input], None]) -> None:
        self._put = put
        self._zeros = self._signal = 0.0
        self._armed, self._warned = True, False
        self._back_in: float | None = None

    def hear(self, silent: bool, seconds: float) -> None:
        self._zeros, self._signal = (self._zeros + seconds, 0) if silent else (0, self._signal + seconds)
        self._armed |= self._signal >= self.STEADY
        if self._armed and self._zeros >= self.SILENT:
            self._armed, self._warned = False, True
            self._put(DeviceNews("microphone", Problem("audio.microphone.silent")))
        elif self._warned and not silent:
            self._warned, self._back_in = False, self.BACK  # the news must not talk over these first words
        elif self._back_in is not None:
            self._back_in -= seconds
            if self._back_in <= 0:
                self._back_in = None
                self._put(DeviceNews("microphone", None))


class Microphone:
    def __init__(
        self, name: str | None, reference: Reference, clock: Callable[[], float], put: Callable[[Input], None]
    ) -> None:
        self._reference, self._clock, self._put = reference, clock, put
        self._canceller = Canceller(reference)
        self.cancels_echo = self._canceller.works
        self._blocks: queue.Queue[Block] = queue.Queue(_BUFFERED)
        self._line = Line("microphone", name, put, self._changed, self._take)

    def read(self, timeout: float = 0.1) -> Block | None:
        try:
            return self._blocks.get(timeout=timeout)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._line.close()

    def _changed(self, opened: Opened | None) -> None:
        if opened:
            self._opened = opened
            self._cutter = Blocks(opened.rate, live=True)
            self._muting = Muting(self._put)

    def _take(self, captured: Captured) -> None:
        frames = np.frombuffer(captured.frames, np.float32).reshape(-1, self._opened.channels)
        self._muting.hear(not frames.any(), len(frames) / self._opened.rate)
        blocks = self._cutter.feed(np.nan_to_num(frames).mean(axis=1))
        for n, raw in enumerate(blocks, start=1):
            t = captured.t - (len(blocks) - n) * BLOCK / RATE
            clean, echo = self._canceller.clean(raw, t)
            texts = self._reference.sounding(t)
            on_clock = t - time.perf_counter() + self._clock()
            if self._blocks.full():
                with contextlib.suppress(queue.Empty):
                    self._blocks.get_nowait()
            self._blocks.put(Block(raw, on_clock) if texts is None else Block(clean, on_clock, " ".join(texts), echo))
