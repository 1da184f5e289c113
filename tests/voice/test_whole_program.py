"""The real program, from its command line to the speaker and back into the microphone."""

import json

import numpy as np
import pytest
import soundfile

from tests.support.live import GHOST, LiveProgram
from tests.support.program import of, tableghost
from tests.support.pulse import virtual_devices
from tests.support.recordings import onset_errors
from tests.support.speech import speak


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_word_of_a_recorded_countdown_starts_on_its_beat(tmp_path, lang):
    devices = ("--mic", "off", "--speaker", tmp_path / "game.wav", "--lang", lang, "--json")
    done = tableghost("play", "ghost", "--players", "Ada", "--table", "told", *devices, typed="wrong\ngo\n")
    beats = of([json.loads(line) for line in done.stdout.splitlines()], "count")
    times = [beat["t"] for beat in beats]
    assert [beat["n"] for beat in beats] == list(range(10, -1, -1))
    assert np.diff(times) == pytest.approx(1, abs=0.002)
    samples, rate = soundfile.read(tmp_path / "game.wav")
    for level in (0.02, 0.15):
        assert np.abs(onset_errors(samples, rate, times, level)).max() < 0.06


def answer(pulse, program, words, kind):
    """Like a player, it waits for the narrator, and tries again if a busy machine dropped its words."""
    for _ in range(3):
        program.wait_until_quiet()
        if events := program.of(kind):
            return events[0]
        pulse.speak(speak(words))
        try:
            return program.wait(kind, timeout=15)
        except TimeoutError:
            continue
    raise AssertionError(f"{words!r} was not obeyed: {program.events}")


def test_a_turn_is_played_by_voice_through_real_streams():
    with virtual_devices() as pulse:
        pulse.hiss()
        pulse.echo(0.3)
        with LiveProgram(pulse, *GHOST, "--table", "virtual", "--seed", "1", "--countdown", "5") as program:
            program.first_sound(program.wait("ask")["came"])
            door = answer(pulse, program, "door number seven", "door")
            assert (door["door"], door["right"]) == (7, False)
            answer(pulse, program, "go", "count")
            program.wait("turn", program.wait("sunk")["came"])
            assert [beat["n"] for beat in program.of("count")] == [5, 4, 3, 2, 1, 0]
            program.type("quit")
            assert program.process.wait(60) == 0


def test_the_narrator_hears_itself_through_a_whole_turn_and_nothing_moves():
    """At a told table it says the very words that it waits for: right, wrong, go and numbers."""
    with virtual_devices() as pulse:
        pulse.hiss()
        pulse.echo(1.0)
        microphone = pulse.record("mic")
        with LiveProgram(pulse, *GHOST, "--table", "told", "--countdown", "5") as program:
            typed = 0.0
            for expect, line in (("verdict", "wrong"), ("go", "go"), ("balls", "balls 1"), ("verdict", None)):
                asked = program.wait("ask", typed, expect=expect)
                program.first_sound(asked["came"])
                program.wait_until_quiet(1.5)
                assert [event for event in program.events if event["came"] > asked["came"]] == []
                typed = line and program.type(line)
            assert len(program.of("door")) == len(program.of("sunk")) == 1
            assert len(microphone.loud(level=0.05)) > 3 * 16_000
            pulse.speak(speak("wrong"))
            assert program.wait("door", asked["came"]), "it was listening all along"
