"""Each game from the first menu to "play again", with one kind of input and no other."""

from functools import partial

import pytest

from assistant.menu.main import menu
from assistant.store.home import Home
from tests.support import switch
from tests.support.hosting import Driver

OPENING = {
    "ghost": ["ghost", "player Fox", "no", "done", "usual", "skip"],
    "gifts": ["gifts", "player Fox", "no", "done", "usual"],
}


def next_move(driver):
    """Remembers every card that was shown, and otherwise takes the first move."""
    options = driver.options
    if driver.ask.expect != "door":
        return next((option for option in options if not option.startswith("joker")), options[0])
    seen = {f"door {door['door']}": door["motif"] for door in driver.of("door")}
    target = driver.of("target")[-1]["motif"]
    return min(options, key=lambda door: (seen.get(door) != target, door in seen))


def play_to_the_end(driver, answer):
    ended = len(driver.of("end"))
    for _ in range(600):
        if len(driver.of("end")) > ended:
            return
        answer(next_move(driver))
    raise AssertionError("the game does not end")


def by_keyboard(make):
    driver = Driver(make)
    return driver, lambda command: driver.send(next(c.label for c in driver.offered if c.command == command))


def by_one_switch(make):
    driver = Driver(make)
    driver.send(switch.Switch())
    return driver, partial(switch.select, driver)


@pytest.mark.parametrize("way", [by_keyboard, by_one_switch])
@pytest.mark.parametrize("game", OPENING)
def test_a_whole_game_from_the_menu_to_play_again(game, way):
    driver, answer = way(partial(menu, tools={}, seed=3))
    for command in OPENING[game]:
        answer(command)
    play_to_the_end(driver, answer)
    assert driver.of("end")[0]["winners"] == ["Fox"]
    assert not driver.of("refused")
    turns = len(driver.of("turn")) + len(driver.of("roll"))
    answer("yes")
    while len(driver.of("turn")) + len(driver.of("roll")) == turns:
        answer("skip" if "skip" in driver.options else driver.options[0])
    answer("quit")
    assert driver.quit


def test_play_starts_the_last_tables_game_at_once(home):
    first = Driver(partial(menu, tools={}))
    first.send("gifts", "Ada", "no", "Ben", "no", "done", "usual", "quit")
    second = Driver(partial(menu, tools={}))
    assert "with Ada and Ben" in second.said[-1]
    second.send("play", "roll")
    assert (second.ask.player, second.ask.expect) == ("Ada", "placement")
    assert len(Home(home).games.paths()) == 2
