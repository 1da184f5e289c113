import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

from assistant.dialogue import Problem
from assistant.vision.picture_files import FORMATS, is_picture, read_picture, write_picture
from assistant.vision.pictures import encode
from tests.support.photos import HEIF, save_as

NOISE = np.random.default_rng(0).integers(256, size=(60, 80, 3), dtype=np.uint8)


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_picture(path)
    return caught.value.key


def test_a_picture_survives_a_path_with_umlauts(tmp_path):
    write_picture(tmp_path / "Tür größer.PNG", NOISE)
    assert (read_picture(tmp_path / "Tür größer.PNG") == NOISE).all()


@pytest.mark.parametrize("size", [(80, 40), (4200, 280)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", HEIF, "AVIF", "WEBP", "TIFF"])
def test_a_phone_photo_is_turned_upright(tmp_path, kind, size):
    stored, exif = PIL.Image.new("RGB", size), PIL.Image.Exif()
    stored.paste("white", (0, 0, size[0] // 2, size[1]))
    exif[0x0112] = 6  # the stored left side is the top
    save_as(stored, tmp_path / "phone.JPG", kind, exif=exif.tobytes())
    picture = read_picture(tmp_path / "phone.JPG")
    assert picture.shape == {80: (80, 40, 3), 4200: (2100, 140, 3)}[size[0]]
    assert picture[:30].min() > 200 > picture[-30:].max()


@pytest.mark.parametrize(
    ("kind", "mode", "grey"),
    [("TIFF", "I;16", 100 * 257), ("PNG", "I;16", 100 * 257), ("JPEG", "L", 100), ("TIFF", "CMYK", (0, 0, 0, 155))],
)
def test_other_depths_and_inks_keep_their_brightness(tmp_path, kind, mode, grey):
    PIL.Image.new(mode, (80, 60), grey).save(tmp_path / "scan", kind)
    assert read_picture(tmp_path / "scan") == pytest.approx(np.full((60, 80, 3), 100), abs=1)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_cut_off_photo_of_any_kind_is_refused_as_a_photo(tmp_path, kind):
    file = tmp_path / "photo"
    save_as(PIL.Image.fromarray(NOISE), file, kind)
    whole = file.read_bytes()
    for length in (20, len(whole) // 2, len(whole) * 9 // 10):
        file.write_bytes(whole[:length])
        assert is_picture(file) and refusal(file) == "vision.file.undecodable"


@pytest.mark.parametrize("data", [b"", b"no picture", encode(NOISE)[:2000], encode(NOISE, ".png")[:2000]], ids=len)
def test_a_broken_or_cut_off_file_is_refused(tmp_path, data):
    (tmp_path / "broken.jpg").write_bytes(data)
    assert refusal(tmp_path / "broken.jpg") == "vision.file.undecodable"


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert refusal(tmp_path / "none.jpg") == "vision.file.missing"
    assert refusal(tmp_path) == "vision.file.unreadable"


def test_a_huge_picture_is_refused_by_its_header_alone(tmp_path):
    PIL.Image.new("1", (12000, 11000)).save(tmp_path / "huge.png")
    (tmp_path / "huge.png").write_bytes((tmp_path / "huge.png").read_bytes()[:100])
    assert refusal(tmp_path / "huge.png") == "vision.file.too_large"


def test_without_its_decoder_a_heic_photo_is_named_as_such_and_others_are_read(tmp_path):
    for name, kind in (("a", "PNG"), ("b", "HEIF")):
        save_as(PIL.Image.fromarray(NOISE), tmp_path / name, kind)
    script = "import sys; sys.modules['pi_heif'] = None; from assistant.cli import main; main()"
    command = [sys.executable, "-c", script, "look", "--dice", tmp_path / "a", tmp_path / "b"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "I can't read the dice" in done.stdout and "b is a HEIC photo" in done.stderr
