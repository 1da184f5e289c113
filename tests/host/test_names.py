import unicodedata
from functools import partial

import pytest

from assistant.dialogue import Heard, Problem
from assistant.menu.main import menu
from assistant.stage.names import checked_players
from tests.support.hosting import Driver


def asked_for_a_name(by="players", lang="en"):
    driver = Driver(partial(menu, tools={}), lang)
    driver.send(by)
    return driver


@pytest.mark.parametrize("before", [(), ("Mia",)])
@pytest.mark.parametrize("words", ["what happened", "done", "I don't know", "that's the wrong one"])
def test_talk_never_becomes_a_name(before, words):
    driver = asked_for_a_name("gifts")
    driver.send(*before, words)
    assert words.split()[-1] not in driver.ask.prompt.lower()


@pytest.mark.parametrize(("lang", "words"), [("en", "I don't know"), ("de", "Weiß nicht")])
def test_not_knowing_a_name_is_an_answer(lang, words):
    driver = asked_for_a_name(lang=lang)
    driver.send(words)
    assert driver.ask.expect == "menu" and not driver.of("refused")


@pytest.mark.parametrize(
    "given",
    [("my name is mia",), (Heard("mia", dictated=True),), ("spell it", "mike, india, oscar", "back", "alpha", "done")],
)
def test_a_new_name_is_read_back_before_it_is_kept(given):
    driver = asked_for_a_name()
    driver.send(*given)
    assert driver.ask.prompt == "Mia. Is that the name?"
    driver.send("yes")
    assert driver.ask.prompt.startswith("What shall I change for Mia?")


def test_a_wrong_name_is_corrected_by_giving_it_again():
    driver = asked_for_a_name()
    driver.send("Nia", "Mia")
    assert driver.ask.prompt == "Mia. Is that the name?"


def test_one_name_in_two_unicode_forms_is_one_player():
    with pytest.raises(Problem, match="name_taken"):
        checked_players(["Zoë", unicodedata.normalize("NFD", "zoë")], 5)
