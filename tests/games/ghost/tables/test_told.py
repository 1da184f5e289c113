"""The told table and the checklist. Rule numbers are those of seeds/ghost.md."""

import shutil
from pathlib import Path

import pytest

from tests.support.ghost import Game

VERDICT = ("verdict", ["right", "wrong"])
BLIND = {"Ben": {"blind": True}}


def counted(balls, **options):
    table = Game(table="told", **options)
    table.send("right", "right", "wrong", "go", f"balls {balls}")
    return table


def test_a_turn_gives_the_events_of_the_interface():
    table = Game(table="told")
    assert table.question == ("Ada", *VERDICT)
    table.send("right", "right door 4", "wrong, door 7, the owl")
    assert table.facts("door") == [(None, None, True), (4, None, True), (7, "the owl", False)]
    assert table.facts("target") == [(None,)] * 3
    table.send("go")
    assert [(beat["n"], beat["t"]) for beat in table.of("count")] == [(10 - n, n) for n in range(11)]
    assert table.question == ("Ada", "balls", ["balls 0", "balls 1", "balls 2"])
    assert "at most 2" in table.tell("three")
    table.send("two")
    assert table.facts("sunk") == [(2, 6, "player", False)]
    assert table.question == ("Ben", *VERDICT)


def test_rule_11_a_game_is_won_by_balls():
    table = Game("Ada", table="told", countdown="off")
    for _ in range(2):
        table.send(*["right"] * 5, "wrong", "all of them")
    assert [sunk[:2] for sunk in table.facts("sunk")] == [(5, 3), (3, 0)]
    assert not table.of("count") and table.of("end")[0]["winners"] == ["Ada"]


@pytest.mark.parametrize("line", ["door 4", "wrong door 4", "door 4 is not right", "right door 14 the owl", "banana"])
def test_an_open_door_or_nonsense_is_refused(line):
    table = Game(table="told")
    table.send("right door 4")
    before = table.state
    assert table.send(line)[0]["event"] == "refused"
    assert table.state == before


def test_any_picture_can_be_typed():
    table = Game(table="told")
    table.send("door 3, the {old} lighthouse, right", "yes")
    assert table.facts("door") == [(3, "the {old} lighthouse", True)]


def test_with_a_blind_player_door_and_picture_are_asked_for_and_repeated():
    table = Game(table="told", needs=BLIND)
    table.send("wrong")
    assert table.question[1] == "door"
    table.send("seven")
    table = table.resumed()
    assert "Turn the clock" not in table.transcript
    assert table.question[1] == "picture"
    assert "Door 7: the town hall. No match." in table.tell("the town hall", "yes")
    assert "Door 2: the owl. Right!" in table.tell("door 2 owl right")
    assert "Door 3. Right!" in table.tell("right", "3", "skip")


@pytest.mark.parametrize("countdown", ["10", "off"])
def test_rule_16_undo_asks_for_the_count_again_but_never_repeats_the_rumble(countdown):
    table = Game(table="told", countdown=countdown)
    table.send("right", "wrong", *(["go"] if countdown != "off" else []), "1", "undo")
    assert table.question == ("Ada", "balls", ["balls 0", "balls 1"])
    assert table.send("undo")[0]["event"] == "refused"
    assert table.resumed().question == table.question


def test_rule_16_a_told_verdict_is_taken_back_with_no_yes_and_no_second_turn_of_the_clock():
    table = Game(table="told")
    table.send("wrong")
    assert "turn it back" in table.tell("undo")
    assert table.question == ("Ada", *VERDICT)


def test_one_command_corrects_a_count():
    table = counted(2)
    assert "Ada has 7 balls left" in table.tell("it was one ball")
    assert table.question == ("Ben", *VERDICT)
    table.send("undo")
    assert table.state.named("Ada").balls == 6


