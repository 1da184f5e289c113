import re

import pytest

from assistant.dialogue import Heard, Key, Show, Switch
from assistant.games.ghost.virtual_lid.physics import Hall
from assistant.games.ghost.virtual_lid.rumble import rumble
from assistant.games.ghost.virtual_lid.sounds import Beacon
from tests.support.hosting import Driver
from tests.support.steerer import TEN_TO_ZERO, balls_sunk, start_rumble, way_of

SEEDS = range(15)


@pytest.mark.slow
@pytest.mark.parametrize("by", ["voice", "keys", "one-switch"])
def test_steering_by_ear_clearly_beats_doing_nothing_and_guessing(by):
    def total(*how):
        return sum(balls_sunk(3, seed, *how) for seed in SEEDS)

    steered = total(by)
    assert steered >= 2 * total("nothing") > 0
    assert steered > 1.2 * total(by, False)


@pytest.mark.parametrize("numbers", [TEN_TO_ZERO, (5, 4, 3, 2, 1, 0), TEN_TO_ZERO * 2, ()])
def test_on_the_simulated_clock_it_counts_through_and_asks_nothing(numbers):
    driver, again = (start_rumble(5, 3, numbers, live=False, explain=True) for _ in range(2))
    assert not driver.of("ask") and not driver.said
    assert [(event["n"], event["t"]) for event in driver.of("count")] == [(n, t) for t, n in enumerate(numbers)]
    assert driver.result == again.result == [sum(ball["sunk"] for ball in driver.views[-1]["lid"]["balls"])]


def test_the_beacon_comes_from_the_hole_and_hurries_as_it_nears():
    def tones(dx, dy):
        hall, beacon, heard = Hall(1, 0), Beacon(), []
        (ball,), hall.holes = hall.balls, hall.holes[:1]
        ball.x, ball.y, ball.vx, ball.vy = 0.5, 0.5, 0, 0
        hall.holes[0].x, hall.holes[0].y = 0.5 + dx, 0.5 + dy
        for step in range(1, 50):
            hall.run_until(step / 10)
            heard += [way_of(sound) for sound in beacon.sounds(hall)]
        return heard

    ways = {"left": (-0.4, 0.1), "right": (0.4, 0.1), "up": (0.1, -0.4), "down": (0.1, 0.4)}
    assert all(set(tones(*offset)) == {way} for way, offset in ways.items())
    assert len(tones(-0.15, 0)) > len(tones(-0.4, 0))
    assert len(tones(0.4, 0)) == 2 * len(tones(-0.4, 0)), "one speaker must be enough to tell right from left"


@pytest.mark.parametrize(
    ("lang", "said", "way"),
    [("en", "go up", "up"), ("en", "back", "down"), ("de", "nach links", "left"), ("de", "zurück", "down")],
)
def test_natural_words_tip_the_lid(lang, said, way):
    driver = start_rumble(5, 1, lang=lang)
    driver.send(Heard(said), settle=False)
    driver.wait(0.2)
    assert driver.views[-1]["lid"]["tilt"] == way


def test_a_switch_without_a_profile_takes_over():
    driver = start_rumble(5, 1)
    driver.wait(2)
    driver.send(Switch(), settle=False)
    driver.wait(0.3)
    assert driver.ask.switch and driver.views[-1]["lid"]["tilt"]


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("needs", [{"input": "voice"}, {"input": "one-switch"}])
def test_each_player_hears_the_explanation_once(lang, needs):
    def three_rumbles(stage):
        for player in ("Ada", "Ben", "Ada"):
            stage.home.change_needs(player, **needs)
            yield from rumble(stage, player, 1, (1, 0), 0, Show)

    driver = Driver(three_rumbles, lang, live=True)
    driver.wait(60)  # with no voice, there is time to read it
    assert not driver.running and driver.said.count(driver.said[0]) == 2
    assert ("switch" in needs["input"]) == bool(re.search("switch|Taster", driver.said[0]))


def test_with_no_countdown_the_words_alone_lead_to_the_hole_however_long_one_takes():
    keys = {"left": "left", "right": "right", "forward": "up", "back": "down"}
    sunk = 0
    for seed in range(10):
        driver = start_rumble(1, seed, ())
        while driver.running:
            driver.wait(600)
            driver.send(Key(keys[re.search("|".join(keys), driver.said[-1])[0]]))
        assert not driver.of("count") and len(driver.of("ask")) <= 4
        sunk += driver.result[0]
    assert sunk >= 8


def test_with_no_countdown_a_switch_scans_and_may_stop_early():
    driver = start_rumble(5, 1, (), needs={"input": "one-switch"})
    while driver.scanned[1] is None or driver.scanned[0][driver.scanned[1]] != "done":
        driver.wait(0.5)
        assert driver.clock() < 30
    driver.send(Switch())
    assert len(driver.result) == 1
