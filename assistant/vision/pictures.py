"""Pictures in memory: their types, their least size, and their packed form."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.dialogue import Problem

Image = NDArray[np.uint8]  # BGR
Point = tuple[float, float]
Array = NDArray[Any]

_LEAST_SIDE = 32  # pixels along the shorter side: about one die or door
_MOST_STRETCH = 16  # the longer side against the shorter, so that enough is left of that when a reader shrinks it


def check_size(width: int, height: int, name: str) -> None:
    if min(width, height) < max(_LEAST_SIDE, max(width, height) / _MOST_STRETCH):
        raise Problem("vision.file.too_small", file=name, width=width, height=height)


def encode(image: Array, suffix: str = ".jpg", quality: int = 92) -> bytes:
    full_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    options = [] if suffix == ".png" else [cv2.IMWRITE_JPEG_QUALITY, quality, *full_colour]
    return cv2.imencode(suffix, image, options)[1].tobytes()


def decode(data: bytes) -> Image:
    """One of a calibration's own pictures, with its alpha channel if it has one."""
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED), np.uint8)
