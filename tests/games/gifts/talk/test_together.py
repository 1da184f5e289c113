"""Everyone places at once, at the table."""

import random
from functools import partial

import pytest

from assistant.dialogue import Heard
from assistant.menu.sessions import play_new, play_saved
from assistant.store.settings import LastTable
from tests.support.hosting import Driver


def table(players="Ada,Ben,Cleo", together=True, rolled=True, **options):
    last = LastTable("gifts", tuple(players.split(",")), {"sheet": "small", "together": together, **options})
    driver = Driver(partial(play_new, table=last, seed=1, again=False))
    if rolled:
        driver.send("roll 1 2 5 6" if options.get("dice") else "roll")  # the seed's first roll
    return driver


def resumed(driver):
    driver.host.stack.running[0].dialogue.close()
    return Driver(partial(play_saved, again=False))


def waiting(driver):
    return driver.of("ask")[-1].get("waiting", {})


def moves(driver):
    return [(event["player"], event["command"]) for event in driver.of("move")]


def test_the_question_holds_each_players_own():
    driver = table()
    driver.send("Ben: recruit Astrid 5", "Cleo: done")
    asked = driver.of("ask")[-1]
    assert (asked["expect"], asked["player"], asked["options"]) == ("together", None, [])
    assert [one["expect"] for one in asked["waiting"].values()] == ["placement", "placement", "yes-no"]
    assert ["recruit Astrid 5" in waiting(driver)[name]["options"] for name in ("Ada", "Ben")] == [True, False]


def test_the_roll_waits_for_the_last_and_needs_no_name():
    driver = table()
    driver.send("Cleo: done", "Ada: done", "Ada: yes", "Ben: done", "Cleo: yes")
    assert list(waiting(driver)) == ["Ben"]
    driver.send("Ben: yes")
    assert (driver.ask.expect, driver.options) == ("roll", ["roll"])
    driver.send("roll")
    assert list(waiting(driver)) == ["Ada", "Ben", "Cleo"]


@pytest.mark.parametrize(
    "line", ["recruit Astrid 5", "Zoe: recruit Astrid 5", "Cleo: recruit Astrid 5", "Ben: recruit Leif 3"]
)
def test_a_typed_move_counts_only_for_a_named_player_who_may_make_it(line):
    driver = table()
    driver.send("Cleo: done", "Cleo: yes", line)
    assert (len(driver.of("refused")), moves(driver), list(waiting(driver))) == (1, [], ["Ada", "Ben"])


def test_one_players_confusion_holds_nobody_up():
    driver = table()
    driver.send("Ada: gibberish", "Ada: more gibberish")
    assert waiting(driver)["Ada"]["expect"] == "yes-no"
    driver.send("ben:recruit Astrid 5, recruit Leif 2")
    assert moves(driver) == [("Ben", "recruit Astrid 5"), ("Ben", "recruit Leif 2")]


def test_speakers_take_turns_unless_they_begin_with_their_name():
    driver = table()
    driver.send(Heard("put the five on astrid"), Heard("ben put the two on leif"))
    assert driver.said[-2:] == ["Ben, you have 1, 2, 5 and 6.", "For Ben: put the 2 on Leif?"]
    driver.send(Heard("yes"), Heard("cleo"), Heard("put the one on freya"))
    assert moves(driver) == [("Ada", "recruit Astrid 5"), ("Ben", "recruit Leif 2"), ("Cleo", "recruit Freya 1")]


def test_a_doubtful_move_is_read_back_with_the_name_of_the_sheet_that_it_would_go_on():
    driver = table()
    driver.send(Heard("put the two on leif", doubtful=True))
    assert driver.said[-1] == "For Ada: put the 2 on Leif?"


def test_a_player_may_be_called_like_a_viking():
    driver = table("Ada,Leif")
    driver.send(Heard("leif two"), "Leif: recruit Leif 2")
    assert moves(driver) == [("Ada", "recruit Leif 2"), ("Leif", "recruit Leif 2")]


def test_a_player_named_undo_leaves_undo_alone():
    driver = table("Undo,Ben")
    driver.send("Ben: joker flip 2", "Ben: undo", "Undo: joker flip 2", "Undo: undo", "Ben: joker flip 2", "undo")
    assert not driver.of("refused") and all("joker flip 2" in one["options"] for one in waiting(driver).values())


def test_undo_takes_back_only_ones_own_move_and_so_does_the_saved_game():
    driver = table()
    fresh = waiting(driver)
    driver.send("Ben: recruit Astrid 5", "Ada: recruit Leif 2", "Cleo: done")
    before = waiting(driver)
    driver.send("undo", "Ben: undo", "Ben: undo")
    assert len(driver.of("refused")) == 2
    assert waiting(driver) == before | {"Ben": fresh["Ben"]} == waiting(resumed(driver))


def test_undo_opens_a_finished_round_again_but_not_after_the_next_roll():
    driver = table("Ada,Ben")
    driver.send("Ben: done", "Ben: yes", "Ada: done", "Ada: yes", "Ben: undo")
    assert list(waiting(driver)) == ["Ben"]
    driver.send("Ben: done", "Ben: yes", "roll", "Ben: undo")
    assert (len(driver.of("refused")), list(waiting(driver))) == (1, ["Ada", "Ben"])
    driver.send("undo")
    assert driver.ask.expect == "roll"


def test_corrected_dice_end_every_warning():
    driver = table(dice="told")
    driver.send("Ben: done", "Ada: roll 2 2 5 6")
    assert {one["expect"] for one in waiting(driver).values()} == {"placement"}
    assert driver.of("roll")[-1]["dice"] == [2, 2, 5, 6]


def test_a_newcomer_gets_the_dice_and_a_leaver_is_not_waited_for():
    driver = table("Ada,Ben")
    driver.send("join", "Dana", "yes", "leave", "Ada", "yes")
    assert list(waiting(driver)) == ["Ben", "Dana"] == list(waiting(resumed(driver)))


def chosen(options, player, step):
    return random.Random(f"{player} {step}").choice(sorted(options))


def play_out(driver, order):
    """Each player's moves depend on their own sheet alone. Some are taken back and made again."""
    steps = {}
    while driver.running:
        asked = driver.of("ask")[-1]
        if asked["expect"] in ("roll", "total"):
            driver.send(asked["options"][0])
            continue
        player = order.choice(list(asked["waiting"])) if order else asked["player"]
        own = asked["waiting"][player] if order else asked
        steps[player] = steps.get(player, 0) + 1
        command = "yes" if own["expect"] == "yes-no" else chosen(own["options"], player, steps[player])
        line = f"{player}: {command}" if order else command
        moved = any(event["event"] == "move" for event in driver.send(line)) and own["expect"] == "placement"
        if order and moved and driver.running and order.random() < 0.2:
            driver.send(f"{player}: undo", line)
    assert not driver.of("refused")
    return driver.of("end")[0]["scores"]


@pytest.mark.slow
def test_any_order_gives_the_scores_of_playing_in_turn():
    company = {"players": "Ada,Ben,Cleo", "paper": "Cleo", "computer": "gentle", "rolled": False}
    in_turn = play_out(table(together=False, **company), None)
    assert in_turn["Ada"] != in_turn["Ben"]
    assert [play_out(table(**company), random.Random(seed)) for seed in (1, 2)] == [in_turn] * 2
