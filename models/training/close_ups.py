"""Draws common dice as a phone sees them from near: burnt out by a lamp, or hard to tell from what they lie on."""

from dataclasses import replace

import cv2
import numpy as np

from models.training.drawn import draw_die, lay, lighting, photograph, random_style, scatter, width_of
from models.training.solids import cutting, draw_solid
from models.training.tables import SURFACES, colour, draw_table, noise


def _pale_style(rng):
    """Cheap dice have corners so round that each face is a disc, and a lamp turns their pips grey."""
    body = colour(rng, (0, 0.35), (0.7, 1), (20, 60))
    pip = colour(rng, (0, 0.3), (0.02, 0.15)) + body * rng.uniform(0, 0.5) ** 2
    spread = rng.uniform(0.42, 0.54)
    ball = 1.36 + 0.36 * rng.random() ** 2
    shape = {"spread": spread, "pip_radius": spread * rng.uniform(0.27, 0.46), "ball": ball}
    return replace(random_style(rng), body=body, swirl=body, pip=pip, clear=0, **shape)


def _print_on(rng, table, ink, unit):
    """Letters and rings as large as dice, as on a book or a game's box."""
    mask = np.zeros(table.shape[:2], np.uint8)
    for _ in range(rng.integers(4, 16)):
        at, size = rng.integers(len(table), size=2).tolist(), unit * rng.uniform(0.4, 2)
        stroke = int(1 + size * rng.uniform(0.08, 0.25))
        if rng.random() < 0.5:
            axes = (size * rng.uniform(0.3, 0.7, 2)).astype(int).tolist()
            cv2.ellipse(mask, at, axes, rng.uniform(0, 180), 0, rng.uniform(150, 600), 255, stroke, cv2.LINE_AA)
        else:
            cv2.putText(mask, "".join(rng.choice(list("ABCDEGOQRS0689"), 3)), at, 0, size / 22, 255, stroke)
    return table + (ink - table) * (mask / np.float32(255))[..., None]


def _table(rng, photos, side, body, unit):
    shape, kind = (side, side), rng.random()
    table = cutting(rng, photos, side) if rng.random() < 0.3 else draw_table(rng, shape, rng.choice(SURFACES), unit)
    if kind < 0.35:
        table = body * rng.uniform(0.75, 1.1) + (table - table.mean((0, 1))) * rng.uniform(0, 0.5) ** 2
    elif kind < 0.6:
        table = _print_on(rng, table, body * rng.uniform(0.7, 1) if rng.random() < 0.7 else colour(rng), unit)
    elif kind < 0.8:
        sparkle = 1 + rng.uniform(0, 0.5) * noise(rng, shape, rng.uniform(1, 3))
        table = colour(rng, (0, 0.3), (0.03, 0.35)) * sparkle[..., None]
    return np.ascontiguousarray(table, np.float32)


def _burnt_out(rng, table, edge):
    """The lens spreads the light before the sensor clips it, so white eats into the pips and the edges of a face."""
    light = cv2.GaussianBlur(table.clip(0) ** 2, (0, 0), edge * rng.uniform(0.005, 0.025))
    return np.sqrt(light * rng.uniform(1.2, 3.2)).clip(0, 1)


def draw_close_up(rng, photos, side, edge, tilt):
    """A square picture, and a row for each die: x, y, width and value."""
    style = _pale_style(rng)
    table = _table(rng, photos, side, style.body, edge)
    light, shadow, towards = lighting(rng, edge, tilt)
    if rng.random() < 0.4:  # a flash, or a lamp overhead, leaves hardly a shadow
        light = np.array([*rng.normal(0, 0.12, 2), 1])
        light, shadow = light / np.linalg.norm(light), (*np.multiply(shadow[:2], 0.3), *shadow[2:])
    rows = []
    for x, y in scatter(rng, (side, side), rng.integers(3, 9), edge * 1.3):
        if rng.random() < 0.3:
            lay(table, draw_solid(rng, photos, edge * rng.uniform(0.5, 1.2)), x, y, shadow)
            continue
        value = rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 6])  # few pips are the least sign of a die
        sprite = draw_die(rng, style, value, edge, np.radians(tilt), towards, light)
        lay(table, sprite, x, y, shadow)
        rows.append((x, y, width_of(sprite), value))
    if table.mean() < 0.5 and rng.random() < 0.6:  # the camera exposes for the dark table
        table = _burnt_out(rng, table, edge)
    return photograph(rng, table, 1), np.float32(rows).reshape(-1, 4)
