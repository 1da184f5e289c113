"""Finds the top of the box. Its doors all look alike, so the dial must tell which way round it stands."""

import functools
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.sighting import Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import FOUND, Fit, Picture, Plane

Door = tuple[float, float, float]  # x, y and degrees, in the straightened view
DIAL_RADIUS = 2.2 * DOOR_PIXELS  # where no doors tell it: the numerals lie within, and the doors beyond
_DIAL_SEEN, _DIAL_PLAIN = 0.4, 0.8  # correlations
_SAME_MIRRORING = 0.02  # a camera seldom begins to mirror, but a hand often hides the numerals
_CERTAIN = 1.25  # the dial's correlation plus the share of landmarks
_UNMOVED = 0.1 * DOOR_PIXELS
_UNIT_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_ON_A_DOOR = 0.35  # door widths, within which a turned door could be taken for another
_MOST_DOORS = 8  # of the thirteen; with fewer on other doors, a turn misleads nobody


def door_pose(door: Door, pixels: float = DOOR_PIXELS) -> Array:
    """From a view with the door upright at its origin, `pixels` wide, into the view of the box."""
    return np.asarray(geo.shift(door[0], door[1]) @ geo.turn(door[2], DOOR_PIXELS / pixels))


def door_outline(door: Door, widths: float = 1) -> Array:
    return geo.project(door_pose(door, 1), _UNIT_SQUARE * widths)


class BoxTop:
    def __init__(self, closed: Image, doors: Sequence[Door], centre: Point, fixed: Array | None = None) -> None:
        """Where the doors are not known, it is only the dial. If only a part is `fixed`, that stands in for both."""
        outlines = np.array([door_outline(door, 1.25) for door in doors]).round().astype(np.int32)
        places, hub = np.reshape(doors, (-1, 3))[:, :2], (round(centre[0]), round(centre[1]))
        rim = outlines.reshape(-1, 2) if doors else cv2.ellipse2Poly(hub, (round(DIAL_RADIUS),) * 2, 0, 0, 360, 10)
        self.hull = cv2.convexHull(np.array(rim, np.int32))
        mask = self.mask = cv2.fillConvexPoly(np.zeros(closed.shape[:2], np.uint8), self.hull, 255)
        self.between_doors = mask.copy()
        for outline in outlines:
            cv2.fillConvexPoly(self.between_doors, outline, 0)
        # The hand turns, so it proves nothing.
        hand = 0.45 * np.linalg.norm(places - hub, axis=1).min() if doors else 0.65 * DIAL_RADIUS
        dial = cv2.circle(self.between_doors.copy(), hub, int(hand), 0, -1) if fixed is None else fixed
        self.plane = Plane(closed, mask, lasting=dial) if fixed is None else Plane(closed, fixed)
        between = cv2.resize(dial, geo.size_of(self.plane.structure)) > 127
        # The dial's rim looks the same any way round, so only corners count, as in numerals.
        corners = geo.blurred(cv2.cornerMinEigenVal(self.plane.structure, 5), 1.5)
        self._dial = np.flatnonzero(between & (corners > np.quantile(np.append(corners[between], 0), 0.8)))
        # Cards lie lower than doors, and so pull a pose a little aside.
        self._leeway = (np.argwhere(geo.disc(3)) - 3) @ (between.shape[1], 1)
        self._places, self._centre = places, centre

    def search(self, picture: Picture, guess: Array) -> Fit | None:
        best, best_score = None, 0.0
        for candidate in self.plane.candidates(picture, guess):
            fit = self.right_way_round(picture, candidate, guess)
            if fit and (score := self.dial(picture, fit.pose) + fit.support) > best_score:
                best, best_score = fit, score
            if best_score > _CERTAIN:
                break
        return best

    def unmoved(self, picture: Picture, before: Array) -> Fit | None:
        """Between two set-up photos, nobody turns the box so that it stands exactly as it did."""
        fit = self.plane.follow(picture, before, rounds=6)
        stays = fit.support >= FOUND and self.plane.distance(before, fit.pose) < _UNMOVED
        return fit if stays and self.dial(picture, fit.pose) > _DIAL_PLAIN else None

    def right_way_round(self, picture: Picture, fit: Fit, before: Array) -> Fit | None:
        """The best of the poses that look like this one, if the dial bears it out."""

        def rating(pose: Array) -> float:
            return self.dial(picture, pose) + _SAME_MIRRORING * (_mirrored(pose) == _mirrored(before))

        for _ in range(3):  # a better pose may show a still better one
            if self.is_plain(picture, fit.pose):
                break
            rivals = sorted((fit.pose @ turn for turn in self._rivals[0]), key=rating, reverse=True)
            fits = [fit, *(self.plane.follow(picture, pose) for pose in rivals[:3])]
            found = (each for each in fits if each.support >= FOUND)
            best = max(found, key=lambda each: rating(each.pose) + each.support / 4)
            fit, last = best, fit
            if self.plane.distance(fit.pose, last.pose) < DOOR_PIXELS / 2:
                break
        return fit if self.dial(picture, fit.pose) >= _DIAL_SEEN else None

    def is_plain(self, picture: Picture, pose: Array) -> bool:
        """Whether the dial matches too well to be turned or mirrored."""
        return self.dial(picture, pose) > self._rivals[1]

    @functools.cached_property
    def _rivals(self) -> tuple[list[Array], float]:
        """The turns that put doors on doors or numerals on numerals, and a match that none of them comes near."""
        itself = Picture(self.plane.reference)
        turns = (
            [self.plane.follow(itself, turn).pose for turn in _symmetries(self._places)] if len(self._places) else []
        )
        turns += _hours(self._centre)
        nearest = max((self.dial(itself, turn) for turn in turns), default=0)
        return turns, max(_DIAL_PLAIN, (nearest + 1) / 2)

    def dial(self, picture: Picture, pose: Array) -> float:
        """How well all that lies between the doors matches."""
        structure = self.plane.structure_at(picture, pose)
        seen = structure.take(self._leeway[:, None] + self._dial, mode="clip") - np.float32(128)
        known = self.plane.structure.take(self._dial) - np.float32(128)
        return float(np.max(seen @ known / (np.linalg.norm(seen, axis=1) * np.linalg.norm(known) + 1e-6)))


