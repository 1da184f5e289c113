import json
from functools import partial

import pytest

from assistant.dialogue import Heard, Problem, Switch
from assistant.games.gifts.sheets import load_sheet, sheet_from_data, store_sheet, stored_sheets
from assistant.games.gifts.sheets.entry.draft import change_sheet, enter_sheet
from assistant.store import paths
from assistant.store.home import Home
from tests.support.hosting import Driver
from tests.support.program import events_of, of
from tests.support.sheets import made_up_sheet

SPOKEN = {
    "en": "My Island|one viking|Astrid|five and two|three gifts|two|two places|road|a three|place two"
    "|house|two fours|two|a milk and two cookies|one|one|North|one done|other jokers|three"
    "|nudge|double|something else|Star|six and six|one|done|save",
    "de": "Meine Insel|eins|Astrid|fünf und zwei|drei geschenke|zwo|zwei orte|straße|drei|ort zwei"
    "|haus|zwei vieren|zwei|eine milch und zwei kekse|eins|eins|Nord|eins fertig|andere joker|drei"
    "|schubsen|verdoppeln|etwas anderes|Stern|sechs und sechs|eins|fertig|speichern",
}
LINES = SPOKEN["en"].split("|")


def entered(driver, refusals=0):
    assert not driver.running and len(driver.of("refused")) == refusals
    (path,) = stored_sheets(driver.home).values()
    return load_sheet(path)


def check(sheet):
    (viking,), (harbour,), (road, house) = sheet.vikings, sheet.harbours, sheet.places
    assert (viking.name, viking.dice, viking.gifts, viking.slots) == ("Astrid", (2, 5), 3, 2)
    assert (harbour.next_to, road.kind, road.dice, road.next_to) == ((1,), "road", (3,), (2,))
    assert (house.dice, house.gifts, house.thanks, house.joy) == ((4, 4), 2, ("cookie", "cookie", "milk"), 1)
    assert [len(joker.changes) for joker in sheet.jokers] == [10, 3, 1]


@pytest.mark.parametrize("lang", SPOKEN)
def test_by_spoken_words(lang):
    driver = Driver(enter_sheet, lang)
    driver.send(*map(Heard, SPOKEN[lang].split("|")))
    check(entered(driver))


def test_by_one_switch():
    driver = Driver(enter_sheet, home=Home(paths.home(), switches=1))
    route = [
        "My Island",
        "1",
        "Astrid",
        "one die",
        "5",
        "3",
        "2",
        "1",
        "house",
        "none",
        "1",
        "1 in all",
        "1 muffin",
        "0",
        "1",
        "North",
        "1",
        "the same four",
        "save",
    ]
    for _ in range(4000):
        labels, at = driver.scanned
        if not route:
            break
        if at is not None and (leads := _leads_to(labels[at], route[0])):
            del route[: leads == "there"]
            driver.send(Switch())
        driver.wait(0.8)
    sheet = entered(driver)
    assert (sheet.vikings[0].dice, sheet.place(1).thanks, len(sheet.jokers)) == ((5,), ("muffin",), 4)


def test_quitting_after_every_answer_loses_nothing():
    driver = Driver(enter_sheet)
    for line in LINES[:-1]:
        driver.send(line)
        question = driver.ask.prompt
        driver.send("quit")
        driver = Driver(enter_sheet)
        driver.send("go on")
        assert driver.ask.prompt == question
    driver.send(LINES[-1])
    check(entered(driver))


def test_undo_and_a_taken_name():
    driver = Driver(enter_sheet)
    driver.send("Þórs {Insel}", "2", "Åse", "6", "undo", "6 1 1 2 2", "1", "1", "ÅSE")
    assert "taken" in " ".join(driver.said[-2:])
    driver.send("Leif", "1", "1", "1", "1", "road", "1", "1", "Bay", "1", "none", "save")
    sheet = entered(driver, refusals=1)
    assert (sheet.name, sheet.jokers) == ("Þórs {Insel}", ())
    assert [(viking.name, viking.dice) for viking in sheet.vikings] == [("Åse", (1, 1, 2, 2, 6)), ("Leif", (1,))]


def test_a_place_that_cannot_be_reached_is_mended_before_saving():
    driver = Driver(enter_sheet)
    driver.send(*LINES[:9], "done", "road", "4", "done", "1", "North", "1", "done", "none")
    assert "Place 2 cannot be reached" in driver.said[-2] and "save" not in driver.options
    driver.send("change", "place", "2", "road", "5", "1", "save")
    assert entered(driver).place(2).next_to == (1,)


@pytest.mark.parametrize(
    "detour",
    [
        ["undo"],
        ["place", "back", "back"],
        ["place", "1", "undo"],
        ["place", "2", "road", "6", "undo", "undo", "undo"],
        ["viking", "1", "Leif", "1", "1", "1", *["undo"] * 5],
    ],
)
def test_a_change_in_the_review_can_be_taken_back_and_touches_no_other_answer(detour):
    driver = Driver(enter_sheet)
    driver.send(*LINES[:-1], "change", *detour, "save")
    check(entered(driver))


def test_a_part_that_was_being_changed_outlasts_a_quit():
    Driver(enter_sheet).send(*LINES[:-1], "change", "place", "2", "quit")
    driver = Driver(enter_sheet)
    driver.send("go on", "undo", "save")
    check(entered(driver))


