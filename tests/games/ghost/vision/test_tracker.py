import itertools

import cv2
import numpy as np
import pytest

from assistant.dialogue import Frame
from assistant.games.ghost.vision.track.tracker import Tracker
from tests.support.sightings import plain_box, tally_video


@pytest.fixture
def film():
    return plain_box()[0].film().wait(0.3)


def watched(film, every=1):
    """The sightings and the truths."""
    tracker = Tracker(plain_box()[2])
    pairs = [(tracker(Frame(n / film.fps, s.image)), s.truth) for n, s in enumerate(film.shots()) if n % every == 0]
    return [list(each) for each in zip(*pairs, strict=True)]


def changes(values):
    return [value for value, _ in itertools.groupby(values)]


@pytest.mark.slow
def test_the_magnet_is_seen_hovering_and_the_card_soon_after_it_is_clear(film):
    scene = plain_box()[0]
    sightings, truths = watched(film.turn_clock().open_door(7).wait(0.6))
    assert tally_video(sightings, truths, scene.edition.motifs).wrong() == 0
    ghosts = [sighting.ghost for sighting in sightings if sighting.ghost]
    assert {ghost.door for ghost in ghosts if ghost.speed < 1} == {7}
    assert max(ghost.speed for ghost in ghosts[3:]) > 3
    clear = next(n for n, truth in enumerate(truths) if truth["doors"][6]["motif"] and not truth["doors"][6]["covered"])
    assert sightings[clear + 4].doors[6].motif == scene.table.cards[6]
    assert (sightings[3].clock, sightings[-1].clock) == (11, 0)


@pytest.mark.slow
@pytest.mark.parametrize("every", [1, 2], ids=["all frames", "dropped frames"])
def test_a_rumble_is_counted_only_once_the_lid_lies_still(film, every):
    sightings, _ = watched(film.put_balls(3).wait(0.8).rumble(sunk=2, seconds=3, beside=1).wait(1.4), every)
    lids = [sighting.lid for sighting in sightings]
    assert changes(lid.pose for lid in lids) == ["resting", "moving", "resting"]
    lifted = next(n for n, lid in enumerate(lids) if lid.pose == "moving")
    assert any(lid.reached_into for lid in lids[:lifted])
    assert 3 in [lid.loose for lid in lids[:lifted]]
    assert changes(lid.in_holes for lid in lids[lifted:]) == [None, 2]
    assert max(lid.seated or 0 for lid in lids if lid.pose == "moving") == 2
    crop = cv2.imdecode(np.frombuffer(lids[-1].marked_crop(), np.uint8), cv2.IMREAD_COLOR)
    assert 0.8 < crop.shape[0] / crop.shape[1] < 1.25


@pytest.mark.slow
def test_a_ball_that_comes_or_goes_at_one_hole_ends_the_old_count_at_once(film):
    balls = plain_box()[0].balls(np.random.default_rng(1), seated=3)
    for count in (2, 3, 1):
        film.cut(balls=balls[:count]).wait(0.7)
    sightings, truths = watched(film)
    counts = [sighting.lid.in_holes for sighting in sightings]
    assert changes(count for count in counts if count is not None) == [0, 2, 3, 1]
    stale = [count not in (None, truth["lid"]["in_holes"]) for count, truth in zip(counts, truths, strict=True)]
    assert not any(all(stale[n : n + 3]) for n in range(len(stale) - 2))


@pytest.mark.slow
def test_bumps_and_a_lamp_need_no_new_calibration_and_do_not_lift_the_lid(film):
    scene = plain_box()[0]
    film.cut(open_doors=frozenset({4})).wait(0.3).bump("box").wait(0.8).bump("camera").wait(0.8).switch_light().wait(
        0.8
    )
    sightings, truths = watched(film)
    assert tally_video(sightings, truths, scene.edition.motifs).wrong() == 0
    assert "moving" not in {sighting.lid.pose for sighting in sightings}
    last = sightings[-1]
    assert [door.state for door in last.doors].count("closed") == 12
    assert (last.doors[3].motif, last.lid.in_holes) == (scene.table.cards[3], 0)


@pytest.mark.slow
def test_a_lid_that_is_taken_away_is_gone_and_is_found_again_turned(film):
    lid = film.table.lid
    sightings, _ = watched(film.cut(lid=None).wait(1).cut(lid=lid.moved(turn=90)).wait(2))
    assert "gone" in [sighting.lid.pose for sighting in sightings]
    assert (sightings[-1].lid.pose, sightings[-1].lid.in_holes) == ("resting", 0)


@pytest.mark.slow
def test_a_zoom_is_no_moving_lid_and_no_hand(film):
    sightings, _ = watched(film.wait(3).drift(zoom=-0.1, start=1))
    assert {(sighting.lid.pose, sighting.lid.reached_into) for sighting in sightings} == {("resting", False)}
    assert not any(sighting.stirring for sighting in sightings[15:])
