"""Counts the balls that lie in no hole, and knows where one could lie unseen."""

from dataclasses import dataclass

from assistant.games.ghost.vision.parts.lid_nets import Spots
from assistant.games.ghost.vision.parts.walls import Outline, Walls
from assistant.vision.pictures import Array

_BALL, _MAYBE_BALL = 0.7, 0.35  # the finder's confidence; between them, the balls cannot be counted for sure
_SHOWS = 0.15  # the share of a ball from which the finder sees it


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
    shown = len(balls.over(_BALL))
    hiding = view.walls.visible(view.slants, radius) < _SHOWS
    framed = all(frame.grown(-radius / 2).holds(reach.corners).all() for frame in view.frames)
    sure = shown == len(balls.over(_MAYBE_BALL)) and framed and not hiding.any() and not beyond
    return shown if sure else None, shown
