"""Small boxes, the night that is played together, and the little ghost as company."""

from functools import partial

import pytest

from assistant.dialogue import Problem, Switch
from assistant.games.ghost.game import GAME
from assistant.games.ghost.motifs import SETS
from assistant.games.ghost.rules.night import night_for
from assistant.menu.main import menu
from assistant.store.home import Home
from assistant.words import LANGUAGES, Words
from benchmarks.ghost import ADULT, CHILD, Person, nights_won, wins_against
from tests.support.evening import play_to_the_end
from tests.support.ghost import Box, Game, spoken
from tests.support.hosting import Driver
from tests.support.speech import VoicePlayer
from tests.support.switch import select

MENU = partial(menu, tools={}, seed=3)


@pytest.mark.parametrize("cards", [5, 6, 9, 12])
def test_rule_19_a_small_box_seeks_only_what_it_holds(cards):
    game = Game(cards=cards, seed=cards)
    assert game.options == [f"door {n}" for n in range(1, cards + 1)] and len(game.views[-1]["doors"]) == cards
    assert f"from 1 to {cards}" in game.tell(f"door {cards + 1}")
    for _ in range(cards):
        game.miss()
    assert len({motif for (motif,) in game.facts("target")}) == cards - 1
    game = game.resumed()
    game.find(min(6, cards - 1))
    assert game.of("end")[0]["winners"] and ("curls up" in game.transcript) == (cards <= 7)


def test_a_real_box_keeps_its_doors():
    with pytest.raises(Problem, match="real_box"):
        Game(table="told", cards=5)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_set_has_thirteen_pictures_that_are_named_and_drawn(lang):
    drawn = "".join(file.read_text("utf-8") for file in (GAME.folder / "page").glob("*.svg"))
    for name, motifs in SETS.items():
        told = Game(lang=lang, picture_set=name, preview=True).transcript
        assert len(set(motifs)) == 13
        assert all(Words(lang)(f"ghost_box.{one}.name") in told and f'id="{one}"' in drawn for one in motifs)


def test_rules_20_and_21_balls_are_shared_and_everyone_wins():
    game = Game(table="told", cooperative=True, needs={"Ben": {"doors": 2}})
    game.send(*["right"] * 6)
    assert game.question[:2] == ("Ada", "go") and "Close all doors" in game.transcript
    game.send("go", "balls 6", "add a player", "Cem", "yes")
    game = game.resumed()
    assert "Together you have 6 balls left. 34 turns until dawn." in game.tell("status")
    game.send(*["right"] * 6, "go", "balls 6")
    assert game.of("end")[0]["winners"] == ["Ada", "Ben", "Cem"] and not game.of("refused")


def test_rule_21_at_dawn_nobody_wins_and_easier_lengthens_the_night():
    game = Game(cards=5, cooperative=True)
    game.send("make it easier")
    for _ in range(night_for(5, 0) + 3):
        game.miss()
    assert game.of("end")[0]["winners"] == [] and "This is the last turn" in game.transcript


def test_a_full_row_leads_to_a_rumble_under_the_camera(calibration):
    box = Box()
    box.play(cooperative=True)
    for door in range(1, 7):
        box.attempt(door)
    box.rumble(6, 4)
    assert box.game.of("sunk")[0]["left"] == 8 and box.game.state.named("Ben").balls == 8


@pytest.mark.slow
def test_a_family_wins_about_two_nights_in_three_and_a_matching_ghost_keeps_games_close():
    assert 0.5 < nights_won((CHILD, ADULT), 6, 100) < 0.85 and 0.5 < nights_won((CHILD,), 5, 100) < 0.85
    assert all(0.3 < wins_against(child, None, 9, 60) < 0.7 for child in (Person(1, 0.25), ADULT))


def test_the_matching_ghost_starts_from_the_childs_record():
    Game("Mia", doors=3, preview=True, needs={"Mia": {"child": True}}).find(3)
    assert Game("Mia,Ben", computer="matching").journal.settings["recall"] == [3, 3]


def test_the_little_ghost_wonders_and_forgets():
    game = Game("Mia", computer="0", preview=True, needs={"Mia": {"child": True}})
    told = spoken(game.miss())
    assert "wonders" in told and "has forgotten" in told


def alone(driver):
    driver.send("ghost", "player Mia", "start", "virtual")
    return driver


@pytest.fixture
def mia(home):
    Home(home).change_needs("Mia", child=True)


def test_a_child_alone_is_offered_company_and_grows_by_a_door(mia):
    driver = alone(Driver(MENU))
    assert len(driver.options) == 13 and driver.of("table")[-1]["computer"] is None
    driver.send("rival")
    assert len(driver.options) == 5 and driver.of("table")[-1]["computer"] and len([*driver.home.games.paths()]) == 1
    play_to_the_end(driver, driver.send)
    assert driver.of("end")[0]["winners"] == ["Mia"] and driver.options == ["yes", "no"]
    driver.send("one more door")
    assert len(driver.options) == 6
    play_to_the_end(driver, driver.send)
    another_day = alone(Driver(MENU, "de"))
    another_day.send("Freund")
    assert len(another_day.options) == 6 and "Ihr spielt zusammen" in another_day.transcript


@pytest.mark.slow
def test_company_is_chosen_by_voice_and_by_switch(mia):
    player = alone(VoicePlayer(MENU))
    player.say("friend")
    driver = alone(Driver(MENU))
    driver.wait(1)
    driver.send(Switch())
    select(driver, "rival")
    assert len(player.options) == len(driver.options) == 5


@pytest.mark.parametrize(
    ("lang", "wish"),
    [
        ("en", "no box, seven cards, as a team, other pictures"),
        ("de", "ohne Schachtel, sieben Karten, im Team, andere Bilder"),
    ],
)
def test_the_menu_takes_them_in_a_sentence(mia, lang, wish):
    driver = Driver(MENU, lang)
    driver.send("ghost", "Mia", wish)
    options = driver.home.games.in_play.settings["options"]
    assert (options["cards"], options["cooperative"], options["picture_set"]) == (7, True, "garden")
