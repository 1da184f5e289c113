"""The spoken set-up with no sight and no keyboard. benchmarks/setup.py takes many more editions through it."""

import pytest

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import PARTS
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import paths
from tests.support.owner import Owner
from tests.support.scenes import Scene
from tests.support.sightings import Tally, plain_box

pytestmark = pytest.mark.slow  # each needs a learned box


def assert_reads(scene, kinds, stills=range(3)):
    """The spoken set-up learns the ring from where it stood, which is a step before the first photo."""
    *ring, chest = scene.edition.motifs
    read, tally = PhotoReader(Calibration.of(paths.home())), Tally()
    for shot in map(scene.still, stills):
        tally.add(read(shot.image), shot.truth, (ring[-1], *ring[:-1], chest))
    assert tally.wrong() == 0, tally
    assert min(map(tally.share, kinds)) > 0.9, tally
    return tally


def test_round_motley_doors_a_detail_on_the_ring_and_steel_balls_on_a_plain_floor_through_a_bent_lens():
    odd = {"door_shape": "round", "motley": True, "ring_zoom": 1.4, "marble": "steel", "floor": "plain", "bend": 0.1}
    scene = Scene.plain(3, size=(960, 540), magnet_colour="#77777b", **odd)
    owner = Owner(scene.setup_photos(untidy=True), balls=scene.edition.hole_count)
    assert "Saved. I will watch the doors, the clock, the magnet and the lid. " in owner.set_up()
    assert owner.commands == [f"{scene.edition.hole_count} balls"]
    assert Calibration.of(paths.home()).holes == scene.edition.hole_count
    tally = assert_reads(scene, ("doors", "cards", "clock"))
    assert tally.share("lid") >= 0.5  # in the dimmest picture, a plain lid behind a bent lens is asked about


def test_doors_that_touch_are_taught_one_at_a_time_even_if_each_is_laid_in_view():
    scene = Scene.plain(3, size=(854, 480), layout="ring", door_size=49, motley=True, margin=0.2)
    order = (5, 1, 12, 7, 2, 9, 13, 3, 8, 11, 4, 10, 6)
    steps = [
        scene.shoot(open_doors=frozenset(order[:n]), loose_doors=scene.laid_aside(min(n, 3)), loose_numbers=order).image
        for n in range(1, 14)
    ]
    photos = scene.setup_photos()
    owner = Owner(photos, one_by_one=steps, skipping=("magnet", "lid"))
    said = owner.set_up()
    assert owner.commands == ["one by one", "skip", "skip"]
    assert "Take off any door" in said
    assert "I will watch the doors and the clock. I can't follow the magnet" in said
    assert "lift one door at a time" in said
    assert_reads(scene, ("doors", "cards", "clock"), stills=[0])


def test_one_part_is_learned_again_and_the_rest_stays():
    scene, photos, before = plain_box()
    before.named(3, "Hedwig").save(Calibration.path(paths.home()))
    fewer = scene.setup_tables()["lid-full"].balls[1:]
    said = Owner(photos | {"lid-full": scene.shoot(balls=fewer).image}, parts=("lid",), balls=len(fewer)).set_up()
    after = Calibration.of(paths.home())
    assert "doors off" not in said
    assert (after.parts, after.holes, after.names) == (PARTS, before.holes - 1, {3: "Hedwig"})
    assert (after.layout.box, after.card(0)) == (before.layout.box, before.card(0))


def test_a_set_up_in_which_every_part_is_skipped_saves_nothing():
    assert "no camera" in Owner(plain_box()[1], skipping=PARTS).set_up()
    assert not Calibration.path(paths.home()).exists()
