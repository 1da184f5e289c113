"""Finds the tip of a pointing finger with MediaPipe, which is loaded only when someone wants to point."""

import contextlib
import math
import os
from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from assistant.dialogue import Problem
from assistant.store import models
from assistant.vision.pictures import Array, Image
from assistant.vision.sighting import Point, Sighting

_WRIST, _INDEX, _RING, _LITTLE = 0, 8, 16, 20  # a finger's knuckle has its tip's number less three
_LONGEST_SIDE = 960


class FingerFinder:
    def __init__(self) -> None:
        self._chatty = True  # MediaPipe logs while it loads and at its first hand, and has no switch for that
        try:
            with _no_stderr():
                import mediapipe
                from mediapipe.tasks.python import BaseOptions, vision
        except (ImportError, OSError):
            raise Problem("camera.hands.unavailable") from None
        path = models.ensure(models.name_for("pointing"))
        self._mediapipe = mediapipe
        try:
            options = vision.HandLandmarkerOptions(BaseOptions(model_asset_buffer=path.read_bytes()), num_hands=2)
            with _no_stderr():
                self._landmarker = vision.HandLandmarker.create_from_options(options)
        except OSError:
            raise Problem("camera.hands.libraries") from None
        except (RuntimeError, ValueError):
            raise Problem("camera.hands.damaged", file=str(path)) from None

    def __call__(self, image: Image) -> Point | None:
        """The tip in the picture. None if no hand points, or if two do."""
        if (hand := self._pointing_hand(image)) is None:
            return None
        # Now and then the net puts a tip half a finger off, so its look at the mirror image must agree.
        if (mirrored := self._pointing_hand(np.ascontiguousarray(image[:, ::-1]))) is None:
            return None
        one, other = hand[_INDEX, :2], (image.shape[1] - mirrored[_INDEX, 0], mirrored[_INDEX, 1])
        if math.dist(one, other) > 0.2 * math.dist(one, hand[_INDEX - 3, :2]):
            return None
        return float(one[0] + other[0]) / 2, float(one[1] + other[1]) / 2

    def _pointing_hand(self, image: Image) -> Array | None:
        pointing = [joints for joints in self.hands(image) if points(joints)]
        return pointing[0] if len(pointing) == 1 else None

    def hands(self, image: Image) -> list[Array]:
        """The 21 joints of each hand: x, y and depth, in pixels."""
        height, width = image.shape[:2]
        scale = min(1.0, _LONGEST_SIDE / max(height, width))
        colours = cv2.cvtColor(cv2.resize(image, None, fx=scale, fy=scale), cv2.COLOR_BGR2RGB)
        with _no_stderr() if self._chatty else contextlib.nullcontext():
            found = self._landmarker.detect(self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, colours))
        self._chatty = self._chatty and not found.hand_landmarks
        return [np.array([(at.x * width, at.y * height, at.z * width) for at in hand]) for hand in found.hand_landmarks]


def points(joints: Array) -> bool:
    """The index finger is straight and the last two are folded. Many people point with the middle one out as well."""

    def reach(tip: int) -> float:
        """About 2 for a finger that is stretched out, and 1 for one in a fist."""
        return float(np.linalg.norm(joints[tip] - joints[_WRIST]) / np.linalg.norm(joints[tip - 3] - joints[_WRIST]))

    bones = np.diff(joints[_INDEX - 3 : _INDEX + 1], axis=0)
    straight = np.linalg.norm(bones.sum(0)) > 0.9 * np.linalg.norm(bones, axis=1).sum()
    return bool(straight and reach(_INDEX) > 1.5 and max(reach(_RING), reach(_LITTLE)) < 0.68 * reach(_INDEX))


def on_box(point: Point, sighting: Sighting, doors: Mapping[int, Point]) -> Point | None:
    """From the picture to box coordinates, by where the doors were seen. That undoes a tilt and a mirror too."""
    pairs = np.array([(door.centre, doors[door.number]) for door in sighting.doors if door.centre is not None])
    if len(pairs) < 6 or (matrix := cv2.findHomography(pairs[:, 0], pairs[:, 1])[0]) is None:
        return None
    x, y = cv2.perspectiveTransform(np.array([[point]], np.float64), matrix)[0, 0]
    return float(x), float(y)


def on_lid(point: Point, sighting: Sighting) -> bool:
    outline = sighting.lid.outline if sighting.lid and sighting.lid.pose != "gone" else ()
    return bool(outline) and cv2.pointPolygonTest(np.array(outline, np.float32), point, False) >= 0


@contextlib.contextmanager
def _no_stderr() -> Iterator[None]:
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
