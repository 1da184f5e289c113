"""Finds and follows the lid's floor: by its print, or by the pattern of its holes where it has little print."""

import cv2
import numpy as np

from assistant.games.ghost.vision.parts import lid_nets as nets
from assistant.games.ghost.vision.parts.walls import Outline
from assistant.vision import geometry as geo
from assistant.vision.patterns import matches
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Fit, Picture, Plane, table_view

_CORNER = 0.02  # in log brightness a pixel, both ways: more than noise, a scratch or a seam
_PRINTED = 20  # corners of print, from which the print is followed
_CLEAR_OF_WALLS = 3  # ball radii, and so of their shadows
_MOST_HOLES = 0.7  # the share of the holes that must show; a regular pattern that has slipped by one keeps less
_UNEVEN = 0.3  # the mean root of the detail in log colour, which noise in dim light and a hand stay under
_REACHES = (3.5, 2, 1.2, 0.9)  # ball radii within which a spot is taken for a hole, in ever closer rounds
_HOLE_FIRST = 1.0  # ball radii by which an empty hole may lie further off than a ball, which may be a loose one
_BALL_TRUST = 0.05  # its weight against an empty hole, where those are all around
_STIFFNESS = 0.15  # how much a pose resists being skewed by spots
_MOST_SPOTS = 70
_COARSE = 1 / 4  # a zoom at which joints fade
_UNLIKE, _THE_SAME = 0.25, 0.7  # correlations: under which a pose is wrong, and from which no other is tried


def plane_of(floor: Image, shown: Outline, holes: Array, radius: float, seat: float) -> Plane:
    size, zoom = geo.size_of(floor), nets.FINDER_RADIUS / radius
    inside = shown.grown(-_CLEAR_OF_WALLS * radius).mask(size)
    for x, y in holes.round().astype(int).tolist():
        cv2.circle(inside, (x, y), round(2.5 * radius), 0, -1)
    logs = geo.blurred(geo.logarithm(geo.resized(geo.grey(floor), zoom)), 0.8)
    corners = cv2.cornerMinEigenVal(logs, 5) * (geo.resized(inside, zoom) > 127)
    peaks = (corners == cv2.dilate(corners, geo.disc(2 * nets.FINDER_RADIUS))) & (corners > _CORNER**2)
    mask = shown.mask(size)
    if peaks.sum() < _PRINTED:
        plain = HolePattern(floor, mask, holes, radius, seat)
        if plain.unevenness(Picture(floor), np.eye(3)) < _UNEVEN:
            return plain
    return Print(floor, mask)


def _spots_in(view: Image, radius: float) -> tuple[nets.Spots, Array]:
    """Empty holes and balls, the plainest first; and which of them are balls."""
    found = nets.find(view, None, radius)
    spots, are_balls = found.holes + found.balls, np.arange(len(found.holes) + len(found.balls)) >= len(found.holes)
    order = np.argsort(-spots.confidences)[:_MOST_SPOTS]
    return spots[order], are_balls[order]


class Print(Plane):
    def search(self, picture: Picture, guess: Array) -> Fit | None:
        """Tiles fit in many ways, so the pictures on them decide."""
        inside = cv2.erode(geo.resized(self.mask, _COARSE), geo.disc(3)) > 127
        known, best, likeness = _blots(geo.resized(self.reference, _COARSE))[inside], None, _UNLIKE
        for fit in self.candidates(picture, guess):
            seen = _blots(geo.view(picture.colour, fit.pose @ geo.zoom(1 / _COARSE), geo.size_of(inside)))[inside]
            alike = float((known * seen).sum() / (np.linalg.norm(known) * np.linalg.norm(seen) + 1e-6))
            best, likeness = (fit, alike) if alike > likeness else (best, likeness)
            if likeness > _THE_SAME:
                break
        return best


def _blots(view: Image) -> Array:
    logs = geo.logarithm(view)
    return np.asarray(geo.blurred(logs, 1) - geo.blurred(logs, 4))


