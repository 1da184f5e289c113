"""Learns rendered boxes of every edition and reads photos of them: python -m benchmarks.boxes [COUNT [FIRST_SEED]]"""

import math
import sys
import time
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.vision.layout import PARTS
from assistant.games.ghost.vision.learn.all_parts import study
from assistant.games.ghost.vision.parts.hole_doubts import doubt_holes
from assistant.games.ghost.vision.photo import NO_BOX, PhotoReader
from assistant.vision.pictures import decode
from benchmarks.boxes_naive import FixedRegions
from tests.support.scenes import Pose, Scene
from tests.support.sightings import Tally

STILLS = 6


def shots(scene):
    """Moments of a game, every other one with the box turned any way, and the box with all doors off."""
    for number in range(STILLS):
        box = scene.table.box.moved(turn=scene.edition.rng(f"turn {number}").uniform(0, 360))
        yield scene.still(number, box=box, ghost=None, loose_doors=()) if number % 2 else scene.still(number)
    yield scene.shoot(scene.setup_tables()["open"])


def dropped_door(scene):
    rng = scene.edition.rng("drop")
    x, y, z = scene.table.box.place(*rng.uniform(-50, 50, 2), 39)
    return scene.shoot(loose_doors=(Pose(x, y, rng.uniform(0, 90), z),)).image


def hole_doubts(calibration):
    """With the holes as they were learned, and with the first one left out."""
    floor, layout = decode(calibration.pictures["lid-empty.jpg"]), calibration.layout.lid
    whole, short = (doubt_holes(floor, np.array(layout.holes[n:]), layout.ball_radius).found for n in (0, 1))
    return {"false": int(bool(whole)), "found": int("forgotten" in short)}


def fixed_regions(calibration, photos):
    """None where we could not tell it every region."""
    seen = PhotoReader(calibration)(photos["lid-full"])
    return FixedRegions(calibration, photos) if calibration.parts == PARTS and seen.lid and seen.lid.seats else None


def main():
    cv2.setNumThreads(1)
    count, first = (*map(int, sys.argv[1:]), *(40, 2000)[len(sys.argv) - 1 :])
    ours, naive, learned, misnumbered, seconds = Tally(), Tally(), Counter(), 0, 0
    loose, strays, doubts = Counter(), Counter(), Counter()
    for seed in range(first, first + count):
        scene = Scene.wide(seed)
        photos = scene.setup_photos(untidy=True)
        start = time.process_time()
        try:
            lesson = study(photos, balls=scene.edition.hole_count)
        except Problem as problem:
            print(f"box {seed} was refused: {problem.key}")
            continue
        seconds += time.process_time() - start
        calibration = lesson.calibration
        learned.update(calibration.parts)
        for part, problem in lesson.failed.items():
            print(f"box {seed} leaves the {part} to the players: {problem.key}")
        read, baseline = PhotoReader(calibration), fixed_regions(calibration, photos)
        for shot in shots(scene):
            sighting = read(shot.image)
            door, truth = sighting.doors[0], shot.truth["doors"][0]
            misnumbered += bool(
                "clock" in calibration.parts
                and door.centre
                and math.dist(door.centre, (truth["x"], truth["y"])) > sighting.door_width / 2
            )
            if "clock" in calibration.parts and calibration.doors:
                ours.add(sighting, shot.truth, scene.edition.motifs)
            else:  # the truth knows doors and motifs only by the clock, so they count as not read
                ours.add(replace(NO_BOX, lid=sighting.lid), shot.truth, scene.edition.motifs)
            if baseline:
                naive.add(baseline(shot.image), shot.truth, scene.edition.motifs)
            strays["false"] += bool(sighting.stray_near)
            lid = shot.truth["lid"]
            if sighting.lid and sighting.lid.in_holes not in (None, lid["in_holes"]):
                print(f"box {seed}: {sighting.lid.in_holes} balls were counted for {lid['in_holes']}")
            if not lid["covered"]:
                seen = sighting.lid and sighting.lid.loose
                loose["unsure" if seen is None else "right" if seen == lid["loose"] else "wrong"] += 1
        strays["found"] += bool(read(dropped_door(scene)).stray_near)
        doubts.update(hole_doubts(calibration) if calibration.holes else {})
    print("Rendered boxes of every kind: tilt up to 45 degrees, any turn, some mirrored or bent, 480p to 1080p")
    print(f"learned of {count}: {dict(learned)}, in {seconds / count:.1f} s of CPU each (target: all)")
    print(f"photos with door 1 misplaced: {misnumbered} (target: 0)")
    print(f"ours:          {ours} (target: 0 wrong)")
    print(f"fixed regions: {naive}")
    print(f"loose balls: {loose['right']}/{loose.total()} ({loose['wrong']} wrong)")
    print(f"a door dropped on the clock: found on {strays['found']} boxes; {strays['false']} false alarms")
    print(f"a hole left empty at set-up: found on {doubts['found']} boxes; {doubts['false']} false alarms")


if __name__ == "__main__":
    main()
