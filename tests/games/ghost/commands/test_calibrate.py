import json
import shutil

import PIL.Image
import pytest
from click.testing import CliRunner

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.games.ghost.commands.calibrate import command
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import PHOTOS
from assistant.games.ghost.vision.learn.folder import photos_in
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import paths
from assistant.store.paths import bundled
from assistant.vision.picture_files import read_picture, write_picture
from assistant.words import Words
from tests.support.photos import needs_heic, save_as
from tests.support.sample import named_sample, unnamed_sample
from tests.support.scenes import Scene

pytestmark = pytest.mark.slow  # each needs a learned box

SAMPLE = bundled("calibration/sample")


def calibrate(*words):
    return CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False, obj=run_dialogue).stdout


def refusal(*words):
    with pytest.raises(Problem) as raised:
        calibrate(*words)
    assert Words("de").explain(raised.value)
    return Words("en").explain(raised.value)


@pytest.fixture
def photos(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "Fotos für später", ignore=shutil.ignore_patterns("*.mp4"))


def test_a_hole_that_has_no_ball_in_the_photo_is_mentioned(photos):
    empty, full = (read_picture(photos / f"lid-{name}.jpg") for name in ("empty", "full"))
    x, y = map(round, PhotoReader(named_sample())(full).lid.seats[0])
    full[y - 12 : y + 12, x - 12 : x + 12] = empty[y - 12 : y + 12, x - 12 : x + 12]
    write_picture(photos / "lid-full.jpg", full)
    assert "8 holes in the lid.\nOne hole seems to have no ball in the photo lid-full" in calibrate("--photos", photos)


def test_the_owners_number_of_balls_is_held_against_the_photos(tmp_path):
    for name in ("lid-empty.jpg", "lid-full.jpg"):
        shutil.copy(SAMPLE / name, tmp_path)
    assert "You put in 10 balls, but I see 9" in refusal("--photos", tmp_path, "--balls", 10)
    assert not Calibration.path(paths.home()).exists()
    assert "If they are not 9, run this again with --balls" in calibrate("--photos", tmp_path)
    assert "--balls" not in calibrate("--photos", tmp_path, "--balls", 9)


def test_photos_as_a_phone_saves_them(photos):
    for name, suffix, size in (
        ("closed", ".JPG", (4608, 2592)),
        ("open", ".jpeg", (4608, 2592)),
        ("ghost", ".png", None),
    ):
        with PIL.Image.open(photos / f"{name}.jpg") as file:
            picture, exif = file.resize(size or file.size), PIL.Image.Exif()
        (photos / f"{name}.jpg").unlink()
        exif[0x0112] = 6  # to be turned a quarter clockwise
        picture.transpose(PIL.Image.Transpose.ROTATE_90).save(photos / f"{name}{suffix}", exif=exif)
    lines = [json.loads(line) for line in calibrate("--photos", photos, "--json").splitlines()]
    assert "9 holes" in lines[0]["text"]
    for door, place in Calibration.of(paths.home()).doors.items():
        assert place == pytest.approx(named_sample().doors[door], abs=0.15)


def test_a_missing_or_mixed_up_photo_is_named_and_the_other_parts_are_learned(photos):
    (photos / "clock-07.jpg").unlink()
    shutil.copy(SAMPLE / "open.jpg", photos / "closed.jpg")
    shutil.copy(SAMPLE / "closed.jpg", photos / "open.jpg")
    assert "clock-07" in refusal("--photos", photos, "--only", "clock")
    assert not Calibration.path(paths.home()).exists()
    said = calibrate("--photos", photos)
    for part in (
        "I have learned 9 holes in the lid.",
        "closed, open are mixed up",
        "clock-07 is missing",
        "I will watch the lid.",
    ):
        assert part in said
    assert Calibration.of(paths.home()).parts == ("lid",)


@needs_heic
def test_new_photos_of_the_doors_keep_the_clock_and_the_names(tmp_path):
    named_sample().save(Calibration.path(paths.home()))
    for name, file, kind in (("closed", "Closed.HEIC", "HEIF"), ("open", "open.jpg.png", "PNG")):
        with PIL.Image.open(SAMPLE / f"{name}.jpg") as photo:
            save_as(photo.rotate(180), tmp_path / file, kind)
    assert "I keep the clock, the magnet and the lid" in calibrate("--photos", tmp_path)
    after = Calibration.of(paths.home())
    assert after.names == named_sample().names
    seen = [PhotoReader(each)(read_picture(SAMPLE / "open.jpg")) for each in (after, named_sample())]
    assert len({(*(door.motif for door in sighting.doors), sighting.clock) for sighting in seen}) == 1


