"""A child process that exchanges pickled messages with its parent.

Sound drivers and speech engines hang, crash and print. In a child they can be ended and started afresh,
and the parent's imports, which hold the GIL, cannot make them stutter.
"""

import contextlib
import functools
import logging
import os
import queue
import subprocess
import sys
from typing import Any

from assistant.audio.processes.messages import Crashed
from assistant.audio.processes.pipes import in_background, read_messages, send

_STEPS = 8
_NEW_PROCESS_GROUP = 0x200


def deaf_to_ctrl_c() -> dict[str, Any]:
    """Options for `Popen`. Windows ignores `start_new_session`."""
    return {"creationflags": _NEW_PROCESS_GROUP} if sys.platform == "win32" else {"start_new_session": True}


@functools.cache
def _log_once(crashed: Crashed) -> None:
    logging.getLogger(__name__).error("A child process failed\n%s", crashed.trace)


def _spawn(module: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        **deaf_to_ctrl_c(),
    )


class Child:
    """The parent's end. Only `receive` and `close` wait."""

    def __init__(self, module: str) -> None:
        self._process = _spawn(module)
        self.crashed = self._ended = False
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        in_background(self._read)
        in_background(self._write)

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float) -> Any:
        """The next message, or None if the child is late or has ended."""
        if self._ended:
            return None
        # In steps, so that a stall of this process, such as a laptop's sleep, is not held against the child.
        for _ in range(_STEPS):
            with contextlib.suppress(queue.Empty):
                message = self._inbox.get(timeout=timeout / _STEPS)
                self._ended = message is None
                return message
        return None

    def close(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in the kernel
            self._process.wait(1)

    def _read(self) -> None:
        assert self._process.stdout
        for message in read_messages(self._process.stdout):
            if isinstance(message, Crashed):
                self.crashed = True
                _log_once(message)
            else:
                self._inbox.put(message)
        self._inbox.put(None)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                send(pipe, message)
