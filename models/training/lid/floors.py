"""Draws what a lid's floor, a hand or a sleeve could look like. Lengths are in ball radii, and colours are linear."""

import cv2
import numpy as np

from models.training import tables

UNIT = 10  # pixels to a ball's radius


def colour(rng, low=0.02, high=0.9):
    """Mostly muted, sometimes vivid."""
    tint = np.exp(rng.normal(0, rng.choice([0.05, 0.3, 0.6, 1.3]), 3))
    return (rng.uniform(low**0.5, high**0.5) ** 2 * tint / tint.max()).astype(np.float32)


def clouds(rng, side, cells, channels=1):
    noise = rng.standard_normal((cells, cells, channels), np.float32)
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC).reshape(side, side, channels)


def _ink(linear):
    return (255 * np.clip(linear, 0, 1) ** (1 / 2.2)).tolist()


def _figure(rng, page, size):
    """A printed thing of several parts."""
    middle, edge = rng.uniform(0, len(page), 2), rng.random() < 0.5
    for _ in range(rng.integers(1, 8)):
        ink = _ink(colour(rng, *[(0.02, 0.9), (0.6, 1)][rng.integers(2)]))
        turns = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(3, 9))) if rng.random() < 0.6 else np.arange(24) / 3.82
        part = (
            np.c_[np.cos(turns), np.sin(turns)] * size * rng.uniform(0.08, 1, 2) @ np.linalg.qr(rng.random((2, 2)))[0]
        )
        corners = np.int32(part + middle + rng.normal(0, size / 3, 2))
        cv2.fillPoly(page, [corners], ink, cv2.LINE_AA)
        if edge:
            cv2.polylines(page, [corners], True, _ink(colour(rng, 0.005, 0.1)), int(rng.integers(1, 3)), cv2.LINE_AA)
        size *= 0.8


def _painted_ball(rng, page):
    centre, radius = rng.integers(len(page), size=2), round(UNIT * rng.uniform(0.6, 1.2))
    cv2.circle(page, centre.tolist(), radius, _ink(colour(rng, 0.01, 0.25)), -1, cv2.LINE_AA)
    cv2.circle(page, (centre + rng.integers(-4, 5, 2)).tolist(), radius // 4, (225, 225, 225), -1, cv2.LINE_AA)


def floor(rng, side=640):
    """Plain, tiled, printed here and there, or busy all over."""
    ground = colour(rng, 0.06, 0.85)
    page = np.full((side, side, 3), _ink(ground), np.uint8)
    if rng.random() < 0.55:
        joint, width = _ink(ground * rng.uniform(0.15, 0.8)), int(rng.integers(1, 4))
        wide, high = rng.integers(2 * UNIT, 8 * UNIT, 2).tolist()
        stagger = rng.choice([0, 0, 0.5, 0.37])
        for row, top in enumerate(range(0, side, high)):
            for left in range(-round(wide * (row * stagger % 1)), side, wide):
                cv2.rectangle(page, (left, top, wide, high), _ink(ground * rng.uniform(0.9, 1.1)), -1)
                cv2.rectangle(page, (left, top, wide + 1, high + 1), joint, width)
        for start in rng.integers(side, size=(rng.integers(400), 2)):
            cv2.line(page, start.tolist(), (start + rng.integers(-12, 13, 2)).tolist(), joint, 1, cv2.LINE_AA)
    for _ in range(rng.choice([0, 0, 12, 25, 40, 100, 400])):
        _figure(rng, page, UNIT * rng.uniform(1, 6))
    for _ in range(rng.choice([0, 10, 25])):
        _painted_ball(rng, page)
    page = cv2.warpAffine(
        page,
        cv2.getRotationMatrix2D((side / 2,) * 2, rng.uniform(0, 90), 1),
        (side,) * 2,
        borderMode=cv2.BORDER_REFLECT,
    )
    mottle = sum(rng.uniform(0, strength) * clouds(rng, side, cells) for strength, cells in ((0.3, 8), (0.06, 150)))
    return (page / np.float32(255)) ** 2.2 * np.exp(mottle)


def photographed(rng, photo, side=640):
    """A real photo, at any size and turn."""
    place = cv2.getRotationMatrix2D(rng.uniform(0, len(photo), 2).tolist(), rng.uniform(0, 360), rng.uniform(1, 2.5))
    return (cv2.warpAffine(photo, place, (side, side), borderMode=cv2.BORDER_REFLECT) / np.float32(255)) ** 2.2


def table(rng, side=640):
    surface = rng.choice(tables.SURFACES)
    return np.float32(tables.draw_table(rng, (side, side), surface, 3 * UNIT).clip(0, 1) ** 2.2)


def hand(rng, side, ground=None):
    """The outline of fingers on an arm that comes from outside, or of something flat; and its colours.

    Given the floor's colour, it may have that one.
    """
    mask = np.zeros((side, side), np.uint8)
    tip, bearing = rng.uniform(0.15, 0.85, 2) * side, rng.uniform(0, 2 * np.pi)
    back, across = np.array([np.cos(bearing), np.sin(bearing)]), np.array([-np.sin(bearing), np.cos(bearing)])
    width, length = UNIT * rng.uniform(1.7, 4), UNIT * rng.uniform(3, 14)
    creases = mask.copy()
    for finger in range(rng.integers(1, 5)):
        knuckle = tip + back * length + across * finger * width
        end = tip + across * (finger * width * rng.uniform(1, 1.6)) + back * rng.uniform(-1, 2) * UNIT
        for page, ink, thickness in ((mask, 255, width), (creases, 255, width + 2), (creases, 0, width - 2)):
            cv2.line(page, np.int32(knuckle).tolist(), np.int32(end).tolist(), ink, round(thickness), cv2.LINE_AA)
    wrist = tip + back * (length + 2 * width) + across * 1.5 * width
    cv2.line(mask, np.int32(wrist).tolist(), np.int32(wrist + back * side).tolist(), 255, round(4.5 * width))
    if rng.random() < 0.12:
        corners = cv2.boxPoints((tip.tolist(), (UNIT * rng.uniform(5, 12, 2)).tolist(), rng.uniform(0, 90)))
        mask = cv2.fillPoly(0 * mask, [np.int32(corners)], 255, cv2.LINE_AA)
    skin = rng.uniform(0.2, 0.9) ** 2 * np.float32([0.38, 0.55, 1]) ** rng.uniform(0.6, 1.7)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (width / 2), 1) ** 0.5
    rounded = 1 - rng.uniform(0.15, 0.7) * (1 - depth) - rng.uniform(0, 0.3) * creases / np.float32(255)
    wrinkles = sum(rng.uniform(0, strength) * clouds(rng, side, cells) for strength, cells in ((0.25, 12), (0.1, 70)))
    if ground is not None and rng.random() < 0.35:
        skin = ground * rng.uniform(0.85, 1.3) * rng.uniform(0.96, 1.04, 3)
    elif rng.random() < 0.3:
        skin = colour(rng)
    colours = skin * rounded[..., None] * np.exp(wrinkles)
    return mask / np.float32(255), colours.astype(np.float32)
