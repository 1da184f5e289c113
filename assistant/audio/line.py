"""Keeps one stream open: notices its loss, and takes the device back when it returns."""

import contextlib
import threading
from collections.abc import Callable
from typing import Any

from assistant.audio.child import Child, in_background
from assistant.audio.messages import Failed, Kind, Opened
from assistant.dialogue import DeviceNews, Input, Problem

STALL = 2.0  # a stream that brings nothing for this long is lost
_RETRY = 1.5
_OPENING = 10.0
_MODULES = {"speaker": "assistant.audio.playing", "microphone": "assistant.audio.capturing"}


def device_names(kind: Kind) -> list[str]:
    """The devices that are there at this moment, the default first."""
    with contextlib.closing(Child("assistant.audio.portaudio")) as child:
        child.send(kind)
        return list(_answer(child, kind))


def _answer(child: Child, kind: Kind) -> Any:
    answer = child.receive(_OPENING)
    if isinstance(answer, Failed):
        raise Problem(answer.key, **answer.values)
    if answer is None:
        raise Problem(f"audio.{kind}.stuck")
    return answer


class Line:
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
        self._kind, self._name, self._put, self._changed, self._take = kind, name, put, changed, take
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._children: set[Child] = set()
        self._adopt(*self._open(name))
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

    def _adopt(self, child: Child, opened: Opened) -> None:
        self._child = child
        self._changed(opened)
        self._pump = in_background(lambda: self._pass_on(child))

    def _pass_on(self, child: Child) -> None:
        while (message := child.receive(STALL)) is not None:
            self._take(message)
        self._changed(None)
        self._end(child)

    def _try(self, name: str | None) -> bool:
        try:
            child, opened = self._open(name)
        except Problem:
            return False
        self._end(self._child)
        self._pump.join()
        self._adopt(child, opened)
        return True

    def _keep(self) -> None:
        while True:
            self._pump.join()
            if self._closed.is_set():
                return
            self._tell_of_loss()
            while not self._try(self._name):
                if self._closed.wait(_RETRY):
                    return
            self._put(DeviceNews(self._kind, None))

    def _tell_of_loss(self) -> None:
        """Gives a stand-in a moment to open first, so that the news can be heard through it."""
        stand_in = in_background(lambda: self._kind == "speaker" and self._name is not None and self._try(None))
        stand_in.join(0.7)
        self._put(DeviceNews(self._kind, Problem(f"audio.{self._kind}.lost")))
        stand_in.join()
