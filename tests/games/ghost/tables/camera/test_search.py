"""The camera table's doors and clock, on scripted sightings. Rule numbers are those of seeds/ghost.md."""

import numpy as np
import pytest

from assistant.dialogue import Heard, Recorded
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.ghost import Box, Game


@pytest.fixture
def box(calibration):
    return Box()


def tries(game):
    return [(door, right) for door, _, right in game.facts("door")]


def test_a_turn_needs_no_word_from_the_players(box):
    game = box.play()
    assert "The clock shows picture Alpha." in box.turn_clock()
    box.hover(1)
    assert "Door 1: picture Alpha. Right!" in box.lift(1)
    assert "Door 9: picture Sierra. No match." in box.attempt(9)
    box.close(), box.rumble(1, 1), box.attempt(3)
    assert game.facts("turn") == [("Ada",), ("Ben",)]
    assert tries(game) == [(1, True), (9, False), (3, True)]
    assert game.facts("sunk") == [(1, 7, "camera", True)]
    assert "Please" not in game.transcript


def test_the_magnet_is_named_as_it_slows_and_not_while_it_travels(box):
    game = box.play()
    box.turn_clock()
    for door in range(2, 7):
        box.hover(door, 0.3, speed=3)
    box.hover(7, 0.1), box.hover(None, 0.1)
    assert not game.of("hover")
    assert box.hover(8, 0.25) == "Door 8."
    for _ in range(5):  # a trembling hand
        box.hover(None, 0.2), box.hover(8, 0.3)
    assert game.facts("hover") == [(8,)]


@pytest.mark.parametrize(("steps", "advice"), [(2, "one step too far"), (3, "2 steps too far"), (0, "one more step")])
def test_a_wrongly_turned_clock_is_mended(box, steps, advice):
    game = box.play()
    box.attempt(1)
    assert advice in box.turn_clock(steps) + box.hover(5)
    assert len(game.of("target")) == 1
    assert "The clock shows picture Bravo." in box.turn_clock(1 - steps)


def test_players_can_insist_on_the_clock_as_it_stands(box):
    game = box.play()
    box.attempt(1)
    assert "found already" in game.tell("the clock is right")
    box.turn_clock(3), game.send("the clock is right"), box.lift(4)
    assert tries(game)[-1] == (4, True)


def test_a_door_opened_before_the_clock_is_turned_is_not_lost(box):
    game = box.play()
    box.attempt(1), box.wait(2), box.hover(2), box.lift(2)
    assert tries(game) == [(1, True), (2, True)]
    assert [motif for (motif,) in game.facts("target")] == ["picture Alpha", "picture Bravo"]
    assert game.said[-1] == "Turn the clock 2 steps on."


def test_a_card_that_matches_only_a_wrong_clock_is_left_to_the_players(box):
    game = box.play()
    box.attempt(9), box.close(), box.wait(4), box.hover(1)
    assert "You decide" in box.lift(1)
    game.send("right")
    assert tries(game) == [(9, False), (1, True)]


def test_a_clock_turned_before_the_camera_looked_is_taken_as_it_stands(box):
    box.clock = 4
    game = box.play()
    assert "If you have not turned it yet" in box.hover(5)
    box.lift(5)
    assert tries(game) == [(5, True)]


def test_a_clock_out_of_sight_is_asked_about_at_first_and_then_kept(box):
    box.clock_covered = True
    game = box.play()
    assert "I can't see the clock. Right or wrong?" in box.attempt(1) + box.wait(1)
    game.send("right")
    assert "It should show picture Bravo." in box.wait(7)


def test_the_narrator_keeps_the_clock_for_one_player_and_the_next_catches_up(box):
    game = box.play(needs={"Ada": {"clock_kept": True}})
    assert "Find picture Alpha." in game.said
    box.lift(1), box.hover(13), box.lift(13), box.close(), box.rumble(1, 0)
    assert tries(game) == [(1, True), (13, False)]
    assert game.said[-1] == "Turn the clock 3 steps on."
    assert "Find picture Delta." in game.tell("keep the clock for me")


def test_rule_8_a_door_left_open_is_no_try_of_the_next_player(box):
    game = box.play()
    box.attempt(2)
    assert "Door 2 is still open. Please put it back on." in box.turn_clock()
    assert box.wait(20) == ""
    box.close(), box.lift(2)
    assert tries(game) == [(2, False), (2, True)]


def test_rule_5_a_right_door_that_is_put_back_must_come_off(box):
    game = box.play()
    box.attempt(1)
    assert "Door 1 is closed. Right doors stay open" in box.close(1) + box.wait(1)
    box.lift(1)
    assert len(tries(game)) == 1


