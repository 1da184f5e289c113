"""What vision reports about the ghost game. `None` always means "cannot tell". No OpenCV is imported here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class DoorSight:
    number: int
    centre: Point | None  # in the picture
    state: Literal["open", "closed"] | None
    motif: int | None


@dataclass(frozen=True)
class LidSight:
    pose: Literal["resting", "moving", "gone"]  # "moving" covers lifted and tilted; "gone" is out of the picture
    in_holes: int | None  # only of a still lid whose holes are all in view
    loose: int | None = None  # balls that lie in no hole, if none could be hidden
    seated: int | None = None  # holes that look filled even now, while it moves: for a chime, never for a score
    reached_into: bool = False  # something such as a hand is over its floor
    outline: tuple[Point, ...] = ()  # in the picture
    marked_crop: Callable[[], bytes] | None = field(default=None, compare=False)  # a JPEG of the lid alone
    seats: tuple[Point, ...] = ()  # where a ball in each hole appears in the picture
    holes: tuple[bool | None, ...] = ()  # whether each has one, while it lies still
    shown: int = 0  # loose balls that show plainly, so that there are at least as many
    knows_all_holes: bool = True  # else a wall may have hidden one at set-up, and nobody has told their number


@dataclass(frozen=True)
class GhostSight:
    door: int | None  # under the magnet
    magnet: Point  # in the picture
    on_box: Point  # in box coordinates
    speed: float  # door widths a second; 0 in a photo


@dataclass(frozen=True)
class ViewFlaw:
    kind: str  # names a line under ghost_setup.aim
    thing: Literal["box", "lid"]


PRINTED_INSTEAD = ViewFlaw("printed", "box")


@dataclass(frozen=True)
class Sighting:
    """Box coordinates are in door widths from the clock's centre, seen from above: x towards 3, y towards 12."""

    doors: tuple[DoorSight, ...]  # all 13, by number
    clock: int | None
    lid: LidSight | None
    ghost: GhostSight | None
    door_width: float | None = None  # in the picture; None if the box was not found
    clock_centre: Point | None = None  # in the picture
    stirring: bool = False  # something, such as a hand, moves over the box
    stray_near: int | None = None  # the door nearest to a loose one that lies on the box
    colourless: bool = False  # the picture is, which explains why little can be told
    flaw: ViewFlaw | None = None  # of the view, while that is checked
