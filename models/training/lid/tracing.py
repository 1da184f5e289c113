"""Traces rays through balls of paint, metal and glass on a piece of floor with holes. Lengths are in ball radii."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.training.lid.floors import UNIT, clouds, colour

SIDE = 24 * UNIT
GRID = (np.mgrid[:SIDE, :SIDE][::-1].transpose(1, 2, 0).astype(np.float32) + 0.5) / UNIT


@dataclass
class Light:
    towards: np.ndarray  # sideways, for each unit of height
    direct: float  # its share; the rest comes from all around
    softness: float

    @classmethod
    def random(cls, rng):
        return cls(rng.normal(0, 0.55, 2), rng.uniform(0.1, 0.8), rng.uniform(0.05, 0.5))

    @property
    def direction(self):
        return _unit(np.append(self.towards, 1))


@dataclass
class Holes:
    places: np.ndarray
    radius: float
    depth: float
    bottom: np.ndarray
    wall: np.ndarray
    through: bool  # so that its bottom is whatever lies beneath the lid

    @property
    def seat(self):
        """How high a seated ball's centre lies: on the hole's edge, or on its bottom."""
        return max(np.sqrt(max(1 - self.radius**2, 0)), 1 - self.depth)


@dataclass
class Material:
    kind: str  # "paint", "metal" or "glass"
    tint: np.ndarray
    shine: float  # the sharpness of its highlight
    sparkle: float
    marbled: bool
    drawn: bool  # shaded as an illustrator would, so that the nets know more than one idea of a ball

    @classmethod
    def random(cls, rng, kind, drawn):
        tint = colour(rng, *{"paint": (0.004, 0.95), "metal": (0.25, 0.95), "glass": (0.4, 1)}[kind])
        if kind == "paint" and rng.random() < 0.3:
            tint = colour(rng, 0.003, 0.05)
        if kind == "glass" and rng.random() < 0.3:
            tint = np.float32(rng.uniform(0.7, 1) * rng.uniform(0.9, 1, 3))
        shine, sparkle = np.exp(rng.uniform(2.5, 5.5)), rng.uniform(0, 0.8) * (kind == "glass")
        return cls(kind, tint, shine, sparkle, rng.random() < 0.15, drawn)


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _around(place, reach):
    (left, top), (right, bottom) = np.clip(np.int32([(place - reach) * UNIT, (place + reach) * UNIT]), 0, SIDE)
    return np.s_[top:bottom, left:right]


def _within(places, centre, radius, softness=1 / UNIT):
    return np.clip((radius - np.linalg.norm(places - centre, axis=-1)) / softness + 0.5, 0, 1)[..., None]


def with_holes(rng, floor, holes, lean, light):
    image = floor.copy()
    glow = np.exp(rng.normal(0, 0.25) + rng.normal(0, 0.06, 3))  # other light reaches into a hole than the floor's
    uneven, ground = rng.uniform(0, 0.25), colour(rng, 0.005, 0.6) if holes.through else holes.bottom
    for place in holes.places:
        near = _around(place, holes.radius + 0.3)
        below = GRID[near] + holes.depth * lean
        lit = _within(below + holes.depth * light.towards, place, holes.radius, 0.1 + light.softness / 2)
        bottom = ground * (0.75 * (1 - light.direct) + light.direct * lit)
        facing = np.clip(_unit(place - below + 1e-6) @ light.direction[:2], 0, 1)[..., None]
        wall = holes.wall * (0.5 * (1 - light.direct) + 1.5 * light.direct * facing)
        inside = wall + _within(below, place, holes.radius) * (bottom - wall)
        inside = inside * glow * np.exp(rng.normal(0, uneven))
        image[near] += _within(GRID[near], place, holes.radius) * (inside - image[near])
    return image


def with_balls(rng, floor, balls, lean, light):
    """Each ball is its centre, with its height, and its material."""
    shaded = floor.copy()
    caustic = rng.uniform(0, 1.5) * (rng.random() < 0.5)
    for centre, material in balls:
        near, shadow = _around(centre[:2], 3.5), centre[:2] - centre[2] * light.towards
        dark = light.direct * _within(GRID[near], shadow, 1.05, 2 * light.softness)
        if material.kind == "glass":
            dark = dark - caustic * light.direct * _within(GRID[near], shadow, 0.4, 0.4) * material.tint
        shaded[near] *= (1 - dark) * (1 - 0.5 * (1 - light.direct) * _within(GRID[near], centre[:2], 1, 1.6))
    image, room = shaded.copy(), _Room(rng, shaded, light)
    eye = _unit(np.append(-lean, 1))
    for centre, material in sorted(balls, key=lambda ball: ball[0] @ eye):
        near = _around(centre[:2] + centre[2] * lean, 1.1 / eye[2])
        offsets = np.dstack([GRID[near], 0 * GRID[near][..., 0]]) - centre
        aside = offsets - (offsets @ eye)[..., None] * eye
        gap = np.linalg.norm(aside, axis=-1)
        hit = gap < 1 + 0.5 / UNIT
        if hit.any():
            normals = _unit(aside[hit] + np.sqrt(np.maximum(1 - gap[hit] ** 2, 1e-3))[:, None] * eye)
            cover = np.clip((1 - gap[hit]) * UNIT + 0.5, 0, 1)[:, None]
            image[near][hit] += cover * (room.ball(centre, normals, eye, material) - image[near][hit])
    return image


class _Room:
    def __init__(self, rng, floor, light):
        self.rng, self.floor, self.light = rng, floor, light
        self.sky = np.exp(rng.uniform(0, 0.8) * clouds(rng, 16, 4)) * rng.uniform(0.25, 1.3) * (1 - light.direct / 2)
        self.walls, self.horizon = colour(rng, 0.05, 0.5), rng.uniform(0, 0.5)
        self.glint = np.exp(rng.uniform(-1.5, 2.5)) if light.direct else 0
        self.flash = np.exp(rng.uniform(0, 2.5)) if rng.random() < 0.12 else 0  # a lamp that glass gathers
        self.lamps = _unit(rng.normal((0, 0, 1), (0.8, 0.8, 0), (rng.choice([0, 0, 1, 3]), 3)))
        self.brightness, self.edge, self.glow, self.spark = rng.uniform((0.15, -0.3, 0, 0), (1, 0.9, 1.2, 1.5))

    def seen(self, origins, directions):
        down = np.minimum(directions[:, 2:], -0.05)
        places = (origins[:, :2] - directions[:, :2] * np.maximum(origins[:, 2:], 0) / down) * UNIT
        floor = cv2.remap(self.floor, np.float32(places[None]), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        sky = self.sky[*np.int32(np.clip(directions[:, :2] * 8 + 8, 0, 15)).T]
        return np.where(directions[:, 2:] < 0, floor[0], np.where(directions[:, 2:] < self.horizon, self.walls, sky))

    def ball(self, centre, normals, eye, material):
        rng, light, facing = self.rng, self.light, (normals @ eye)[:, None]
        mirrored = 2 * facing * normals - eye
        lamps = np.clip(mirrored @ np.vstack([light.direction, self.lamps]).T, 0, 1) ** (material.shine / 4)
        glint = self.glint * lamps.sum(axis=1, keepdims=True)
        reflected, fresnel = self.seen(centre + normals, mirrored), 0.04 + 0.96 * (1 - facing) ** 5
        lit = light.direct * np.clip(normals @ light.direction, 0, 1)[:, None]
        matt = material.tint * (lit + (1 - light.direct) * (0.6 + 0.4 * normals[:, 2:]))
        if material.drawn:
            glow = self.glow * np.clip(-normals[:, :2] @ light.direction[:2], 0, 1)[:, None]
            shade = (self.brightness + glow) * (1 - self.edge * (1 - facing))
            body = material.tint * shade + self.spark * lamps[:, :1]
            clear = {"paint": 0, "metal": 0.7 * (facing < 0.75), "glass": material.sparkle * facing}[material.kind]
            return body + clear * (0.6 * self.seen(centre + normals, np.tile(-eye, (len(normals), 1))) - body)
        if material.kind == "paint":
            if material.marbled:
                matt = matt * (1 + 0.7 * np.sin(5 * normals @ rng.normal(size=3))[:, None] * rng.random(3))
            return matt + fresnel * reflected + glint / 4
        if material.kind == "metal":
            rough = min(8 / material.shine, 0.6)
            return material.tint * ((1 - rough) * reflected + glint) + rough * matt / 2
        inward = _refracted(-eye, normals, 1 / 1.5)
        exits = normals - 2 * (normals * inward).sum(axis=1, keepdims=True) * inward
        through = self.seen(centre + exits, _refracted(inward, -exits, 1.5)) * rng.uniform(0.5, 1.1)
        through = material.tint * (through + self.flash * rng.random((len(normals), 1)) ** 3)
        if rng.random() < 0.15:  # the vane of a cat's eye
            through = np.where(
                abs(normals @ _unit(np.cross(eye, rng.normal(size=3))))[:, None] < 0.25, colour(rng), through
            )
        sparkle = np.exp(material.sparkle * rng.normal(-0.3, 1, (len(normals), 1)))
        return (1 - fresnel) * through * sparkle + fresnel * reflected + glint / 4 * (rng.random() < 0.6)


def _refracted(directions, normals, ratio):
    cosine = -(directions * normals).sum(axis=-1, keepdims=True)
    return ratio * directions + (ratio * cosine - np.sqrt(np.maximum(1 - ratio**2 * (1 - cosine**2), 0))) * normals