def test_a_dropped_door_and_a_lost_box_are_noticed(box):
    game = box.play()
    box.turn_clock()
    box.blurred = {4}
    box.lift(4)
    assert "Door 4 fell shut" in box.close()
    box.covered = {6}
    assert "Something lies on door 6. It may be a dropped door" in box.wait(9)
    box.covered, box.clock_covered = set(), True
    assert not box.wait(7)
    assert "A dropped door may lie on it" in box.wait(2)
    box.in_view = False
    assert box.wait(20) == "I can't see the box. Please move it back under the camera."
    assert not tries(game)


def test_a_hand_without_a_ghost_in_sight_is_told_once_a_turn_and_is_no_dropped_door(box):
    box.play()
    box.covered, box.stirring = {6}, True
    assert not box.wait(3)  # it turns the clock
    assert "ghost" not in box.turn_clock().split("Open")[0]
    assert box.wait(10) == "I can't make out the ghost. Tip its face up towards the camera."
    box.hover(1), box.lift(1), box.turn_clock()
    assert not box.wait(10)


@pytest.mark.parametrize("hidden_at_first", [(), (1,), (2,)])
def test_of_two_doors_at_once_the_one_under_the_magnet_counts(box, hidden_at_first):
    game = box.play()
    box.turn_clock(), box.hover(1)
    box.open, box.covered = {1, 2}, set(hidden_at_first)
    box.wait(0.8)
    box.covered = set()
    box.wait(3)
    assert tries(game) == [(1, True)]
    assert "Door 2 came up, and does not count. It shows picture Bravo. Please put it back." in game.said


def test_two_doors_with_no_magnet_in_sight_are_asked_about(box):
    game = box.play()
    box.turn_clock()
    assert "Doors 1 and 2 came up together" in box.lift(1, 2)
    game.send("two"), box.wait(1)
    assert tries(game) == [(2, False)]


def test_an_unreadable_card_is_asked_about_and_the_next_try_is_not_lost(box):
    game = box.play()
    box.blurred = {1}
    assert "can't make out its card" in box.attempt(1) + box.wait(1)
    assert game.question == ("Ada", "verdict", ["right", "wrong"])
    box.attempt(2), game.send("right"), box.wait(1)
    assert tries(game) == [(1, True), (2, True)]


def test_moved_cards_are_noticed_and_judged_as_they_lie(box):
    game = box.play()
    box.attempt(2), box.close()
    box.cards |= {2: 6, 7: 1}
    assert "Door 7 has the card from door 2" in box.attempt(7)
    assert tries(game)[-1] == (7, True)
    box.cards |= {7: 8, 9: 1}
    assert "Door 7 had another card before" in box.wait(2)


def test_rule_15_name_it_first(box):
    game = box.play(name_first=True)
    box.turn_clock()
    assert "put it back" in box.lift(5)
    box.close(), game.send("door 1")
    assert "That is door 9, not door 1. Please put it back." in box.lift(9)
    box.close(), box.lift(1)
    assert tries(game) == [(1, True)]
    assert "Gamma" not in game.transcript and "Sierra" not in game.transcript
    assert game.state.shown == ((1, 0),)


def test_the_camera_checks_a_door_that_someone_else_opens(box):
    game = box.play(needs={"Ada": {"names_doors": True}})
    box.turn_clock()
    assert "Ben, please open door 1 for Ada." in game.tell("one")
    assert "not door 1" in box.lift(2)
    box.close(), box.lift(1)
    assert tries(game) == [(1, True)]


def test_the_little_ghost_plays_at_a_real_table(box):
    game = box.play("Ada", computer="strong")
    box.attempt(2)
    assert "Ada, please open door 2 for Little Ghost." in box.close()
    box.lift(2)
    assert tries(game) == [(2, False), (2, True)]


def test_a_players_word_overrules_a_verdict(box):
    game = box.play()
    box.attempt(5), game.send("that door was right")
    assert game.question[:2] == ("Ben", "yes-no")
    game.send("yes")
    assert (game.state.hour.player, game.state.open_doors, game.state.target) == ("Ada", (5,), 1)


def test_rule_16_an_undone_door_must_be_closed_before_it_counts_again(box):
    game = box.play()
    box.attempt(5), game.send("undo", "yes"), box.wait(3)
    assert game.state.hour.tries == () and game.question[0] == "Ada"
    box.close(), box.lift(1)
    assert tries(game)[-1] == (1, True)


def test_without_the_camera_the_players_tell_until_it_is_back(box):
    game = box.play()
    box.attempt(1)
    said = box.unplug()
    assert "without the camera" in said and "picture Bravo" in said
    assert game.question == ("Ada", "verdict", ["right", "wrong"])
    game.send("right door 2")
    box.open, box.clock = {1, 2}, 2
    assert "watching the table again" in box.plug_in()
    assert "The box matches our game." in box.wait(3)
    box.attempt(3)
    assert tries(game) == [(1, True), (2, True), (3, True)]


