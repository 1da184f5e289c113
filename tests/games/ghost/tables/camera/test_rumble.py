"""Camera-verified scoring, on scripted sightings. Rule numbers are those of seeds/ghost.md."""

import pytest

from tests.support.ghost import CROP, Box


@pytest.fixture
def box(calibration):
    """Ada is about to rumble with two balls."""
    box = Box()
    box.play()
    box.earn(2)
    return box


def counts(box):
    return [(balls, by, verified) for balls, _, by, verified in box.game.facts("sunk")]


def test_lifting_the_lid_starts_the_countdown_and_a_ball_chimes_as_it_drops(box):
    game, sounds = box.game, []
    game.narrator.play = lambda sound: sounds.append(sound.name)
    box.reach(0, 2), box.shake(0.5), box.put_down(0, 2)
    assert not game.of("count")  # only a shove
    box.shake(4), box.shake(0.1, seated=1), box.shake(1)
    assert sounds == []
    box.shake(6, seated=1)
    assert sounds == ["ball"] and not counts(box)
    box.put_down(1, 1)
    assert [beat["n"] for beat in game.of("count")] == list(range(10, -1, -1))
    assert counts(box) == [(1, "camera", True)]
    assert [path.read_bytes() for path in game.home.path.rglob("*.jpg")] == [CROP]


@pytest.mark.parametrize(
    ("in_holes", "loose", "advice"),
    [
        (0, 3, "too many balls. The lid should hold 2."),
        (0, 1, "can't make out all 2 balls"),
        (1, 1, "lies in a hole"),
    ],
)
def test_the_wrong_balls_are_mended_before_the_rumble(box, in_holes, loose, advice):
    assert advice in box.reach(in_holes, loose)
    assert "The balls are ready." in box.reach(0, 2)


def test_rule_9_an_empty_lid_or_a_filled_hole_starts_no_countdown(box):
    assert "looks empty" in box.shake(2)
    box.put_down(0, 0), box.reach(1, 1), box.shake(2)
    assert not box.game.of("count")
    box.game.send("go")
    box.shake(10, seated=1), box.put_down(1, 1)
    assert counts(box) == [(1, "camera", False)]


@pytest.mark.parametrize(
    ("trouble", "why"), [({"reached_into": True}, "a hand went into the lid"), ({"pose": "gone"}, "left my view")]
)
def test_a_count_is_announced_as_unverified(box, trouble, why):
    box.reach(0, 2), box.shake(4), box.set_lid(1, **trouble), box.set_lid(0, reached_into=False), box.shake(6, 2)
    assert why in box.put_down(2, 0)
    assert counts(box) == [(2, "camera", False)]


def test_a_ball_that_a_wall_may_hide_is_not_asked_for_and_leaves_the_count_verified(box):
    assert box.reach(0, None, shown=1) == ""
    box.shake(11, seated=1), box.put_down(1, None)
    assert counts(box) == [(1, "camera", True)]


@pytest.mark.parametrize("shown", [0, 1])
def test_if_set_up_may_have_missed_a_hole_every_ball_must_show_or_the_players_are_asked(box, shown):
    box.reach(0, 2), box.shake(11, seated=1)
    assert ("may hide a hole" in box.put_down(1, None, shown=shown, knows_all_holes=False)) != shown
    assert counts(box) == [(1, "camera", True)] * shown


def test_a_ball_too_many_that_a_wall_hid_at_the_start_leaves_the_count_unverified(box):
    box.reach(0, None, shown=2), box.shake(11, seated=1)
    assert "too many balls" in box.put_down(1, None, shown=2)
    assert counts(box) == [(1, "camera", False)]


@pytest.mark.parametrize(
    ("holes", "count"),
    [((True, True, False), (2, "camera", True)), ((True, False, False), (1, "camera", True))],
)
def test_an_unclear_hole_is_settled_by_a_second_look(box, holes, count):
    box.reach(0, 2), box.shake(11, seated=1)
    assert "Turn the lid a little" in box.put_down(None, None, seconds=5, holes=(True, None, False))
    box.shake(1, seated=sum(holes)), box.put_down(sum(holes), None, holes=holes)
    assert counts(box) == [count]


def test_a_ball_that_drops_while_the_lid_is_turned_for_a_second_look_does_not_count(box):
    box.reach(0, 2), box.shake(11, seated=1), box.set_lid(5, pose="resting", holes=(True, None, False))
    box.shake(1, seated=2), box.put_down(2, None, holes=(True, False, True))
    assert counts(box) == [(1, "camera", False)]


