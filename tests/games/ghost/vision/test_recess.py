import numpy as np
import pytest

from assistant.games.ghost.vision.learn.edition import NEEDED, learn
from assistant.games.ghost.vision.parts.recess import Recess
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.vision import geometry as geo
from tests.support.scenes import Scene


@pytest.mark.slow
@pytest.mark.parametrize("seed", [604, 611], ids=["paired with the clock", "read"])
def test_cards_that_lie_turned_under_gabled_doors_are_known(seed):
    scene = Scene.wide(seed, size=(960, 540), door_shape="gable")
    photos = scene.setup_photos(untidy=True)
    read = PhotoReader(learn({name: photos[name] for name in NEEDED["doors"] + NEEDED["clock"]}))
    for deal in map(scene.dealt, range(2)):
        sighting = read(scene.shoot(open_doors=frozenset(range(1, 14)), **deal).image)
        assert tuple(door.motif for door in sighting.doors) == deal["cards"]


def test_a_card_as_dark_as_the_insert_is_taken_whole_and_not_cut_down_to_its_picture():
    card = np.full((64, 64, 3), 40, np.uint8)
    card[10:30, 10:30] = 240
    cut_out = Recess.of_card(card, geo.logarithm(card)[0, 0]).cut_out(card)
    assert (cut_out[..., :3] == card).all()
    assert (cut_out[8:-8, 8:-8, 3] == 255).all()
