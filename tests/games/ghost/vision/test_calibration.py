import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.rules.box import CHEST, DOORS
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import paths
from assistant.vision.pictures import decode
from assistant.words import LANGUAGES, Words
from tests.support.sightings import plain_box


@pytest.fixture
def calibration():
    return plain_box()[2]


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in (files | {name: change(files[name])}).items():
            archive.writestr(each, data)


def with_layout(thing, **changes):
    def change(data):
        index = json.loads(data)
        index["layout"][thing] |= changes
        return json.dumps(index)

    return change


def test_names_and_recordings_travel_in_one_small_file(calibration, tmp_path):
    calibration.named(2, " die  Eule\x1b ").recorded(5, b"RIFF sound").save(tmp_path / "für Oma.zip")
    assert not Calibration.path(paths.home()).exists()
    Calibration.load(tmp_path / "für Oma.zip").save(Calibration.path(paths.home()))
    loaded = Calibration.of(paths.home())
    assert (loaded.names, loaded.clips) == ({2: "die Eule"}, {5: b"RIFF sound"})
    assert (loaded.layout, loaded.pictures) == (calibration.layout, calibration.pictures)
    assert Calibration.path(paths.home()).stat().st_size < 1_000_000


def test_names_load_without_opencv(calibration):
    calibration.save(Calibration.path(paths.home()))
    script = (
        "import sys, assistant.games.ghost.vision.calibration as c, assistant.store.paths as paths\n"
        "c.Calibration.of(paths.home()); sys.exit('cv2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_motif_has_a_name_of_its_own_before_anyone_names_it(calibration, lang):
    names = [calibration.motif_name(Words(lang), motif) for motif in range(DOORS)]
    assert len(set(names)) == DOORS
    assert names[CHEST] in ("the chest", "die Truhe")


@pytest.mark.parametrize(
    ("name", "why"), [("OWL", "taken"), ("the owl", "taken"), ("Truhe", "taken"), ("o" * 41, "too_long")]
)
def test_a_name_must_be_short_and_unlike_the_others(calibration, name, why):
    with pytest.raises(Problem, match=f"ghost_vision.name.{why}"):
        calibration.named(0, "owl").named(2, name)


@pytest.mark.parametrize(
    ("name", "change", "why"),
    [
        ("calibration.json", lambda data: '{"format": 4}', "newer"),
        ("calibration.json", lambda data: data[:50], "damaged"),
        ("calibration.json", lambda data: "[]", "damaged"),
        ("calibration.json", with_layout("lid", holes=[[1900, 5]]), "damaged"),
        ("calibration.json", with_layout("lid", floor=[[5, 5], [50, 50], [90, 90]]), "damaged"),
        ("calibration.json", with_layout("box", pose=[0] * 9), "damaged"),
        ("calibration.json", with_layout("box", doors=[[50, 50, 0]]), "damaged"),
        ("ghost.png", lambda data: data[:200], "damaged"),
        ("box.jpg", lambda data: bytes(21_000_000), "too_large"),
    ],
)
def test_a_bad_file_is_explained_and_left_untouched(calibration, name, change, why):
    calibration.save(Calibration.path(paths.home()))
    rewritten(Calibration.path(paths.home()), name, change)
    before = Calibration.path(paths.home()).read_bytes()
    with pytest.raises(Problem, match=f"ghost_vision.calibration.{why}"):
        Calibration.of(paths.home())
    assert Calibration.path(paths.home()).read_bytes() == before


@pytest.mark.slow
def test_a_file_of_format_1_still_opens_whole():
    calibration = Calibration.load(Path(__file__).with_name("format-1.zip"))
    assert (calibration.holes, calibration.names, calibration.clips) == (6, {0: "die Eule"}, {1: b"RIFF"})
    read = PhotoReader(calibration)
    box, lid = (read(decode(calibration.pictures[name])) for name in ("box.jpg", "lid-full.jpg"))
    assert ({door.state for door in box.doors}, box.clock, lid.lid.in_holes) == ({"closed"}, 11, 6)


def test_a_file_of_format_2_still_opens_whole_and_is_saved_again_without_loss(tmp_path):
    Calibration.load(Path(__file__).with_name("format-2.zip")).save(tmp_path / "again.zip")
    calibration, scene = Calibration.load(tmp_path / "again.zip"), plain_box()[0]
    assert calibration.parts == ("doors", "clock", "lid")
    assert (calibration.names, calibration.clips) == ({0: "die Eule"}, {1: b"RIFF"})
    balls = scene.balls(np.random.default_rng(0), seated=2) + scene.by_the_wall(3, corner=2)
    seen = PhotoReader(calibration)(scene.shoot(balls=balls, ring=4).image)
    assert (seen.clock, seen.lid.in_holes, seen.lid.shown) == (4, 2, 3)
