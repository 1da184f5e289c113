"""Synthetic speech through the real recogniser."""

from assistant.games.ghost import game
from tests.support.speech import VoicePlayer


def by_voice(**options):
    return VoicePlayer(lambda stage: game.play(stage, game.begin(stage, ("Ada", "Ben"), 1, options)))


def test_a_told_game_is_played_by_voice():
    table = by_voice(table="told", doors=2, countdown="5")
    for command in ("right", "wrong", "go", "balls 1", "right"):
        table.say(command)
    table.utter(1.3, "door two the owl right", 1.5)
    assert [event["left"] for event in table.of("sunk")] == [7]
    assert (table.of("door")[-1]["door"], table.of("door")[-1]["motif"]) == (2, "the owl")
    assert table.of("end")[0]["winners"] == ["Ben"]


def test_doors_are_opened_by_voice():
    table = by_voice()
    for door in (7, 12, 3):
        table.say(f"door {door}")
    assert [event["door"] for event in table.of("door")] == [7, 12, 3]
