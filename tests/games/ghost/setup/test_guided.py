import json
import subprocess
import sys

import pytest

from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import paths
from assistant.store.home import Home
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.scenes import Hand, Scene


def assert_reads_the_box(scene):
    """The ring is learned from where the clock stood, so its last motif comes first."""
    dealt = scene.dealt(1)
    sighting = PhotoReader(Calibration.of(paths.home()))(
        scene.shoot(open_doors=frozenset(range(1, 14)), ring=4, **dealt).image
    )
    assert [door.motif for door in sighting.doors] == [
        card if card == 12 else (card + 1) % 12 for card in dealt["cards"]
    ]
    assert sighting.clock == 5
    assert Calibration.of(paths.home()).holes == scene.edition.hole_count


@pytest.mark.slow
def test_from_a_video_with_a_doubled_and_a_skipped_hour(tmp_path, home):
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    film = scene.film(fps=5).wait(1.5).set_up_doors()
    for hour in range(11):
        if hour == 3:
            film.turn_clock(0).wait(4.5)
        if hour == 6:
            film.turn_clock(2).wait(4.5)
        film.turn_clock(-1 if hour == 6 else 1).wait(1)
    film.set_up_ghost_and_lid().wait(13).move_ghost(3).move_ghost(1).wait(1).write(tmp_path / "ghost_setup.mp4")

    flags = ["--camera", tmp_path / "ghost_setup.mp4", "--mic", "off", "--speaker", "off", "--json"]
    command = [sys.executable, "-c", "from assistant.cli import main; main()", "calibrate", *flags]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True)

    said = [event["text"] for event in map(json.loads, done.stdout.splitlines()) if event["event"] == "say"]
    story = ["The view is good", "doors off", "doors back on", "Now the clock", "same picture again", "was skipped"]
    story += ["One last hour", "Lay the ghost", "one ball in every hole", "How many balls did you put in"]
    story += [f"I know all {scene.edition.hole_count} holes"]
    story += ["Saved", "a dot that you can feel", "Door 3.", "Door one. Put the dot here", "The camera is set up"]
    assert [part for line in said for part in story if part in line] == story
    assert "Door one is on the far side" in " ".join(said)
    assert_reads_the_box(scene)
    assert Home(home).settings_as(GhostSettings).seat == pytest.approx(180, abs=12)


@pytest.mark.slow
def test_a_player_opposite_a_mirroring_camera_who_is_slow_and_makes_mistakes():
    scene = Scene.plain(4, size=(854, 480), margin=0.1, tilt=25, mirrored=True, seat=180, box_turn=90, lid_turn=3)
    film = scene.film(fps=4)
    driver = Driver(calibrate, eyes=FilmEyes(film))
    play_on(driver, film.wait(1.5))
    box, everything = scene.table.box, frozenset(range(1, 14))

    assert "If they are all off, say start again" in play_on(driver, film.cut(open_doors=everything - {4, 9}).wait(5))
    resting = film.cut(open_doors=everything, hands=(Hand(box.x, box.y),)).wait(6.5)
    assert play_on(driver, resting) == "Take your hands off the table, please."
    assert "doors back on" in play_on(driver, film.cut(hands=()).wait(1.5))
    assert "Now the clock" in play_on(driver, film.cut(open_doors=frozenset()).wait(1.5))
    for _ in range(11):
        film.cut(ring=(film.table.ring + 1) % 12, hour=film.table.hour + 1).wait(1.25)
    assert "Lay the ghost" in play_on(driver, film)
    assert "I can't see the ghost" in play_on(driver, film.turn_clock().wait(5))

    photos = scene.setup_tables(film.table)
    balls = photos["lid-full"].balls
    assert "There's the ghost" in play_on(driver, film.cut(ghost=photos["ghost"].ghost).wait(1.5))
    said = play_on(driver, film.cut(ghost=None, balls=balls[2:]).wait(1.5))
    assert "I think 2 holes have no ball. Please feel for them. How many balls did you put in?" in said
    assert not Calibration.path(paths.home()).exists()
    assert play_on(driver, film.reach_into_lid(balls=balls).wait(1.5)) == "How many balls did you put in?"
    driver.send(f"I put in {len(balls)}")

    assert_reads_the_box(scene)
    assert driver.home.settings_as(GhostSettings).seat == pytest.approx(90, abs=12)
    assert any(f"Door one is {place}." in " ".join(driver.said) for place in ("on your right", "at the near right"))
    driver.send("labels", "done")
    assert driver.said[-1].startswith("Shall I guess")
    driver.send("no")
    assert (driver.home.path / "door-numbers.pdf").is_file()
    assert not driver.running
