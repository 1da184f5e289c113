import base64

import numpy as np
import pytest

from assistant.audio import wav
from assistant.dialogue import Problem, Recorded
from assistant.games.ghost.setup.motif_names import name_motifs
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.sample import named_sample, unnamed_sample
from tests.support.scenes.sample import sample_scene


@pytest.fixture
def saved():
    unnamed_sample().save(Calibration.path(paths.home()))


def hum(seconds):
    return Recorded((0.3 * np.sin(np.arange(int(seconds * wav.RATE)) / 9)).astype(np.float32))


def test_with_no_calibration_it_says_so():
    with pytest.raises(Problem, match=r"calibration\.none"):
        Driver(name_motifs)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_typing_thirteen_names_with_each_card_on_the_page(saved, lang):
    driver = Driver(name_motifs, lang)
    for motif in range(13):
        assert base64.b64decode(driver.views[-1]["picture"].split(",")[1]) == unnamed_sample().card(motif)
        driver.send(f"<b>{{thing}}</b> {'abcdefghijklm'[motif]}x")
        assert len(Calibration.of(paths.home()).names) == motif + 1
    assert Calibration.of(paths.home()).names[12] == "<b>{thing}</b> mx"
    assert not driver.running


def test_skipping_going_back_forgetting_and_bad_names(saved):
    driver = Driver(name_motifs)
    driver.send("next", "Uhu", "uhu")
    assert "already called" in driver.said[-2]
    driver.send("x" * 41)
    assert "too long" in driver.said[-2]
    driver.send("bell", "go back", "go back")
    assert "is Uhu." in driver.said[-1]
    driver.send("forget it", "done")
    assert Calibration.of(paths.home()).names == {2: "bell"}
    assert driver.said[-1].startswith("12 pictures have no name")


def test_a_recording_is_played_back_and_kept_only_on_a_yes(saved, monkeypatch):
    driver, played = Driver(name_motifs, has_microphone=True), []
    monkeypatch.setattr(driver.narrator, "say", lambda say: played.extend(map(wav.read, say.recordings.values())))
    driver.send(hum(0.5), "no", hum(5))
    assert "too long" in driver.said[-2]
    assert not Calibration.of(paths.home()).clips
    driver.send(hum(0.8), "yes")
    assert [len(samples) / wav.RATE for samples in played] == [0.5, 0.8, 0.8]
    assert Calibration.of(paths.home()).clips == {0: wav.encode(hum(0.8).samples, wav.RATE)}
    assert driver.views[-1]["number"] == 2
    driver.send(hum(0.5), "done")
    assert not driver.running and len(Calibration.of(paths.home()).clips) == 1


@pytest.mark.slow
def test_the_card_shown_to_the_camera_is_the_one_that_gets_the_name(saved):
    scene = sample_scene()
    film = scene.film(fps=6, **scene.dealt(3))
    driver = Driver(name_motifs, eyes=FilmEyes(film))
    assert "The picture on the clock has no name yet" in play_on(driver, film.wait(1.5))
    driver.send("shield")
    assert driver.said[-1] == "Open another door, or say done."
    door = film.door_of(8)
    assert f"The card behind door {door} has no name yet" in play_on(driver, film.open_door(door).wait(1))
    driver.send("kitty")
    assert Calibration.of(paths.home()).names == {11: "shield", 8: "kitty"}


@pytest.mark.parametrize("live", [False, True])
def test_renaming_a_picture_does_not_end_it(live):
    named_sample().save(Calibration.path(paths.home()))
    driver = Driver(name_motifs, live=live)
    driver.send("Hedwig")
    driver.wait(2), driver.send("next", "it is the dragon")
    assert driver.running and driver.said[-1].startswith("Every picture has a name now. Say done")
    assert Calibration.of(paths.home()).names == {**named_sample().names, 0: "Hedwig", 1: "the dragon"}


def test_a_name_and_the_button_pressed_with_it_move_on_by_one_picture(saved):
    driver = Driver(name_motifs, live=True)
    driver.send("Uhu", "next")
    assert driver.views[-1]["number"] == 2
    driver.send("bell"), driver.wait(2), driver.send("next")
    assert driver.views[-1]["number"] == 4
    driver.send("no", "forget it", "moon", "done")
    assert not driver.running and Calibration.of(paths.home()).names == {0: "Uhu", 1: "bell", 3: "moon"}


def test_undo_brings_back_each_name_that_was_replaced_or_forgotten():
    named_sample().save(Calibration.path(paths.home()))
    driver = Driver(name_motifs, live=True, has_microphone=True)
    driver.send("Hedwig"), driver.wait(2), driver.send("next", "forget it", hum(0.5), "undo")
    assert Calibration.of(paths.home()).names == {**named_sample().names, 0: "Hedwig"}
    assert driver.views[-1]["number"] == 2
    driver.send("undo")
    assert Calibration.of(paths.home()).names == named_sample().names and driver.views[-1]["number"] == 1
    assert f"is {named_sample().names[0]}." in driver.ask.prompt
    driver.send("undo")
    assert any("nothing" in line for line in driver.said[-2:])
