"""A child process's end of the pipes to its parent. Every child loads this, so it imports little."""

import contextlib
import os
import queue
import sys
import threading
import traceback
from typing import Any, NoReturn

from assistant.audio.processes.messages import Crashed
from assistant.audio.processes.pipes import in_background, read_messages, send


def crash(error: BaseException) -> Crashed:
    """Without the error's message, which may quote what was said."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"  {frame.filename.rpartition(os.sep)[2]}:{frame.lineno} in {frame.name}" for frame in frames)
    return Crashed("\n".join([type(error).__name__, *places]))


class Parent:
    """The child ends with its parent, whatever it is doing, and with a fault in any thread."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # libraries print
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._sending = threading.Lock()
        sys.excepthook = lambda _, error, __: self.die_of(error)
        threading.excepthook = lambda fault: self.die_of(fault.exc_value or RuntimeError())
        in_background(self._read)

    def send(self, message: object) -> None:
        with self._sending:
            send(self._pipe, message)

    def die_of(self, error: BaseException) -> NoReturn:
        with contextlib.suppress(OSError):
            self.send(crash(error))
        os._exit(1)

    def receive(self) -> Any:
        return self._inbox.get()

    def _read(self) -> None:
        # On Windows a read that waits on standard input itself blocks the loading of libraries.
        pipe = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for message in read_messages(pipe):
            self._inbox.put(message)
        os._exit(0)
