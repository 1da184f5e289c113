"""From the launch until a spoken command is obeyed, in turns with the plain loop. Run it when idle.

The player speaks ever later after the launch, over the greeting and its echo, until the door opens.
"""

import contextlib
import itertools
import time

import numpy as np

from benchmarks.conversation import NAIVE, OURS, Table, commands, compared, milliseconds

LAUNCHES, STEP, LEVEL = 3, 0.25, 0.15


def obeyed_at(command, door, word):
    """When the first word sounded, when the command began, and when the narrator had taken it."""
    for wait in itertools.count(0, STEP):
        assert wait < 10, "no command was obeyed"
        with contextlib.ExitStack() as stack, contextlib.suppress(TimeoutError):
            table = Table(stack, command)
            program = table.program
            time.sleep(max(0, program.launched + wait - time.perf_counter()))
            table.pulse.speak(np.clip(word * LEVEL, -1, 1))
            if (opened := program.wait("door", timeout=2.5))["door"] == door:
                taken = next((say for say in program.of("say") if f"Door {door}" in say.get("text", "")), opened)
                first = program.first_sound(program.launched)
                return first - program.launched, wait, min(taken["came"], opened["came"]) - program.launched
    raise AssertionError


def main():
    rounds = [(*obeyed_at(OURS, *each), *obeyed_at(NAIVE, *each)) for each in commands(LAUNCHES)]
    measures = list(zip(*rounds, strict=True))
    print(f"Launch to the first word: {compared(measures[0], measures[3])}")
    print(f"To the start of the first command obeyed: {milliseconds(measures[1])}; plain {milliseconds(measures[4])}")
    print(f"To its being taken: {compared(measures[2], measures[5])}; target 2")


if __name__ == "__main__":
    main()
