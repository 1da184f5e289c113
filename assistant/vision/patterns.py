"""Finds a known pattern of spots among those that were seen."""

import cv2
import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.pictures import Array

_MOST_WAYS = 24
_SIZES = (0.8, 1.25)  # of the pattern: the camera may have come nearer, or the thing been lifted


def matches(pattern: Array, seen: Array, tolerance: float) -> list[Array]:
    """The shifts, turns and slight zooms that put most of the pattern on spots, best first."""
    if min(len(pattern), len(seen)) < 2:
        return []
    known, there = pattern @ (1, 1j), seen @ (1, 1j)
    first, second = np.nonzero(~np.eye(len(there), dtype=bool))
    low = there.real.min() - 2 * tolerance + 1j * (there.imag.min() - 2 * tolerance)
    blank = np.ones(np.ceil(np.ptp(seen, axis=0)[::-1] + 4 * tolerance).astype(int), np.uint8)
    blank[np.round((there - low).imag).astype(int), np.round((there - low).real).astype(int)] = 0
    closeness = np.maximum(1 - (cv2.distanceTransform(blank, cv2.DIST_L2, 3) / (1.5 * tolerance)) ** 2, 0)
    turns, shifts = [], []
    # Each spot with the one at a middling distance: far enough to tell the turn, and near enough to be on one thing.
    for one, others in zip(known[:20], np.argsort(abs(known[:20, None] - known), axis=1), strict=True):
        factors = (there[second] - there[first]) / (known[others[min(5, len(known) - 1)]] - one)
        likely = (_SIZES[0] < abs(factors)) & (abs(factors) < _SIZES[1])
        turns.append(factors[likely])
        shifts.append((there[first] - factors * one)[likely])
    turn, shift = np.concatenate(turns), np.concatenate(shifts)
    placed = turn[:, None] * known + shift[:, None] - low
    rows = np.clip(np.round(placed.imag), 0, blank.shape[0] - 1).astype(int)
    scores = closeness[rows, np.clip(np.round(placed.real), 0, blank.shape[1] - 1).astype(int)].sum(axis=1)
    ways: list[Array] = []
    enough = max(0.8 * scores.max(initial=0), min(3, len(known) - 0.5))
    while len(ways) < _MOST_WAYS and scores.max(initial=0) >= enough:
        best = scores.argmax()
        a, b = turn[best], shift[best]
        ways.append(np.array([[a.real, -a.imag, b.real], [a.imag, a.real, b.imag], [0, 0, 1]]))
        scores[abs(placed - placed[best]).mean(axis=1) < 3 * tolerance] = 0
    return ways


def fitted(way: Array, pattern: Array, seen: Array, tolerance: float) -> Array:
    """A match, made to fit all of its spots and not just the two that it came from."""
    gaps = np.linalg.norm(geo.project(way, pattern)[:, None] - seen, axis=2)
    near = gaps.min(axis=1) < tolerance
    better = cv2.estimateAffinePartial2D(
        pattern[near], seen[gaps.argmin(axis=1)[near]], ransacReprojThreshold=tolerance
    )[0]
    return way if better is None else np.vstack([better, (0, 0, 1)])
