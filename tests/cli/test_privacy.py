"""Traces system calls, so that native libraries are covered as well as Python."""

import json
import os
import re
import subprocess

import pytest

from assistant.audio import wav
from assistant.games.ghost.game import GAME as GHOST
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.program import COMMAND, NO_DEVICES, of
from tests.support.sample import named_sample
from tests.support.speech import track

TRACE = ("strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=connect,bind,sendto,sendmsg,sendmmsg,openat", "-o")


def traced(log, *words, typed=""):
    line = [*TRACE, log, *COMMAND, *words, "--json"]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(line, input=typed, capture_output=True, text=True, check=True, env=environment, timeout=400)
    assert "Traceback" not in done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], log.read_text()


def internet_calls(trace):
    return re.findall(r"(\w+)\(.*AF_INET6?,.*?\"([^\"]+)\"", trace)


def created(trace):
    return re.findall(r'openat\(AT_FDCWD, "([^"]+)", [A-Z_|]*O_CREAT', trace)


def test_a_read_that_another_thread_interrupts_is_not_taken_for_a_new_file():
    trace = (
        '7 openat(AT_FDCWD, "/read.pyc", O_RDONLY|O_CLOEXEC <unfinished ...>\n'
        '8 openat(AT_FDCWD, "/made.wav", O_WRONLY|O_CREAT|O_TRUNC, 0666 <unfinished ...>\n'
    )
    assert created(trace) == ["/made.wav"]


@pytest.mark.slow
def test_a_game_with_every_sense_uses_no_network_and_keeps_only_its_journal_and_the_lids_crop(tmp_path, home):
    named_sample().save(Calibration.path(paths.home()))
    before = set(home.rglob("*"))
    microphone, speaker = tmp_path / "microphone.wav", tmp_path / "speaker.wav"
    wav.write(microphone, track(2.0, "what a lovely evening", 2.0))
    events, trace = traced(
        tmp_path / "trace",
        *("play", "ghost", "--players", "Ada,Ben", "--table", "camera", "--camera", GHOST.demo_video),
        *("--mic", microphone, "--speaker", speaker),
        typed="pointing on\npointing off\n",
    )
    assert [sunk["by"] for sunk in of(events, "sunk")] == ["camera"]
    assert "hand_landmarker.task" in trace
    # Vosk imports urllib3, which binds to ::1 for a moment to learn whether there is IPv6.
    assert internet_calls(trace) in ([], [("bind", "::1")])

    left = {path for path in created(trace) if os.path.isfile(path) and not path.startswith(str(home))}  # noqa: PTH113
    # MediaPipe brings Matplotlib with its font list, and the sound libraries bring JACK's list of ports.
    assert {path for path in left if not re.search("matplotlib|jack_db", path)} == {str(speaker)}
    kept = sorted(path.suffix for path in set(home.rglob("*")) - before if path.is_file() and path.suffix != ".lock")
    assert kept == [".jpg", ".json", ".jsonl"]


@pytest.mark.slow
def test_the_page_listens_on_loopback_and_nothing_else_is_opened(tmp_path):
    _, trace = traced(tmp_path / "trace", "play", "gifts", "--players", "Ada", "--screen", *NO_DEVICES, typed="quit\n")
    assert internet_calls(trace) == [("bind", "127.0.0.1")]
