"""Builds printed boxes from the PDF, and plays on them: python -m benchmarks.kits [COUNT [FIRST_SEED]]"""

import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2

from assistant.dialogue import Problem
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.holes import learn_holes
from assistant.games.ghost.vision.learn.printed import with_empty_lid
from assistant.games.ghost.vision.learn.stored import assemble, box_of
from assistant.games.ghost.vision.learn.trial import try_lid
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store.paths import bundled
from benchmarks.boxes import dropped_door, shots
from benchmarks.rumbles import rumble
from tests.support.kits.scene import KitScene
from tests.support.scenes import LIGHTS, Ghost
from tests.support.sightings import Tally

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
TABLES = [*sorted(DATA.glob("dice-large/*.jpg")), *sorted(DATA.glob("dice/*.jpg"))[::20]]
HOVERS = 4


def drawn(seed):
    """On a photo of a real table, where there are any."""
    return KitScene.random(seed, table_photo=str(TABLES[seed % len(TABLES)]) if TABLES else None)


def hovers(scene):
    """The lantern over a door, up to 35 mm high, off its middle and tipped."""
    rng, lights = scene.edition.rng("hover"), list(LIGHTS.values())
    for _ in range(HOVERS):
        door, (turn, roll, sway) = int(rng.integers(13)), rng.uniform(-1, 1, 3) * (50, 20, 20)
        x, y, _ = scene.table.box.place(*(scene.edition.doors[door][:2] + rng.uniform(-8, 8, 2)))
        ghost = Ghost(x, y, rng.uniform(5, 35), turn=turn, roll=roll, sway=sway)
        yield door + 1, scene.shoot(ghost=ghost, light=lights[rng.integers(len(lights))]).image


def with_lid(box, scene):
    """As the one step of its set-up learns it, or why it does not. With no clock, the doors can be told."""
    tables = scene.setup_tables()
    empty, full = (scene.shoot(tables[name], n).image for n, name in enumerate(("lid-empty", "lid-full")))
    try:
        here = box_of(with_empty_lid(box, empty)[0])
        return assemble(
            replace(here, window=None), try_lid(learn_holes(here, empty, full), empty, full, len(scene.edition.holes))
        )
    except Problem as problem:
        return problem.key.rpartition(".")[2]


def main():
    cv2.setNumThreads(1)
    count, first = (*map(int, sys.argv[1:]), *(100, 70000)[len(sys.argv) - 1 :])
    box, photos, magnet, counts = Calibration.load(bundled("calibration/printed.zip")), Tally(), Counter(), Counter()
    read, strays, noticed = PhotoReader(box), 0, 0
    for seed in range(first, first + count):
        scene = drawn(seed)
        for shot in shots(scene):
            photos.add(sighting := read(shot.image), shot.truth, scene.edition.motifs)
            strays += bool(sighting.stray_near)
        noticed += bool(read(dropped_door(scene)).stray_near)
        for door, image in hovers(scene):
            named = (ghost := read(image).ghost) and ghost.door
            magnet["right" if named == door else "WRONG" if named else "not named"] += 1
        with tempfile.TemporaryDirectory() as os.environ["TABLEGHOST_HOME"]:
            lid = with_lid(box, scene)
            outcome = (
                f"not learned: {lid}" if isinstance(lid, str) else rumble(scene, lid, scene.edition.rng("rumble"))[0]
            )
        counts[outcome] += 1
        if outcome != "verified":
            print(f"kit {seed}, at a tilt of {scene.table.camera.tilt:.0f} degrees: {outcome}", flush=True)
    print(f"{count} kits, rendered from the PDF on {len(TABLES)} photos of tables. None may be wrong.")
    print(f"photos, with no lid learned (target 99%): {photos}")
    print(f"a dropped door: {noticed} noticed, and {strays} false alarms")
    print(f"the door under the magnet (target 95%): {dict(magnet)}")
    print(f"one fair rumble each (target 95% verified): {dict(counts)}")


if __name__ == "__main__":
    main()
