"""Tests each part that was learned as `look` reads its own photos, also in poorer light.

A part that passes is given back, and one that fails is left to the players.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS, Part
from assistant.games.ghost.vision.learn.balls import LID_PHOTOS
from assistant.games.ghost.vision.learn.box import Box
from assistant.games.ghost.vision.learn.holes import Holes
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.learn.stored import assemble
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.games.ghost.vision.sighting import Sighting
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_Verdicts = Iterable[bool | None]  # right, wrong, or not sure
_SURE, _SURE_AT_DUSK = 0.9, 0.5  # the share of readings; with fewer, asking every time is less tiresome
_AT_THE_MAGNET = 0.5  # door widths; further off, it would name the wrong door
_DUSK = np.array([0.45, 0.55, 0.65], np.float32)  # of each colour's light
_BLUR, _NOISE = 1 / 1600, 3.0  # picture widths, and grey levels


def try_doors(box: Box, closed: Image, opened: Image) -> Box:
    def verdicts(is_open: int, seen: Sighting) -> _Verdicts:
        for card, door in enumerate(seen.doors):
            yield _is(door.motif if door.state == "open" else door.state, card if is_open else "closed")

    _try("doors", _reader(box), (closed, opened), verdicts)
    return box


def try_clock(box: Box, photos: Sequence[Image]) -> Box:
    _try("clock", _reader(box), photos, lambda motif, seen: [_is(seen.clock, motif)])
    return box


def try_magnet(box: Box, photo: Image) -> Box:
    if box.ghost:
        around = cv2.copyMakeBorder(
            box.view(photo), DOOR_PIXELS, DOOR_PIXELS, DOOR_PIXELS, DOOR_PIXELS, cv2.BORDER_REPLICATE
        )
        misfits = cv2.matchTemplate(around, box.ghost.picture[..., :3].copy(), cv2.TM_SQDIFF)  # where it was cut out
        x, y = (np.add(cv2.minMaxLoc(misfits)[2], box.ghost.magnet) - box.centre) / DOOR_PIXELS - 1

        def verdicts(_: int, seen: Sighting) -> _Verdicts:
            yield math.dist(seen.ghost.on_box, (x, -y)) < _AT_THE_MAGNET if seen.ghost else None

        _try("magnet", _reader(box), [photo], verdicts)
    return box


def try_lid(holes: Holes, empty: Image, full: Image, balls: int | None = None) -> Holes:
    """`balls` is how many the owner put in."""
    seen = len(holes.layout.holes)
    if balls is not None and balls != seen:
        raise retake("more_balls" if seen > balls else "fewer_balls", *LID_PHOTOS[1:], told=balls, n=seen)

    def verdicts(filled: int, sighting: Sighting) -> _Verdicts:
        yield _is(sighting.lid and sighting.lid.in_holes, filled * seen)

    _try("lid", PhotoReader(assemble(None, holes)), (empty, full), verdicts)
    return holes.counted() if balls else holes


def check_closed(box: Box, photo: Image) -> Image:
    """Gives the photo back if all doors are on in it."""
    if any(door.state != "closed" for door in _reader(box)(photo).doors):
        raise retake("doors_count")
    return photo


def _reader(box: Box) -> PhotoReader:
    return PhotoReader(assemble(box, None), strays=False)


def _is(read: object, truth: object) -> bool | None:
    return None if read is None else read == truth


def _try(
    part: Part, read: PhotoReader, photos: Sequence[Image], verdicts: Callable[[int, Sighting], _Verdicts]
) -> None:
    for lit, share in ((photos, _SURE), (map(_at_dusk, photos), _SURE_AT_DUSK)):
        right = [verdict for n, photo in enumerate(lit) for verdict in verdicts(n, read(photo))]
        if False in right or right.count(True) < round(share * len(right)):
            raise retake(f"{part}_unsure", *(LID_PHOTOS if part == "lid" else ()))


def _at_dusk(photo: Image) -> Image:
    photo = geo.shrunk(photo)[0]
    dim = geo.blurred(photo, _BLUR * max(photo.shape)) * _DUSK
    return np.asarray(np.clip(dim + _noise(photo.shape), 0, 255), np.uint8)


@functools.lru_cache(1)
def _noise(shape: tuple[int, ...]) -> Array:
    return np.asarray(np.rint(np.random.default_rng(0).standard_normal(shape, np.float32) * _NOISE), np.int8)
