import numpy as np
import PIL.Image
import pytest

from assistant.dialogue import Problem
from assistant.vision.pictures import encode, read_picture, write_picture

NOISE = np.random.default_rng(0).integers(256, size=(60, 80, 3), dtype=np.uint8)


def refusal(path):
    with pytest.raises(Problem) as caught:
        read_picture(path)
    return caught.value.key


def test_a_picture_survives_a_path_with_umlauts(tmp_path):
    write_picture(tmp_path / "Tür größer.PNG", NOISE)
    assert (read_picture(tmp_path / "Tür größer.PNG") == NOISE).all()


def test_a_phone_photo_is_turned_upright(tmp_path):
    stored, exif = PIL.Image.new("RGB", (80, 40)), PIL.Image.Exif()
    stored.paste("white", (0, 0, 40, 40))
    exif[0x0112] = 6  # the stored left side is the top
    stored.save(tmp_path / "phone.JPG", exif=exif)
    picture = read_picture(tmp_path / "phone.JPG")
    assert picture.shape == (80, 40, 3)
    assert picture[:30].min() > 200 > picture[50:].max()


@pytest.mark.parametrize("data", [b"", b"no picture", encode(NOISE)[:2000], encode(NOISE, ".png")[:2000]], ids=len)
def test_a_broken_or_cut_off_file_is_refused(tmp_path, data):
    (tmp_path / "broken.jpg").write_bytes(data)
    assert refusal(tmp_path / "broken.jpg") == "vision.file.undecodable"


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert refusal(tmp_path / "none.jpg") == "vision.file.missing"
    assert refusal(tmp_path) == "vision.file.unreadable"


def test_a_huge_picture_is_refused_by_its_header_alone(tmp_path):
    PIL.Image.new("1", (9000, 8000)).save(tmp_path / "huge.png")
    (tmp_path / "huge.png").write_bytes((tmp_path / "huge.png").read_bytes()[:100])
    assert refusal(tmp_path / "huge.png") == "vision.file.too_large"
