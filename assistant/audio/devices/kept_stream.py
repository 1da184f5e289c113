"""Keeps one stream open: notices its loss, and takes the device back when it returns."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from assistant.audio.processes.child import Child
from assistant.audio.processes.messages import Asking, Failed, Kind, Opened
from assistant.audio.processes.pipes import in_background
from assistant.dialogue import Health, Input, Problem

STALL = 2.0  # a stream that brings nothing for this long is lost
_RETRY, _LONGEST_RETRY = 1.5, 30.0
_BACK_AFTER = 0.3  # seconds of sound that went through
_OPENING = 10.0
_MODULES = {"speaker": "assistant.audio.devices.playing", "microphone": "assistant.audio.devices.capturing"}


def device_names(kind: Kind) -> list[str]:
    """The devices that are there at this moment, the default first."""
    with contextlib.closing(Child("assistant.audio.devices.portaudio")) as child:
        child.send(kind)
        return list(_answer(child, kind))


def _answer(child: Child, kind: Kind) -> Any:
    while isinstance(answer := child.receive(_OPENING), Asking):
        pass
    if isinstance(answer, Failed):
        raise Problem(answer.key, **answer.values)
    if answer is None:
        raise Problem(f"audio.{kind}.stuck")
    return answer


class KeptStream:
    """Calls `changed` with each stream that opens, or None when it is lost, and `take` with all that it sends.

    While a speaker that was chosen by name is away, the system's default stands in for it.
    """

    def __init__(
        self,
        kind: Kind,
        name: str | None,
        put: Callable[[Input], None],
        changed: Callable[[Opened | None], None],
        take: Callable[[Any], None],
    ) -> None:
        self._kind, self._name, self._changed, self._take = kind, name, changed, take
        self._health = Health(kind, put, time.monotonic, _BACK_AFTER)
        self._faulty = False  # the last stream ended in a fault of the program's, and not of the device's
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._children: set[Child] = set()
        self._adopt(*self._open(name), wanted=True)
        self._keeper = in_background(self._keep)

    def send(self, message: object) -> None:
        self._child.send(message)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for child in list(self._children):
            self._end(child)
        self._keeper.join(1)

    def _open(self, name: str | None) -> tuple[Child, Opened]:
        with self._lock:
            if self._closed.is_set():
                raise Problem(f"audio.{self._kind}.lost")
            child = Child(_MODULES[self._kind])
            self._children.add(child)
        child.send((name,))
        try:
            opened = _answer(child, self._kind)
            if child.receive(STALL) is None:
                raise Problem(f"audio.{self._kind}.busy", name=opened.name)
        except BaseException:
            self._end(child)
            raise
        return child, opened

    def _end(self, child: Child) -> None:
        child.close()
        self._children.discard(child)

    def _adopt(self, child: Child, opened: Opened, wanted: bool) -> None:
        self._child = child
        self._changed(opened)
        self._pump = in_background(lambda: self._pass_on(child, wanted))

    def _pass_on(self, child: Child, wanted: bool) -> None:
        try:
            while (message := child.receive(STALL)) is not None and not isinstance(message, Failed):
                self._take(message)
                if wanted:
                    self._health.worked()
            self._faulty = child.crashed
        except Exception:
            logging.getLogger(__name__).exception("A stream's sound could not be passed on")
            self._faulty = True
        self._changed(None)
        self._end(child)

    def _try(self, name: str | None) -> bool:
        try:
            child, opened = self._open(name)
            self._end(self._child)
            self._pump.join()
            self._adopt(child, opened, wanted=name == self._name)
        except Problem:
            return False
        except Exception:  # such as no memory for another process
            logging.getLogger(__name__).exception("A stream could not be opened")
            return False
        return True

    def _keep(self) -> None:
        pause = 0.0
        while True:
            began = time.monotonic()
            self._pump.join()
            if self._closed.is_set():
                return
            self._tell_of_loss()
            # A stream that keeps dying is started ever more slowly.
            short_lived = time.monotonic() - began < _LONGEST_RETRY
            self._closed.wait(pause * short_lived)
            pause = min(max(2 * pause * short_lived, _RETRY), _LONGEST_RETRY if self._faulty else _RETRY)
            while not self._try(self._name):
                if self._closed.wait(_RETRY):
                    return

    def _tell_of_loss(self) -> None:
        """Gives a stand-in a moment to open first, so that the news can be heard through it."""
        problem = Problem(f"audio.{self._kind}.{'fault' if self._faulty else 'lost'}")
        stand_in = in_background(lambda: self._kind == "speaker" and self._name is not None and self._try(None))
        stand_in.join(0.7)
        self._health.failed(problem)
        stand_in.join()
