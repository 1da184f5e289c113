"""The walls on a piece of lid, and the table behind them. Lengths are in ball radii, and colours are linear."""

from dataclasses import dataclass

import numpy as np

from models.training.lid.floors import UNIT, clouds, colour
from models.training.lid.tracing import GRID, SIDE

_MIDDLE = SIDE / UNIT / 2


def _ramp(distance):
    return np.clip(distance * UNIT + 0.5, 0, 1, dtype=np.float32)[..., None]


@dataclass
class Walls:
    inwards: np.ndarray  # one direction for each wall; there are none, one, or two that make a corner
    distances: np.ndarray  # from the middle of the piece
    height: float
    thickness: float
    colours: np.ndarray  # inside, on top and outside

    @classmethod
    def random(cls, rng, ground):
        count = rng.choice(3, p=(0.35, 0.35, 0.3))
        turns = rng.uniform(0, 2 * np.pi) + np.radians([0, rng.choice([90, 90, 60, 45])])[:count]
        inside = ground * rng.uniform(0.6, 1.2) if rng.random() < 0.4 else colour(rng, 0.03, 0.8)
        colours = [inside, *(inside if rng.random() < 0.5 else colour(rng) for _ in range(2))]
        height = rng.uniform(3, 8) if rng.random() < 0.75 else rng.uniform(0.5, 3)
        inwards = np.float32([np.cos(turns), np.sin(turns)]).T
        return cls(inwards, np.float32(rng.uniform(2, 9, count)), height, rng.uniform(0.15, 0.9), np.array(colours))

    def clearances(self, places):
        """From each wall."""
        return (places - _MIDDLE) @ self.inwards.T + self.distances

    def clearance(self, places):
        return self.clearances(places).min(axis=-1, initial=99)

    def _at(self, height, lean):
        """For each wall, how far inside it the ray to each pixel passes at this height."""
        return np.moveaxis(self.clearances(GRID - np.float32(height * lean)), -1, 0).copy()

    def row(self, rng):
        """Balls that have rolled against a wall, or into the corner."""
        if not len(self.inwards):
            return []
        wall = rng.integers(len(self.inwards))
        along = self.inwards[wall, ::-1] * (1, -1)
        if len(self.inwards) == 2 and rng.random() < 0.7:
            start = _MIDDLE + np.linalg.solve(self.inwards, rng.uniform(1, 1.15) - self.distances)
            along = along * np.sign(along @ self.inwards[1 - wall])
        else:
            start = _MIDDLE + self.inwards[wall] * (rng.uniform(1, 1.3) - self.distances[wall])
            start = start + along * rng.uniform(-9, 3)
        steps = 2 + rng.exponential(rng.choice([0.02, 0.1, 1.5]), rng.integers(1, 8))
        row = [start + along * step for step in np.cumsum(steps) - steps[0]]
        return row + [place + along + 1.75 * self.inwards[wall] for place in row if rng.random() < 0.1]

    def behind(self, rng, image, lean, light):
        """With the walls' shadows and their inner faces."""
        if not len(self.inwards):
            return image
        feet = self._at(0, lean)
        sunlit = self._at(-self.height * rng.uniform(0.3, 1), light.towards).min(axis=0)
        dark = np.clip(0.5 - sunlit / rng.uniform(0.15, 3), 0, 1) * light.direct * (rng.random() < 0.7)
        nook = rng.uniform(0, 0.5) * np.exp(-np.maximum(feet.min(axis=0), 0) / rng.uniform(0.2, 3))
        image = image * np.float32((1 - dark) * (1 - nook))[..., None]
        grain = np.exp(rng.uniform(0, 0.12) * clouds(rng, SIDE, int(rng.choice([4, 30, 150]))))
        for foot, inwards in zip(feet, self.inwards, strict=True):
            lit = 0.6 * (1 - light.direct) + 1.5 * light.direct * max(inwards @ light.direction[:2], 0)
            face = np.float32(self.colours[0] * lit * rng.uniform(0.7, 1.5)) * grain
            image = image + _ramp(-foot) * (face - image)
        return image

    def before(self, rng, table, lean):
        """The picture of all that lies beyond the rim's inner edge, where that shows, and where it hides a ball."""
        if not len(self.inwards):
            return table, *np.zeros((2, SIDE, SIDE, 1), np.float32)
        tops = self._at(self.height, lean)
        top, base = tops.min(axis=0), self._at(-1, lean).min(axis=0) + self.thickness
        image = table * (1 - np.float32(rng.uniform(0, 0.6)) * _ramp((base + rng.uniform(0, 4)) / 15))
        image += _ramp(base) * (np.float32(self.colours[2] * rng.uniform(0.3, 0.9)) - image)
        image += _ramp(top + self.thickness) * (np.float32(self.colours[1]) - image)
        near = tops[(self.inwards @ lean > 0) & (self.height > 1.5)]
        return image, _ramp(-top), _ramp(-near.min(axis=0, initial=99))
