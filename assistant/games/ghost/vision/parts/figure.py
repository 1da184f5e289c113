"""Finds the ghost by its head and face, which needs no earlier picture. Its arm then tells where the magnet is."""

import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.appearance import DROP, Appearance, colour_at
from assistant.games.ghost.vision.parts.magnet import Magnet
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_AROUND_BOX = 2.5 * DOOR_PIXELS  # the figure may be outside while its magnet is over a door
_ROUGH, _FINE = 10 / DOOR_PIXELS, 26 / DOOR_PIXELS
# Its size, which grows as it is lifted; how much of its height shows from above; and how much of it stands up.
_POSTURES = (
    *((1, height, 0) for height in (1, 0.8, 0.62, 0.45)),
    *((size, height, 0) for size in (0.84, 1.2) for height in (1, 0.8, 0.57)),
    *((1.1, height, math.sqrt(1 - height**2)) for height in (0.6, 0.25)),
)
_ANGLES = 24
_BEYOND_DOUBT = 1.1  # a figure's score at which no other place is tried
_ARM_SEEN, _CLEAR_LEAD = 0.5, 0.04  # of the figure's paleness; and in score, of its front over its back
_PALE, _GUESSES = 0.15, 16  # of the palest spot; and how many places are looked at closely in a photo
_FIT_ENDS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.004)
_PRINTED = 0.7  # correlation with the empty box, at which a face is only the dial's print
_SHAPE_FITS = 0.68  # correlation with the figure's outline
_SMALLEST = 0.7  # times its size at set-up, as a bent lens can make it; the ghosts on cards are far smaller
_LARGEST = 2.3  # and lifted half-way to the camera it points at no door
_EDGE_ON = 0.2  # of its height that must show from above
_FACE_FITS = 0.6  # correlation with its face, which a sleeve or a card's small ghost lacks
_MAGNET_COLOUR = 0.3  # the difference in any channel, in parts of the figure's brightness
_STIFF_FAVOURED = 0.15  # in the same unit, since the set-up photo showed it sticking out
_LIES_FLAT = 0.9  # of its height that shows, when it is not held upright
_WORTH_FITTING = 0.5  # correlation of a thumbnail


@dataclass(frozen=True, eq=False)
class Figure:
    place: Array  # from the picture of the ghost into the view of the box
    score: float


