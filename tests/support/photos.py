"""Writes photos in every format that the program reads."""

import sys

import pillow_heif
import pytest

needs_heic = pytest.mark.skipif(sys.version_info >= (3, 15), reason="pi-heif has no wheel for this Python")
HEIF = pytest.param("HEIF", marks=needs_heic)


def save_as(picture, path, kind, **options):
    """pillow-heif is kept out of Pillow's registry, so that it is the program's own decoder that reads the file."""
    if kind == "HEIF":
        pillow_heif.from_pillow(picture).save(path, **options)
    else:
        picture.save(path, kind, **options)
