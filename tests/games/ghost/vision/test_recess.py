import numpy as np
import pytest

from assistant.games.ghost.vision.learn.all_parts import NEEDED, learn
from assistant.games.ghost.vision.parts.box import door_pose
from assistant.games.ghost.vision.parts.recess import PIXELS, Recess
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.vision import geometry as geo
from tests.support.scenes import Scene


def read_and_dealt(seed, deals):
    """The cards of a box with gabled doors, all off."""
    scene = Scene.wide(seed, size=(960, 540), door_shape="gable")
    photos = scene.setup_photos(untidy=True)
    read = PhotoReader(learn({name: photos[name] for name in NEEDED["doors"] + NEEDED["clock"]}))
    for deal in map(scene.dealt, deals):
        sighting = read(scene.shoot(open_doors=frozenset(range(1, 14)), **deal).image)
        yield from zip((door.motif for door in sighting.doors), deal["cards"], strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [604, 611], ids=["paired with the clock", "read"])
def test_cards_that_lie_turned_under_gabled_doors_are_known(seed):
    assert all(read == dealt for read, dealt in read_and_dealt(seed, (0, 1, 7)))


@pytest.mark.slow
def test_a_card_that_is_seen_far_aside_is_not_taken_for_another_with_the_same_small_ghost():
    assert all(read in (dealt, None) for read, dealt in read_and_dealt(3002, (7,)))


def test_a_card_as_dark_as_the_insert_is_taken_whole_and_not_cut_down_to_its_picture():
    card = np.full((64, 64, 3), 40, np.uint8)
    card[10:30, 10:30] = 240
    face = Recess.of_card(card, geo.logarithm(card)[0, 0]).face(card, np.eye(3))
    assert np.array_equal(face, Recess(door_pose((31.5, 31.5, 0), PIXELS)).face(card, np.eye(3)))
