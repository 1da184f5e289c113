"""Finds the walls around the lid's floor, whatever its shape, from the edges around the balls."""

import cv2
import numpy as np

from assistant.games.ghost.vision.parts.walls import Lean, Outline
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_PIXELS = 3  # to a ball's radius, while edges are sought
# In ball radii:
_REACH, _NEAREST = 45, 8  # from the middle of the balls to a wall
_PAST_BALL = 0.5  # from its centre to a wall; a ball in a hole can stand over a low one
_LONG = 11  # an edge that is longer than a printed thing
_HEIGHTS, _USUAL_HEIGHT = np.arange(4, 10, 0.25), 6  # a lower wall counts as that high, since a shadow can pass for one
_ASIDE = 10  # by which a wall's foot may lie beside the edge that was found first

_TURNS, _RAYS = np.arange(0, 360, 1.5), np.arange(0, 360, 3)  # degrees
_PLAIN_EDGE = 0.1  # in log colour
_HUE = 2.5  # its weight against brightness: a shadow's edge has none, and a wall's foot may have nothing else
_INNER = 0.03  # how much a nearer edge is preferred
_WORTH_A_SIDE = 0.005  # the share of the way round that it must mend
_ROUNDS = 24


class Edges:
    """The colour steps around some balls, in the view that `pose` gives."""

    def __init__(self, picture: Image, pose: Array, balls: Array, radius: float) -> None:
        centre = (balls.min(axis=0) + balls.max(axis=0)) / 2
        self._half = round(_PIXELS * max(_REACH, 1.3 * np.abs(balls - centre).max() / radius))
        self._frame = geo.shift(*centre) @ geo.turn(0, radius / _PIXELS)  # the balls' middle is its origin
        self._balls, self._radius = geo.project(geo.inverse(self._frame), balls), radius
        view = geo.patch(picture, pose @ self._frame, 2 * self._half + 1)
        # A thin dark line is a joint between tiles. A pale one may be the rim, and all that shows of a wall.
        logs = geo.logarithm(cv2.morphologyEx(view, cv2.MORPH_CLOSE, np.ones((5, 5))))
        self._tints = _HUE * logs + (1 - _HUE) * logs.mean(axis=2, keepdims=True)

    def outline(self) -> Outline:
        """The convex shape that has an edge nearly all the way round."""
        return Outline.of(geo.project(self._frame, self._outline().corners))

    def walls(self, lean: Lean) -> tuple[Outline, float]:
        """The floor that shows, and the walls' height. A wall has two edges, which lie apart by height and slant."""
        rough = self._outline()
        slants = np.abs(rough.slants(lambda places: lean(geo.project(self._frame, places))))
        sides = [self._fits(rough, side, slant) for side, slant in enumerate(slants)]
        best = (np.max(sides, axis=2).mean(axis=0) - 0.03 * abs(_HEIGHTS - _USUAL_HEIGHT)).argmax()
        shown = _bounded(rough.normals, np.argmax(sides, axis=2)[:, best])
        return Outline.of(geo.project(self._frame, shown.corners)), float(_HEIGHTS[best] * self._radius)

    def _outline(self) -> Outline:
        """Sides are added and exchanged for as long as that helps."""
        lines = [self._lines(turn) for turn in _TURNS]
        normals, offsets, reaches, merits = (np.concatenate(each) for each in zip(*lines, strict=True))
        # An edge counts for little behind another one, as a checked cloth does behind the rim.
        strongest, places = (
            np.zeros((self._half + _PIXELS + 1, len(_RAYS))),
            (reaches.astype(int), np.arange(len(_RAYS))),
        )
        np.maximum.at(strongest[_PIXELS:], places, merits)
        merits *= 1 - np.maximum.accumulate(strongest)[places] ** 2
        merits -= _INNER * np.log(reaches / self._half)

        def with_another(sides: list[int]) -> list[int]:
            nearest = reaches[sides].min(axis=0, initial=self._half)
            merit = ((reaches[sides] == nearest) * merits[sides]).sum(axis=0) * (nearest < self._half)
            gains = ((merits - merit) * (reaches < nearest)).mean(axis=1)
            return [*sides, int(gains.argmax())] if gains.max() > _WORTH_A_SIDE else sides

        sides: list[int] = []
        for _ in range(_ROUNDS):
            sides = with_another(with_another(sides[1:]))
        square = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        return _bounded(np.vstack([normals[sides], square]), np.append(offsets[sides], [self._half - 1] * 4))

    def _lines(self, turn: float) -> tuple[Array, Array, Array, Array]:
        """Those that face one way: where each ray from the middle meets each, and how good a wall it is there."""
        normal, steps = geo.turn(turn)[:2, 0], self._steps(turn)
        steps /= np.hypot(geo.length(steps), _PLAIN_EDGE)[..., None]
        edges = geo.length(cv2.blur(steps, (1, _LONG * _PIXELS))) ** 2
        offsets, angles = np.arange(self._nearest(normal), self._half), np.radians(_RAYS - turn)
        reaches = (offsets[:, None] / np.cos(angles).clip(1e-3)).clip(max=self._half).astype(np.float32)
        rows = (reaches * np.sin(angles) + self._half).round().astype(int)
        merits = edges[rows, offsets[:, None]]
        return np.tile(normal, (len(offsets), 1)), offsets, reaches, merits

    def _fits(self, outline: Outline, side: int, slant: float) -> Array:
        """By height and distance, how well a wall would fit on this side."""
        x, y = normal = outline.normals[side]
        ends = np.sort(outline.corners[[side, (side + 1) % len(outline.corners)]] @ (-y, x)) + self._half
        first, last = np.clip(ends + np.ptp(ends) * np.array([0.15, -0.15]), 0, 2 * self._half).astype(int)
        # The colours' own median, since the steps of a print or a checked cloth go both ways.
        steps = np.median(self._steps(np.degrees(np.arctan2(y, x)))[first : last + 1], axis=0)
        sharp = cv2.morphologyEx(
            np.linalg.norm(steps, axis=1), cv2.MORPH_TOPHAT, np.ones(5)
        ).ravel()  # unlike a shadow's
        edges = np.tanh(sharp / (2.5 * _PLAIN_EDGE))
        distances, widths = np.arange(len(edges)), _HEIGHTS[:, None] * _PIXELS * slant
        seconds = np.interp(distances + widths, distances, cv2.dilate(edges, np.ones(3)).ravel())
        aside = abs(distances - outline.offsets[side]) / (_ASIDE * _PIXELS)
        fits = edges * (1 + np.where(widths < _PIXELS, 0.5, seconds)) - aside
        return np.where(distances < self._nearest(normal), -np.inf, fits)

    def _nearest(self, normal: Array) -> int:
        return int(np.clip((self._balls @ normal).max() + _PAST_BALL * _PIXELS, _NEAREST * _PIXELS, self._half - 1))

    def _steps(self, turn: float) -> Array:
        """Outwards from the middle in one direction, along each row."""
        half = self._half
        pose = geo.shift(half, half) @ geo.turn(turn) @ geo.shift(-1, -half)
        tints = geo.view(self._tints, pose, (half + 2, 2 * half + 1))
        return np.asarray(tints[:, 2:] - tints[:, :-2])


def _bounded(normals: Array, offsets: Array) -> Outline:
    """By those of these lines that are its sides, in their order round the origin."""
    sides = cv2.convexHull((normals / offsets[:, None]).astype(np.float32), returnPoints=False).ravel().astype(int)
    return Outline(normals[sides], offsets[sides].astype(float))
