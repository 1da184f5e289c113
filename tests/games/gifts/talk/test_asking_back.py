"""A question stays until it is answered."""

import pytest

from assistant.games.gifts.game import GAME
from assistant.menu.sessions import play_as_before, play_new
from assistant.store.settings import LastTable
from tests.support.gifts import spoken, start
from tests.support.hosting import Driver


@pytest.mark.parametrize(
    ("lang", "unclear", "no"), [("en", "yes bananas", "no wait"), ("de", "ja Bananen", "nein warte")]
)
def test_an_unclear_answer_keeps_the_warning(lang, unclear, no):
    table = start(lang=lang)
    table.send("roll", "done")
    warning = table.ask.prompt
    assert warning in spoken(table.send(unclear)) and warning in spoken(table.send("repeat"))
    table.send(no)
    assert table.ask.expect == "placement"


@pytest.mark.parametrize(
    ("lang", "both", "die"), [("en", "Astrid and Magnus", "the six"), ("de", "Astrid und Magnus", "sechs")]
)
def test_the_question_for_a_die_is_the_last_thing_said(lang, both, die):
    table = start(lang=lang)
    table.send("roll", both)
    asked = table.said[-1]
    assert asked.count("Magnus") == 3 and spoken(table.send("repeat")).endswith(asked)
    table.send(die)
    assert [move["command"] for move in table.of("move")] == ["recruit Astrid 5", "recruit Magnus 6"]


def test_the_first_question_still_takes_a_wish_that_comes_too_late_afterwards():
    table = Driver(lambda stage: play_as_before(stage, LastTable(GAME.name, ("Sam",), {"sheet": "standard"}), 1))
    assert "Seagull Island" in spoken(table.send("make it easier", "yes"))
    assert "cannot change" in spoken(table.send("roll", "make it easier"))


def at_play_again(lang, players=("Sam",)):
    table = Driver(lambda stage: play_new(stage, LastTable(GAME.name, players, {"sheet": "standard"}), 1), lang)
    while not table.of("end"):
        table.send(next(one for one in ("roll", "done", "yes") if one in table.options))
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "wish", "sheet"),
    [
        ("en", "let's play on a random island", "random"),
        ("en", "on a new island", "random"),
        ("en", "yes, on the small island", "small"),
        ("de", "lass uns auf einer neuen Insel spielen", "random"),
        ("de", "ja, auf der kleinen Insel", "small"),
    ],
)
def test_another_game_may_be_on_another_island(lang, wish, sheet):
    table = at_play_again(lang)
    assert table.options == ["yes", "no"]
    table.send(wish)
    assert (table.ask.expect, table.home.settings.last_table.options["sheet"]) == ("roll", sheet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "how"), [("en", "how am I doing overall?"), ("de", "wie läuft es bei mir insgesamt?")]
)
def test_how_am_i_doing_after_a_game_tells_the_record_and_asks_whose_if_it_must(lang, how):
    alone = at_play_again(lang)
    assert "Sam ha" in spoken(alone.send(how))
    two = at_play_again(lang, ("Ada", "Ben"))
    two.send(how)
    assert "Ben ha" in spoken(two.send("Ben")) and two.options == ["yes", "no"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "bonuses", "again"),
    [("en", "What are the bonuses?", "yesss"), ("de", "Welche Boni gibt es?", "Au ja, Sam will noch mal")],
)
def test_a_finished_game_can_be_asked_about(lang, bonuses, again):
    table = at_play_again(lang)
    assert "15" in spoken(table.send(bonuses)) and "Sam" in spoken(table.send("status"))
    table.send(again)
    assert table.ask.expect == "roll" and not table.of("refused")
