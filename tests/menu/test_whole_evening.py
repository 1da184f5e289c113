"""Each game from the first menu to "play again", with one kind of input and no other."""

from functools import partial

import pytest

from assistant.games.gifts.rules import ROUNDS
from assistant.menu.main import menu
from assistant.menu.sessions import play_new
from assistant.store.home import Home
from assistant.store.settings import LastTable
from tests.support import switch
from tests.support.evening import play_to_the_end
from tests.support.hosting import Driver
from tests.support.speech import VoicePlayer

OPENING = {
    "ghost": ["ghost", "player Fox", "start", "virtual"],
    "gifts": ["gifts", "player Fox", "start"],
}


def by_keyboard(make):
    driver = Driver(make)
    return driver, lambda command: driver.send(next(c.label for c in driver.offered if c.command == command))


def by_one_switch(make):
    driver = Driver(make)
    driver.send(switch.Switch())
    return driver, partial(switch.select, driver)


def by_voice(make):
    driver = VoicePlayer(make)
    return driver, driver.say


@pytest.mark.slow
@pytest.mark.parametrize("way", [by_keyboard, by_one_switch, by_voice])
@pytest.mark.parametrize("game", OPENING)
def test_a_whole_game_from_the_menu_to_play_again(game, way):
    driver, answer = way(partial(menu, tools={}, seed=3))
    for command in OPENING[game]:
        answer(command)
    play_to_the_end(driver, answer, placing_rounds=2 if way is by_voice else ROUNDS)
    assert driver.of("end")[0]["winners"] == ["Fox"]
    assert way is by_voice or not driver.of("refused")
    turns = len(driver.of("turn")) + len(driver.of("roll"))
    answer("yes")
    while len(driver.of("turn")) + len(driver.of("roll")) == turns:
        answer("skip" if "skip" in driver.options else driver.options[0])
    answer("quit")
    assert driver.quit


def test_play_starts_the_last_tables_game_at_once(home):
    first = Driver(partial(menu, tools={}))
    first.send("gifts", "Ada and Ben", "no", "yes", "quit")
    second = Driver(partial(menu, tools={}))
    assert "with Ada and Ben" in second.said[-1]
    second.send("play", "roll")
    assert (second.ask.player, second.ask.expect) == ("Ada", "placement")
    assert len([*Home(home).games.paths()]) == 2


@pytest.mark.slow
def test_a_blind_player_a_switch_player_and_a_child_share_one_game(home):
    Home(home).change_needs("Ada", blind=True, detail="detailed")
    Home(home).change_needs("Ben", input="one-switch", lid="steered", countdown="2x10")
    Home(home).change_needs("Mia", input="keys", child=True, doors=3)
    table = LastTable("ghost", ("Ada", "Ben", "Mia"), {"table": "virtual"})
    driver = VoicePlayer(partial(play_new, table=table, seed=2))
    ways = {"Ada": driver.say, "Ben": partial(switch.select, driver), "Mia": driver.send}
    met = set()

    def answer(command):
        player = driver.ask.player
        driver.wait(1)
        met.add((player, driver.stage.words.manner, driver.scanned[1] is not None))
        ways[player](command)

    play_to_the_end(driver, answer)
    assert met == {("Ada", "detailed", False), ("Ben", "plain", True), ("Mia", "child", False)}
    assert driver.of("end")[0]["winners"][0] in table.players
