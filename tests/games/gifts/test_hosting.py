"""How the narrator hosts: corrections, children, and brevity."""

import pytest

from assistant.store.home import Home
from tests.support import gifts, gifts_listener


@pytest.mark.parametrize("correction", [("wrong dice", "1 3 4 5"), ("1 3 4 5",), ("the six was a five",)])
def test_told_dice_are_corrected(correction):
    table = gifts.start(dice="told")
    table.send("1 3 4 6", *correction)
    assert table.of("roll")[-1]["dice"] == [1, 3, 4, 5] and table.of("roll")[-1]["round"] == 1


def test_a_road_that_is_called_a_house_is_named_as_a_road():
    table = gifts.start(dice="told")
    table.send("1 3 4 6")
    assert "7 is a road" in gifts.spoken(table.send("what does house 7 need?"))


def test_a_child_is_offered_two_choices(home):
    Home(home).change_needs("Mia", child=True, hints=True)
    table = gifts.start(("Mia",), dice="told")
    said = gifts.spoken(table.send("2 4 5 6"))
    assert sum(move.label.lower() in said.lower() for move in table.ask.moves) == 2 and " or " in said.lower()


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "most"), [("en", 1750), ("de", 1860)])
def test_a_game_for_two_takes_few_words_and_can_still_be_played_by_ear(lang, most):
    table = gifts.start(("Ada", "Ben"), lang, seed=1)
    gifts_listener.play_by_ear(table, lang)
    assert len(" ".join(table.said).split()) <= most and table.of("end")[0]["scores"]["Ada"] >= 99
