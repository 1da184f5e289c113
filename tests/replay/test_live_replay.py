import contextlib

import pytest

from assistant.cli.demo import demo
from assistant.cli.replaying import replay
from assistant.store.home import Home
from tests.support.live import GHOST, LiveProgram
from tests.support.program import of
from tests.support.pulse import virtual_devices
from tests.support.speech import speak


@pytest.mark.live
def test_a_live_game_with_echo_and_a_timed_scan_is_replayed_to_the_millisecond(home, tmp_path):
    Home(home).change_settings(rate=3.0, switches=1, scan_seconds=0.4)
    flags = ("--table", "virtual", "--record", tmp_path / "game")
    with virtual_devices() as pulse, LiveProgram(pulse, *GHOST, *flags) as program:
        pulse.hiss()
        pulse.echo(0.3)
        program.wait("ask")
        program.type("stop")
        pulse.speak(speak("door seven"))
        with contextlib.suppress(TimeoutError):  # whatever a busy machine made of it must come again
            program.wait("door", timeout=4)
        program.wait("say", program.type("status"))
        program.type("quit")
        assert program.process.wait(30) == 0
    (game,) = replay(tmp_path / "game", demo)
    live = [(say["t"], say["text"]) for say in program.of("say")]
    again = [(say["t"], say["text"]) for say in of(game.events, "say")]
    assert not game.differences and len(again) > 5 and again[1:] == live[1 - len(again) :]
