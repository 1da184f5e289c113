import json

import cv2
import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from assistant.cli.look import command
from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from assistant.vision.picture_files import read_picture, write_picture
from tests.support.dice import dice_picture
from tests.support.photos import needs_heic, save_as
from tests.support.sightings import plain_box

FAST = {"preset": "ultrafast"}


def told(reading):
    return [(door["state"], door["motif"]) for door in reading["doors"]], reading["clock"], reading["lid"]["in_holes"]


def look(*words):
    return CliRunner().invoke(command, list(map(str, words)))


@pytest.fixture
def photo(tmp_path):
    scene, _, calibration = plain_box()
    calibration.named(scene.table.cards[4], "the owl").named((scene.table.cards[4] + 1) % 12, "the bell").save(
        Calibration.path(paths.home())
    )
    balls = scene.balls(np.random.default_rng(0), seated=2, loose=0)
    shot = scene.shoot(open_doors=frozenset({5}), ring=(scene.table.cards[4] + 1) % 12, balls=balls)
    write_picture(tmp_path / "table.jpg", shot.image)
    return tmp_path / "table.jpg"


@pytest.mark.slow
def test_json_has_a_line_for_each_photo_and_each_frame(photo, tmp_path):
    frames = len(plain_box()[0].film().wait(0.4).write(tmp_path / "still.mp4"))
    first, *rest = map(json.loads, look(photo, tmp_path / "still.mp4", "--json").output.splitlines())
    assert len(rest) == frames
    assert [(d["number"], d["motif"]) for d in first["doors"] if d["state"] != "closed"] == [(5, "the owl")]
    assert (first["clock"], first["lid"]["in_holes"], first["ghost"]) == ("the bell", 2, None)
    assert {door["state"] for door in rest[-1]["doors"]} == {"closed"}


@pytest.mark.slow
def test_a_picture_is_told_in_words_and_marked(photo, tmp_path):
    assert look(photo, "--draw", tmp_path / "marked.png").output == (
        "Door 5 is open: the owl. The other 12 doors are closed. The clock shows the bell. 2 balls lie in holes.\n"
    )
    assert 0.002 < (read_picture(tmp_path / "marked.png") != read_picture(photo)).mean() < 0.2
    assert look(photo, "--lang", "de").output.startswith("Tür 5 ist offen: the owl.")


def test_dice_need_no_calibration_but_the_box_does(tmp_path):
    write_picture(tmp_path / "dice.png", dice_picture((1, 3, 3, 6), 0))
    assert json.loads(look("--dice", tmp_path / "dice.png", "--json").output) == {"dice": [1, 3, 3, 6]}
    assert look(tmp_path / "dice.png").exception.key == "ghost_vision.calibration.none"


def seen(*words):
    return [json.loads(line) for line in look(*words, "--json").output.splitlines()]


@pytest.mark.slow
@needs_heic
def test_photos_of_every_kind_read_like_the_jpeg_whatever_they_are_called(photo, tmp_path):
    names = {"a.HEIC": "HEIF", "b.avif": "AVIF", "c.mp4": "WEBP", "d": "TIFF", "e.jpg": "BMP", "f.jfif": "JPEG"}
    with PIL.Image.open(photo) as picture:
        for name, kind in names.items():
            save_as(picture, tmp_path / name, kind, quality=90 if kind != "TIFF" else None, speed=10, enc_params=FAST)
    readings = seen(photo, *(tmp_path / name for name in names))
    assert [told(reading) for reading in readings] == [told(readings[0])] * 7


@pytest.mark.slow
def test_places_in_a_photo_of_64_megapixels_are_its_own(photo, tmp_path):
    with PIL.Image.open(photo) as picture:
        zoom, large = 9248 / picture.width, PIL.Image.new("RGB", (9248, 6936))
        large.paste(picture.resize((9248, round(picture.height * zoom)), PIL.Image.Resampling.NEAREST))
    large.save(tmp_path / "large.jpg")
    usual, huge = seen(photo, tmp_path / "large.jpg")
    assert told(huge) == told(usual)
    places = [np.array([(door["x"], door["y"]) for door in reading["doors"]]) for reading in (usual, huge)]
    assert places[1] / zoom == pytest.approx(places[0], abs=2)
    assert read_picture(tmp_path / "large.jpg").nbytes < 15_000_000


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--dice",)])
def test_a_sliver_is_refused_and_the_narrowest_picture_that_passes_is_no_fault(photo, tmp_path, flags):
    table = read_picture(photo)
    for height, width in ((3, 4000), (4000, 3), (1, 1), (32, 32), (32, 512), (512, 32), (4000, 250)):
        picture = cv2.resize(table, (width, height))
        write_picture(tmp_path / "odd.png", picture)
        fault = look(tmp_path / "odd.png", *flags, "--draw", tmp_path / "marked.jpg").exception
        assert fault.key == "vision.file.too_small" if min(height, width) < 32 else fault is None


def test_the_content_tells_a_video_from_a_photo_and_from_neither(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "sliver.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (4000, 4))
    video.write(np.zeros((4, 4000, 3), np.uint8))
    video.release()
    assert look("--dice", tmp_path / "sliver.avi").exception.key == "vision.file.too_small"
    (tmp_path / "notes.heic").write_text("no picture")
    assert look("--dice", tmp_path / "notes.heic").exception.key == "vision.file.neither"