def test_resuming_checks_the_box(box):
    box.play()
    box.attempt(1), box.turn_clock()
    box.resume()
    assert "The box matches our game." in box.wait(3)
    box.open, box.clock = {6}, 3
    game = box.resume()
    said = box.wait(3)
    assert all(part in said for part in ("differs", "Door 1 is closed", "Door 6 is still open", "2 steps too far"))
    assert not tries(game)


def test_a_game_whose_calibration_is_gone_goes_on_as_told(box):
    box.play()
    box.attempt(1)
    Calibration.path(paths.home()).unlink()
    game = box.resume()
    assert "say: set up the camera" in game.transcript and game.question[1] == "verdict"


@pytest.mark.parametrize(("in_view", "table"), [(True, "camera"), (False, "virtual")])
def test_the_default_table_is_the_camera_only_if_the_box_is_in_view(box, in_view, table):
    box.in_view = in_view
    game = box.play(table=None)
    box.wait(5)
    assert game.views[-1]["table"] == game.resumed().views[-1]["table"] == table


def test_rule_14_the_preview_reads_the_real_cards(box):
    game = box.play(preview=True)
    said = box.lift(*range(1, 14))
    assert "Door 1: picture Alpha." in said and "Door 13: the chest." in said
    box.close(), box.attempt(1)
    assert tries(game) == [(1, True)]


def test_rule_12_the_winner_opens_the_real_chest(box):
    game = box.play(doors=12)
    for door in range(1, 13):
        box.attempt(door)
    assert "Door 13: the chest." in box.lift(13)
    assert game.of("end")[0]["winners"] == ["Ada"]


def test_a_picture_is_named_in_mid_game_by_keyboard_or_voice(box):
    game = box.play(has_microphone=True)
    box.turn_clock(), game.send("name this picture", "the dragon")
    assert "Door 1: the dragon. Right!" in box.lift(1)
    box.turn_clock(), game.send("name this picture", Recorded(np.zeros(8000, np.float32)), "no")
    assert not Calibration.of(paths.home()).clips
    game.send("dragon")
    assert "already called" in " ".join(game.said[-2:])
    game.send("name this picture", Recorded(np.zeros(8000, np.float32)), "yes")
    heard = []
    game.narrator.say = heard.append
    box.lift(2)
    assert heard[0].recordings["picture Bravo"].read_bytes() == Calibration.of(paths.home()).clips[1]


def test_guidance_takes_over_from_the_spoken_door_numbers(box):
    game = box.play()
    box.turn_clock()
    assert "To door 7." in game.tell("guide me to door seven")
    assert "Door 3." not in box.hover(3)
    assert game.facts("hover") == [(3,)]


def test_a_told_table_understands_the_owners_names(calibration):
    calibration.named(0, "the dragon").save(Calibration.path(paths.home()))
    game = Game(table="told")
    assert "Door 7: the dragon. No match." in game.tell(Heard("door seven dragon wrong"))


def test_a_door_that_slips_while_it_is_put_back_is_no_try(box):
    game = box.play()
    box.attempt(5), box.close(), box.lift(5), box.close(), box.attempt(2)
    assert tries(game) == [(5, False), (2, True)]


def test_after_a_resume_nobody_is_told_to_turn_the_clock_twice(box):
    box.play()
    box.attempt(1), box.turn_clock()
    assert box.resume().said[-1] == "Turn the clock, if you have not done so yet."


def test_a_right_door_that_is_seen_closed_and_held_another_card_needs_anothers_yes(box):
    game = box.play()
    box.attempt(5), box.close(), box.wait(1)
    game.send("door 5", "right")
    assert game.question[:2] == ("Ada", "yes-no") and "I saw no door open" in game.said[-1]
    game.send("no")
    assert tries(game) == [(5, False)]


def test_with_a_referee_nobody_wins_by_words_alone(box):
    game = box.play()
    game.home.change_settings(referee=True)
    game.send("door 1", "right", "no")
    assert tries(game) == []
    game.send("right", "yes")
    assert tries(game) == [(1, True)]


def test_players_can_ask_whether_a_count_was_verified_and_how_many_balls_anyone_has(box):
    game = box.play()
    game.send("was that verified")
    assert "No balls have been counted yet." in game.transcript
    game.send("door 1", "right", "door 9", "wrong", "go"), box.wait(20)
    game.send("one ball", "did the camera check that")
    assert "Round 1, Ada. One dropped in. That count is not verified." in game.transcript
    game.send("how many balls does Ada have left")
    assert "Ben has 8 balls left. Ada has 7 balls left." in game.transcript
