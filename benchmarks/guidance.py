"""Films hands over rendered boxes: an upright ghost held in many ways, and a finger that darts into the moving lid.

python -m benchmarks.guidance [COUNT [FIRST_SEED]]
"""

import math
import sys
from collections import Counter, defaultdict

import cv2
import numpy as np

from assistant.dialogue import Frame, Problem
from assistant.games.ghost.tables.camera.inspection import GROPING
from assistant.games.ghost.tables.camera.lid_judge import LidJudge
from assistant.games.ghost.tables.camera.witness import Witness
from assistant.games.ghost.vision.learn.all_parts import learn
from assistant.games.ghost.vision.track.tracker import Tracker
from tests.support.scenes import Scene
from tests.support.scenes.pen import bgr

FPS = 10
GRIPS = {"face tipped up": ((-40, 40), (35, 60)), "any way round": ((-180, 180), (50, 130))}  # turns and pitches


def by_colour(scene, shot):
    """The usual way: the door that is nearest to the spot most like the magnet."""
    gaps = np.abs(cv2.blur(shot.image, (5, 5)) - np.float32(bgr(scene.edition.magnet_colour))).sum(axis=2)
    spot = cv2.minMaxLoc(gaps)[2]
    return 1 + int(np.argmin([math.dist(spot, (door["x"], door["y"])) for door in shot.truth["doors"]]))


def holds(scene, rng):
    """The name of each way to hold it, the door that must be named or None, where its magnet rests, and the grip."""
    doors = np.array(scene.edition.doors)[:, :2]
    for name, (turns, pitches) in [*GRIPS.items()] * 4:
        door = int(rng.integers(1, 14))
        yield name, door, doors[door - 1], {"turn": rng.uniform(*turns), "pitch": rng.uniform(*pitches)}
    rng, (turns, pitches) = scene.edition.rng("careless holds"), GRIPS["any way round"]
    for aimed in (True, False) * 4:
        grip = {"turn": rng.uniform(*turns), "pitch": rng.uniform(*pitches), "roll": rng.uniform(-35, 35)}
        grip["held_at"] = rng.uniform(-65, -25), rng.uniform(-42, -15)
        door, anywhere = int(rng.integers(1, 14)), rng.uniform(-170, 170, (100, 2))
        if aimed:
            yield (
                "askew, anywhere on its body and off the door's middle",
                door,
                doors[door - 1] + rng.uniform(-8, 8, 2),
                grip,
            )
        else:
            clear = np.linalg.norm(anywhere[:, None] - doors, axis=2).min(axis=1) > 1.1 * scene.edition.door_size
            yield "like that, but over no door", None, anywhere[clear][0], grip


def hover(scene, calibration, door, place, grip):
    tracker, witness, named, groped, longest = Tracker(calibration), Witness(), [], 0, 0
    for n, shot in enumerate(scene.film(FPS).hold(**grip).wait(1).move_ghost_to(*place, 0.7, 2.5).shots()):
        witness.see(n / FPS, tracker(Frame(n / FPS, shot.image)))
        named += [witness.hand.arrived] if witness.hand.arrived else []
        groped = groped + 1 / FPS if witness.hand.groping else 0
        longest = max(longest, groped)
    ours = "wrong" if set(named) - {door} else "right" if named else "hint" if longest > GROPING else "silent"
    return ours, by_colour(scene, shot) == door


def notices_finger(scene, calibration, rng, seconds):
    film = scene.film(balls=scene.balls(rng, seated=0, loose=3)).wait(0.4).rumble(2, 3).wait(1)
    tracker, judge = Tracker(calibration), LidJudge(3, math.inf)
    for t, image in film.dip_finger(rng.uniform(1.2, 2), seconds).frames():
        judge.see(t, tracker(Frame(t, image)).lid)
    return not judge.count or bool(judge.count.doubt)


def main():
    cv2.setNumThreads(1)
    count, first = (*map(int, sys.argv[1:]), *(12, 400)[len(sys.argv) - 1 :])
    hovers, naive, fingers, boxes = defaultdict(Counter), Counter(), Counter(), 0
    for seed in range(first, first + count):
        ghost = "hidden" if seed % 3 == 0 else "upright"
        scene = Scene.random(seed, size=(960, 540), ghost=ghost, blank_back=bool(seed % 2))
        try:
            calibration, rng = learn(scene.setup_photos()), np.random.default_rng(seed)
        except Problem as problem:
            print(f"box {seed} was refused: {problem.key}")
            continue
        if "clock" not in calibration.parts:  # the truth knows the doors only by the clock
            print(f"box {seed} leaves its clock to the players")
            continue
        boxes += 1
        for name, *hold in holds(scene, rng):
            ours, right = hover(scene, calibration, *hold)
            hovers[name][ours] += 1
            naive[name] += right
        for seconds in (0, 0.4, 0.7):
            fingers[seconds] += notices_finger(scene, calibration, rng, seconds)
    for name, outcomes in hovers.items():
        told = ", ".join(f"{outcomes[each]} {each}" for each in ("right", "hint", "silent", "wrong"))
        print(f"Ghost held {name}, of {outcomes.total()}: {told} (by the magnet's colour: {naive[name]} right)")
    for seconds, doubted in fingers.items():
        print(f"A finger in the moving lid for {seconds} s: {doubted} of {boxes} counts are not called verified")


if __name__ == "__main__":
    main()
