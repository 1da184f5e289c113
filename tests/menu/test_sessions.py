"""Getting back into a game: one that was left, and one that is over."""

from functools import partial

import pytest

from assistant.menu.main import menu
from assistant.menu.sessions import play_new
from assistant.store.settings import LastTable
from tests.support.ghost import Game
from tests.support.gifts import start
from tests.support.hosting import Driver

MENU = partial(menu, tools={})


def pass_to_the_end(driver):
    """Gives back the question that ended the game."""
    while not driver.of("end"):
        last = driver.of("ask")[-1]
        driver.send("done" if "done" in driver.options else driver.options[0])
    return last


def test_a_paper_players_last_count_is_undone_from_the_result():
    driver = Driver(partial(play_new, table=LastTable("gifts", ("Ada",), {"sheet": "small", "paper": ["Ada"]}), seed=1))
    last = pass_to_the_end(driver)
    assert driver.ask.prompt == "Play again?"
    driver.send("undo")
    assert driver.ask.prompt == last["prompt"] and "joy" in last["prompt"]
    driver.send("total 3")
    assert [end["scores"] for end in driver.of("end")] == [{"Ada": 0}, {"Ada": 10}]
    driver.send("no")
    assert not driver.running and not driver.home.games.unfinished()


@pytest.mark.parametrize("agreed", ["yes", "no"])
def test_the_last_done_is_undone_from_the_menu_of_a_later_run(agreed):
    ended = start(sheet="small")
    pass_to_the_end(ended)
    assert not ended.running  # as with --json
    ended.journal.release()
    driver = Driver(MENU)
    driver.send("undo")
    assert driver.ask.prompt.endswith("with Ada: Ada won. Shall I take back its last move?")
    driver.send(agreed)
    assert driver.ask.expect == ("placement" if agreed == "yes" else "menu")
    assert bool(driver.home.games.unfinished()) == (agreed == "yes")


def test_a_winning_door_is_taken_back_only_if_another_player_agrees():
    ended = Game(doors=1)
    ended.find()
    ended.journal.release()
    driver = Driver(MENU)
    driver.send("undo", "yes")
    assert driver.ask.player == "Ben"
    driver.send("no")
    assert driver.ask.expect == "menu" and not driver.home.games.unfinished()
    driver.send("undo", "yes", "yes")
    assert (driver.ask.expect, driver.ask.player, len(driver.options)) == ("door", "Ada", 13)


def test_the_menus_undo_reaches_no_game_that_is_unfinished_and_none_from_other_questions():
    Game().journal.release()
    driver = Driver(MENU)
    driver.send("undo")
    assert driver.ask.expect == "menu"
    driver.send("resume", "menu")
    ended = Game(doors=1)
    ended.find()
    ended.journal.release()
    driver.send("settings", "undo")
    assert driver.ask.expect == "settings"


def test_any_unfinished_game_can_be_resumed():
    for players, doors in (("Ada", 6), ("Ben", 1), ("Cem", 6)):
        left = Game(players, doors=doors)
        left.find()
        left.journal.release()
    driver = Driver(MENU)
    driver.send("unfinished games", "next")
    assert [line.split("with ")[1] for line in driver.said if ", with " in line] == [
        "Cem: not finished, and only just begun.",
        "Ada: not finished, and only just begun.",
    ]
    driver.send("resume it")
    assert (driver.ask.expect, driver.ask.player, len(driver.options)) == ("door", "Ada", 12)
