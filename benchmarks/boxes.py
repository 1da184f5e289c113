"""Learns rendered boxes of every edition and reads photos of them: python -m benchmarks.boxes [COUNT [FIRST_SEED]]"""

import math
import sys
import time

import cv2

from assistant.dialogue import Problem
from assistant.vision.learn import learn
from assistant.vision.reading import PhotoReader
from benchmarks.boxes_naive import FixedRegions
from tests.support.scenes import Scene
from tests.support.sightings import Tally

STILLS = 6


def main():
    cv2.setNumThreads(1)
    count, first = (*map(int, sys.argv[1:]), *(10, 100)[len(sys.argv) - 1 :])
    ours, naive, learned, misnumbered, seconds = Tally(), Tally(), 0, 0, 0
    for seed in range(first, first + count):
        scene = Scene.random(seed)
        photos = scene.setup_photos()
        start = time.process_time()
        try:
            calibration = learn(photos)
        except Problem as problem:
            print(f"box {seed} was refused: {problem.key}")
            continue
        seconds += time.process_time() - start
        learned += calibration.holes == scene.edition.hole_count
        read, baseline = PhotoReader(calibration), FixedRegions(calibration, photos)
        for shot in map(scene.still, range(STILLS)):
            sighting = read(shot.image)
            door, truth = sighting.doors[0], shot.truth["doors"][0]
            misnumbered += bool(
                door.centre and math.dist(door.centre, (truth["x"], truth["y"])) > sighting.door_width / 2
            )
            ours.add(sighting, shot.truth, scene.edition.motifs)
            naive.add(baseline(shot.image), shot.truth, scene.edition.motifs)
    print("Rendered boxes: tilt up to 45 degrees, any turn, some mirrored, 480p to 1080p, all lights")
    print(f"learned with every hole: {learned} of {count}, in {seconds / count:.1f} s of CPU each (target: all)")
    print(f"photos with door 1 misplaced: {misnumbered} (target: 0)")
    print(f"ours:          {ours} (target: 0 wrong)")
    print(f"fixed regions: {naive}")


if __name__ == "__main__":
    main()
