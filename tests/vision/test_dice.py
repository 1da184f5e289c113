import cv2
import numpy as np
import pytest

from assistant.dialogue import Problem
from assistant.store import paths
from assistant.vision.dice import nets
from assistant.vision.dice.reader import find_dice, read_dice
from assistant.vision.nets import _net
from models.training import samples
from models.training.huddles import draw_huddle
from models.training.tables import SURFACES
from tests.support.dice import SHAPE, dice_picture


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(("edge", "values"), [(24, (1, 2, 3, 4, 5, 6)), (55, (2, 3, 3, 6)), (120, (1, 5))])
def test_small_and_large_light_and_dark_dice_are_mostly_read_and_never_wrongly(edge, values, dark):
    """The cloth is as light as the light dice, and the plain table as dark as the dark ones."""
    readings = [read_dice(dice_picture(values, edge, edge, dark, surface)) for surface in SURFACES]
    assert set(readings) <= {values, None} and readings.count(values) >= 3


@pytest.mark.parametrize("value", range(1, 7))
def test_from_a_low_angle_the_top_face_counts(value):
    assert read_dice(dice_picture((value,), value, edge=70, tilt=45)) == (value,)


def test_a_photo_from_a_phone():
    assert read_dice(cv2.resize(dice_picture((1, 4, 4, 6)), (4608, 2592))) == (1, 4, 4, 6)


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (50, 50), SHAPE])
def test_an_empty_picture_of_any_size_has_no_dice(shape):
    assert read_dice(np.full((*shape, 3), 128, np.uint8)) is None


@pytest.mark.parametrize("surface", ["wood", "cloth", "clutter"])
def test_a_table_with_no_dice(surface):
    assert [read_dice(dice_picture((), surface=surface, table_seed=seed)) for seed in range(3)] == [None] * 3


def test_a_die_that_the_edge_cuts_is_not_read_as_a_lower_one():
    picture = dice_picture((6,), edge=60)
    (die,) = find_dice(picture)
    for cut in range(-15, 20, 5):
        assert read_dice(picture[:, : int(die.spot.x) + cut]) in (None, (6,))


@pytest.mark.slow
def test_blur_makes_it_unsure_and_not_wrong():
    picture = dice_picture((2, 4, 5, 6))
    readings = [read_dice(cv2.GaussianBlur(picture, (0, 0), blur)) for blur in (1, 2, 3, 4, 6, 9)]
    assert set(readings) == {(2, 4, 5, 6), None}


@pytest.mark.slow
def test_real_photos_that_the_nets_have_not_learned_from(shared):
    learned, held_out = samples.photos(shared / "dice")
    assert min(len(photo.dice) for photo in learned + held_out) > 6
    labels = [[int(value) for value in photo.dice[:, 3]] for photo in held_out]
    labels[9].remove(2)  # IMG_20191208_112342.jpg: a black 3 with a glint is labelled 2, and a green 3 has no label
    labels[9] += [3, 3]
    labels[14] += [6]  # IMG_20191209_095533.jpg: the green 6 has no label
    readings = [(read_dice(photo.image), tuple(sorted(values))) for photo, values in zip(held_out, labels, strict=True)]
    assert sum(got == values for got, values in readings) >= 14  # of 16, each with 7 to 25 dice
    assert all(got in (None, values) for got, values in readings)


@pytest.mark.slow
def test_dice_that_touch_are_mostly_read_and_none_is_missed():
    throws = [draw_huddle(np.random.default_rng(seed), (1, 2, 4, 6), (240, 320), 44, 15)[0] for seed in range(12)]
    readings = [read_dice(picture) for picture in throws]
    assert set(readings) <= {(1, 2, 4, 6), None} and readings.count(None) <= 3


def test_a_die_that_the_finder_overlooks_beside_another_makes_it_unsure(monkeypatch):
    picture, dice = draw_huddle(np.random.default_rng(2), (3, 5), (240, 320), 44, 10)
    assert read_dice(picture) == (3, 5)
    monkeypatch.setattr(nets, "find", lambda levels, least: [nets.Spot(*dice[0, :3])] * (levels[0] is picture))
    assert read_dice(picture) is None


def test_a_die_of_a_third_the_size_is_never_counted_in():
    picture = dice_picture((2, 5), edge=90)
    picture[:70, :70] = dice_picture((4,), edge=28, shape=(70, 70))
    assert read_dice(picture) in (None, (2, 5))


def test_a_die_of_little_over_half_the_size_may_be_a_token():
    picture = dice_picture((2, 5), edge=70)
    picture[:80, :80] = dice_picture((1,), edge=42, shape=(80, 80))
    assert read_dice(picture) is None


def test_the_nets_stay_under_a_megabyte():
    assert 0 < sum(file.stat().st_size for file in paths.bundled("models").glob("dice-*.onnx")) < 1_000_000


def test_a_missing_net_is_explained(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "bundled", lambda name: tmp_path / name)
    _net.cache_clear()
    with pytest.raises(Problem, match=r"camera\.net"):
        read_dice(dice_picture((1,)))
