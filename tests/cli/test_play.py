import json
import os
import random
import signal
import subprocess
from functools import partial

import pytest

from tests.support.program import COMMAND, NO_DEVICES, Conversation, events_of, of, tableghost

GHOST = ("play", "ghost", "--players", "Ada,Ben", "--table", "virtual", "--seed", 4)
GIFTS = ("play", "gifts", "--players", "Ada,Ben", "--seed", 4)
FACTS = ("door", "sunk", "roll", "move", "end")


def facts(events):
    return [{k: v for k, v in event.items() if k != "t"} for event in events if event["event"] in FACTS]


def question(ask):
    return ask["player"], ask["expect"], ask["options"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [(*GHOST, "--doors", 2), GIFTS])
def test_after_kill_9_the_same_question_is_asked_and_the_same_game_follows(game, home, tmp_path):
    chance, lines = random.Random(1), []
    with Conversation(*game, env=os.environ | {"TABLEGHOST_HOME": str(tmp_path / "other")}) as whole:
        while whole.ask:
            lines.append(chance.choice([option for option in whole.ask["options"] if option != "no"]))
            whole.send(lines[-1])
        assert whole.process.wait() == 0
    asks = of(whole.events, "ask")
    # A warning is no move, so it is not saved.
    cuts = sorted(chance.sample([n for n in range(1, len(lines)) if asks[n]["expect"] != "yes-no"], 3))
    events = []
    for start, end in zip([0, *cuts], [*cuts, len(lines)], strict=True):
        with Conversation(*(("resume",) if start else game)) as part:
            assert question(part.ask) == question(asks[start])
            for line in lines[start:end]:
                part.send(line)
            events += part.events
    assert facts(events) == facts(whole.events)
    assert len(of(events, "end")) == len(list(home.rglob("*.jsonl"))) == 1


@pytest.mark.slow
def test_ctrl_c_leaves_at_once_and_the_game_resumes():
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores Ctrl-C
    with Conversation(*GIFTS, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as first:
        first.send("roll")
        first.process.send_signal(signal.SIGINT)
        assert (first.process.wait(30), first.process.stderr.read().strip()) == (0, "")
    assert question(events_of("resume")[-1]) == question(first.ask)


@pytest.mark.slow
def test_two_copies_harm_nothing(home):
    with Conversation(*GIFTS) as first:
        refused = tableghost("resume", *NO_DEVICES)
        with Conversation(*GHOST) as second:
            assert first.play_out() == second.play_out() == 0
    assert (refused.returncode, "Another Tableghost" in refused.stderr) == (1, True)
    listed = [json.loads(line) for line in tableghost("games", "--json").stdout.splitlines()]
    assert [(game["game"], bool(game["result"]["winners"])) for game in listed] == [("gifts", True), ("ghost", True)]


@pytest.mark.slow
def test_finished_games_are_listed_retold_and_deleted(home):
    with Conversation(*GHOST, "--doors", 1) as game:
        game.play_out()
    (winner,) = of(game.events, "end")[0]["winners"]
    assert f"{winner} won" in tableghost("games").stdout
    assert any(f"{winner} wins" in say["text"] for say in of(events_of("games", "--retell", 1), "say"))
    assert "Deleted" in tableghost("games", "--delete", 1).stdout
    assert not list(home.rglob("*.jsonl"))


@pytest.mark.slow
def test_a_home_that_cannot_be_written_gives_one_warning_and_a_whole_game(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TABLEGHOST_HOME", str(tmp_path / "file" / "home"))
    with Conversation(*GIFTS) as game:
        assert game.play_out() == 0
    assert sum("cannot save" in say["text"] for say in of(game.events, "say")) == len(of(game.events, "end")) == 1


@pytest.mark.slow
def test_hostile_lines_change_nothing_and_names_stay_text():
    name = "{0}<b>[[x]]%s"
    typed = b"x" * 200_000 + b"\nhelp\n\x1b[2J\x00\xff\xfe\nstatus\n"
    done = tableghost("play", "ghost", "--players", name, *NO_DEVICES, "--json", typed=typed)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr, len(of(events, "refused")), facts(events)) == (0, "", 2, [])
    assert any(name in say["text"] for say in of(events, "say"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("play", "ghost", "--players", "Ada,ada"), "Two players"),
        (("play", "ghost", "--players", "Ada,ada", "--lang", "de"), "Zwei heißen"),
        (("play", "ghost", "--players", "Ada,,Ben"), "empty"),
        (("play", "ghost", "--players", "A\x1b[2J"), "control code"),
        (("play", "ghost", "--players", "x" * 31), "at most 30"),
        (("play", "ghost", "--players", "a,b,c,d,e,f"), "1 to 5"),
        (("play", "ghost", "--players", "Ada", "--doors", "13"), "--doors"),
        (("play", "ghost", "--players", "Ada", "--table", "camera", "--camera", "none.mp4"), "none.mp4"),
        (("play", "ghost", "--players", "Ada", "--mic", "none.wav"), "none.wav"),
        (("play", "ghost", "--players", "Ada", "--speaker", "no such speaker"), "speaker"),
        (("play", "gifts", "--players", "Ada", "--sheet", "none.toml"), "none.toml"),
        (("play",), "ghost"),
        (("chess",), "chess"),
        (("resume",), "no unfinished game"),
        (("games", "--delete", "1"), "no saved game"),
    ],
)
def test_a_failure_is_one_sentence_and_saves_nothing(words, cause, home):
    done = tableghost(*words)
    assert done.returncode != 0
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not list(home.rglob("*.jsonl"))


@pytest.mark.slow
@pytest.mark.parametrize(("language", "goodbye"), [("de_DE.UTF-8", "Tschüss!"), ("fr_FR.UTF-8", "Goodbye!")])
def test_the_menu_speaks_the_systems_language(language, goodbye, monkeypatch):
    monkeypatch.setenv("LANGUAGE", language)
    assert tableghost(*NO_DEVICES, typed="quit\n").stdout.splitlines()[-1] == goodbye


@pytest.mark.slow
def test_the_language_is_remembered_and_a_flag_wins_for_one_run():
    events_of(lines=["settings", "language", "german"])
    assert tableghost(*NO_DEVICES, "--lang", "en", typed="quit\n").stdout.splitlines()[-1] == "Goodbye!"
    assert "kein angefangenes Spiel" in tableghost("resume").stderr


@pytest.mark.slow
def test_a_terminal_takes_typed_keys_and_the_space_bar_as_a_switch():
    keys, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, *map(str, GHOST), *NO_DEVICES], stdin=terminal, stdout=subprocess.PIPE, text=True
    ) as game:
        lines = iter(game.stdout)
        assert any("door" in line.lower() for line in lines)
        os.write(keys, b"\t")
        assert any(line.startswith("Doors 1") for line in lines)
        os.write(keys, b"door 8\x7f7\n")
        assert any(line.startswith("Door 7") for line in lines)
        os.write(keys, b"\x04")
        assert game.wait(30) == 0
    os.close(keys)
    os.close(terminal)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_demo_referees_the_sample_video_and_plays_a_round(lang, home):
    events = events_of("demo", "--lang", lang)
    assert [door["right"] for door in of(events, "door")] == [True, True, False]
    assert [(sunk["balls"], sunk["by"]) for sunk in of(events, "sunk")] == [(1, "camera")]
    assert [roll["round"] for roll in of(events, "roll")] == [1]
    assert {move["player"] for move in of(events, "move")} == {"Ada", "Ben"}
    assert not home.exists()