def test_a_hand_after_an_early_finish_changes_nothing(box):
    box.reach(0, 2), box.shake(4, seated=1), box.put_down(1, 1), box.reach(2, 0), box.wait(5)
    assert counts(box) == [(1, "camera", True)]


@pytest.mark.parametrize(("drops_after", "count"), [(12, (2, "camera", True)), (14, (1, "camera", False))])
def test_rule_9_a_ball_that_drops_past_the_grace_does_not_count(box, drops_after, count):
    box.reach(0, 2), box.shake(drops_after, seated=1), box.shake(0.5, seated=2), box.put_down(2, 0)
    assert counts(box) == [count]


def test_a_long_rumble_is_verified_only_if_nothing_changed_after_zero(box):
    box.reach(0, 2), box.shake(16, seated=1), box.put_down(1, 1)
    box.earn(2), box.reach(0, 2), box.shake(16, seated=None), box.put_down(1, 1)
    assert counts(box) == [(1, "camera", True), (1, "camera", False)]


def test_never_more_balls_than_were_rumbled(box):
    box.reach(0, 2), box.shake(11)
    assert "more than were rumbled" in box.put_down(3, 0)
    assert box.game.question == ("Ada", "balls", ["balls 0", "balls 1", "balls 2"])
    box.game.send("two")
    assert counts(box) == [(2, "player", False)]


def test_balls_taken_out_before_the_count_are_asked_about(box):
    box.reach(0, 2), box.shake(11, seated=2), box.set_lid(0.1, pose="resting")
    assert "How many balls lay in holes?" in box.reach(0, 0)
    assert not counts(box)


def test_a_covered_lid_is_asked_about_and_counted_once_it_is_clear(box):
    box.reach(0, 2), box.shake(11)
    assert "I can't count yet" in box.put_down(None, None, seconds=5)
    box.put_down(1, 1)
    assert counts(box) == [(1, "camera", True)]


def test_a_camera_lost_in_the_rumble_leaves_the_count_to_the_players(box):
    box.reach(0, 2), box.shake(4), box.unplug(), box.wait(9)
    assert len(box.game.of("count")) == 11
    box.game.send("one")
    assert counts(box) == [(1, "player", False)]


def test_with_no_countdown_the_rumble_ends_when_the_lid_is_put_down(calibration):
    box = Box()
    game = box.play(countdown="off")
    box.earn(2), box.reach(0, 2), box.shake(40, seated=2), box.put_down(2, 0)
    assert counts(box) == [(2, "camera", True)] and not game.of("count")


def test_the_next_players_early_try_is_not_lost(box):
    box.reach(0, 2), box.shake(3), box.turn_clock(), box.lift(4), box.shake(4), box.put_down(0, 2)
    assert box.game.facts("door")[-1] == (4, "picture Echo", True)
    assert box.game.state.hour.player == "Ben"


def test_one_command_corrects_the_camera(box):
    box.rumble(2, 1), box.game.send("it was two balls")
    assert counts(box) == [(1, "camera", True), (2, "player", False)]


def test_with_the_referee_a_dispute_recounts_and_overruling_needs_a_yes(box):
    game = box.game
    game.home.change_settings(referee=True)
    box.rumble(2, 1)
    assert "I have counted again, and I see 1." in game.tell("it was two balls")
    assert game.question == ("Ben", "yes-no", ["yes", "no"])
    game.send("no", "undo")
    assert game.question[:2] == ("Ben", "yes-no")
    game.send("no", "it was two balls", "yes")
    assert game.state.named("Ada").balls == 6
    box.put_down(0, 2), game.send("count again")
    assert counts(box)[-1] == (0, "camera", False)
    box.reach(0, 0)
    assert "cannot count the lid again" in game.tell("count again")


def test_the_result_says_which_counts_were_verified(calibration):
    box = Box()
    game = box.play("Ada")
    box.earn(4), box.rumble(4, 4), box.earn(4), box.reach(0, 4), box.shake(3), box.set_lid(1, pose="gone"), box.shake(7)
    assert "which would win" in box.put_down(4, 0)
    assert "verified: 1 of 2. Not verified: Ada, round 2." in game.tell("four")
    assert [count["verified"] for count in game.of("end")[0]["counts"]] == [True, False]
    assert sorted(path.name for path in game.home.path.rglob("*.jpg")) == ["lid-001.jpg", "lid-002.jpg"]