class HolePattern(Plane):
    """On a plain floor, each hole is a spot, with or without a ball in it."""

    def __init__(self, floor: Image, mask: Array, holes: Array, radius: float, seat: float) -> None:
        super().__init__(floor, mask)
        self._holes, self._radius, self._seat = holes, radius, seat
        self._small = geo.zoom(radius / nets.FINDER_RADIUS)
        self._inside = cv2.erode(geo.resized(mask, nets.FINDER_RADIUS / radius), geo.disc(nets.FINDER_RADIUS)) > 127
        self._places = holes[None]

    def follow(self, picture: Picture, pose: Array, rounds: int = 4, close: float = 2) -> Fit:
        spots, are_balls = _spots_in(self._view(picture, pose), nets.FINDER_RADIUS)
        return self._fit(pose, picture.size, geo.project(self._small, spots.places), are_balls)

    def _fit(self, pose: Array, size: tuple[int, int], spots: Array, are_balls: Array) -> Fit:
        seen = spots - are_balls[:, None] * self._seat * self._radius * geo.lean(pose, size, spots)
        correction, near = np.eye(3), np.zeros(len(self._holes), bool)
        for reach in _REACHES if len(seen) else ():
            gaps = np.linalg.norm(geo.project(correction, self._holes)[:, None] - seen, axis=2) / self._radius
            nearest = (gaps + _HOLE_FIRST * are_balls).argmin(axis=1)
            near = gaps[np.arange(len(gaps)), nearest] < reach
            if near.sum() < max(2, len(near) / 2):
                return Fit(pose, 0)
            correction = self._fitted(self._holes[near], seen[nearest[near]], are_balls[nearest[near]])
        better = pose @ correction
        fits = near.mean() >= _MOST_HOLES and self._plausible(better)
        return Fit(better / better[2, 2], float(near.mean())) if fits else Fit(pose, 0)

    def straightened(self, picture: Picture, pose: Array) -> Image:
        return geo.view(picture.colour, pose, self.size)

    def _fitted(self, holes: Array, seen: Array, are_balls: Array) -> Array:
        """The homography that is nearest to a plain shift and turn, and heeds a loose ball beside a hole little."""
        unit = geo.turn(0, 4 / max(self.size)) @ geo.shift(*np.divide(self.size, -2))
        (x, y), moves = geo.project(unit, holes).T, (geo.project(unit, seen) - geo.project(unit, holes)).T.ravel()
        one, none = np.ones_like(x), np.zeros_like(x)
        across, down = (one, none, -y, x, x, y, -x * x, -x * y), (none, one, x, y, -y, x, -x * y, -y * y)
        slopes = np.vstack([np.column_stack(across), np.column_stack(down)])
        weights = trust = np.tile(np.where(are_balls, _BALL_TRUST ** np.mean(~are_balls), 1), 2)
        stiff = np.diag([1e-3, 1e-3, 1e-3, 0.1, 1, 1, 3, 3]) * _STIFFNESS
        for _ in range(4):
            solver = np.linalg.solve((slopes.T * weights) @ slopes + stiff, slopes.T * weights)
            fit, pulls = solver @ moves, (slopes * solver.T).sum(axis=1)
            # As the other spots would have it, since one that lies apart from them can pull the fit to itself.
            misses = np.hypot(*((slopes @ fit - moves) / (1 - pulls)).reshape(2, -1))
            usual = 2 * geo.median(misses) + 0.2 * self._radius * unit[0, 0]
            weights = trust / np.tile(1 + (misses / usual) ** 2, 2)
        right, low, turn, grow, stretch, shear, *depth = fit
        matrix = [[1 + grow + stretch, shear - turn, right], [shear + turn, 1 + grow - stretch, low], [*depth, 1]]
        return np.asarray(geo.inverse(unit) @ matrix @ unit)

    def search(self, picture: Picture, guess: Array) -> Fit | None:
        """Holes in a circle or a grid fit in several ways, so the floor around them must be plain as well."""
        table, size = table_view(picture, guess, self.size, nets.FINDER_RADIUS / self._radius)
        spots, are_balls = _spots_in(geo.view(picture.colour, table, size), nets.FINDER_RADIUS)
        holes, poses = geo.project(geo.inverse(self._small), self._holes), [guess]
        for mirror in (np.eye(3), np.diag([-1.0, 1, 1])):
            ways = matches(geo.project(mirror, holes), spots.places, 1.8 * nets.FINDER_RADIUS)
            poses += [table @ way @ mirror @ geo.inverse(self._small) for way in ways]
            fits = (
                self._fit(p, picture.size, geo.project(geo.inverse(p) @ table, spots.places), are_balls) for p in poses
            )
            rated = [(fit, self.unevenness(picture, fit.pose)) for fit in fits if fit.support]
            if plain := [(fit.support - 3 * uneven, fit) for fit, uneven in rated if uneven < _UNEVEN]:
                return max(plain, key=lambda each: each[0])[1]
        return None

    def _view(self, picture: Picture, pose: Array) -> Image:
        return geo.view(picture.colour, pose @ self._small, geo.size_of(self._inside))

    def unevenness(self, picture: Picture, pose: Array) -> float:
        logs = geo.blurred(geo.logarithm(self._view(picture, pose)), 0.6)
        return float(np.sqrt(geo.length(logs - geo.blurred(logs, 2 * nets.FINDER_RADIUS)))[self._inside].mean())
