"""The real program, from its command line to the speaker and back into the microphone."""

import contextlib
import json

import numpy as np
import pytest
import soundfile

from assistant.store.home import Home
from tests.support.live import GHOST, LiveProgram
from tests.support.program import of, tableghost
from tests.support.pulse import virtual_devices
from tests.support.recordings import onset_errors
from tests.support.speech import VOICES, speak

pytestmark = pytest.mark.live

MOVES = ("door", "count", "sunk", "turn", "refused", "end")
CLEAR_VOICE = VOICES[1]  # the usual one's "wrong" is a close call


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_word_of_a_recorded_countdown_starts_on_its_beat(tmp_path, lang):
    devices = ("--mic", "off", "--speaker", tmp_path / "game.wav", "--lang", lang, "--json")
    done = tableghost("play", "ghost", "--players", "Ada", "--table", "told", *devices, typed="right\nwrong\ngo\n")
    beats = of([json.loads(line) for line in done.stdout.splitlines()], "count")
    times = [beat["t"] for beat in beats]
    assert [beat["n"] for beat in beats] == list(range(10, -1, -1))
    assert np.diff(times) == pytest.approx(1, abs=0.002)
    samples, rate = soundfile.read(tmp_path / "game.wav")
    for level in (0.02, 0.15):
        assert np.abs(onset_errors(samples, rate, times, level)).max() < 0.06


def answer(pulse, program, sound, kind, **fields):
    """Like a player, it waits for the narrator, confirms, and tries again if a busy machine dropped its words."""
    since = program.events[-1]["came"]
    for _ in range(4):
        program.wait_until_quiet()
        if events := program.of(kind, since, **fields):
            return events[0]
        asked = program.of("ask")[-1]
        pulse.speak(speak("yes") if asked["expect"] == "yes-no" else sound)
        with contextlib.suppress(TimeoutError):
            program.wait("ask" if kind != "count" else kind, asked["came"], timeout=15)
            if events := program.of(kind, since, **fields):
                program.first_sound(events[0]["came"])
                return events[0]
    raise AssertionError(f"no {kind} came: {program.events[-8:]}")


def test_a_turn_is_played_by_voice_through_real_streams(home, capfd):
    Home(home).change_settings(rate=2.0)
    with virtual_devices() as pulse:
        pulse.hiss()
        pulse.echo(0.3)
        with LiveProgram(pulse, *GHOST, "--table", "told", "--countdown", "5") as program:
            program.first_sound(program.wait("ask")["came"])
            answer(pulse, program, speak("right"), "door", right=True)
            answer(pulse, program, speak("wrong", CLEAR_VOICE), "door", right=False)
            answer(pulse, program, speak("start counting"), "count")
            program.first_sound(program.wait("ask", expect="balls")["came"])
            assert answer(pulse, program, speak("one ball"), "sunk")["left"] == 7
            assert [beat["n"] for beat in program.of("count")] == [5, 4, 3, 2, 1, 0]
            assert len(program.of("door")) == 2
            program.type("quit")
            assert program.process.wait(60) == 0
    assert capfd.readouterr().err == ""


def test_the_narrator_hears_itself_through_a_whole_turn_and_nothing_moves():
    """At a told table it says the very words that it waits for: right, wrong, go and numbers."""
    with virtual_devices() as pulse:
        pulse.hiss()
        pulse.echo(1.0)
        microphone = pulse.record("mic")
        with LiveProgram(pulse, *GHOST, "--table", "told", "--countdown", "5") as program:
            typed = 0.0
            turn = (("verdict", "right"), ("verdict", "wrong"), ("go", "go"), ("balls", "balls 1"), ("verdict", None))
            for expect, line in turn:
                asked = program.wait("ask", typed, expect=expect)
                program.first_sound(asked["came"])
                program.wait_until_quiet(1.5)
                assert [e for e in program.events if e["came"] > asked["came"] and e["event"] in MOVES] == []
                assert program.of("ask")[-1]["expect"] == expect
                typed = line and program.type(line)
            assert [len(program.of(kind)) for kind in ("door", "count", "sunk", "refused")] == [2, 6, 1, 0]
            assert len(microphone.loud(level=0.05)) > 3 * 16_000
            answer(pulse, program, speak("wrong", CLEAR_VOICE), "door")  # so it was listening all along
