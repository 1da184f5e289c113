"""Frames as a recording keeps them: short clips of AV1, in which a frame that shows nothing new is left out."""

import io
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import cv2
import numpy as np
import PIL.Image
import PIL.ImageSequence

from assistant.dialogue import Frame
from assistant.vision.pictures import Image

_CELL = 8  # pixels
_CHANGE = 4  # levels of a cell's mean colour, which is more than noise
_CLIP_SECONDS = 2.0  # about so much is lost in a kill
_QUALITY, _QUICKEST = 70, 10
_MOST_PIXELS = 8192**2


class Film:
    """Clips are packed in a thread of their own, which hands each to `keep`."""

    def __init__(self, keep: Callable[[bytes], None]) -> None:
        self._keep, self._lock = keep, threading.Lock()
        self._packer = ThreadPoolExecutor(1, "film")
        self._packing: Future[None] | None = None
        self._cells: Image = np.zeros((0, 0, 3), np.uint8)
        self._clip: list[PIL.Image.Image] = []
        self._began = 0.0

    def add(self, frame: Frame, tell: Callable[[bool], None]) -> None:
        """Tells whether it is kept, before its clip can be. If not, the one before stands for it."""
        height, width = frame.image.shape[:2]
        cells = cv2.resize(frame.image, (width // _CELL, height // _CELL), interpolation=cv2.INTER_AREA)
        if (resized := cells.shape != self._cells.shape) or frame.t - self._began > _CLIP_SECONDS:
            if self._packing:  # on a slow computer, frames must not pile up
                self._packing.result()
            self.cut()
            self._began = frame.t
        tell(new := resized or cv2.norm(cells, self._cells, cv2.NORM_INF) > _CHANGE)
        if new:
            with self._lock:
                self._cells = np.asarray(cells, np.uint8)
                self._clip.append(PIL.Image.fromarray(cv2.cvtColor(frame.image, cv2.COLOR_BGR2RGB)))

    def cut(self) -> None:
        with self._lock:
            if self._clip:
                self._packing, self._clip = self._packer.submit(self._pack, self._clip), []

    def close(self) -> None:
        self.cut()
        self._packer.shutdown()

    def _pack(self, clip: list[PIL.Image.Image]) -> None:
        packed = io.BytesIO()
        clip[0].save(
            packed, "AVIF", save_all=True, append_images=clip[1:], quality=_QUALITY, speed=_QUICKEST, max_threads=1
        )
        self._keep(packed.getvalue())


def images_in(clip: bytes) -> Iterator[Image]:
    """Raises a `ValueError` for bytes that are no clip."""
    try:
        with PIL.Image.open(io.BytesIO(clip), formats=["AVIF"]) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise ValueError("too large")
            for image in PIL.ImageSequence.Iterator(opened):
                yield np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except (OSError, RuntimeError, SyntaxError, PIL.Image.DecompressionBombError) as error:
        raise ValueError("no clip") from error
