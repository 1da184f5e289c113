"""The child process that holds the microphone."""

import queue
import sys
import time
from typing import Any

from assistant.audio.devices.permission import await_permission
from assistant.audio.devices.portaudio import BACKLOG, open_stream, serve
from assistant.audio.devices.sound_server import Source
from assistant.audio.processes.messages import Asking, Captured
from assistant.audio.processes.parent import Parent
from assistant.audio.processes.pipes import in_background
from assistant.problem import Problem

_CHECK_SECONDS = 0.5


def capture(parent: Parent) -> None:
    captured: queue.SimpleQueue[Captured] = queue.SimpleQueue()
    dropped = False

    def copy(buffer: Any, _frames: int, _time: object, status: Any) -> None:
        nonlocal dropped
        lost, dropped = dropped or status.input_overflow, captured.qsize() >= BACKLOG
        if not dropped:
            captured.put(Captured(time.perf_counter(), bytes(buffer), lost))

    (name,) = parent.receive()
    if sys.platform == "darwin":
        await_permission(lambda: parent.send(Asking()))
    stream, opened = open_stream("microphone", name, copy)
    stream.start()
    source = Source()
    if source.is_stand_in():
        raise Problem("audio.microphone.none")
    parent.send(opened)

    def pass_on() -> None:
        while True:
            parent.send(captured.get())

    in_background(pass_on)
    while not source.is_stand_in():
        time.sleep(_CHECK_SECONDS)
    raise Problem("audio.microphone.lost")


if __name__ == "__main__":
    serve(capture)
