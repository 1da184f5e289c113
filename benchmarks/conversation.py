"""How the real program copes with interruptions and failures, on virtual sound devices with the narrator's echo.

The commands are adults' recorded digits if ../shared is there, and synthetic otherwise.
These are wall-clock times, so run it on an idle machine.
"""

import contextlib
import csv
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from assistant.audio import wav
from assistant.store.home import Home
from tests.support.live import GHOST, LiveProgram
from tests.support.pulse import Pulse, wait_for
from tests.support.speech import speak

SPEECH = Path(__file__).resolve().parents[2] / "shared" / "data" / "speech"
OURS = (*GHOST, "--table", "virtual", "--seed", "1")
NAIVE = (sys.executable, "-m", "benchmarks.conversation_naive")
ECHO = 0.3  # of the speaker's level
SILENCES, INTERRUPTIONS = 9, 12


def active_level(samples):
    levels = np.sqrt(np.mean(samples[: len(samples) // 320 * 320].reshape(-1, 320) ** 2, axis=1))
    return float(np.sqrt(np.mean(levels[levels > levels.max() / 10] ** 2)))


def commands(count):
    """Each is a door, and its word at a level of 1."""
    if SPEECH.is_dir():
        with (SPEECH / "cases.csv").open() as file:
            cases = [c for c in csv.DictReader(file) if c["group"] == "adults" and c["want"].startswith("door")]
        words = [(int(c["want"][5:]), wav.read(SPEECH / c["file"])) for c in cases[:: len(cases) // count][:count]]
    else:
        words = [(n % 13 + 1, speak(str(n % 13 + 1))) for n in range(count)]
    return [(door, samples / active_level(samples)) for door, samples in words]


class Table:
    """One program, its own devices, and a player."""

    def __init__(self, stack, command, echo=ECHO, late=0.04):
        self.pulse = stack.enter_context(contextlib.closing(Pulse()))
        self.pulse.hiss()
        self.pulse.echo(echo, late)
        self.microphone = self.pulse.record("mic")
        home = stack.enter_context(tempfile.TemporaryDirectory())
        Home(Path(home)).change_settings(sound_volume=0.01)  # chimes take their time, but do not count as words
        self.program = stack.enter_context(LiveProgram(self.pulse, *command, TABLEGHOST_HOME=home))
        self._reset_at = 0.0

    def settle(self):
        """Lets the narrator introduce the game, and gives back how loud its echo is."""
        self._reset_at = self.program.wait("ask")["came"]
        time.sleep(3)
        return active_level(self.microphone.frames()[0][:, 0])

    def reset(self):
        """Back to thirteen closed doors, with the narrator quiet."""
        program = self.program
        if not program.of("door", self._reset_at) and program.of("say", self._reset_at):
            program.wait("door", program.type("door 1"))  # ends a question back
        if doors := program.of("door", self._reset_at):
            program.wait("ask", doors[-1]["came"])
            if self._send("undo").get("expect") == "yes-no":
                self._send("yes")
        self._send("stop")
        self._reset_at = time.perf_counter()

    def _send(self, line):
        return self.program.wait("ask", self.program.type(line))

    def speak(self, samples, kind):
        """The first event of that kind that follows, if any."""
        since = time.perf_counter()
        self.pulse.speak(samples)
        with contextlib.suppress(TimeoutError):
            return self.program.wait(kind, since, timeout=8)  # or a slow answer is booked to the next command
        return None

    def silence_time(self):
        """Typed while a word sounds."""
        self._send("repeat")
        wait_for(lambda: len(self.program.speaker.loud(time.perf_counter() - 0.03, level=0.1)))
        typed = self.program.type("stop")
        time.sleep(0.4)
        return self.program.speaker.loud(typed - 0.1)[-1] - typed

    def interrupt(self, door, samples):
        self.reset()
        time.sleep(0.6)
        self.program.first_sound(self._send("repeat")["came"])
        time.sleep(0.3)
        opened = self.speak(samples, "door")
        return "missed" if not opened else "obeyed" if opened["door"] == door else "wrong"


def silences(command):
    with contextlib.ExitStack() as stack:
        table = Table(stack, command)
        table.settle()
        return [table.silence_time() for _ in range(SILENCES)]


def talk_over(command, decibels):
    with contextlib.ExitStack() as stack:
        table = Table(stack, command)
        level = table.settle() * 10 ** (decibels / 20)
        fates = [table.interrupt(door, np.clip(samples * level, -1, 1)) for door, samples in commands(INTERRUPTIONS)]
        return f"{fates.count('obeyed')} of {len(fates)} ({fates.count('wrong')} wrong)"


def own_voice(late):
    """What the narrator makes of a whole told turn in its own voice, and the delay of its echo in the microphone."""
    with contextlib.ExitStack() as stack:
        table = Table(stack, (*GHOST, "--table", "told", "--countdown", "5"), echo=1.0, late=late)
        program, typed, moves = table.program, 0.0, 0
        for expect, line in (("verdict", "right"), ("verdict", "wrong"), ("go", "go"), ("balls", "quit")):
            asked = program.wait("ask", typed, expect=expect)
            program.first_sound(asked["came"])
            program.wait_until_quiet(late + 1.5)
            moves += sum(len(program.of(kind, asked["came"])) for kind in ("door", "count", "sunk", "refused"))
            if moves:
                break
            typed = program.type(line)
        return moves, table.microphone.loud(level=0.05)[0] - program.speaker.loud(level=0.05)[0]


def failures():
    """Seconds from each failure to its news."""
    with contextlib.ExitStack() as stack:
        table = Table(stack, OURS)
        table.settle()
        program, seconds = table.program, {}
        helpers = {child.cmdline()[-1]: child for child in psutil.Process(program.process.pid).children()}
        causes = {
            "engine hangs": ("voice", lambda: (helpers["assistant.voice.rendering"].suspend(), program.type("door 1"))),
            "speaker hangs": ("speaker", helpers["assistant.audio.devices.playing"].suspend),
            "microphone muted": ("microphone", lambda: table.pulse.pactl("set-source-mute", "mic.monitor", "1")),
            "microphone lost": ("microphone", table.pulse.stop),
        }
        for name, (device, cause) in causes.items():
            since = time.perf_counter()
            cause()
            seconds[name] = program.wait("device", since, device=device, working=False)["came"] - since
        return seconds


def milliseconds(values):
    return f"{statistics.median(values) * 1000:.0f} ms" if values else "never"


def compared(ours, naive):
    ratio = statistics.median(ours) / statistics.median(naive)
    return f"{milliseconds(ours)}; plain loop {milliseconds(naive)}; ratio {ratio:.2f}"


def main():
    print("Commands:", "recorded digits" if SPEECH.is_dir() else "synthetic digits")
    # One at a time: side by side, they cause dropouts in each other's sound.
    ours, naive = map(silences, (OURS, NAIVE))
    print(
        f"Typed stop to quiet: {milliseconds(ours)}, at worst {milliseconds([max(ours)])}; "
        f"naive {milliseconds(naive)}; target 150 ms"
    )
    obeyed = list(map(talk_over, (OURS, NAIVE) * 2, (0, 0, 10, 10)))
    print(f"Obeyed over the narrator, as loud as its echo: {obeyed[0]}; naive {obeyed[1]}")
    print(f"Obeyed over the narrator, 10 dB louder: {obeyed[2]}; naive {obeyed[3]}")
    for moves, late in map(own_voice, (0.25, 0.85, 2.0)):
        print(f"Moves and refusals from its own voice, {late:.2f} s late: {moves}; target 0")
    print("Failure to news:", ", ".join(f"{name} {s:.1f} s" for name, s in failures().items()) + "; target 3 s")


if __name__ == "__main__":
    main()
