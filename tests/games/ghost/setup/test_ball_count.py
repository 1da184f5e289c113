"""The owner's number of balls is held against the camera's."""

import pytest

from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.sightings import plain_box, plain_box_without


def with_a_ball_unseen(lang="en"):
    """The owner has filled every hole, and the camera shows one of them empty."""
    scene = plain_box()[0]
    plain_box_without("lid").save(Calibration.path(paths.home()))
    film, balls = scene.film(fps=2), scene.setup_tables()["lid-full"].balls
    driver = Driver(lambda stage: calibrate(stage, parts=("lid",)), lang, eyes=FilmEyes(film))
    play_on(driver, film.wait(2).cut(balls=balls[1:]).wait(2))
    return driver, film, balls


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "answer", "reply"),
    [("en", "{n}", "You count {n}, and I count {m}."), ("de", "es sind {n}", "Du zählst {n}, und ich zähle {m}.")],
)
def test_the_lid_is_learned_only_once_both_count_alike(lang, answer, reply):
    driver, film, balls = with_a_ball_unseen(lang)
    assert str(len(balls) - 1) not in driver.said[-1]  # the owner would only agree
    driver.send(answer.format(n=len(balls)))
    assert reply.format(n=len(balls), m=len(balls) - 1) in driver.said[-1]
    assert not Calibration.of(paths.home()).holes
    play_on(driver, film.cut(balls=balls).wait(2))
    driver.send(answer.format(n=len(balls)))
    assert Calibration.of(paths.home()).holes == len(balls)


@pytest.mark.slow
def test_silence_is_no_consent():
    driver, film, _ = with_a_ball_unseen()
    assert "I might miss a hole. We leave out the lid." in play_on(driver, film.wait(95))
    assert Calibration.of(paths.home()).parts == ("doors", "clock", "magnet")