def _mirrored(pose: Array) -> bool:
    return bool(np.linalg.det(geo.jacobian(pose, (0, 0))) < 0)


def middle_of(places: Array) -> Point:
    x, y = (places.min(axis=0) + places.max(axis=0)) / 2
    return float(x), float(y)


def _hours(centre: Point) -> list[Array]:
    about = geo.shift(*centre)
    turns = [geo.turn(30 * hour) @ np.diag([side, 1.0, 1]) for side in (1, -1) for hour in range(12)]
    return [about @ turn @ geo.inverse(about) for turn in turns[1:]]


def _symmetries(places: Array) -> list[Array]:
    """The turns and mirrorings that put most doors on other doors."""
    hub = np.array(middle_of(places))
    found: list[Array] = []
    for mirror in (np.eye(3), np.diag([-1.0, 1, 1])):
        for degrees in range(0, 360, 3):
            start = geo.shift(*hub) @ geo.turn(degrees) @ mirror @ geo.shift(*-hub)
            moved = geo.project(start, places)
            gaps = np.linalg.norm(moved[:, None] - places, axis=2)
            near = gaps.min(axis=1) < _ON_A_DOOR * DOOR_PIXELS
            if near.sum() < _MOST_DOORS:
                continue
            nudge, _ = cv2.estimateAffinePartial2D(moved[near], places[gaps.argmin(axis=1)[near]], method=cv2.LMEDS)
            symmetry = np.vstack([nudge, (0, 0, 1)]) @ start
            moved = geo.project(symmetry, places)
            if all(np.abs(geo.project(known, places) - moved).max() > DOOR_PIXELS / 2 for known in [np.eye(3), *found]):
                found.append(symmetry)
    return found