def test_photos_may_be_named_as_people_name_them(photos):
    for old, new in (
        ("clock-01.jpg", "clock-1.jpg"),
        ("clock-02.jpg", "Clock 2.JPEG"),
        ("lid-full.jpg", "lid_full.jfif"),
    ):
        (photos / old).rename(photos / new)
    (photos / "._clock-10.jpg").write_bytes(b"what macOS leaves on a stick")
    found = photos_in(photos, PHOTOS)
    assert all((found[name] == read_picture(SAMPLE / f"{name}.jpg")).all() for name in PHOTOS)


def test_a_folder_straight_from_a_phone_is_told_what_is_needed(tmp_path):
    shutil.copy(SAMPLE / "closed.jpg", tmp_path / "IMG_1234.jpg")
    assert all(part in refusal("--photos", tmp_path) for part in ("IMG_1234.jpg", "clock-1 to clock-12", "lid-full"))


def test_photos_with_no_colour_are_named_as_the_cause(tmp_path):
    for name in ("closed", "open"):
        PIL.Image.open(SAMPLE / f"{name}.jpg").convert("L").save(tmp_path / f"{name}.jpg")
    assert "There is no colour in closed, open" in refusal("--photos", tmp_path)


def test_no_import_loses_a_calibration_and_each_says_where_the_one_before_is(tmp_path, home):
    named_sample().save(Calibration.path(home))
    ours = Calibration.path(home).read_bytes()
    unnamed_sample().named(0, "Hedwig").save(tmp_path / "theirs.zip")
    first, second, _ = (calibrate("--import", tmp_path / "theirs.zip") for _ in range(3))
    assert f"It replaces the one that you had, which is kept as {home / 'calibration-before.zip'}" in first
    assert "calibration-before-2.zip" in second
    assert (home / "calibration-before.zip").read_bytes() == ours
    assert len(list(home.glob("calibration-before*"))) == 2


def test_export_and_import(tmp_path):
    file = tmp_path / "box.zip"
    assert "say: set up the camera" in refusal("--export", file)
    named_sample().save(Calibration.path(paths.home()))
    calibrate("--export", file)
    calibrate("--export", file)
    Calibration.path(paths.home()).unlink()
    assert "13 of the 13 pictures have names" in calibrate("--import", file)
    assert Calibration.of(paths.home()).pictures == named_sample().pictures
    unnamed_sample().save(Calibration.path(paths.home()))
    assert "I took 13 names" in calibrate("--import", file, "--names-only")
    assert Calibration.of(paths.home()).names == named_sample().names


def test_bad_files_and_flags_change_nothing(tmp_path):
    named_sample().save(Calibration.path(paths.home()))
    before = Calibration.path(paths.home()).read_bytes()
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Ada")
    unnamed_sample().save(tmp_path / "unnamed.zip")
    assert "left it alone" in refusal("--export", letter)
    assert "is no calibration" in refusal("--import", letter)
    assert "can't find" in refusal("--import", tmp_path / "nothing.zip")
    assert "no name for any card" in refusal("--import", tmp_path / "unnamed.zip", "--names-only")
    assert "ends in .pdf" in refusal("--labels", letter)
    assert "can't write" in refusal("--labels", letter / "labels.pdf")
    assert "only one of" in refusal("--photos", tmp_path, "--export", letter)
    assert "add --import" in refusal("--names-only")
    assert (Calibration.path(paths.home()).read_bytes(), letter.read_text()) == (before, "Dear Ada")


def test_labels(tmp_path):
    assert "full size" in calibrate("--labels", tmp_path / "doors.pdf")
    assert (tmp_path / "doors.pdf").read_bytes().startswith(b"%PDF")


def test_a_video_that_ends_early_is_a_failure(tmp_path):
    Scene.plain(0, size=(854, 480)).film(fps=4).wait(2).write(tmp_path / "short.mp4")
    assert "nothing was changed" in refusal("--camera", tmp_path / "short.mp4", "--mic", "off", "--speaker", "off")
    assert not Calibration.path(paths.home()).exists()
