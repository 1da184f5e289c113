"""Tests each part that was learned on its own pictures, also in poorer light. One that fails is left to the players."""

import itertools
import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS, Part
from assistant.games.ghost.vision.learn.box import Box
from assistant.games.ghost.vision.learn.holes import LID_PHOTOS, Holes
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.learn.stored import assemble, box_layout, lid_layout
from assistant.games.ghost.vision.parts.box import door_pose
from assistant.games.ghost.vision.parts.doors import UNSEEN
from assistant.games.ghost.vision.parts.lid import Lid
from assistant.games.ghost.vision.photo import BoxReaders
from assistant.vision import geometry as geo
from assistant.vision.matching import turned
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture

_Reading = tuple[object, object]  # what was read, or None, and what is there
_SURE_ENOUGH = 0.7  # the share of readings that must be sure; with fewer, asking every time is less tiresome
_AT_THE_MAGNET = 0.5 * DOOR_PIXELS  # further off, it would name the wrong door
_EVENING = (0.45, 0.55, 0.65)  # of each colour's light
_BLUR, _NOISE = 1.0, 3.0  # pixels of the view, and grey levels


def try_box(box: Box, part: Part) -> Box:
    """Gives the box back if that part of it reads well."""
    readers = BoxReaders(box_layout(box), assemble(box, None).pictures)
    _judge({"doors": _doors, "clock": _clock, "magnet": _magnet}[part](box, readers), part)
    return box


def try_lid(holes: Holes) -> Holes:
    lid, readings = Lid(lid_layout(holes), assemble(None, holes).pictures), []
    for view, truth in ((holes.empty, False), (holes.full, True)):
        for lit in _lights(view):
            photo, pose = _photographed(lit, holes.guess)
            readings += [(filled, truth) for filled in lid.count(Picture(photo), pose).filled]
    _judge(readings, "lid")
    return holes


def check_closed(box: Box, photo: Image) -> Image:
    """Gives the photo back if all doors are on in it."""
    doors, view = BoxReaders(box_layout(box), assemble(box, None).pictures).doors, box.view(photo)
    if not doors or any(doors.read(view, np.eye(3), n)[0] != "closed" for n in range(len(box.doors))):
        raise retake("doors_count")
    return photo


def _doors(box: Box, readers: BoxReaders) -> Iterator[_Reading]:
    opened = closed = box.top.plane.reference
    for motif, (door, card) in enumerate(zip(box.doors, box.cards, strict=True)):
        opened = _laid(opened, turned(card, motif, box.turns), door_pose(door))
    for lit, n in itertools.product(_lights(closed), range(len(box.doors))):
        yield readers.doors and readers.doors.read(lit, np.eye(3), n)[0], "closed"
    for lit, n in itertools.product(_lights(opened), range(len(box.doors))):
        state, seen = readers.doors.read(lit, np.eye(3), n) if readers.doors else UNSEEN
        yield seen if state == "open" else state, n


def _clock(box: Box, readers: BoxReaders) -> Iterator[_Reading]:
    if box.window and readers.clock:
        for motif, window in enumerate(box.window.pictures):
            for lit in _lights(_laid(box.top.plane.reference, window[..., :3], geo.shift(*box.window.place))):
                yield readers.clock.read(lit, np.eye(3)), motif


def _magnet(box: Box, readers: BoxReaders) -> Iterator[_Reading]:
    if box.ghost and readers.ghost:
        finder, place = readers.ghost.figure, geo.shift(*box.centre) @ geo.turn(20)
        magnet = geo.project(place, np.subtract(box.ghost.magnet, (len(box.ghost.picture) - 1) / 2))
        for lit in _lights(_laid(box.top.plane.reference, box.ghost.picture[..., :3], place)):
            photo, pose = _photographed(lit, box.guess)
            figure = finder.find(photo, pose, finder.survey(photo, pose))
            yield figure and math.dist(magnet, finder.magnet_of(photo, pose, figure).place) < _AT_THE_MAGNET, True


def _photographed(view: Image, guess: Array) -> tuple[Image, Array]:
    """Back in a picture where the camera saw it, since that tells how high things lean; and its pose there."""
    width = round(1 / geo.scale_at(guess, np.divide(geo.size_of(view), 2)))
    pose = geo.turn(0, width) @ guess
    height = max(width * 9 // 16, round(geo.project(pose, geo.corners(geo.size_of(view)))[:, 1].max()))
    return geo.view(view, geo.inverse(pose), (width, height)), pose


def _judge(readings: Iterable[_Reading], part: Part) -> None:
    right = [None if read is None else read == truth for read, truth in readings]
    if False in right or right.count(True) < int(_SURE_ENOUGH * len(right)):
        raise retake(f"{part}_unsure", *(LID_PHOTOS if part == "lid" else ()))


def _lights(view: Image) -> Iterator[Image]:
    yield view
    noise = np.random.default_rng(0).standard_normal(view.shape, np.float32) * _NOISE
    yield np.clip(geo.blurred(view, _BLUR) * np.array(_EVENING, np.float32) + noise, 0, 255).astype(np.uint8)


def _laid(view: Image, picture: Image, place: Array) -> Image:
    """With a square picture laid on it, whose middle is the origin of `place`."""
    pose, size = geo.shift(*[(len(picture) - 1) / 2] * 2) @ geo.inverse(place), geo.size_of(view)
    there = geo.view(np.ones(picture.shape[:2], np.uint8), pose, size, border=cv2.BORDER_CONSTANT) > 0
    return np.where(there[..., None], geo.view(np.ascontiguousarray(picture), pose, size), view)
