"""The real program, running on virtual sound devices."""

import json
import os
import subprocess
import threading
import time

from tests.support.program import COMMAND
from tests.support.pulse import wait_for

GHOST = (*COMMAND, "play", "ghost", "--players", "Ada", "--json")


class LiveProgram:
    """Each event gains `came`, the `time.perf_counter` at which it was read."""

    def __init__(self, pulse, *command, **env):
        self.speaker = pulse.record()
        self.events = []
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | pulse.env | env
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line) | {"came": time.perf_counter()})

    def of(self, kind, since=0.0, **fields):
        return [e for e in self.events if e["event"] == kind and e["came"] > since and fields.items() <= e.items()]

    def wait(self, kind, since=0.0, timeout=60.0, **fields):
        return wait_for(lambda: self.of(kind, since, **fields), timeout)[0]

    def type(self, line):
        """Gives back the time just before."""
        now = time.perf_counter()
        print(line, file=self.process.stdin, flush=True)
        return now

    def first_sound(self, since, timeout=60.0):
        return wait_for(lambda: self.speaker.loud(since)[:1].tolist(), timeout)[0]

    def wait_until_quiet(self, seconds=1.2):
        """Until the speaker has played this much silence."""
        since = time.perf_counter()

        def quiet():
            time.sleep(0.05)
            frames, _ = self.speaker.frames(since)
            tail = frames[-round(seconds * 16_000) :]
            return len(tail) < len(frames) and abs(tail).max() < 0.01

        wait_for(quiet, 120)
