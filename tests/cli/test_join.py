"""`--join` in the real program."""

import contextlib
import json

import psutil
import pytest

from assistant.cli.demo import demo
from assistant.cli.replaying import replay
from tests.support.phones import Client
from tests.support.program import NO_DEVICES, Conversation, of, tableghost

GIFTS = ("play", "gifts", "--players", "Ada,Ben", "--sheet", "small", "--seed", "1")


def listening(talk):
    connections = psutil.Process(talk.process.pid).net_connections()
    return {tuple(one.laddr) for one in connections if one.status == psutil.CONN_LISTEN}


def until(talk, reached):
    while not reached():
        talk.ask = talk._read()
        assert talk.ask, talk.events[-3:]


def press(phone, command):
    with phone.open("/events") as stream:
        state = {}
        while command not in [choice["command"] for choice in state.get("question", {}).get("choices", ())]:
            state |= json.loads(stream.readline().removeprefix(b"data: ").strip() or "{}")
    assert phone.request("/input", {"command": command, "question": state["question"]["id"]})[0] == 204


@pytest.mark.slow
def test_without_it_only_loopback_is_listened_to():
    with Conversation(*GIFTS, "--screen") as talk:
        assert [address for address, _ in listening(talk)] == ["127.0.0.1"]


@pytest.mark.slow
def test_a_seat_and_its_port_outlast_a_kill_and_its_moves_are_in_the_recording(tmp_path):
    with Conversation(*GIFTS, "--join", "127.0.0.1:0", "--record", tmp_path / "game") as talk:
        (invitation,) = of(talk.events, "join")
        ben, port = Client(invitation["url"]), listening(talk)
        ben.knock(invitation["code"])
        until(talk, lambda: talk.ask["expect"] == "phone")
        talk.send("Ben")
        talk.send("roll")
        press(ben, "recruit Astrid 5")
        until(talk, lambda: of(talk.events, "move"))
        talk.send("status")
        before = talk.ask["waiting"]
    with Conversation("resume", "--join", "127.0.0.1") as talk:
        assert (listening(talk), talk.ask["waiting"]) == (port, before)
        while json.loads(ben.request("/alive", {})[1])["state"] != "in":
            pass
        press(ben, "recruit Leif 2")
        until(talk, lambda: of(talk.events, "move"))
        assert of(talk.events, "move")[0]["player"] == "Ben"
    with contextlib.redirect_stdout(None):
        (game,) = replay(tmp_path / "game", demo)
    assert (game.differences, of(game.events, "move")[0]["player"]) == ([], "Ben")


@pytest.mark.slow
def test_the_terminal_shows_the_qr_code_except_to_a_screen_reader():
    def shown(*flags):
        return tableghost("--join", "127.0.0.1:0", *NO_DEVICES, *flags, typed="quit\n").stdout

    assert "█" in shown() and "█" not in (plain := shown("--screen-reader")) and "http://127.0.0.1:" in plain
