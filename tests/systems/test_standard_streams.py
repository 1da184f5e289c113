"""The standard streams, in the real program. `scripts/try-windows.sh` runs this folder on Windows Python too."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import COMMAND, NO_DEVICES, tableghost

GIFTS = ("play", "gifts", "--players", "Łucja", *NO_DEVICES)
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.mark.slow
def test_pipes_carry_utf_8_whatever_the_systems_code_page():
    done = tableghost(*GIFTS, typed="roll\n", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łucja" in done.stdout


def test_a_reader_that_leaves_ends_the_game_quietly():
    with subprocess.Popen([*COMMAND, *GIFTS], **PIPES) as game:
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
@pytest.mark.parametrize("words", [GIFTS, ("games",)])
def test_a_full_device_is_named_as_the_cause(words):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *words], input=b"", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"no room" in done.stderr and done.stderr.count(b"\n") == 1


def test_nothing_is_no_terminal_and_a_library_loads_while_input_is_awaited():
    script = """
import os, threading, time
from assistant.host.console.streams import at_terminal, take_input
threading.Thread(target=take_input().read, args=(1,), daemon=True).start()
time.sleep(0.05)
import numpy
print(at_terminal(), os.read(0, 1))
"""
    for given in (subprocess.PIPE, subprocess.DEVNULL):
        with subprocess.Popen([sys.executable, "-c", script], **PIPES | {"stdin": given}) as child:
            assert child.stdout.read().split() == [b"False", b"b''"]
