"""Finds the top of the box. Its doors all look alike, so the dial must tell which way round it stands."""

from collections.abc import Sequence

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.calibration import DOOR_PIXELS
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import FOUND, Fit, Picture, Plane

Door = tuple[float, float, float]  # x, y and degrees, in the straightened view
_DIAL_SEEN, _DIAL_PLAIN = 0.3, 0.75  # correlations
_CERTAIN = 1.0  # the dial's correlation plus the share of landmarks
_UNIT_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def door_pose(door: Door, pixels: float = DOOR_PIXELS) -> Array:
    """From a view with the door upright at its origin, `pixels` wide, into the view of the box."""
    return np.asarray(geo.shift(door[0], door[1]) @ geo.turn(door[2], DOOR_PIXELS / pixels))


def door_outline(door: Door, widths: float = 1) -> Array:
    return geo.project(door_pose(door, 1), _UNIT_SQUARE * widths)


class BoxTop:
    def __init__(self, closed: Image, doors: Sequence[Door]) -> None:
        outlines = np.array([door_outline(door, 1.25) for door in doors]).round().astype(np.int32)
        self.hull = cv2.convexHull(outlines.reshape(-1, 2))
        mask = cv2.fillConvexPoly(np.zeros(closed.shape[:2], np.uint8), self.hull, 255)
        self.plane = Plane(closed, mask)
        places = np.array(doors)[:, :2]
        self.between_doors = mask.copy()
        for outline in outlines:
            cv2.fillConvexPoly(self.between_doors, outline, 0)
        hub = places.mean(axis=0)
        hand = 0.45 * np.linalg.norm(places - hub, axis=1).min()  # it turns, so it proves nothing
        dial = cv2.circle(self.between_doors.copy(), (int(hub[0]), int(hub[1])), int(hand), 0, -1)
        self._dial = cv2.resize(dial, geo.size_of(self.plane.structure)) > 127
        self._symmetries = _symmetries(places)

    def search(self, picture: Picture, guess: Array) -> Fit | None:
        best, best_score = None, 0.0
        for candidate in self.plane.candidates(picture, guess):
            fit = self.right_way_round(picture, candidate)
            if fit and (score := self.dial(picture, fit.pose) + fit.support) > best_score:
                best, best_score = fit, score
            if best_score > _CERTAIN:
                break
        return best

    def right_way_round(self, picture: Picture, fit: Fit) -> Fit | None:
        """The best of the poses that put doors on doors, if the dial bears it out."""
        if self.dial(picture, fit.pose) > _DIAL_PLAIN:
            return fit
        rivals = sorted((fit.pose @ turn for turn in self._symmetries), key=lambda pose: -self.dial(picture, pose))
        fits = [fit, *(self.plane.follow(picture, pose) for pose in rivals[:3])]
        score, best = max(((self.dial(picture, f.pose), f) for f in fits if f.support >= FOUND), key=lambda p: p[0])
        return best if score >= _DIAL_SEEN else None

    def dial(self, picture: Picture, pose: Array) -> float:
        """How well all that lies between the doors matches."""
        seen = self.plane.structure_at(picture, pose)[self._dial] - np.float32(128)
        known = self.plane.structure[self._dial] - np.float32(128)
        return float(seen @ known / (np.linalg.norm(seen) * np.linalg.norm(known) + 1e-6))


def _symmetries(places: Array) -> list[Array]:
    """The turns and mirrorings that put most doors on other doors."""
    hub = (places.min(axis=0) + places.max(axis=0)) / 2
    found: list[Array] = []
    for mirror in (np.eye(3), np.diag([-1.0, 1, 1])):
        for degrees in range(0, 360, 3):
            start = geo.shift(*hub) @ geo.turn(degrees) @ mirror @ geo.shift(*-hub)
            moved = geo.project(start, places)
            gaps = np.linalg.norm(moved[:, None] - places, axis=2)
            near = gaps.min(axis=1) < 0.35 * DOOR_PIXELS
            if near.sum() < 8:
                continue
            nudge, _ = cv2.estimateAffinePartial2D(moved[near], places[gaps.argmin(axis=1)[near]], method=cv2.LMEDS)
            symmetry = np.vstack([nudge, (0, 0, 1)]) @ start
            moved = geo.project(symmetry, places)
            if all(np.abs(geo.project(known, places) - moved).max() > DOOR_PIXELS / 2 for known in [np.eye(3), *found]):
                found.append(symmetry)
    return found
