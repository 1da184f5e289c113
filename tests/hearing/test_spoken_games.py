"""Whole games from sound alone: a synthetic voice, the real recogniser, the real host.

The player tries other voices and words until it is heard, so these tests say nothing of accuracy.
"""

import json
from functools import partial

import numpy as np
import pytest

from assistant.audio import wav
from assistant.games.ghost.game import GAME as ghost
from assistant.games.ghost.match import Match
from assistant.games.gifts.computer.simple import greedy_move
from assistant.games.gifts.game import GAME as game
from assistant.stage.standing import vocabulary_for
from tests.support import gifts
from tests.support.program import of, tableghost
from tests.support.speech import VoicePlayer, clearly

ROLLS = ["2 3 4 5", "1 3 4 6", "2 2 5 6", "1 3 5 5", "3 4 4 6", "1 2 3 6", "2 4 5 6", "1 1 3 4", "2 3 5 6", "1 4 5 6"]


def scripted_commands(table):
    """A greedy game with the rolls above and one joker. Each command must be sent before the next is taken."""
    rolls = iter(ROLLS)
    while table.running:
        if len(table.of("roll")) == 2 and "joker flip 6" in table.options:
            yield "joker flip 6"
        elif table.ask.expect in ("placement", "thanks"):
            yield greedy_move(gifts.saved_game(table).current.board).command
        else:
            yield f"roll {next(rolls)}" if table.ask.expect == "roll" else table.options[0]


def moves(events):
    return [event["command"] for event in of(events, "move")]


@pytest.mark.slow
def test_geschenkebringer_by_voice_scores_as_when_typed():
    """The middle rounds bring nothing new, and are typed to save time."""
    typed = gifts.start(dice="told")
    player = VoicePlayer(lambda stage: game.play(stage, game.begin(stage, ("Ada",), 1, {"dice": "told"})))
    for command in scripted_commands(typed):
        typed.send(command)
        (player.send if 3 < len(typed.of("roll")) < len(ROLLS) else player.say)(command)
    assert moves(player.events) == moves(typed.events)
    assert {move.split()[0] for move in moves(player.events)} == {"recruit", "harbour", "visit", "joker"}
    assert [" ".join(map(str, event["dice"])) for event in player.of("roll")] == ROLLS
    assert player.of("end")[0]["scores"] == typed.of("end")[0]["scores"] and typed.of("end")[0]["scores"]["Ada"] > 30


@pytest.mark.slow
def test_the_program_plays_a_round_from_a_recording(tmp_path, monkeypatch):
    typed, sounds = gifts.start(dice="told"), []
    for command in scripted_commands(typed):
        sounds.append(clearly(vocabulary_for("en", typed.ask), command))
        typed.send(command)
        if len(typed.of("roll")) == 2:
            break
    wav.write(tmp_path / "game.wav", np.concatenate(sounds))

    monkeypatch.setenv("TABLEGHOST_HOME", str(tmp_path / "another home"))
    flags = ("--players", "Ada", "--dice", "told", "--mic", tmp_path / "game.wav", "--speaker", "off", "--json")
    events = [json.loads(line) for line in tableghost("play", "gifts", *flags).stdout.splitlines()]
    assert moves(events) == moves(typed.events) != []
    assert [" ".join(map(str, event["dice"])) for event in of(events, "roll")] == ROLLS[:2]


def play_ghost(journals, stage, **options):
    journals.append(ghost.begin(stage, ("Ada", "Ben"), 1, options))
    return ghost.play(stage, journals[0])


def is_lucky(player, name):
    """One player finds a door, misses and rumbles, and then finds every door."""
    return player.ask.player == name and bool(player.of("sunk") or not any(e["right"] for e in player.of("door")))


@pytest.mark.slow
def test_a_ghost_game_at_a_virtual_table():
    journals = []
    player = VoicePlayer(partial(play_ghost, journals, table="virtual", doors=3, countdown="5"))
    for _ in range(80):
        if not player.running:
            break
        state = Match(player.stage, player.home.games.open(journals[0].path)).state
        right = state.cards.index(state.target) + 1
        knows = player.ask.expect == "door" and is_lucky(player, "Ada")
        player.say(f"door {right}" if knows else next(move for move in player.options if move != f"door {right}"))
    assert player.of("end")[0]["winners"] == ["Ada"] and player.of("count")
    assert {event["right"] for event in player.of("door")} == {True, False}


@pytest.mark.slow
def test_a_ghost_game_at_a_told_table():
    player = VoicePlayer(partial(play_ghost, [], table="told", doors=2))
    for _ in range(40):
        if not player.running:
            break
        verdict = "right" if is_lucky(player, "Ben") else "wrong"
        player.say({"verdict": verdict, "balls": player.options[-1]}.get(player.ask.expect, player.options[0]))
    assert player.of("end")[0]["winners"] == ["Ben"]
    assert {event["by"] for event in player.of("sunk")} == {"player"}
