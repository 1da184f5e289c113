"""Wishes and questions in the middle of a game."""

import pytest

from assistant.games.ghost.vision.calibration import Calibration
from tests.support.ghost import Box, Game


@pytest.fixture
def unnamed_box(rendered_box, home):
    rendered_box[1].save(Calibration.path(home))


def test_a_turn_is_skipped_only_before_its_first_try_and_can_be_taken_back():
    table = Game()
    sought = table.state.target
    assert "Ada skips this turn." in table.tell("skip my turn")
    assert (table.resumed().question[0], table.state.target) == ("Ben", sought)
    table = Game()
    table.send("skip my turn", "undo")
    table.find()
    assert table.send("skip my turn")[0]["event"] == "refused" and table.question[0] == "Ada"


def test_easier_lowers_the_childs_goal_but_never_wins_the_game():
    table = Game("Mia,Ben", needs={"Mia": {"child": True}})
    assert "For Mia, the goal is 3 doors." in table.tell("make it easier")
    table.find(2)
    assert table.send("make it easier")[0]["event"] == "refused"
    assert [player.goal for player in table.state.players] == [3, 6]
    table.find()
    assert table.of("end")[0]["winners"] == ["Mia"]


def test_a_child_who_has_not_won_is_offered_an_easier_game_once():
    table = Game("Mia", needs={"Mia": {"child": True}})
    for _ in range(5):
        table.miss()
    assert table.transcript.count("make it easier") == 1


def test_a_renamed_player_keeps_their_needs_and_their_past():
    table = Game("Ali,Ben", needs={"Ali": {"blind": True}})
    table.miss()
    table.send("rename Ali", "Ally", "yes")
    table = table.resumed()
    assert table.of("table")[0]["players"][0] == {"name": "Ally", "child": False, "blind": True}
    assert "The last turn was Ally's." in table.transcript


@pytest.mark.parametrize(("minutes", "answer"), [(None, "There is no time limit."), (10, "About 7 minutes are left.")])
def test_the_time_that_is_left_is_told(minutes, answer):
    table = Game(minutes=minutes)
    table.wait(200), table.miss()
    assert table.tell("how much time is left?") == answer


@pytest.mark.parametrize("hints", [False, True])
def test_what_a_closed_door_showed_is_told_only_with_hints(hints):
    table = Game(hints=hints)
    table.miss()
    [(door, motif, _)] = table.facts("door")
    assert table.tell(f"what was behind door {door}?").startswith(
        f"Door {door}: {motif}" if hints else "The rules forbid"
    )
    assert table.tell(f"what is behind door {door % 13 + 1}?").startswith("I have not" if hints else "The rules forbid")
    assert len(table.of("door")) == 1


def test_a_child_names_a_picture_that_has_only_a_stand_in(unnamed_box):
    box = Box()
    table = box.play("Mia,Ben", needs={"Mia": {"child": True}}, live=True)
    assert "Mia, what do you see on the clock?" in box.turn_clock()
    assert "this is the owl" in table.tell("the owl")
    assert "Door 1: the owl." in box.hover(1) + box.lift(1)


def test_a_door_that_is_lifted_instead_of_an_answer_counts(unnamed_box):
    box = Box()
    table = box.play("Mia,Ben", needs={"Mia": {"child": True}}, live=True)
    box.turn_clock(), box.lift(1), box.wait(10)
    assert [door[::2] for door in table.facts("door")] == [(1, True)]


def test_a_players_name_begins_a_move_that_is_made_for_them():
    table = Game()
    table.send("Ada would like door four")
    assert table.of("door")[0]["door"] == 4


def test_the_computer_joins_in_mid_game_and_is_no_person():
    table = Game("Ada")
    table.find()
    assert "plays too" in table.tell("play against me")
    table = table.resumed()
    [event] = table.of("table")
    assert (event["computer"], [one["name"] for one in event["players"]]) == ("Little Ghost", ["Ada"])
    table.miss(), table.send("go")
    assert "Now the little ghost plays." in table.transcript and table.question[:2] == ("Ada", "door")
