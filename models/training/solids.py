"""Draws solid things that are no dice: coins, pawns, pebbles, spoons, tiles and boxes, lit and glinting as dice are."""

import cv2
import numpy as np

from models.training.tables import colour, draw_table, noise


def cutting(rng, photos, side):
    """A square of a photo, at any zoom and turn and in other colours."""
    photo = photos[rng.integers(len(photos))]
    span = min(side * np.exp(rng.uniform(-0.5, 1.8)), min(photo.shape[:2]))
    top, left = (int(rng.uniform(0, length - span)) for length in photo.shape[:2])
    square = photo[top : top + int(span) + 1, left : left + int(span) + 1, rng.permutation(3)]
    square = cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA if span > side else cv2.INTER_CUBIC)
    tint = 0.4 + colour(rng, (0, 0.7), (0.2, 0.9))
    return (np.rot90(square, rng.integers(4)) * tint / np.float32(255)).clip(0, 1)


def _lump(rng, x, y, size):
    """1 in its middle and 0 at its edge: round, square or between, and perhaps dented."""
    angle, power = rng.uniform(0, np.pi), rng.choice([2, 2, 2, 3, 6, 20])
    u, v = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    squash = rng.choice([1, rng.uniform(0.55, 1)])
    reach = (np.abs(u / size) ** power + np.abs(v / size / squash) ** power) ** (1 / power)
    return 1 - reach + rng.choice([0, 0, 0.12]) * noise(rng, x.shape, len(x) / 4)


def _paint(rng, photos, side, inside):
    kind = rng.random()
    if kind < 0.3:
        return cutting(rng, photos, side)
    if kind < 0.42:
        return draw_table(rng, (side, side), "clutter", side * rng.uniform(0.12, 0.3))
    plain = colour(rng, (0, 0.3)) if rng.random() < 0.5 else colour(rng)
    if kind < 0.6:
        share = (np.sin(inside * rng.uniform(4, 20)) * 3).clip(0, 1)
    else:
        share = (noise(rng, (side, side), side / rng.uniform(2, 12)) + 0.3).clip(0, 1) * rng.uniform(0, 0.6)
    return plain + (colour(rng) - plain) * share[..., None]


def draw_solid(rng, photos, width):
    """A sprite, as `drawn.lay` takes it."""
    side = int(width * 1.6) + 4
    y, x = (np.mgrid[:side, :side] - side / 2).astype(np.float32) / np.float32(width / 2)
    inside = _lump(rng, x, y, 1)
    round_off = rng.choice([0.08, 0.25, 1])
    height = np.sqrt(1 - (1 - (inside / round_off).clip(0, 1)) ** 2) * round_off
    for _ in range(rng.choice([0, 0, 1, 2, 3])):  # a head, a handle, a knob or a hollow
        size = rng.uniform(0.3, 0.7)
        part = _lump(rng, x - rng.uniform(-0.7, 0.7), y - rng.uniform(-0.7, 0.7), size)
        height = height + np.sqrt(1 - (1 - part.clip(0, 1)) ** 2) * size * rng.choice([1, 1, -0.5])
        inside = np.maximum(inside, part)
    height = height + rng.choice([0, 0.008, 0.03]) * noise(rng, x.shape, max(1.5, side / rng.uniform(6, 24)))
    down, across = np.gradient(cv2.GaussianBlur(np.float32(height), (0, 0), 0.7) * width / 2)
    normal = np.dstack([-across, -down, np.ones_like(down)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    lamps = np.column_stack([rng.normal(0, 0.5, (3, 2)), np.ones(3)])
    facing = (normal @ (lamps / np.linalg.norm(lamps, axis=1, keepdims=True)).T).clip(0)
    glint = (facing[..., : rng.integers(1, 4)] ** rng.uniform(15, 150)).sum(2) * rng.uniform(0, 0.9)
    ambient = rng.uniform(0.2, 0.8)
    lit = _paint(rng, photos, side, inside) * (ambient + (1 - ambient) * facing[..., :1]) + glint[..., None]
    cover = (inside * width / 2 + 0.5).clip(0, 1)[..., None]
    return np.float32(np.dstack([lit.clip(0, 1) * cover, cover]))
