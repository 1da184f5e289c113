"""What has been learned of the box so far. Each step gives a new one, which knows more."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.outlines import place_of
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.parts.box import DIAL_RADIUS, BoxTop, Door, door_outline
from assistant.games.ghost.vision.parts.marks import top_of
from assistant.games.ghost.vision.sighting import Point
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import Picture

_AT_TWELVE = 0.3 * DOOR_PIXELS  # a door whose centre is this little before 12 counts as lying at 12


@dataclass(frozen=True, eq=False)
class Window:
    place: Point
    pictures: list[Image]  # by motif, with their mask as alpha


@dataclass(frozen=True, eq=False)
class LearnedFigure:
    picture: Image  # centred on the figure, with its silhouette as alpha
    magnet: Point


@dataclass(frozen=True, eq=False)
class Box:
    """In a view from above. With the window known, 12 is up, nothing is mirrored and the cards are by motif."""

    photo: Image  # with the doors on
    pose: Array  # into that photo
    guess: Array  # into the camera's picture, in its widths
    size: tuple[int, int]
    centre: Point
    doors: list[Door]  # by number; none if they are not known
    cards: list[Image]
    turns: Literal[4, 24] = 4
    upright: bool = False
    window: Window | None = None
    ghost: LearnedFigure | None = None
    bare: Image | None = None  # the view without the clock's hand
    printed: bool = False

    @cached_property
    def top(self) -> BoxTop:
        return top_of(geo.view(self.photo, self.pose, self.size), self.doors, self.centre, self.printed)

    def find(self, picture: Picture) -> Array | None:
        guess = geo.turn(0, picture.size[0]) @ self.guess
        fit = self.top.unmoved(picture, guess) or self.top.search(picture, guess)
        return fit.pose if fit else None

    def view(self, photo: Image, *name: str) -> Image:
        picture = Picture(geo.shrunk(photo)[0])
        if (pose := self.find(picture)) is None:
            raise retake("no_box", *name)
        return geo.view(picture.colour, pose, self.size)

    def turned(self, centre: Point, twelve: float, mirrored: bool = False) -> tuple["Box", Array]:
        """With this direction up and the doors numbered from there; and the pose of its view in the present one."""
        upright = geo.shift(*centre) @ geo.turn(twelve + 90) @ np.diag([-1.0 if mirrored else 1, 1, 1])
        outlines = [geo.project(geo.inverse(upright), door_outline(door)) for door in self.doors]
        places = np.array([outline.mean(axis=0) for outline in outlines] or [[-DIAL_RADIUS] * 2, [DIAL_RADIUS] * 2])
        low = places.min(axis=0) - DOOR_PIXELS
        width, height = (np.ptp(places, axis=0) + 2 * DOOR_PIXELS).astype(int).tolist()
        frame = upright @ geo.shift(*low)
        box = replace(
            self,
            pose=self.pose @ frame,
            guess=self.guess @ frame,
            size=(width, height),
            centre=(-float(low[0]), -float(low[1])),
            doors=[place_of(outline - low) for outline in sorted(outlines, key=_clockwise_from_twelve)],
            cards=[np.fliplr(card).copy() for card in self.cards] if mirrored else self.cards,
            window=None,
            ghost=self.ghost and (_mirrored(self.ghost) if mirrored else self.ghost),
            bare=None,
        )
        return box, frame


def in_widths(pose: Array, photo: Image) -> Array:
    return np.asarray(geo.turn(0, 1 / photo.shape[1]) @ pose)


def _clockwise_from_twelve(outline: Array) -> float:
    x, y = outline.mean(axis=0)
    return (math.atan2(x, -y) + _AT_TWELVE / math.hypot(x, y)) % math.tau


def _mirrored(ghost: LearnedFigure) -> LearnedFigure:
    return LearnedFigure(np.fliplr(ghost.picture).copy(), (len(ghost.picture) - 1 - ghost.magnet[0], ghost.magnet[1]))
