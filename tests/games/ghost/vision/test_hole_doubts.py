import numpy as np
import pytest

from assistant.games.ghost.vision.learn.holes import learn_holes
from assistant.games.ghost.vision.learn.stored import assemble, box_of
from assistant.games.ghost.vision.photo import PhotoReader, readers_of
from tests.support.sightings import plain_box


def doubts(calibration):
    return readers_of(calibration)[1].doubts.found


def test_painted_balls_raise_no_doubt():
    assert doubts(plain_box()[2]) == {}


@pytest.mark.slow
def test_a_hole_without_a_ball_and_a_ball_without_a_hole_are_doubted_and_never_counted():
    scene, photos, whole = plain_box()
    forgotten, *others, loose = scene.balls(np.random.default_rng(2), seated=scene.edition.hole_count, loose=1)
    calibration = assemble(
        None, learn_holes(box_of(whole), photos["lid-empty"], scene.shoot(balls=(*others, loose)).image)
    )
    assert doubts(calibration) == {"forgotten": 1, "flat": 1}
    read = PhotoReader(calibration)
    counts = [read(scene.shoot(balls=(others[0], ball)).image).lid.in_holes for ball in (others[1], forgotten, loose)]
    assert counts == [2, None, None]
