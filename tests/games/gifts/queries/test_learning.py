"""What helps a listener to learn the island, to follow a rival and to play better next time."""

from functools import partial

import pytest

from assistant.games.gifts.history import History
from assistant.games.gifts.queries.hints import best_plan
from assistant.games.gifts.queries.review import review
from assistant.games.gifts.wording.names import Naming
from assistant.host.clock import Clock
from assistant.menu.history import browse
from assistant.menu.sessions import play_new
from assistant.store.settings import LastTable
from tests.support.gifts import on_pebble, play_greedily, saved_game, spoken, start
from tests.support.hosting import Driver
from tests.support.program import events_of

OVERVIEW = "Most milk lies near harbour North, cookies near South, muffins near West and joy inland."


def test_the_overview_comes_before_the_harbour_and_on_request():
    table = start()
    assert OVERVIEW in table.transcript
    assert OVERVIEW in spoken(table.send("describe the island"))


@pytest.mark.parametrize(
    ("english", "german", "answer"),
    [
        ("What have I started?", "Was habe ich angefangen?", "Leif still needs a 2."),
        (
            "Which numbers do I need?",
            "Welche Zahlen brauche ich?",
            "You can use a 2 or 4. A 2 is enough for Leif.",
        ),
        (
            "Where are the muffins?",
            "Wo sind die Muffins?",
            "Most muffins lie near harbour South. House 3 has 1 muffin. House 5 has 3 muffins.",
        ),
        (
            "What are the bonuses?",
            "Welche Boni gibt es?",
            "This island has too few thanks for a bonus. 3 joy is worth 10 points.",
        ),
        ("How is Ben doing?", "Wie läuft es bei Ben?", "Ben has 0 points."),
    ],
)
def test_a_question_about_the_way_ahead(english, german, answer):
    lines = ("roll 1 3 4 5", "recruit Astrid 5", "harbour North", "visit 1 3", "recruit Leif 4")
    assert spoken(on_pebble(*lines, players=("Ada", "Ben")).send(english)) == answer
    table = on_pebble(*lines, players=("Ada", "Ben"), lang="de")
    assert spoken(table.send(german)) and not table.of("refused")


def test_a_place_is_numbered_once_and_then_goes_by_its_name():
    table = start(dice="told")
    assert "ouse 3 (Farm)" in spoken(table.send("what does house three need"))
    assert "road 1 (Bridge)" in spoken(table.send("roll 1 1 3 5", "recruit Astrid 5", "harbour North"))
    assert spoken(table.send("what does road one need")).startswith("The Bridge needs")


@pytest.mark.slow
def test_a_rivals_bonus_is_told_when_it_is_won_and_slots_before_they_run_out():
    table = start(computer="middling", sheet="443091")
    play_greedily(table)
    during = table.transcript.partition("The game is over")[0]
    assert during.count("Rudolph wins a bonus of 15") == len(saved_game(table).seat("Rudolph").tally.bonuses) > 0
    assert "slots left" in during or "slot left" in during


def pass_to_the_end(driver):
    while not driver.of("end"):
        driver.send("done" if "done" in driver.options else driver.options[0])


@pytest.mark.slow
def test_the_review_is_given_on_request_after_the_game_and_later():
    driver = Driver(partial(play_new, table=LastTable("gifts", ("Ada", "Ben"), {"sheet": "small"}), seed=1))
    pass_to_the_end(driver)
    assert "clearly better" not in driver.transcript
    told = spoken(driver.send("What could I have done better?", "Ben"))
    assert "Ben, I think two turns" in told and told.count("You chose to place nothing") == 2
    assert driver.ask.prompt == "Play again?"
    assert "Ben, zwei Züge" in spoken(Driver(browse, "de").send("Rückblick", "Ben"))
    assert "Ben, I think two turns" in spoken(events_of("games", "--review", 1, lines=["Ben"]))


@pytest.mark.slow
def test_the_review_knows_no_later_dice_and_finds_no_fault_in_its_own_play():
    def reviewed(table):
        history = History(table.journal, Clock())
        return review(Naming(table.stage.words, history.game.sheet), history, "Ada")

    def after_a_pass(next_roll):
        table = on_pebble("roll 3 4 4 5", "done", "yes", next_roll)
        for move in best_plan(saved_game(table), live=False):
            table.send(*[move.command] * (table.ask.expect != "roll"))
            table.send(*["yes"] * (table.ask.expect == "yes-no"))
        return reviewed(table)

    told = after_a_pass("roll 1 1 1 5")
    assert told == after_a_pass("roll 2 4 5 6") and len(told) == 2 and told[1].startswith("In round 1")
