"""The one form that sets a table."""

import csv
import random
from functools import partial
from pathlib import Path

import pytest
import tomli_w

from assistant.dialogue import Heard, Needs
from assistant.menu.main import menu
from assistant.menu.table.draft import Draft
from assistant.menu.table.form import Form
from assistant.store.home import Home
from tests.support.gifts import PEBBLE
from tests.support.hosting import Driver

MENU = partial(menu, tools={}, seed=1)
FAMILIES = list(csv.DictReader(Path(__file__).with_name("openings.csv").read_text("utf-8").splitlines()))


def seats(driver):
    return [p["name"] + ":child" * p["child"] + ":blind" * p["blind"] for p in driver.of("table")[-1]["players"]]


def set_by(*lines, lang="en", **devices):
    driver = Driver(MENU, lang, **devices)
    driver.send(*lines)
    assert not driver.of("refused")
    return driver


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family["seats"])
def test_a_family_sets_its_table_in_its_own_words(family):
    driver = Driver(MENU, family["lang"])
    driver.send(family["opening"])
    for _ in range(5):
        if not driver.of("table"):
            driver.send(family.get(driver.ask.expect, "yes"))
    [table] = driver.of("table")
    assert (table["game"], table.get("table", "")) == (family["game"], family["table"])
    assert (set(seats(driver)), bool(table["computer"])) == (set(family["seats"].split(";")), bool(family["computer"]))


@pytest.mark.parametrize(
    ("lang", "sentence", "seated"),
    [
        ("en", "It's Grandpa Joe, who can't see, and Pia, she's six", "Grandpa Joe:blind;Pia:child"),
        ("en", "That's Hugo, who is five, and Auntie Val", "Hugo:child;Auntie Val"),
        ("en", "There's Ollie, who's four, and there's me, Dana", "Ollie:child;Dana"),
        ("en", "Here's Ivy who is seven and Nan who can't see", "Ivy:child;Nan:blind"),
        ("en", "I've got Leo here, he's four, and I'm Grandma", "Leo:child;Grandma"),
        ("en", "For my son who is five and me, I'm Rob and he's Max", "Rob;Max:child"),
        ("en", "It's Eve and Adam again, Eve is six", "Eve:child;Adam"),
        ("en", "It's Halloween, so it's me and Kit, I'm Jo", "Jo;Kit"),
        ("en", "For Ada and Ben, four hours", "Ada;Ben"),
        ("en", "For Ada and Ben, four years", "Ada;Ben:child"),
        ("de", "Für Ada und Ben, drei Runden", "Ada;Ben"),
        ("de", "Das sind Opa Karl, der nichts sieht, und Pia, sie ist sechs", "Opa Karl:blind;Pia:child"),
        ("de", "Für Lea, die blind ist, und Tim", "Lea:blind;Tim"),
        ("de", "Das ist Uwe, er ist blind, und ich bin Karin", "Uwe:blind;Karin"),
        ("de", "Das ist Mats, der ist vier, und das ist seine Oma", "Mats:child;Oma"),
    ],
)
def test_what_is_said_of_a_player_in_passing_hides_no_name_and_stays_with_them(lang, sentence, seated):
    driver = set_by(f"{'Gift game' if lang == 'en' else 'Geschenkebringer'}. {sentence}", lang=lang)
    if not driver.of("table"):
        driver.send("none")
    assert set(seats(driver)) == set(seated.split(";"))


def test_a_need_of_someone_whose_name_was_not_made_out_goes_to_nobody_else():
    driver = set_by("Gift game. He can't see, and Pia is six", "that's everybody")
    assert not driver.of("table") and driver.ask.expect == "players"
    driver.send("Joe")
    assert seats(driver) == ["Pia:child", "Joe:blind"]


@pytest.mark.parametrize(
    ("said", "asked"), [("Brauchen wir nicht, ist schon alles aufgebaut", "yes-no"), ("Das stimmt so nicht", "change")]
)
def test_a_no_at_the_first_question_is_about_the_table_only_if_it_answers_nothing_else(said, asked):
    driver = set_by("Gespenst mit unserer Schachtel, Mia ist fünf und ich bin Anna und blind", said, lang="de")
    assert driver.ask.expect == asked


def test_one_sentence_sets_the_table_and_one_word_the_next():
    driver = set_by("The ghost game, with our own box; Mia is five, and I'm Anna and blind")
    assert (
        "The Little Ghost for Mia and Anna, with your own box; Mia is a young child and Anna can't see the table."
    ) in driver.transcript
    assert seats(driver) == ["Mia:child", "Anna:blind"]
    driver.send("quit")
    again = set_by("play")
    assert (seats(again), again.ask.expect) == (["Mia:child", "Anna:blind"], "picture")
    assert "your own box" in again.transcript and "door 1" in driver.transcript and "door 1" not in again.transcript


@pytest.mark.parametrize(
    ("correction", "seated"),
    [
        ("no, just Daniel", ["Daniel"]),
        ("no, Ally", ["Ally", "Daniel"]),
        ("rename Ali to Tom", ["Tom", "Daniel"]),
        ("Daniel starts", ["Daniel", "Ali"]),
        ("and Kim, she's four", ["Kim:child", "Ali", "Daniel"]),
        ("yes, but Ali is blind", ["Ali:blind", "Daniel"]),
    ],
)
@pytest.mark.parametrize("has_microphone", [False, True])
def test_the_read_back_is_corrected_by_a_sentence(correction, seated, has_microphone, home):
    """What may have been misheard waits for a yes. A typed table begins at once."""
    driver = set_by("gift game for Ali and Daniel", "no", has_microphone=has_microphone)
    assert bool(driver.of("table")) != has_microphone
    driver.send(correction, "yes")
    assert seats(driver) == seated
    assert set(Home(home).players) == {seat.partition(":")[0] for seat in seated}


