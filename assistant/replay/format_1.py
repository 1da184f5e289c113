"""Frames as format 1 kept them: a JPEG of the part that had changed."""

import io

import numpy as np
import PIL.Image

from assistant.dialogue import Frame
from assistant.replay.entries import Picture
from assistant.vision.pictures import Image, decode


class Canvas:
    def __init__(self) -> None:
        self._image: Image = np.zeros((0, 0, 3), np.uint8)

    def painted(self, picture: Picture, jpeg: bytes) -> Frame:
        """Raises a `ValueError` or an `OSError` for a part that does not fit."""
        if self._image.shape[:2] != (picture.height, picture.width):
            self._image = np.zeros((picture.height, picture.width, 3), np.uint8)
        if jpeg:
            try:
                width, height = PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
            except PIL.Image.DecompressionBombError as error:
                raise ValueError("too large") from error
            if picture.left + width > picture.width or picture.top + height > picture.height:
                raise ValueError("outside the frame")
            self._image = self._image.copy()  # a reader may have kept the last
            self._image[picture.top : picture.top + height, picture.left : picture.left + width] = decode(jpeg)
        return Frame(picture.t, self._image)
