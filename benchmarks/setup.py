"""The spoken set-up, on rendered scenes: how well it aims the camera, and how long it takes."""

import contextlib
import itertools
import os
import tempfile
from collections import Counter
from dataclasses import replace

from assistant.audio.devices.room import Room
from assistant.dialogue import Problem
from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.vision.framing import judge
from assistant.games.ghost.vision.learn.all_parts import PHOTOS
from assistant.games.ghost.vision.learn.doors import learn_doors
from assistant.games.ghost.vision.learn.folder import photos_in
from assistant.games.ghost.vision.learn.ring_step import check_hour
from assistant.voice import open_narrator
from benchmarks.video import TABLES
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.owner import Owner
from tests.support.scenes import Hand, Scene

SEEDS = range(200, 220)
# What a player who cannot see is assumed to need, in seconds, after hearing each sentence to its end.
AIMING, DOORS_OFF, DOORS_ON, HOUR, GHOST, BALLS, DOT = 40, 20, 30, 3, 5, 25, 10
HOLES = {
    "arched-glass": 9,
    "box-a": 10,
    "box-b": 14,
    "by-the-wall": 9,
    "motley-steel": 10,
    "round-plain": 8,
    "steep-lens": 10,
}


def aiming():
    tally = Counter()
    for seed in SEEDS:
        scene = Scene.random(seed, size=(854, 480), light=("day", "lamp", "dim", "window")[seed % 4])
        camera, towards_lid = scene.table.camera, 170 * (1 if scene.table.lid.x > 0 else -1)
        views = {
            None: camera,
            "box": replace(camera, pan=(towards_lid, 0)),
            "lid": replace(camera, pan=(-towards_lid, 0)),
            "slanted": replace(camera, tilt=62),
            "close": replace(camera, focal=camera.focal * 1.7),
        }
        for truth, view in views.items():
            image, empty = scene.shoot(camera=view).image, scene.shoot(camera=view, box=None, lid=None, grain=1).image
            for way, verdict in (("at a glance", judge(image)), ("given the empty table", judge(image, empty))):
                found = verdict.thing if verdict.flaw == "cut_off" else verdict.flaw
                tally[way, "right" if found == truth else "unsure" if found == "unclear" else "wrong"] += 1
    for way in ("at a glance", "given the empty table"):
        right, unsure, wrong = (tally[way, outcome] for outcome in ("right", "unsure", "wrong"))
        print(f"aiming {way}: {right} of {5 * len(SEEDS)} views right, {unsure} unsure, {wrong} wrong", end=" ")
        print(f"(accepting every view: {len(SEEDS)} right)")


def ring_steps():
    caught = Counter()
    moves = {"good": (1, 1), "doubled": (0, 0), "skipped": (2, 2), "slipped": (0, 1)}  # of the ring and of the hand
    for seed in SEEDS[:6]:
        scene = Scene.random(seed, size=(960, 540), light=("day", "lamp", "dim")[seed % 3])
        doors = learn_doors(scene.shoot().image, scene.shoot(scene.setup_tables()["open"]).image)
        for hour, (kind, (ring, hand)) in itertools.product((0, 4, 11), moves.items()):
            before, after = scene.shoot(ring=hour, hour=hour), scene.shoot(ring=hour + ring, hour=hour + hand, grain=1)
            try:
                check_hour(doors, before.image, after.image)
                caught[kind] += kind == "good"
            except Problem as problem:
                caught[kind] += problem.key.endswith(kind)
    told = ", ".join(f"{caught[kind]} {kind}" for kind in moves)
    print(f"ring steps told rightly at once, of 18 each: {told} (with no check: only the good ones)")


class _SpokenDriver(Driver):
    """With the real voice, so that narration takes its time."""

    def _speaker_off(self, lang):
        file, room = str(self.home.path / "narration.wav"), Room(self.clock, self.inbox.put)
        return open_narrator(file, lang, self.home.settings, room, self.clock, self.inbox.put)


def duration(lang):
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    film, photos = scene.film(fps=3, box=None, lid=None), scene.setup_tables()
    driver, listening = _SpokenDriver(calibrate, lang, eyes=FilmEyes(film)), 0.0

    def act(seconds, **changes):
        nonlocal listening
        speech = driver.clock() + driver.narrator.remaining() - film.seconds
        listening += speech
        film.wait(speech)
        for step in range(seconds * film.fps):
            film.cut(hands=(Hand(scene.table.box.x + 25 * (step % 2), 0),)).wait(1 / film.fps)
        play_on(driver, film.cut(hands=(), **changes).wait(1.4))

    with contextlib.closing(driver.narrator):
        act(AIMING, box=scene.table.box, lid=scene.table.lid)
        act(DOORS_OFF, open_doors=photos["open"].open_doors)
        act(DOORS_ON, open_doors=frozenset())
        for hour in range(1, 12):
            act(HOUR, ring=hour - 1, hour=hour)
        act(GHOST, ghost=photos["ghost"].ghost)
        act(BALLS, ghost=None, balls=photos["lid-full"].balls)
        act(0)
        driver.send(str(scene.edition.hole_count))
        act(DOT)
        assert driver.of("calibrated"), driver.said[-1]
    print(f"set-up in {lang}, by a scripted player: {driver.clock():.0f} s, {listening:.0f} s of it listening", end=" ")
    print("(target: under 300 s)")


def editions():
    """The labelled editions where they are present, and fresh ones of every kind, by an owner who only listens."""
    folders = [folder for folder in sorted(TABLES.glob("*")) if folder.name in HOLES]
    shared = [(folder.name, photos_in(folder / "setup", PHOTOS), HOLES[folder.name]) for folder in folders]
    scenes = (Scene.wide(seed, size=(1280, 720)) for seed in range(3000, 3012))
    drawn = ((f"seed {each.edition.seed}", each.setup_photos(untidy=True), each.edition.hole_count) for each in scenes)
    for name, photos, balls in itertools.chain(shared, drawn):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TABLEGHOST_HOME"] = scratch
            owner = Owner(photos, balls=balls)
            owner.set_up()
            parts = [event["parts"] for event in owner.driver.of("calibrated")]
            print(f"by ear, {name}: learned {parts[0] if parts else 'nothing'}; the owner said {owner.commands}")


def main():
    aiming()
    ring_steps()
    editions()
    for lang in ("en", "de"):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TABLEGHOST_HOME"] = scratch
            duration(lang)


if __name__ == "__main__":
    main()
