"""A child process that exchanges pickled messages with its parent.

Sound drivers and speech engines hang, crash and print. In a child they can be ended and started afresh,
and the parent's imports, which hold the GIL, cannot make them stutter.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any

_STEPS = 8


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            yield pickle.load(pipe)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def in_background(job: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread


class Child:
    """The parent's end. Only `receive` and `close` wait."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the parent
        )
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        in_background(self._read)
        in_background(self._write)

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float) -> Any:
        """The next message, or None if the child is late or has ended."""
        # In steps, so that a stall of this process, such as a laptop's sleep, is not held against the child.
        for _ in range(_STEPS):
            with contextlib.suppress(queue.Empty):
                return self._inbox.get(timeout=timeout / _STEPS)
        return None

    def close(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in the kernel
            self._process.wait(1)

    def _read(self) -> None:
        assert self._process.stdout
        for message in _messages(self._process.stdout):
            self._inbox.put(message)
        self._inbox.put(None)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                _send(pipe, message)


class Parent:
    """The child's end. The child ends with its parent, whatever it is doing."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # libraries print
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        in_background(self._read)

    def send(self, message: object) -> None:
        _send(self._pipe, message)

    def receive(self) -> Any:
        return self._inbox.get()

    def _read(self) -> None:
        # On Windows a read that waits on standard input itself blocks the loading of libraries.
        pipe = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for message in _messages(pipe):
            self._inbox.put(message)
        os._exit(0)