def test_the_sheet_is_shown_as_it_grows():
    driver = Driver(enter_sheet)
    driver.send(*LINES[:4])
    assert driver.views[-1]["sheet"]["vikings"] == [{"name": "Astrid", "dice": [2, 5], "gifts": 0, "slots": 0}]
    driver.send(*LINES[4:12])
    shown = [(place["kind"], place["dice"], place["next_to"]) for place in driver.views[-1]["sheet"]["places"]]
    assert shown == [("road", [3], [2]), ("house", [4, 4], [1])]
    driver.send("undo", "undo")
    assert len(driver.views[-1]["sheet"]["places"]) == 1


def test_a_draft_of_format_1_goes_on_and_a_senseless_answer_is_asked_again(home):
    (home / "sheets").mkdir(parents=True)
    answers = {"sheet.1.name": "Old", "viking.count": "1", "viking.1.name": "Leif", "viking.1.dice": "9"}
    (home / "sheets" / "draft.json").write_text(json.dumps({"format": 1, "answers": answers}))
    driver = Driver(enter_sheet)
    driver.send("start again", "no")
    assert driver.ask.prompt == "Which dice recruit Leif?"


def small_sheet(name, die):
    return [name, "1", "Leif", str(die), "1", "1", "1", "road", "1", "1", "Bay", "1", "none", "save"]


def dice_by_name(home):
    return {name: load_sheet(name, home).vikings[0].dice[0] for name in stored_sheets(home)}


@pytest.mark.parametrize(
    ("answers", "stored"),
    [
        (["another name", "Rocks", "save"], {"Pebble Island": 1, "Rocks": 2}),
        (["replace it"], {"pebble island": 2}),
        (["quit"], {"Pebble Island": 1}),
    ],
)
def test_a_name_that_another_sheet_has_is_asked_about(answers, stored):
    Driver(enter_sheet).send(*small_sheet("Pebble Island", 1))
    driver = Driver(enter_sheet)
    driver.send(*small_sheet("pebble island", 2))
    assert "already have a sheet called Pebble Island" in driver.said[-2]
    driver.send(*answers)
    assert not driver.running and dice_by_name(driver.home) == stored


def test_no_sheet_takes_an_islands_name_and_no_name_in_use_is_suggested():
    Driver(enter_sheet).send(*small_sheet("My Island", 1))
    driver = Driver(enter_sheet)
    driver.send(*small_sheet(load_sheet("small").name, 2))
    assert "one of my own islands" in driver.said[-2] and driver.options[0] == "Winter Island"


def test_of_files_with_one_name_the_first_keeps_it(home):
    store = Home(home)
    for die, name in enumerate(["Pebble Island", "Pebble Island", "Pebble Island 2"], 1):
        viking = {"name": "Leif", "dice": [die], "gifts": 1, "slots": 1}
        store_sheet(store, sheet_from_data(made_up_sheet(2) | {"name": name, "viking": [viking]}))
    assert dice_by_name(store) == {"Pebble Island": 1, "Pebble Island 2": 3, "Pebble Island 3": 2}


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "steps"), [("en", "change|a Viking|1"), ("de", "ändern|Wikinger|1")])
def test_a_saved_sheet_is_changed_only_when_the_change_is_saved(lang, steps):
    first = Driver(enter_sheet, lang)
    first.send(*SPOKEN[lang].split("|"))
    before, (path,) = entered(first), stored_sheets(first.home).values()
    old = path.read_bytes()
    driver = Driver(change_sheet, lang)
    driver.send(before.name, "undo", *steps.split("|"), "Leif", "6", "1", "1")
    assert path.read_bytes() == old
    driver.send("save")
    after = entered(driver)
    assert [(viking.name, viking.dice) for viking in after.vikings] == [("Leif", (6,))]
    assert (after.name, after.places, after.jokers) == (before.name, before.places, before.jokers)
    assert path.with_suffix(".before").read_bytes() == old


@pytest.mark.slow
def test_a_saved_sheet_is_renamed_from_the_command_line(home):
    Driver(enter_sheet).send(*small_sheet("Pebble Island", 1))
    events = events_of("sheet", "change", "pebble island", lines=["change", "the name", "Rocks", "save"])
    assert of(events, "sheet")[0]["name"] == "Rocks" and dice_by_name(Home(home)) == {"Rocks": 1}


def test_a_sheet_that_the_questions_would_not_keep_whole_is_left_to_the_editor(home):
    with pytest.raises(Problem, match="none_stored"):
        Driver(change_sheet)
    store_sheet(Home(home), sheet_from_data(made_up_sheet(5)))
    for name, why in (("Made-up Island", "only_in_the_file"), ("Rocks", "not_stored")):
        with pytest.raises(Problem, match=why):
            Driver(partial(change_sheet, name=name))


@pytest.mark.parametrize(("place", "was", "right"), [("3", "1 and 2", "2"), ("1", "2 and 3", "2")])
def test_a_wrong_link_can_be_dropped_from_either_end(place, was, right):
    driver = Driver(enter_sheet)
    driver.send(*small_sheet("Ring", 1)[:6], "3", "road", "1", "2", "3", "road", "1", "3", "road", "1")
    driver.send("1", "Bay", "1", "done", "none")
    assert [card["next_to"] for card in driver.views[-1]["sheet"]["places"]] == [[2, 3], [1, 3], [1, 2]]
    driver.send("change", "place", place, "road", "1")
    assert f"was next to {was}" in driver.ask.prompt
    driver.send(right, "done", "save")
    assert [one.next_to for one in entered(driver).places] == [(2,), (1, 3), (2,)]


def _leads_to(label, wanted):
    first, _, last = label.removeprefix("from ").partition(" to ")
    if label == wanted:
        return "there"
    return "closer" if wanted.isdigit() and last.isdigit() and int(first) <= int(wanted) <= int(last) else None
