"""What a table finds when it comes back."""

from functools import partial

import numpy as np
import pytest

from assistant.hearing.taught.store import TaughtSounds
from assistant.menu.main import menu
from tests.support.evening import play_to_the_end
from tests.support.hosting import Driver

BEGUN = {
    "en": "ghost game for Theo and Sarah, no box / no / door 1 / main menu",
    "de": "Gespenst für Theo und Sarah, ohne Schachtel / nein / Tür 1 / Hauptmenü",
}


def after(lang, *lines):
    driver = Driver(partial(menu, tools={}, seed=1), lang)
    driver.send(*" / ".join(lines).split(" / "))
    return driver


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("de", "Wir wollen das Spiel von gestern weiterspielen"),
        ("de", "Gespenst / Nein, kein neues Spiel, wir wollen fortsetzen"),
        ("de", "Gespenst / fortsetzen"),
        ("de", "Theo und ich möchten das Gespenst weiterspielen"),
        ("en", "We'd like to finish yesterday's game with Theo"),
        ("en", "gift game / no, we want to carry on with our last game"),
        ("en", "ghost game / Kim and Jo / resume"),
    ],
)
def test_a_wish_to_resume_is_met_in_a_sentence_and_in_the_form(lang, lines):
    driver = after(lang, BEGUN[lang], lines)
    assert driver.ask.expect == "door" and len([*driver.home.games.paths()]) == 1
    assert set(driver.home.players) == {"Theo", "Sarah"}


def test_other_commands_of_the_menu_are_no_names_either():
    driver = after("en", "ghost game / resume")
    assert "no unfinished game" in driver.transcript and driver.ask.expect == "menu"
    driver.send("ghost game", "settings")
    assert driver.ask.prompt.startswith("Which setting?") and not driver.home.players


@pytest.mark.parametrize("line", ["we don't want to resume", "two players", "carry on", "we are still setting up"])
def test_the_form_keeps_what_is_not_for_the_menu(line):
    assert after("en", BEGUN["en"], "ghost game / Kim", line).ask.expect not in ("door", "menu")


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "rename Theo to Teddy"),
        ("en", "Can you call him Teddy instead of Theo?"),
        ("en", "Please change Theo's name to Teddy"),
        ("de", "Kannst du Theo in Teddy umbenennen?"),
        ("de", "nenn theo bitte teddy"),
    ],
)
def test_a_new_name_is_read_back_and_holds_for_the_next_game_unless_it_is_undone(lang, line):
    driver = after(lang, BEGUN[lang], "resume", line, "yes")
    assert driver.home.settings.last_table.players == ("Teddy", "Sarah")
    driver.send("undo")
    assert driver.home.settings.last_table.players == ("Theo", "Sarah")


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "ghost game for Theo and Sarah as a team, with just a few doors, no box"),
        ("de", "Gespenst für Theo und Sarah, mit nur ein paar Türen, ohne Schachtel"),
    ],
)
def test_a_few_doors_are_the_small_castle(lang, line):
    assert after(lang, line, "no").home.games.in_play.settings["options"]["cards"] == 5


def test_a_player_who_is_forgotten_leaves_no_taught_words():
    driver = after("en", BEGUN["en"])
    sounds = TaughtSounds(driver.home.path, driver.home.warn)
    for name in ("Theo", "Sarah"):
        sounds.save(name, {"yes": [np.sin(np.arange(8000, dtype=np.float32))]})
    driver.send("players", "Theo", "forget this player", "yes")
    assert list(TaughtSounds(driver.home.path, driver.home.warn).of(None)) == ["sarah"]


def test_a_real_box_is_set_up_again_before_the_next_game():
    driver = after("en", "ghost game for Kim and Jo with our own box, one door to win / no / skip")
    play_to_the_end(driver, driver.send)
    assert "shuffle" in driver.ask.prompt and driver.options == ["yes", "no"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "lines", "back"),
    [("en", "print a box / yes", "go back one step"), ("de", "Schachtel drucken / ja", "einen Schritt zurück")],
)
def test_the_boxs_instructions_go_back_and_stop_without_claiming_to_be_done(lang, lines, back):
    driver = after(lang, lines, "next")
    first = driver.ask.prompt
    driver.send("next", back)
    assert driver.ask.prompt == first
    driver.send("enough")
    assert driver.stage.words("ghost_kit.stopped") in driver.transcript


def test_a_wish_to_resume_at_the_read_back_of_a_new_table_resumes():
    after("en", "ghost game for Theo and Sarah, no box / no / door 1 / main menu")
    driver = Driver(partial(menu, tools={}, seed=1), has_microphone=True)
    driver.send("gift game for Kim and Jo", "no")
    assert driver.ask.expect == "yes-no"
    driver.send("no, we want to carry on with our last game")
    assert (driver.ask.expect, driver.ask.player) == ("door", "Theo")
