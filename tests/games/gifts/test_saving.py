import random
import shutil
from pathlib import Path

import pytest

from assistant.dialogue import Problem
from assistant.games.gifts.game import GAME as gifts
from assistant.games.gifts.history import History
from assistant.host.clock import Clock
from assistant.store.home import Home
from tests.support.gifts import on_pebble, resume, saved_game, spoken, start
from tests.support.hosting import Driver


def question(table):
    return {key: table.of("ask")[-1][key] for key in ("player", "expect", "options")}


def random_answer(table, chance):
    options = table.options
    return chance.choices(options, [1 if option.startswith("joker") else 30 for option in options])[0]


@pytest.mark.slow
def test_a_game_resumed_after_every_answer_asks_the_same_and_ends_the_same():
    def run(restarting):
        chance, table, asked = random.Random(4), start(seed=9, sheet="small", computer="gentle"), []
        while table.running:
            table = resume(table) if restarting else table
            asked.append(question(table))
            table.send(random_answer(table, chance))
        return asked, table.of("end")[0]["scores"]

    asked, scores = run(restarting=False)
    assert {ask["expect"] for ask in asked} >= {"roll", "placement", "yes-no"}
    assert run(restarting=True) == (asked, scores)


def test_undo_walks_back_over_turns_rounds_a_computer_and_a_resume():
    chance, table, asked = random.Random(2), start(("Ada", "Ben"), sheet="small", computer="strong"), []
    while len(table.of("roll")) < 4:
        before = question(table)
        table.send(random_answer(table, chance))
        if table.ask.expect == "yes-no":
            table.send("yes")
        asked.append(before)
    rolls = table.of("roll")
    table = resume(table)
    for before in reversed(asked):
        table.send("undo")
        assert question(table) == before
    assert "nothing to take back" in spoken(table.send("undo"))
    table.send("roll")
    assert table.of("roll")[0]["dice"] == rolls[0]["dice"]


def test_undo_takes_back_one_kept_thanks_and_mends_a_told_roll():
    table = on_pebble("roll 1 1 1 1", "undo", "roll 3 4 4 5", "recruit Astrid 5", "north", "visit 1", "visit 3", "yes")
    assert [event["round"] for event in table.of("roll")] == [1, 1]
    assert "Taken back: keep a muffin." in spoken(table.send("keep muffin", "undo"))
    assert question(resume(table))["options"] == ["keep cookie", "keep muffin"]


def test_each_fact_is_on_disk_before_its_event(home):
    table = start(sheet="small", computer="gentle")
    checked = []

    def check(event):
        if event["event"] in ("move", "roll"):
            last = Home(home).games.open(table.journal.path).records[-1]
            checked.append(last.get("move", last.get("roll")) == event.get("command", event.get("dice")))
        table.events.append(event)

    table.event = check
    while table.running:
        table.send(table.options[0])
    assert len(checked) > 30 and all(checked)


def test_a_saved_game_keeps_its_own_copy_of_the_sheet(home):
    table = on_pebble("roll 3 4 4 5", "recruit Astrid 5")
    (home / "sheet.toml").unlink()
    recap = spoken(resume(table).events)
    assert "Welcome back to Pebble Island. Round 1 of 10. Ada has 0 points. Ada, you have 3, 4 and 4." in recap


@pytest.mark.parametrize(
    "record",
    [
        {"player": "Ada", "move": "visit 2 4"},
        {"player": "Ben", "move": "done"},
        {"roll": [1, 2, 3, 4], "by": "told"},
        {"player": "Ada", "total": 3},
        {"leave": "Ada"},
        {"join": 7, "kind": "speaking"},
        {"warning": "visit 9"},
        {"lesson": "two"},
        {"at": None, "undo": True},
        {},
    ],
)
def test_a_record_that_does_not_replay_is_named(record):
    table = on_pebble("roll 3 4 4 5")
    table.journal.append({"at": 1} | record)
    with pytest.raises(Problem) as caught:
        saved_game(table)
    assert (caught.value.key, caught.value.values["line"]) == ("store.damaged_game", 3)


def test_mangled_saves_replay_or_are_explained():
    table = start(("Ada", "Ben"), sheet="small")
    for _ in range(12):
        table.send(table.options[0])
    chance, explained = random.Random(1), 0
    for _ in range(300):
        journal = table.home.games.open(table.journal.path)
        part = chance.choice([journal.settings, journal.settings["options"], chance.choice(journal.records)])
        part[chance.choice(list(part))] = chance.choice([None, -1, 10**400, "x", [], [[]], {}, [["A", "strong"]], True])
        try:
            History(journal, Clock())
        except Problem:
            explained += 1
    assert explained > 150


def test_a_save_of_the_first_format_still_opens(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("format-1.jsonl"), home / "games")
    table = Driver(lambda stage: gifts.play(stage, stage.home.games.resume()))
    assert question(table) == {"player": "Ada", "expect": "thanks", "options": ["keep cookie", "keep muffin"]}
