"""Learns the clock from twelve photos: its centre, which way is 12, its window, and the card for each picture in it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.rules.box import CHEST
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.box import Box, Window
from assistant.games.ghost.vision.learn.cards import pair_cards
from assistant.games.ghost.vision.learn.retake import retake
from assistant.vision import geometry as geo
from assistant.vision.matching import Templates, detail, middle
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture

STEPS = tuple(f"clock-{hour:02}" for hour in range(1, CHEST + 1))
_CHANGED = 0.15  # in log colour: more than noise and a slight misfit of the pose
_SMALLEST_HAND = 0.015 * DOOR_PIXELS**2  # pixels; a numeral that flickers is smaller
_SAME_PICTURE = 0.97  # correlation, which two different motifs never reach
_JUMPS = {1: "skipped", 11: "doubled"}
_SMALLEST_WINDOW = 0.05  # in door areas; less is noise, and the ring never turned
_THIN = 0.7  # elongation of a hand, where 0 is a disc and 1 a line
_PARALLEL = 0.8  # agreement of the hands' directions, at which they do not tell where they meet
_THROUGH_AXLE = 0.08  # door widths by which a hand may miss the axle
_WINDOW_CHANGED = 0.08  # in log colour: more than noise
_LIKE_WINDOW = 0.25  # of the strongest change, so that a faint shadow is no part of the window


@dataclass(frozen=True)
class Mishap:
    """What went wrong in the turn before one photo, where that can be told."""

    kind: str  # "skipped", "doubled" or "slipped"
    photo: int  # from 0


@dataclass(frozen=True, eq=False)
class ClockHand:
    middle: complex
    axis: float  # degrees, modulo 180
    area: Array  # a mask of it and its shadow

    @property
    def normal(self) -> complex:
        return 1j * cmath.rect(1, math.radians(self.axis))


def learn_ring(box: Box, photos: Sequence[Image], slips: Sequence[int] = (0,) * CHEST) -> Box:
    """`slips` tells, for each photo, by how many hours the hand is known to have run ahead of the ring."""
    views = [box.view(photo, name) for name, photo in zip(STEPS, photos, strict=True)]
    bare, departures = departures_of(views, box.top.plane.reference, box.top.between_doors)
    centre, hands = _axle(box, hands_in(departures))
    mask = _window(departures, hands, centre)
    if mask.sum() < _SMALLEST_WINDOW * DOOR_PIXELS**2:
        raise retake("ring_still", *STEPS)
    window = complex(*np.argwhere(mask).mean(axis=0)[::-1])
    upright, frame = box.turned((centre.real, centre.imag), *_direction(hands, centre, window, slips))
    spot = geo.point(geo.inverse(frame), (window.real, window.imag))
    side = 2 * round(np.abs(np.argwhere(mask)[:, ::-1] - (window.real, window.imag)).max()) + 24
    windows = [geo.patch(np.dstack([view, mask * 255]), frame @ geo.shift(*spot), side) for view in views]
    _check_distinct(windows)
    return _with_window(replace(upright, bare=geo.view(bare, frame, upright.size)), Window(spot, windows))


def with_clock_of(box: Box, before: Box) -> Box:
    """New doors around a clock that is known already."""
    if not before.window or (pose := before.find(Picture(box.photo))) is None:
        raise retake("no_box", "closed")
    into = geo.inverse(box.pose) @ pose
    centre, (across, down) = geo.point(into, before.centre), (slopes := geo.jacobian(into, before.centre)) @ (0, -1)
    upright, frame = box.turned(centre, math.degrees(math.atan2(down, across)), bool(np.linalg.det(slopes) < 0))
    into, side = geo.inverse(frame) @ into, len(before.window.pictures[0])
    spot, corner = geo.point(into, before.window.place), np.subtract((side - 1) / 2, before.window.place)
    back = geo.shift(*corner) @ geo.inverse(into) @ geo.shift(*spot)
    side = 2 * round(side * geo.scale_at(into, before.centre) / 2)
    return _with_window(upright, Window(spot, [geo.patch(each, back, side) for each in before.window.pictures]))


def _with_window(box: Box, window: Window) -> Box:
    box = replace(box, upright=True)
    try:
        return replace(box, window=window, cards=box.cards and pair_cards(window.pictures, box.cards, box.turns, STEPS))
    except Problem as problem:
        raise Problem(problem.key, **problem.values, numbered=box) from None  # at least it has shown where 12 is


def hands_in(departures: Array) -> dict[int, ClockHand]:
    return {step: hand for step, departure in enumerate(departures, 1) if (hand := _hand(departure))}


def departures_of(views: list[Image], closed: Image, between_doors: Array) -> tuple[Image, Array]:
    """What the views have in common, and how far each departs from it between the doors."""
    reference = geo.logarithm(closed)
    logs = [geo.logarithm(view) for view in views]
    lit_alike = np.array([log - geo.broad_median(log - reference, 1.5 * DOOR_PIXELS) for log in logs])
    common = np.median(lit_alike, axis=0)
    departures = np.array([geo.length(geo.blurred(log - common, 1)) for log in lit_alike])
    return geo.from_logarithm(common), departures * (between_doors > 0)


def _hand(departure: Array) -> ClockHand | None:
    """The longest thin thing that departs."""
    best, longest = None, 0.08 * DOOR_PIXELS
    for level in (_CHANGED, 0.25, 0.4, 0.65):
        for outline in cv2.findContours((departure > level).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[
            0
        ]:
            moments = cv2.moments(outline)
            stretch = complex(moments["mu20"] - moments["mu02"], 2 * moments["mu11"])
            if moments["m00"] < _SMALLEST_HAND or abs(stretch) < _THIN * (moments["mu20"] + moments["mu02"]):
                continue
            straight = moments["m00"] / cv2.contourArea(cv2.convexHull(outline))
            if (reach := straight**2 * math.sqrt(abs(stretch) / moments["m00"])) > longest:
                best, longest = (outline, complex(moments["m10"], moments["m01"]) / moments["m00"], stretch), reach
    if best is None:
        return None
    area = cv2.fillConvexPoly(np.zeros(departure.shape, np.uint8), cv2.convexHull(best[0]), 1)
    return ClockHand(best[1], math.degrees(cmath.phase(best[2])) / 2, cv2.dilate(area, geo.disc(6)))


def _axle(box: Box, hands: dict[int, ClockHand]) -> tuple[complex, dict[int, ClockHand]]:
    """Where the hands meet, and those that do. Without a hand that turns, the doors must tell the centre."""
    hands = dict(hands)
    while len(hands) >= 6 and abs(np.mean([hand.normal**2 for hand in hands.values()])) < _PARALLEL:
        normals, middles = np.array([(hand.normal, hand.middle) for hand in hands.values()]).T
        lines, offsets = np.column_stack([normals.real, normals.imag]), (middles * normals.conj()).real
        centre = np.linalg.lstsq(lines, offsets, rcond=None)[0]
        reaches = abs(middles - complex(*centre))
        misses = np.maximum(abs(lines @ centre - offsets), abs(reaches - np.median(reaches)) / 2)
        if misses.max() < _THROUGH_AXLE * DOOR_PIXELS:
            return complex(*centre), hands
        del hands[list(hands)[misses.argmax()]]
    return complex(*box.centre), {}


def _window(departures: Array, hands: dict[int, ClockHand], centre: complex) -> Array:
    """Where several photos differ, though not by the hand."""
    handless = [each * (hands[step].area == 0) if step in hands else each for step, each in enumerate(departures, 1)]
    varied = cv2.circle(
        np.sort(handless, axis=0)[-2], (round(centre.real), round(centre.imag)), DOOR_PIXELS // 2, 0, -1
    )
    solid = (varied > max(_WINDOW_CHANGED, _LIKE_WINDOW * cv2.blur(varied, (13, 13)).max())).astype(np.uint8)
    for operation, radius in ((cv2.MORPH_OPEN, 2), (cv2.MORPH_CLOSE, 3), (cv2.MORPH_OPEN, 3)):
        solid = cv2.morphologyEx(solid, operation, geo.disc(radius))
    outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    mask = np.zeros(solid.shape, np.uint8)
    if outlines:
        cv2.fillConvexPoly(mask, cv2.convexHull(max(outlines, key=cv2.contourArea)), 1)
    return mask


def _direction(
    seen: dict[int, ClockHand], centre: complex, window: complex, slips: Sequence[int]
) -> tuple[float, bool]:
    """The direction of 12 in degrees, and whether the hand went anticlockwise. It must have gone an hour a step."""
    twelve = math.degrees(cmath.phase(window - centre))
    if not seen:
        return twelve, False
    normals, middles = np.array([(hand.normal, hand.middle) for hand in seen.values()]).T
    # The hand's twelve stops tell the direction more exactly than the pictures in the window do.
    twelve += math.degrees(cmath.phase((normals**12).sum() / cmath.rect(1, math.radians(12 * twelve)))) / 12
    hours = np.round((np.degrees(np.angle(middles - centre)) - twelve) / 30).astype(int)
    mirrored = bool(np.median((np.diff(hours) + 6) % 12 - 6) < 0)
    due = [step + slips[step - 1] for step in seen]
    ahead = dict(zip(seen, ((-hours if mirrored else hours) - due) % 12, strict=True))
    start = 0 if list(ahead.values()).count(0) > 1 else next(iter(ahead.values()))
    if wrong := [step for step in ahead if ahead[step] != start]:
        slip = {(ahead[step] - start) % 12 for step in wrong}
        why = "ring_skipped" if slip == {1} else "ring_doubled" if slip == {11} else "ring_order"
        jumps = [(step, (ahead[step] - ahead[step - 1]) % 12) for step in ahead if step - 1 in ahead]
        mishaps = (Mishap(_JUMPS[by], step - 1) for step, by in jumps if by in _JUMPS)
        raise retake(why, *(STEPS[step - 1] for step in wrong), mishap=next(mishaps, None))
    return twelve, mirrored


def _check_distinct(windows: list[Image]) -> None:
    """The hand can slip off the ring, so that it moves on while the picture stays."""
    side = len(windows[0]) - 12
    details = [detail(window) for window in windows]
    templates = Templates([middle(each, side) for each in details], middle(windows[0][..., 3], side) > 127)
    alike = np.triu([templates.best(each) for each in details], 1)
    first, second = np.unravel_index(alike.argmax(), alike.shape)
    if alike[first, second] > _SAME_PICTURE:
        if second == first + 1:
            raise retake("ring_slipped", *STEPS[second:], mishap=Mishap("slipped", int(second)))
        raise retake("ring_order", *STEPS[first:])