@pytest.mark.parametrize("box", ["no box", "our own box"])
def test_a_yes_or_a_stray_word_at_the_first_question_leaves_the_table_as_it_is(box):
    driver = set_by(f"ghost game for Ali and Daniel, {box}", "no", "yes")
    driver.send("banana")
    assert len(driver.of("table")) == 1 and not driver.of("door")


def test_five_taps_start_a_game_and_save_no_need(home):
    driver = set_by("ghost", "player Fox", "player Tiger", "start", "virtual")
    assert driver.ask.expect == "door"
    assert [Home(home).needs(name) for name in ("Fox", "Tiger")] == [Needs(), Needs()]


@pytest.mark.parametrize(("lang", "unknown", "animal"), [("en", "I don't know", "Fox"), ("de", "Weiß nicht", "Fuchs")])
def test_every_question_can_do_without_an_answer(lang, unknown, animal):
    driver = set_by("ghost", unknown, unknown, unknown, lang=lang)
    assert (seats(driver), driver.of("table")[0]["table"]) == ([animal], "virtual")


def test_a_need_of_nobody_in_particular_is_asked_about():
    assert seats(set_by("gifts", "Ada and Ben", "yes, blind", "both", "yes")) == ["Ada:blind", "Ben:blind"]


def test_the_table_is_changed_at_the_first_question_and_leaves_no_game_behind(home):
    driver = set_by("ghost", "player Fox", "start", "own", "with the virtual box", "yes", "play against me", "yes")
    assert [(table["table"], bool(table["computer"])) for table in driver.of("table")] == [
        ("told", False),
        ("virtual", False),
        ("virtual", True),
    ]
    assert len([*Home(home).games.paths()]) == 1


def test_every_way_to_play_can_be_wished_for(home):
    (home / "sheets").mkdir(parents=True)
    (home / "sheets" / "mine.toml").write_text(tomli_w.dumps(PEBBLE))
    set_by(
        "gifts for Ada and Ben on Pebble Island, real dice, a strong computer, thirty minutes, no hints", "no", "yes"
    )
    options = Home(home).settings.last_table.options
    assert {"dice": "told", "computer": "strong", "minutes": 30, "hints": False}.items() <= options.items()
    assert options["sheet"].endswith("mine.toml")
    set_by("ghost", "player Fox", "change", "virtual", "rules", "doors", "twelve", "yes")
    assert Home(home).settings.last_table.options["doors"] == 12


def test_too_many_players_are_told_so_and_asked_again():
    driver = set_by("ghost", "Ada, Ben, Cem, Dora, Emil and Finn")
    assert driver.ask.expect == "players" and "5" in driver.said[-2]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_no_jumble_of_words_breaks_the_form_or_seats_anyone_twice(lang):
    chance = random.Random(lang)
    pool = [word for one in FAMILIES if one["lang"] == lang for word in " ".join(list(one.values())[1:6]).split()]
    for _ in range(60):
        tables = []

        def make(stage, tables=tables):
            tables.append((yield from Form(stage).fill_in(Draft("ghost"))))

        driver = Driver(make, lang)
        for _ in range(12):
            if driver.running:
                jumble = " ".join(chance.sample(pool, chance.randint(1, 7)))
                driver.send(jumble if chance.random() < 0.7 else driver.options[0])
        assert all(len(set(table.players)) == len(table.players) > 0 for table in tables if table)


def test_a_gifts_table_is_not_offered_the_ghosts_needs():
    assert [option for option in set_by("gifts", "Ada").options if "hands" in option] == []
    assert "Ada hands" in set_by("ghost", "Ada", "no").options


def test_a_young_child_is_not_the_mother():
    driver = set_by("Gespenst", "Mia fängt an, dann Mama", "ja, die steht vor uns", "Ja, sie ist erst fünf", lang="de")
    assert seats(driver) == ["Mia:child", "Mama"]


def test_not_knowing_leaves_a_setting_as_it_is(home):
    Home(home).change_needs("Ada", blind=True)
    set_by("players", "Ada", "blindness", "I don't know", "pace", "no idea")
    assert Home(home).needs("Ada") == Needs(blind=True)


@pytest.mark.parametrize(("answer", "listening"), [((), None), (("yes",), "push")])
def test_a_way_of_listening_that_gets_no_yes_lapses(answer, listening, home):
    driver = set_by("settings", "listening", "after a key", *answer, has_microphone=True)
    driver.wait(30)
    assert (Home(home).settings.listening, driver.home.settings.listening) == (listening, listening)


def test_a_name_that_is_heard_as_other_words_gives_way_to_an_animal():
    driver = set_by("gifts", Heard("she would go on", dictated=True), has_microphone=True)
    assert "you are Fox" in driver.ask.prompt
    driver.send("start", "yes")
    assert seats(driver) == ["Fox"]


@pytest.mark.parametrize("opening", ["can we play the little ghost with our own box", "our own box"])
def test_a_fact_about_the_table_is_no_piece_of_another_command(opening):
    assert set_by(opening).ask.expect in ("players", "menu")
