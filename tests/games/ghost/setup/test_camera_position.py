from dataclasses import replace

import numpy as np
import pytest

from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.scenes import Hand, Light, Scene


def begin(scene, lang="en", **changes):
    film = scene.film(fps=4, **changes)
    return Driver(calibrate, lang, eyes=FilmEyes(film)), film


def scene_for(**chosen):
    return Scene.plain(2, size=(854, 480), lid_side=1, **chosen)


@pytest.mark.slow
def test_it_says_how_to_get_a_view_and_goes_on_by_itself():
    driver, film = begin(scene_for())
    assert all(way in " ".join(driver.said) for way in ("laptop", "phone", "arm"))
    assert play_on(driver, film.wait(2)).startswith("The view is good.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seat", "mirrored", "side"), [(0, False, "right"), (0, True, "right"), (180, False, "left"), (180, True, "left")]
)
def test_left_and_right_are_the_players_own(seat, mirrored, side):
    scene = scene_for(seat=seat, mirrored=mirrored)
    table = scene.table
    driver, film = begin(scene, box=table.box.moved(x=150), lid=table.lid.moved(x=150))
    assert "The lid is cut off. Show me which way you face." in play_on(driver, film.wait(5))
    middle = np.array([150, 0, 0]) + table.player.place(0, 40)
    assert "to your right" in play_on(driver, film.cut(hands=(Hand(*middle[:2]),)).wait(1.5))
    slid = middle + table.player.place(80, 0)
    assert f"The lid is cut off on your {side}." in play_on(driver, film.cut(hands=(Hand(*slid[:2]),)).wait(1.5))
    assert "The view is good." in play_on(driver, film.cut(hands=(), box=table.box, lid=table.lid).wait(1.5))


def test_no_side_is_named_if_the_player_showed_none():
    scene = scene_for()
    driver, film = begin(scene, camera=replace(scene.table.camera, pan=(160, 0)))
    said = play_on(driver, film.wait(26))
    assert "The box is cut off, and I can't tell your left from your right." in said


def test_on_a_cluttered_table_it_has_box_and_lid_lifted_off_once():
    scene = scene_for()
    table = scene.table
    clutter = tuple(table.box.moved(x=x, y=y) for x in range(-200, 100, 30) for y in (-165, -195))
    driver, film = begin(scene, loose_doors=clutter[::2] + clutter[1::6])
    assert "Take both off the table" in play_on(driver, film.wait(12))
    assert play_on(driver, film.cut(box=None).wait(1.5)) == ""
    assert "Now lay box and lid side by side" in play_on(driver, film.cut(lid=None).wait(1.5))
    assert "The view is good." in play_on(driver, film.cut(box=table.box, lid=table.lid).wait(1.5))


@pytest.mark.parametrize(
    ("lang", "dark", "answer"), [("en", "too dark", "no camera"), ("de", "zu dunkel", "keine Kamera")]
)
def test_a_view_that_will_not_do_leads_to_the_told_table(lang, dark, answer):
    driver, film = begin(scene_for(), lang, light=Light(0.1))
    assert dark in play_on(driver, film.wait(5))
    driver.send("ready", "ready")
    assert dark in driver.said[-1] and answer in driver.said[-1]
    driver.send(answer)
    assert {"en": "tell me what happens", "de": "mir sagst, was passiert"}[lang] in driver.said[-1]
    assert not driver.running and not Calibration.path(paths.home()).exists()


def test_the_player_can_overrule_a_flaw():
    scene = scene_for()
    driver, film = begin(scene, camera=replace(scene.table.camera, tilt=63, focal=scene.table.camera.focal * 0.9))
    assert "too much from the side" in play_on(driver, film.wait(5))
    driver.send("go on")
    assert driver.said[-1].startswith("Take all thirteen doors off")


def test_a_flaw_that_stays_is_checked_against_the_empty_table():
    scene = scene_for()
    driver, film = begin(scene, camera=replace(scene.table.camera, tilt=63, focal=scene.table.camera.focal * 0.9))
    play_on(driver, film.wait(1))
    driver.send("ready", "ready")
    assert "too much from the side" in driver.said[-1]
    driver.send("ready")
    assert "Take both off the table" in driver.said[-1]
