"""Counts the balls that lie in no hole, and knows where one could lie unseen."""

from dataclasses import dataclass

import numpy as np

from assistant.games.ghost.vision.parts.lid_nets import Spots
from assistant.games.ghost.vision.parts.walls import Outline, Walls
from assistant.vision.pictures import Array

_BALL, _MAYBE_BALL = 0.7, 0.4  # the finder's confidence; between them, the balls cannot be counted for sure
_SHOWS, _WHOLE = 0.15, 0.9  # shares of a ball: from which the finder can see it, and from which it surely does


@dataclass(frozen=True, eq=False)
class LidView:
    """The lid as one camera sees it."""

    walls: Walls
    slants: Array
    frames: tuple[Outline, ...]  # beyond which nothing is seen
    radius: float

    @property
    def opening(self) -> Outline:
        return self.walls.opening(self.slants)


def count_loose(balls: Spots, view: LidView) -> tuple[int | None, int]:
    """How many there are, if that is sure, and how many show plainly."""
    floor, radius = view.walls.floor, view.radius
    reach = floor.grown(radius * (view.slants - 1))  # where the middle of a ball can appear
    inside = reach.grown(2 * radius).holds(balls.places)
    balls, beyond = balls[inside], balls[~inside].over(_BALL)  # where a wall may stand further out than was learned
    plain, visible = balls.over(_BALL), view.walls.visible(view.slants, radius)
    # Balls roll until they touch, so one that stops a ball's width from a wall may lean on another.
    leaning = abs(reach.clearances(plain.places).min(axis=0, initial=np.inf) - 2 * radius) < radius
    hiding = visible < np.where(leaning, _WHOLE, _SHOWS)
    framed = all(frame.grown(-radius / 2).holds(reach.corners).all() for frame in view.frames)
    sure = len(plain) == len(balls.over(_MAYBE_BALL)) and framed and not hiding.any() and not beyond
    in_the_lid = int(view.opening.grown(radius).holds(plain.places).sum())  # and not a pattern on the table
    return len(plain) if sure and in_the_lid == len(plain) else None, in_the_lid
