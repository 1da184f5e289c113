"""Everything that can change from one frame to the next. Millimetres and degrees; x is right, y away, z up."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from tests.support.scenes.edition import HALF, LID_HEIGHT


@dataclass(frozen=True)
class Pose:
    x: float = 0.0
    y: float = 0.0
    turn: float = 0.0  # anticlockwise, seen from above
    z: float = 0.0
    pitch: float = 0.0  # about its own x axis
    roll: float = 0.0

    @cached_property
    def matrix(self):
        turn, tip = (cv2.Rodrigues(np.radians(axis))[0] for axis in ((0, 0, self.turn), (self.pitch, self.roll, 0)))
        return np.block([[turn @ tip, np.array([[self.x], [self.y], [self.z]])], [np.array([0, 0, 0, 1])]])

    def place(self, x, y, z=0.0):
        """Where a point of this thing lies on the table."""
        return (self.matrix @ (x, y, z, 1))[:3]

    def moved(self, **by):
        return replace(self, **{name: getattr(self, name) + amount for name, amount in by.items()})

    def corners(self, z=LID_HEIGHT, outline=((-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF))):
        return np.array([self.place(x, y, z) for x, y in outline])


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (1280, 720)
    tilt: float = 0.0  # from straight down
    swing: float = 0.0  # about the line of sight
    distance: float = 800.0
    focal: float = 1.0  # in picture widths
    pan: tuple[float, float] = (0.0, 0.0)  # the point of the table that it looks at
    mirrored: bool = False
    bend: float = 0.0  # by this share, a barrel lens pulls the picture's corners in

    @cached_property
    def position(self):
        tilt = np.radians(self.tilt)
        return np.array([self.pan[0], self.pan[1] - self.distance * np.sin(tilt), self.distance * np.cos(tilt)])

    @cached_property
    def matrix(self):
        tilt, (width, height) = np.radians(self.tilt), self.size
        axes = np.array([[1, 0, 0], [0, -np.cos(tilt), -np.sin(tilt)], [0, np.sin(tilt), -np.cos(tilt)]])
        axes = cv2.Rodrigues(np.radians((0, 0, self.swing)))[0] @ axes
        focal = self.focal * width
        lens = np.array([[-focal if self.mirrored else focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        return lens @ np.c_[axes, -axes @ self.position]

    def project(self, points):
        seen = np.asarray(points) @ self.matrix[:, :3].T + self.matrix[:, 3]
        bent = straight = seen[..., :2] / seen[..., 2:]
        for _ in range(8 if self.bend else 0):
            bent = bent + straight - self.straightened(bent)
        return bent

    def straightened(self, pixels):
        """Where a lens with no bend would show these pixels."""
        half = np.array(self.size) / 2
        return pixels + (pixels - half) * self.bend * np.square(pixels - half).sum(-1, keepdims=True) / (half @ half)

    def framing(self, points, margin):
        """This camera, zoomed so that the points just fit."""
        half = np.array(self.size) / 2
        seen = replace(self, bend=0.0).project(points)
        return replace(self, focal=self.focal * (1 - margin) / float(np.max(abs(seen - half) / half)))


@dataclass(frozen=True)
class Light:
    gain: float = 1.0
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)  # blue, green, red
    slope: tuple[float, float] = (0.0, 0.0)  # how much brighter the right and the bottom edge are
    glare: float = 0.0  # 1 burns a spot out
    glare_at: tuple[float, float] = (0.5, 0.5)  # in parts of the picture
    blur: float = 0.6  # in pixels of a 720p picture
    noise: float = 2.0
    colour: bool = True


LIGHTS = {
    "day": Light(),
    "lamp": Light(0.95, (0.68, 0.92, 1.15), (0.25, -0.1), noise=3),
    "dim": Light(0.45, (0.9, 1.0, 1.0), (-0.15, 0.1), blur=1.0, noise=5),
    "window": Light(1.1, (1.12, 1.0, 0.9), (-0.35, 0.0)),
    "glare": Light(1.05, glare=0.45, glare_at=(0.62, 0.4)),
    "soft": Light(0.9, blur=1.6, noise=3),
}


@dataclass(frozen=True)
class Ball:
    x: float  # on the lid's floor
    y: float
    seated: bool = False


@dataclass(frozen=True)
class Hand:
    x: float  # of the fingertips
    y: float
    z: float = 70.0
    grip: str = "flat"  # or "fist" or "point"
    side: int = 1  # 1 is the right hand, -1 the left


@dataclass(frozen=True)
class Ghost:
    x: float  # of the magnet
    y: float
    z: float
    held: bool = True  # otherwise it lies flat
    sway: float = 0.0  # how far a dangling magnet has swung
    turn: float = 0.0  # 180 shows the camera its back
    pitch: float = 62.0  # of an upright one; at 90 it stands straight
    roll: float = 0.0  # of an upright one, about its face; above 0 its arm points upwards
    held_at: tuple[float, float] = (-42.0, -28.0)  # the fingertips, from its own hand
    dangles: bool = True  # otherwise an upright one's magnet sticks out
    carries: int | None = None  # a door that hangs on the magnet


@dataclass(frozen=True)
class Table:
    camera: Camera
    box: Pose | None
    lid: Pose | None
    cards: tuple[int, ...]  # the motif behind doors 1 to 13
    door_order: tuple[int, ...] = tuple(range(13))  # which door lies in each place
    card_turns: tuple[float, ...] = (0.0,) * 13
    light: Light = field(default_factory=Light)
    seat: float = 0.0  # where the player sits: 0 is at the picture's bottom, 90 at the table's right, 180 opposite
    open_doors: frozenset[int] = frozenset()  # numbers, from 1
    loose_doors: tuple[Pose, ...] = ()
    loose_numbers: tuple[int, ...] = ()  # which doors those are, where they differ
    ring: float = 11  # the motif in the window
    hour: float = 0
    balls: tuple[Ball, ...] = ()
    ghost: Ghost | None = None
    hands: tuple[Hand, ...] = ()

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def player(self):
        """The player's own frame, with its origin in the middle of the table."""
        return Pose(turn=self.seat)
