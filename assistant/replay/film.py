"""Frames as a recording keeps them: short clips of AV1, in which only what has changed is renewed."""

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
_CHANGE = 6  # levels of a cell's mean colour, which is more than noise
_CLIP_SECONDS = 2.0  # about so much is lost in a kill
_QUALITY, _QUICKEST = 75, 10
_MOST_PIXELS = 8192**2


class Film:
    """Clips are packed in a thread of their own, which hands each to `keep`."""

    def __init__(self, keep: Callable[[bytes], None]) -> None:
        self._keep, self._lock = keep, threading.Lock()
        self._packer = ThreadPoolExecutor(1, "film")
        self._packing: Future[None] | None = None
        self._cells: Image = np.zeros((0, 0, 3), np.uint8)
        self._image = self._cells
        self._clip: list[PIL.Image.Image] = []
        self._began = 0.0

    def add(self, frame: Frame, tell: Callable[[bool], None]) -> None:
        """Tells whether it is kept, before its clip can be. If not, the one before stands for it."""
        height, width = frame.image.shape[:2]
        size = width // _CELL, height // _CELL
        cells = np.asarray(cv2.resize(frame.image, size, interpolation=cv2.INTER_AREA), np.uint8)
        if (resized := cells.shape != self._cells.shape) or frame.t - self._began > _CLIP_SECONDS:
            if self._packing:  # on a slow computer, frames must not pile up
                self._packing.result()
            self.cut()
            self._began = frame.t
        if resized:
            self._cells, self._image = np.empty_like(cells), np.empty_like(frame.image)
        changed = self._changed(cells) | resized
        tell(bool(changed.any()))
        if changed.any():
            cv2.copyTo(cells, changed, self._cells)
            cv2.copyTo(frame.image, cv2.resize(changed, (width, height), interpolation=cv2.INTER_NEAREST), self._image)
            with self._lock:
                self._clip.append(PIL.Image.fromarray(cv2.cvtColor(self._image, cv2.COLOR_BGR2RGB)))

    def _changed(self, cells: Image) -> Image:
        """The rest stays as it was, since noise would cost more bytes and time than all that moves."""
        change = cv2.absdiff(cells, self._cells).max(axis=2)
        return np.asarray(cv2.dilate((change > _CHANGE).astype(np.uint8), np.ones((3, 3))), np.uint8)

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
