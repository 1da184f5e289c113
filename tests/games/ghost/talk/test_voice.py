"""Synthetic speech through the real recogniser."""

import pytest

from assistant.games.ghost.game import GAME as game
from tests.support.speech import VOICES, VoicePlayer, feed, listening, speak


def by_voice(**options):
    return VoicePlayer(lambda stage: game.play(stage, game.begin(stage, ("Ada", "Ben"), 1, options)))


@pytest.mark.slow
def test_a_told_game_is_played_by_voice():
    table = by_voice(table="told", doors=2, countdown="5")
    for command in ("right", "wrong", "go", "balls 1", "right"):
        table.say(command)
    table.utter(1.3, "door two the owl right", 1.5)
    if table.ask and table.ask.expect in ("which", "yes-no"):  # the robot's "owl" is much like "all"
        table.send("door two the owl right" if table.ask.expect == "which" else "yes")
    assert [event["left"] for event in table.of("sunk")] == [7]
    assert (table.of("door")[-1]["door"], table.of("door")[-1]["motif"]) == (2, "the owl")
    assert table.of("end")[0]["winners"] == ["Ben"]


@pytest.mark.slow
def test_doors_are_opened_by_voice():
    table = by_voice()
    for door in (7, 12, 3):
        table.say(f"door {door}")
    assert [event["door"] for event in table.of("door")] == [7, 12, 3]


@pytest.mark.slow
def test_the_answers_that_the_count_question_suggests_are_heard_at_once_in_every_voice():
    table = by_voice(table="told", countdown="off")
    table.send("right", "wrong")
    suggested = table.said[-1].partition("Say ")[2].split(", ")[:2]
    vocabulary = table.ears.vocabulary
    listener = listening(vocabulary)
    for balls, phrase in enumerate(suggested):
        for voice in VOICES:
            (heard,) = feed(listener, 1.2, speak(phrase, voice), 1.3)
            assert not heard.doubtful and vocabulary.understand(heard.text).choice.command == f"balls {balls}"
    assert len(suggested) == 2