class GhostFinder:
    def __init__(self, ghost: Appearance, closed: Image) -> None:
        self._ghost, self._closed, box_size = ghost, closed, geo.size_of(closed)
        self._area = geo.shift(-_AROUND_BOX, -_AROUND_BOX) @ geo.zoom(1 / _ROUGH)
        self._area_size = int((box_size[0] + 2 * _AROUND_BOX) * _ROUGH), int((box_size[1] + 2 * _AROUND_BOX) * _ROUGH)
        self.reach = geo.project(self._area, geo.corners(self._area_size))

        body, inside = ghost.body, ghost.inside
        inner = np.argwhere(cv2.erode(body, geo.disc(2)))[:, ::-1]
        self._arm = inner[np.argsort(np.linalg.norm(inner - ghost.hand, axis=1))[: DOOR_PIXELS**2 // 50]]
        # The figure is held by its hem, so only its head and arms can be counted on.
        depths = geo.project(ghost.upright, np.indices(body.shape).transpose(1, 2, 0)[..., ::-1])[..., 1]
        upper: Array = (depths < max(0, depths[*ghost.hand[::-1]]) + 0.1 * DOOR_PIXELS).astype(np.uint8)
        self._shape, self._face = geo.resized(ghost.shape, _FINE), geo.resized(inside & upper, _FINE) > 0
        self._head = np.argwhere(inside & upper)[::20, ::-1]
        self._around = geo.resized(cv2.dilate(body, geo.disc(7)) & upper, _FINE)

        self._side = int(len(body) * _ROUGH) | 1
        self._rough = (
            geo.blurred(ghost.shape, 2),
            cv2.dilate(body, geo.disc(12)) * (0.2 + 0.8 * upper.astype(np.float32)),
        )
        self._box_middle = np.divide(box_size, 2)
        self._lean = np.full(2, np.inf)

    def _prepare(self, lean: Array) -> None:
        """Draws the figure in every posture and turn, as a camera that sees heights lean this way shows it."""
        self._lean, self._turns, angles = lean, [], []
        for (size, height, rise), step in itertools.product(_POSTURES, range(_ANGLES)):
            axes = geo.turn(360 * step / _ANGLES)
            axes[:2, 1] = height * axes[:2, 1] - rise * lean
            if abs(np.linalg.det(axes)) > 0.25:  # below zero, the camera sees its back
                self._turns.append(geo.turn(0, size * _ROUGH) @ axes @ self._ghost.upright)
                angles.append(step)
        self._angles = np.array(angles)
        shapes, weights = ([geo.patch(image, geo.inverse(t), self._side) for t in self._turns] for image in self._rough)
        outlines = np.array([_outlines(shape).ravel() for shape in shapes])
        self._weights = np.reshape(weights, outlines.shape)
        self._shapes = outlines * self._weights / np.sqrt((outlines**2 * self._weights).sum(axis=1, keepdims=True))

    def survey(self, colour: Image, pose: Array) -> Array:
        """A thumbnail of the box and what is around it, bright where the ghost could be."""
        return self._ghost.paleness(geo.view(colour, pose @ self._area, self._area_size, cv2.BORDER_CONSTANT))

    def find(self, colour: Image, pose: Array, survey: Array, before: Array | None = None) -> Figure | None:
        """Given the survey `before`, it looks only where something has changed since."""
        if np.abs((lean := geo.lean(pose, geo.size_of(colour), self._box_middle)) - self._lean).max() > 0.15:
            self._prepare(lean)
        best = None
        for place in self._guesses(survey, before):
            if (figure := self.fit(colour, pose, place)) and (best is None or figure.score > best.score):
                best = figure
            if best and best.score > _BEYOND_DOUBT:
                break
        if best is None or self._is_printed(colour, pose, best):
            return None
        return self._right_way_round(colour, pose, best)

    def _is_printed(self, colour: Image, pose: Array, figure: Figure) -> bool:
        """Under glare, numerals on a pale dial can pass for a face."""
        frame, size = figure.place @ geo.zoom(1 / _FINE), geo.size_of(self._shape)
        seen, known = geo.view(colour, pose @ frame, size), geo.view(self._closed, frame, size)
        return _detail_correlation(self._ghost.paleness(seen), self._ghost.paleness(known), self._face) > _PRINTED

    def _right_way_round(self, colour: Image, pose: Array, figure: Figure) -> Figure | None:
        """Its face looks alike from behind, but its arm then points to another door."""
        twin = self.fit(
            colour, pose, figure.place @ geo.inverse(self._ghost.upright) @ np.diag([-1, 1, 1]) @ self._ghost.upright
        )
        rated = sorted(
            ((self._rating(colour, pose, each), each) for each in (figure, twin) if each), key=lambda pair: -pair[0]
        )
        (rating, best), runner_up = rated[0], rated[1][0] if twin else -math.inf
        return best if rating - runner_up > _CLEAR_LEAD and self._arm_shows(colour, pose, best) > _ARM_SEEN else None

    def _rating(self, colour: Image, pose: Array, figure: Figure) -> float:
        magnet_shows = self.magnet_of(colour, pose, figure).sticks_out
        return figure.score + 0.4 * self._arm_shows(colour, pose, figure) + 0.1 * magnet_shows

    def _arm_shows(self, colour: Image, pose: Array, figure: Figure) -> float:
        """1 where the end of the arm is as pale as the figure is in this light."""
        arm, body = (
            self._ghost.paleness(cv2.remap(colour, places[None].astype(np.float32), None, cv2.INTER_LINEAR))
            for places in (geo.project(pose @ figure.place, part) for part in (self._arm, self._head))
        )
        return float(np.minimum(arm / (np.quantile(body, 0.75) + 1e-3), 1).mean())

    def fit(self, colour: Image, pose: Array, place: Array) -> Figure | None:
        """The figure, if it is about at this place."""
        room, side = 8, len(self._shape)
        frame = geo.zoom(1 / _FINE) @ geo.shift(-room, -room)
        pale = self._ghost.paleness(geo.view(colour, pose @ place @ frame, (side + 2 * room,) * 2))
        start, everywhere = geo.shift(room, room)[:2].astype(np.float32), np.ones(pale.shape, np.uint8)
        try:
            score, warp = cv2.findTransformECCWithMask(
                self._shape, pale, self._around, everywhere, start, cv2.MOTION_AFFINE, _FIT_ENDS, 3
            )
        except cv2.error:  # nothing like it is there
            return None
        fitted = np.vstack([warp, (0, 0, 1)])
        place = place @ frame @ fitted @ geo.zoom(_FINE)
        most, least = np.linalg.svd(place[:2, :2], compute_uv=False)
        if score < _SHAPE_FITS or not (_SMALLEST < most < _LARGEST and least > _EDGE_ON * most):
            return None
        face = _detail_correlation(self._shape, geo.view(pale, fitted, (side, side)), self._face)
        return Figure(place, score + face / 4) if face > _FACE_FITS else None

    def magnet_of(self, colour: Image, pose: Array, figure: Figure) -> Magnet:
        """It sticks out as in the set-up photo if its colour is there. Otherwise it dangles beneath the hand."""
        stiff, hand, middle = geo.project(figure.place, [self._ghost.magnet, self._ghost.hand, self._ghost.middle])
        dangling = hand - DROP * geo.lean(pose, geo.size_of(colour), hand)
        body, *seen = (colour_at(colour, geo.project(pose, place)) for place in (middle, stiff, dangling))
        unlike_stiff, unlike_dangling = np.abs(np.divide(seen, body + 1) - self._ghost.magnet_colour).max(axis=1)
        outside, beneath = ((float(x), float(y)) for x, y in (stiff, dangling))
        if unlike_stiff >= min(_MAGNET_COLOUR, unlike_dangling + _STIFF_FAVOURED):
            return Magnet(beneath, assumed=True)
        if (
            np.abs(colour_at(self._closed, stiff) / self._ghost.colour - self._ghost.magnet_colour).max()
            >= _MAGNET_COLOUR
        ):
            return Magnet(outside, sticks_out=True)
        most, least = np.linalg.svd(figure.place[:2, :2], compute_uv=False)
        return Magnet(beneath, rivals=(outside,)) if least < _LIES_FLAT * most else Magnet(outside)

    def _guesses(self, survey: Array, before: Array | None) -> list[Array]:
        """The likeliest places and turns of the figure, best first."""
        spots = geo.blurred(survey, 2.2) - geo.blurred(survey, 5.5)
        if before is None:  # beside something pale it makes no spot of its own, so every pale place is tried
            places = np.argwhere(spots > _PALE * spots.max())
        else:
            peaks = (spots == cv2.dilate(spots, geo.disc(3))) & (spots > _PALE * spots.max())
            peaks &= cv2.blur(cv2.absdiff(survey, before), (9, 9)) > 0.03 * survey
            strongest = np.argwhere(peaks)[np.argsort(-spots[peaks])[:4]]
            places = (strongest[:, None] + np.argwhere(geo.disc(4)) - 4).reshape(-1, 2)
        windows = sliding_window_view(np.pad(_outlines(survey), self._side // 2 + 4), (self._side, self._side))
        seen = windows[*(places + 4).T].reshape(len(places), self._side**2)
        scores = seen @ self._shapes.T / np.sqrt((seen * seen) @ self._weights.T + 1e-6)
        guesses: list[Array] = []
        while len(guesses) < (_GUESSES if before is None else 2) and scores.max(initial=0) > _WORTH_FITTING:
            spot, turn = np.unravel_index(scores.argmax(), scores.shape)
            guesses.append(self._area @ geo.shift(*places[spot, ::-1]) @ self._turns[turn])
            # Turned the wrong way it can match nearly as well, so other turns are still tried at this place.
            near, alike = (
                abs(places - places[spot]).max(axis=1) < 5,
                (self._angles - self._angles[turn] + 2) % _ANGLES <= 4,
            )
            scores[np.ix_(near, alike)] = 0
        return guesses


def _outlines(pale: Array) -> Array:
    palest = pale * pale  # so that a light table counts for less
    return np.asarray(geo.blurred(palest, 0.6) - geo.blurred(palest, 1.6))


def _detail_correlation(one: Array, other: Array, mask: Array) -> float:
    weights = mask.astype(np.float32)
    first, second = (
        (geo.blurred(image, 0.8) - geo.blurred(image * weights, 3) / (geo.blurred(weights, 3) + 1e-6))[mask]
        for image in (one, other)
    )
    return float(first @ second / (math.sqrt((first @ first) * (second @ second)) + 1e-6))
