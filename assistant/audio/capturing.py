"""The child process that holds the microphone."""

import queue
import time
from typing import Any

from assistant.audio.child import Parent
from assistant.audio.messages import Captured
from assistant.audio.portaudio import BACKLOG, open_stream, serve


def capture(parent: Parent) -> None:
    captured: queue.SimpleQueue[Captured] = queue.SimpleQueue()

    def copy(buffer: Any, *_: object) -> None:
        if captured.qsize() < BACKLOG:
            captured.put(Captured(time.perf_counter(), bytes(buffer)))

    (name,) = parent.receive()
    stream, opened = open_stream("microphone", name, copy)
    stream.start()
    parent.send(opened)
    while True:
        parent.send(captured.get())


if __name__ == "__main__":
    serve(capture)