def test_a_pause_in_the_countdown_starts_the_rumble_anew():
    table = Game(table="told")
    table.send("right", "wrong")
    table.send("go", settle=False), table.wait(3), table.send("pause", "continue")
    assert table.question[1] == "go" and len(table.of("count")) == 4


def test_a_door_is_named_for_someone_else_to_open():
    table = Game(table="told", needs={"Ada": {"names_doors": True}})
    assert "Ben, please open door 5 for Ada." in table.tell("five")
    table.send("right")
    assert table.facts("door") == [(5, None, True)]


def test_the_steered_lid_serves_at_a_real_table():
    table = Game(table="told", needs={"Ada": {"lid": "steered"}})
    table.send("right", "wrong", "go")
    assert table.of("sunk")[0]["by"] == "virtual" and table.question == ("Ben", *VERDICT)


def test_the_checklist_goes_step_by_step_and_survives_a_resume():
    table = Game(table="told", checklist=True)
    for heard, answer in [("Shuffle", "ready"), ("know the cards", "yes"), ("eight", "ready"), ("twelve", "done")]:
        assert heard in table.said[-1]
        table = table.resumed()
        assert heard in table.said[-1]
        table.send(answer)
    assert table.question == ("Ada", *VERDICT)


def test_the_checklist_can_be_skipped_and_a_virtual_table_has_none():
    assert Game(table="virtual", checklist=True).question[1] == "door"
    table = Game(table="told", checklist=True)
    assert not table.of("turn")
    table.send("skip")
    assert table.facts("turn") == [("Ada",)]


def test_a_game_saved_in_format_1_still_opens(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "format-1.jsonl", home / "games")
    table = Game(resume=True)
    assert table.question == ("Cy", *VERDICT)
    assert [(player.name, player.balls) for player in table.state.players] == [("Ada", 7), ("Ben", 8), ("Cy", 8)]


@pytest.mark.parametrize("picture", ["the owl", "the town hall"])
def test_a_told_clock_is_repeated_and_kept_for_where_are_we(picture):
    table = Game(table="told", needs=BLIND)
    confirmed = ["yes"] * (picture != "the owl")  # a new name is read back first
    assert f"The clock shows {picture}." in table.tell(f"The clock shows {picture}", *confirmed)
    assert f"We are looking for {picture}." in table.resumed().tell("where are we")
    table = Game(table="told", needs=BLIND)
    assert f"Door 4: {picture}. Right!" in table.tell(f"clock shows {picture}", *confirmed, "right", "four")


def test_an_open_door_that_is_told_with_a_picture_is_refused_as_open():
    table = Game(table="told")
    table.send("right door 3 owl")
    assert "Door 3 is open already" in table.tell("right door 3 bell")
    assert len(table.of("door")) == 1


def test_taking_a_miss_back_has_the_right_doors_opened_again():
    table = Game(table="told")
    table.send("right", "right", "wrong")
    assert "The 2 right doors from before must be open again." in table.tell("undo")


def test_rule_16_no_undo_while_the_real_lid_is_rumbled():
    table = Game(table="told")
    table.send("right", "wrong")
    table.send("go", settle=False), table.wait(8)
    assert "cannot be taken back" in table.tell("undo")
    assert table.question[1] == "balls" and len(table.of("count")) == 11


def test_resuming_recalls_the_picture_and_the_door_that_were_told():
    table = Game(table="told", name_first=True)
    table.send("door 5", "the clock shows the owl")
    assert table.resumed().said[-3:] == ["The clock shows the owl.", "Door 5.", "Right or wrong?"]


def test_a_sighted_player_is_asked_to_open_a_named_door():
    table = Game("Ada,Ben,Cy", table="told", needs={"Ada": {"names_doors": True}, **BLIND})
    assert "Cy, please open door 5 for Ada." in table.tell("five")


def test_tries_that_nobody_described_are_retold_by_their_verdict():
    retold = counted(0).tell("what happened")
    assert retold.endswith("A right door. A right door. A door with no match. 2 balls rumbled. None dropped in.")
