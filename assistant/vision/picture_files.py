"""Reads and writes picture files. Paths never go to OpenCV, which fails on umlauts on Windows."""

import contextlib
import struct
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from assistant.dialogue import Problem
from assistant.store.files import write_atomically
from assistant.vision.pictures import Image, check_size, encode

PIL.Image.init()
if find_spec("pi_heif"):  # it has no wheels for the newest Python
    import pi_heif

    pi_heif.register_heif_opener(depth_images=False, aux_images=False)

FORMATS = tuple(kind for kind in ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "TIFF", "BMP") if kind in PIL.Image.OPEN)
WRITTEN_SUFFIXES = (".jpg", ".jpeg", ".png")
# Only for telling photos from what else lies in a folder: the content decides how a file is read.
SUFFIXES = (
    *(suffix for suffix, kind in PIL.Image.registered_extensions().items() if kind in FORMATS),
    ".heic",
    ".heif",
)
MAX_MEGAPIXELS = 120
MAX_MEGABYTES = 400
_HEIC_MARKS = (b"ftypheic", b"ftypheix")
_AMPLE_SIDE = 2048  # pixels along the longer side, which is more than any reader works with


def is_picture(path: Path) -> bool:
    """By how the file begins, whatever its name, and even if the rest is cut off."""
    with _opened(path) as file:
        start = file.read(16)
    accepted = (accepts and accepts(start) for _, accepts in (PIL.Image.OPEN[kind] for kind in FORMATS))
    return start[4:12] in _HEIC_MARKS or any(accepted)


def read_picture(path: Path) -> Image:
    return read_scaled(path)[0]


def read_scaled(path: Path) -> tuple[Image, float]:
    """The picture, upright and shrunk if it is very large, and how many of the file's pixels span one of its own."""
    with _opened(path) as file, warnings.catch_warnings(action="ignore"):
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise _too_large(path.name)
        if "HEIF" not in FORMATS and file.read(12)[4:] in _HEIC_MARKS:
            raise Problem("vision.file.no_heic", file=path.name)
        try:
            with PIL.Image.open(file, formats=FORMATS) as stored:
                if stored.width * stored.height > MAX_MEGAPIXELS * 1_000_000:
                    raise _too_large(path.name)
                check_size(*stored.size, path.name)
                longest, picture = max(stored.size), _decoded(stored)
        except PIL.Image.DecompressionBombError:
            raise _too_large(path.name) from None
        except (OSError, EOFError, RuntimeError, SyntaxError, TypeError, ValueError, struct.error):
            raise Problem("vision.file.undecodable", file=path.name) from None
    return picture, longest / max(picture.shape)


def write_picture(path: Path, image: Image) -> None:
    if path.suffix.lower() not in WRITTEN_SUFFIXES:
        raise Problem("vision.file.suffix", file=path.name)
    try:
        write_atomically(path, encode(image, path.suffix.lower()))
    except OSError:
        raise Problem("vision.file.unwritable", file=str(path)) from None


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise Problem("vision.file.missing", file=str(path)) from None
    except OSError:
        raise Problem("vision.file.unreadable", file=path.name) from None


def _decoded(picture: PIL.Image.Image) -> Image:
    """A JPEG is shrunk while it is decoded, and never takes the memory of its full size."""
    if (factor := max(picture.size) // _AMPLE_SIDE) > 1:
        picture.draft("RGB", (picture.width // factor, picture.height // factor))
    picture.load()
    if picture.mode.startswith("I;16"):  # `convert` would clip it to white
        picture = picture.convert("I").point(lambda level: level / 257)
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    if (factor := max(picture.size) // _AMPLE_SIDE) > 1:
        picture = picture.reduce(factor)
    PIL.ImageOps.exif_transpose(picture, in_place=True)
    return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR), np.uint8)


def _too_large(name: str) -> Problem:
    return Problem("vision.file.too_large", file=name, megapixels=MAX_MEGAPIXELS, megabytes=MAX_MEGABYTES)
