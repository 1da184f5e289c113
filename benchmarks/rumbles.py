"""Referees fair rumbles whose loose balls lie along a wall: python -m benchmarks.rumbles [COUNT [FIRST_SEED]]"""

import os
import sys
import tempfile
from collections import Counter

import cv2

from assistant.dialogue import Problem
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import NEEDED, study
from assistant.store import paths
from tests.support.filming import FilmEyes, play_on
from tests.support.ghost import Game
from tests.support.scenes import LIGHTS, Edition, Scene

FPS = 8


def drawn(seed):
    rng = Edition.random(seed).rng("rumble")
    return Scene.wide(seed, tilt=rng.uniform(0, 35), hole_reach=rng.choice([100, 115])), rng


def calibrated(scene):
    """Its owner tells how many balls they put in."""
    photos = scene.setup_photos(untidy=True)
    try:
        lesson = study({name: photos[name] for name in NEEDED["doors"] + NEEDED["lid"]}, balls=scene.edition.hole_count)
    except Problem:
        return None
    return lesson.calibration if "lid" in lesson.learned else None


def rumble(scene, calibration, rng):
    """On another evening: in any light, and with the lid any way round."""
    rumbled = int(rng.integers(1, 6))
    sunk, lid = int(rng.integers(rumbled + 1)), scene.table.lid.moved(turn=90 * rng.integers(4) + rng.uniform(-5, 5))
    before, after = (scene.by_the_wall(n, rng.integers(4), rng.choice([-1, 1])) for n in (rumbled, rumbled - sunk))
    calibration.save(Calibration.path(paths.home()))
    film = scene.film(FPS, lid=lid, light=LIGHTS[rng.choice(list(LIGHTS))]).wait(1)
    game = Game(table="camera", eyes=FilmEyes(film.reach_into_lid(balls=before).wait(2)), countdown="5")
    game.send(*["right"] * rumbled, "wrong")
    advice = play_on(game, film.rumble(sunk, 5, loose=after).wait(6))
    again = not game.of("sunk") and "Turn the lid" in advice
    if again:
        play_on(game, film.bump("lid", 0, 0, 30).wait(3))
    if not game.of("sunk"):
        return "asked", game
    ((balls, _, _, verified),) = game.facts("sunk")
    outcome = "verified" if verified else "unverified"
    return outcome + (" WRONG" if balls != sunk else " at a second look" if again else ""), game


def main():
    cv2.setNumThreads(1)
    count, first = (*map(int, sys.argv[1:]), *(100, 30000)[len(sys.argv) - 1 :])
    outcomes, misled = Counter(), 0
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as os.environ["TABLEGHOST_HOME"]:
            scene, rng = drawn(seed)
            outcome, game = rumble(scene, lid, rng) if (lid := calibrated(scene)) else ("not learned", None)
        outcomes[outcome] += 1
        misled += bool(
            game and any(advice in game.transcript for advice in ("make out all", "too many", "looks empty"))
        )
        if outcome != "verified":
            print(f"box {seed}: {outcome}", *(game.said[-2:] if game else ()), flush=True)
    print(f"Fair rumbles on {count} rendered editions, at a tilt of up to 35 degrees: {dict(outcomes)}")
    print(f"Target: 90% verified, and none of those wrong. The right number of balls was questioned {misled} times.")


if __name__ == "__main__":
    main()
