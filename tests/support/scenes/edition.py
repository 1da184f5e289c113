"""A made-up edition of the ghost game: its measures, in millimetres, and its colours."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from tests.support.scenes.motifs import RING_MOTIFS

HALF = 145  # of the box and of the lid
INSERT_HEIGHT, BOX_HEIGHT, FLOOR_HEIGHT, LID_HEIGHT = 36, 42, 5, 40
CLOCK_RADIUS, WINDOW_AT = 76, 46

CHOICES = {
    "layout": ("ring", "square", "irregular"),
    "door_colour": ("#b5362c", "#8b5a2b", "#2f6db3", "#3c8a4a", "#c99a3c", "#77408f", "#9a9a98"),
    "door_look": ("planks", "arch", "panels"),
    "insert_colour": ("#26262a", "#1b1b1d", "#34343a", "#232c44"),
    "card_colour": ("#2d4a8c", "#d9c9a0", "#4b3566", "#7fa7c4", "#27524a", "mixed"),
    "card_ghost": (False, True),  # the same small ghost on every card makes them more alike
    "face_colour": ("#2c5238", "#22356b", "#e4d7b0", "#5a2c48"),
    "window": ("wedge", "round", "square"),
    "floor": ("tiles", "boards", "cobbles"),
    "floor_colour": ("#c2ad84", "#a9adb0", "#b98d5a", "#7d8898"),
    "hole_colour": ("#55524e", "#26221f", "#8e8678", "#cfc8b8"),
    "hole_count": tuple(range(6, 15)),
    "painted_balls": (0, 3, 5, 7),
    "marble": ("dark", "light", "blue", "green", "amber"),
    "ball_radius": (5.5, 6.0, 7.0),
    "door_size": (35, 37, 39),
    "magnet_colour": ("#c92a22", "#b9bcc2", "#3a3a40", "#d2a92f"),
    "ghost": ("flat", "upright", "hidden"),  # "hidden" is upright, with a magnet that cannot be seen
    "surface": ("wood", "pale-wood", "checks", "cloth", "white", "dark"),
    "skin": ("#e9b996", "#c68a5e", "#8a5636", "#5d3a26"),
    "sleeve": ("#2c7a3c", "#7a2a80", "#b02c2c", "#e4e4e0", "#26324f"),
}
# What the rule text allows too. `Edition.wide` draws these over the above.
WIDER = {
    "door_shape": ("square", "round", "arch", "hexagon", "tall", "shield"),
    "motley": (False, False, True),  # doors of several colours
    "floor": ("tiles", "boards", "cobbles", "plain", "plain", "busy"),
    "hole_pattern": ("scattered", "scattered", "scattered", "circle", "grid"),
    "marble": ("dark", "light", "steel", "steel", "clear", "glass", "mixed"),
    "magnet_colour": ("#c92a22", "#b9bcc2", "#77777b", "#3a3a40", "#1b1b1d"),
    "ring_zoom": (1.0, 1.0, 1.4, 1.9),  # above 1, the ring shows only a detail of each card
}


@dataclass(frozen=True)
class Edition:
    seed: int
    motifs: tuple[str, ...]  # the ring's twelve in order, then the chest
    layout: str
    door_colour: str
    door_look: str
    insert_colour: str
    card_colour: str
    card_ghost: bool
    face_colour: str
    window: str
    floor: str
    floor_colour: str
    hole_colour: str
    hole_count: int
    painted_balls: int
    marble: str
    ball_radius: float
    door_size: float
    magnet_colour: str
    ghost: str
    surface: str
    skin: str
    sleeve: str
    stalk: float = 9.0  # from the ghost's hand to a magnet that sticks out
    blank_back: bool = False  # otherwise the ghost is printed on both sides
    two_arms: bool = False  # the second is shorter, and is all that tells its left from its right
    door_shape: str = "square"
    motley: bool = False
    hole_pattern: str = "scattered"
    ring_zoom: float = 1.0
    lid_shape: str = "square"  # or "oblong", "hexagon" or "round"
    lid_height: float = LID_HEIGHT
    hole_reach: float = 100  # how far from the middle a hole may lie, where the wall is 145 away

    @classmethod
    def random(cls, seed, **chosen):
        rng = np.random.default_rng([seed, 1])
        motifs = (*map(str, rng.permutation(RING_MOTIFS)[:12]), "chest")
        drawn = {name: options[rng.integers(len(options))] for name, options in CHOICES.items()}
        return replace(cls(seed, motifs, **drawn), **chosen)

    @staticmethod
    def wide(seed):
        """Choices from `WIDER`."""
        rng = np.random.default_rng([seed, 3])
        return {name: options[rng.integers(len(options))] for name, options in WIDER.items()}

    @cached_property
    def door_outline(self):
        """In door sizes from its centre, with y down."""
        turn = np.linspace(0, 2 * np.pi, 36, endpoint=False)
        circle = np.c_[np.cos(turn), np.sin(turn)] / 2
        return np.array(
            {
                "square": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
                "round": circle * 1.1,
                "arch": [*(circle[18:] * 0.9 - (0, 0.1)), (0.45, -0.1), (0.45, 0.55), (-0.45, 0.55)],
                "hexagon": circle[::6] * 1.16,
                "tall": [(-0.42, -0.56), (0.42, -0.56), (0.42, 0.56), (-0.42, 0.56)],
                "gable": [(-0.52, -0.08), (0, -0.56), (0.52, -0.08), (0.52, 0.56), (-0.52, 0.56)],
                "shield": [
                    (-0.5, -0.5),
                    (0.5, -0.5),
                    (0.48, 0.15),
                    (0.3, 0.42),
                    (0, 0.58),
                    (-0.3, 0.42),
                    (-0.48, 0.15),
                ],
            }[self.door_shape]
        )

    @cached_property
    def lid_outline(self):
        """Anticlockwise."""
        if sides := {"hexagon": 6, "round": 40}.get(self.lid_shape):
            turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
            return HALF * np.c_[np.cos(turn), np.sin(turn)]
        return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (HALF, HALF if self.lid_shape == "square" else 100)

    def clearance(self, x, y):
        """From the lid's nearest wall."""
        return cv2.pointPolygonTest(np.float32(self.lid_outline), (float(x), float(y)), True)

    @property
    def card_step(self):
        """The degrees by which a card can lie turned."""
        return {"round": 1, "hexagon": 60}.get(self.door_shape, 90)

    def rng(self, purpose):
        return np.random.default_rng([self.seed, *purpose.encode()])

    @cached_property
    def doors(self):
        """x, y and anticlockwise turn of doors 1 to 13, with the clock's 12 towards y."""
        rng = self.rng("doors")
        if self.layout == "square":
            places = [(x, 114, 0) for x in (-96, -32, 32, 96)] + [(x, -114, 0) for x in (-112, -56, 0, 56, 112)]
            places += [(x, y, 0) for x in (-114, 114) for y in (-40, 40)]
        else:
            wander = self.layout == "irregular"
            first = 14 if wander else rng.choice([0, 9, 14])
            bearings = np.radians(first + np.arange(13) * 360 / 13 + wander * rng.uniform(-1.5, 1.5, 13))
            room = 112 / np.maximum(abs(np.sin(bearings)), abs(np.cos(bearings)))
            radii = 112 + wander * rng.uniform(0.3, 1, 13) * (room - 112)
            turns = -np.degrees(bearings) + wander * rng.uniform(-8, 8, 13)
            places = list(zip(radii * np.sin(bearings), radii * np.cos(bearings), turns, strict=True))
        places.sort(key=lambda place: np.arctan2(place[0], place[1]) % (2 * np.pi))
        return tuple(tuple(map(float, place)) for place in places)

    @cached_property
    def _floor_spots(self):
        rng, spots = self.rng("holes"), []
        if self.hole_pattern == "circle":
            turn = np.linspace(0, 2 * np.pi, self.hole_count, endpoint=False)
            spots = list(85 * np.c_[np.cos(turn), np.sin(turn)])
        elif self.hole_pattern == "grid":
            side = int(np.ceil(self.hole_count**0.5))
            spots = list(np.mgrid[-84 : 84 : side * 1j, -84 : 84 : side * 1j].reshape(2, -1).T[: self.hole_count])
        while len(spots) < self.hole_count + self.painted_balls:
            spot = rng.uniform(-self.hole_reach, self.hole_reach, 2)
            if self.clearance(*spot) > 9 and all(np.hypot(*(spot - other)) > 30 for other in spots):
                spots.append(spot)
        return tuple((float(x), float(y)) for x, y in spots)

    @property
    def holes(self):
        return self._floor_spots[: self.hole_count]

    @property
    def painted(self):
        return self._floor_spots[self.hole_count :]

    @property
    def hole_radius(self):
        return self.ball_radius * 0.8
