"""The live microphone, as blocks that a recogniser can take."""

import contextlib
import math
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from assistant.audio.devices.kept_stream import KeptStream
from assistant.audio.devices.muting import Muting
from assistant.audio.echo.canceller import Canceller, Echo, Reference
from assistant.audio.processes.messages import Captured, Opened
from assistant.audio.wav import BLOCK, RATE, Blocks, Downmix, Samples, power
from assistant.dialogue import DeviceNews, Input

_BUFFERED = 10 * RATE // BLOCK


@dataclass(frozen=True, eq=False)
class Block:
    samples: Samples  # without the echo
    t: float  # its end, on the host's clock
    narration: str = ""  # what the narrator said during it or just before
    echo: Echo | None = None  # for as long after a sound as the slowest speaker takes
    after_a_loss: bool = False  # sound before it was dropped

    @property
    def raw(self) -> Samples:
        return self.echo.raw if self.echo else self.samples


def cleaned(canceller: Canceller, raw: Samples, t: float, on_clock: float) -> Block:
    samples, texts, echo = canceller.clean(raw, t)
    return Block(samples, on_clock, " ".join(texts), echo)


class Microphone:
    def __init__(
        self, name: str | None, reference: Reference, clock: Callable[[], float], put: Callable[[Input], None]
    ) -> None:
        self._reference, self._clock, self._put = reference, clock, put
        self._canceller = Canceller(reference)
        self._blocks: queue.SimpleQueue[Block] = queue.SimpleQueue()
        self._lost = self._overflowed = False  # sound was dropped at the queue's end, or at its head
        self._troubled: set[object] = set()
        self._telling = threading.Lock()
        self._muting = Muting(self.reporter())
        self._line = KeptStream("microphone", name, self.reporter(), self._changed, self._take)

    def reporter(self) -> Callable[[Input], None]:
        """For one part of the way from the device to the words. It is back only when no part is in trouble."""
        part = object()

        def report(news: Input) -> None:
            with self._telling:
                trouble = isinstance(news, DeviceNews) and news.problem
                self._troubled.add(part) if trouble else self._troubled.discard(part)
                if trouble or not self._troubled:
                    self._put(news)

        return report

    def read(self, timeout: float = 0.1) -> Block | None:
        try:
            block = self._blocks.get(timeout=timeout)
        except queue.Empty:
            return None
        overflowed, self._overflowed = self._overflowed, False
        return replace(block, after_a_loss=True) if overflowed else block

    def close(self) -> None:
        self._line.close()

    def _changed(self, opened: Opened | None) -> None:
        if opened:
            self._opened = opened
            self._cutter, self._mono = Blocks(opened.rate, live=True), Downmix(opened.channels)
        else:
            self._lost = True
            self._canceller = Canceller(self._reference)  # the fault may have been its own

    def _take(self, captured: Captured) -> None:
        samples, channels = np.frombuffer(captured.frames, np.float32), self._opened.channels
        if not np.isfinite(samples).all():
            samples = np.nan_to_num(samples)
        self._muting.hear(math.sqrt(power(samples)), len(samples) / channels / self._opened.rate)
        raws = self._cutter.feed(self._mono(samples.reshape(-1, channels)))
        self._lost |= captured.after_a_loss
        times = (captured.t - later * BLOCK / RATE for later in reversed(range(len(raws))))
        to_clock = self._clock() - time.perf_counter()
        # All are cleaned before the ears wake, or two threads would keep handing each other the interpreter.
        for block in [cleaned(self._canceller, raw, t, t + to_clock) for raw, t in zip(raws, times, strict=True)]:
            if self._blocks.qsize() >= _BUFFERED:
                self._overflowed = True
                with contextlib.suppress(queue.Empty):
                    self._blocks.get_nowait()
            self._blocks.put(replace(block, after_a_loss=True) if self._lost else block)
            self._lost = False
