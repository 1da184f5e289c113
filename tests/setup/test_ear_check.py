from functools import partial

import pytest

from assistant.cli.tools import TOOLS
from assistant.dialogue import Heard
from assistant.menu.main import menu
from assistant.setup.ear_check import ear_check
from assistant.store.home import Home
from tests.support.hosting import Driver
from tests.support.speech import VoicePlayer

ALL_RIGHT = ["seven", "thirteen", "wrong", "two balls", "four on house three", "flip the six", "yes", "no"]


def in_the_menu(**stage):
    return Driver(partial(menu, tools=TOOLS), has_microphone=True, **stage)


def test_it_is_offered_once_and_only_with_a_live_microphone():
    assert "yes" not in in_the_menu().options
    offered = in_the_menu(hears_the_room=True)
    assert "how well I hear you" in offered.said[-1]
    offered.send("no")
    assert "ear check" in offered.said[-2] and "yes" not in offered.options
    assert "yes" not in in_the_menu(hears_the_room=True).options


def test_the_menu_works_through_the_offer():
    driver = in_the_menu(hears_the_room=True)
    driver.send("let's play the ghost game")
    assert driver.ask.expect == "players"


@pytest.mark.parametrize(
    ("first", "chat", "advice", "setting"),
    [
        (Heard("seven"), Heard(""), "should work well", {}),
        (Heard("seven", doubtful=True), Heard("five", doubtful=True), "little ghost", {"listening": "wake"}),
        (Heard("eleven"), Heard(""), "space bar", {"group": True}),
    ],
)
def test_it_recommends_a_way_to_play_and_sets_it_up(home, first, chat, advice, setting):
    driver = Driver(ear_check, has_microphone=True)
    driver.send(first, *map(Heard, ALL_RIGHT[1:]), chat)
    driver.wait(20)
    assert advice in " ".join(driver.said[-2:]) and driver.running == bool(setting)
    if setting:
        driver.send("yes")
    assert {name: getattr(Home(home).settings, name) for name in ("listening", "group")} == (
        {"listening": None, "group": False} | setting
    )


@pytest.mark.parametrize(("lang", "result"), [("en", "0 of 8"), ("de", "0 von 8")])
def test_a_voice_that_is_not_heard_gets_other_ways(lang, result):
    driver = Driver(ear_check, lang, has_microphone=True)
    driver.wait(120)
    assert not driver.running and result in driver.said[-2]


@pytest.mark.slow
def test_saying_the_words_after_the_narrator_takes_a_minute():
    """With a synthetic voice, which shows the wiring and no accuracy."""
    player = VoicePlayer(ear_check)
    while player.ask.prompt.startswith("Say: "):
        player.utter(1.0, player.ask.prompt.removeprefix("Say: "), 1.5)
    player.utter(11.0)
    assert "should work well" in player.said[-1] and player.clock() < 60
