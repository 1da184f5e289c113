"""Runs the real program in a process of its own."""

import json
import subprocess
import sys

COMMAND = (sys.executable, "-m", "assistant")
NO_DEVICES = ("--mic", "off", "--speaker", "off")


def tableghost(*words, typed="", **options):
    """The finished process, with its output as text."""
    data = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run([*COMMAND, *map(str, words)], input=data, capture_output=True, timeout=300, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def events_of(*words, lines=(), **options):
    done = tableghost(*words, *NO_DEVICES, "--json", typed="".join(f"{line}\n" for line in lines), **options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def of(events, kind):
    return [event for event in events if event["event"] == kind]


class Conversation:
    """Talks to the program through its pipes, one question at a time."""

    def __init__(self, *words, command=COMMAND, **options):
        line = [*command, *map(str, words), *NO_DEVICES, "--json"]
        self.process = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options)
        self.events = []
        self.ask = self._read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)
        self.ask = self._read()

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == "ask":
                return self.events[-1]
        return None

    def play_out(self):
        """Takes the first option until the program exits."""
        for _ in range(3000):
            if not self.ask:
                return self.process.wait()
            self.send(self.ask["options"][0])
        raise AssertionError("the game does not end")
