from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.games.ghost.vision.framing import judge
from tests.support.scenes import LIGHTS, Hand, Light, Scene

SMALL = (854, 480)


@pytest.fixture(scope="module")
def scene():
    return Scene.plain(2, size=SMALL, lid_side=1)


def seen(scene, empty=False, **camera):
    things = {"box": None, "lid": None} if empty else {}
    return scene.shoot(camera=replace(scene.table.camera, **camera), **things).image


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 106))
def test_a_good_view_of_any_edition_passes_once_the_empty_table_is_known(seed):
    scene = Scene.random(seed, size=(960, 540), light=("day", "lamp", "window")[seed % 3])
    assert judge(seen(scene)).flaw in (None, "unclear")
    assert judge(seen(scene), seen(scene, empty=True)).flaw is None


@pytest.mark.parametrize(
    ("pan", "thing", "towards"), [((160, 0), "box", (-1, 0)), ((-160, 0), "lid", (1, 0)), ((0, 130), "box", (0, 1))]
)
def test_what_is_cut_off_and_where(scene, pan, thing, towards):
    verdict = judge(seen(scene, pan=pan))
    assert (verdict.flaw, verdict.thing, verdict.towards) == ("cut_off", thing, towards)


def test_angle_and_distance(scene):
    focal = scene.table.camera.focal
    assert judge(seen(scene, tilt=42, focal=focal * 0.9)).flaw is None
    assert judge(seen(scene, tilt=63, focal=focal * 0.9)).flaw == "slanted"
    assert judge(seen(scene, focal=focal * 0.5)).flaw == "far"
    assert judge(seen(scene, focal=focal * 1.45), seen(scene, empty=True, focal=focal * 1.45)).flaw == "close"


@pytest.mark.parametrize(
    ("light", "flaw"),
    [(Light(0.12), "dark"), (Light(blur=6), "blurred"), (Light(glare=1, glare_at=(0.72, 0.5)), "glare")],
)
def test_light(scene, light, flaw):
    assert judge(scene.shoot(light=light).image).flaw == flaw
    assert judge(scene.shoot(light=LIGHTS["dim"]).image).flaw is None


def test_a_missing_lid_or_a_hand_never_passes(scene):
    assert judge(scene.shoot(lid=None).image).flaw == "unclear"
    assert judge(scene.shoot(lid=None).image, seen(scene, empty=True)).flaw == "alone"
    assert judge(scene.shoot(hands=(Hand(-160, 40),)).image).flaw is not None


def test_pictures_of_nothing():
    noise = np.random.default_rng(0).integers(256, size=(480, 640, 3), dtype=np.uint8)
    assert judge(np.zeros_like(noise)).flaw == "dark"
    assert judge(np.full_like(noise, 255)).flaw == "unclear"
    assert judge(noise).flaw == "unclear"


@pytest.mark.parametrize(("box", "on_the_left"), [("box-a", "box"), ("box-b", "lid")])
def test_boxes_from_another_renderer(shared, box, on_the_left):
    image = cv2.imread(str(shared / "table" / box / "setup" / "closed.jpg"))
    assert judge(image).flaw is None
    verdict = judge(image[:, 250:])
    assert (verdict.flaw, verdict.thing, verdict.towards) == ("cut_off", on_the_left, (-1, 0))
