"""Turns the camera's sightings into what is steadily so, and remembers each act until the game has dealt with it."""

import math
from dataclasses import dataclass
from typing import Generic, TypeVar

from assistant.games.ghost.rules import ALL_DOORS
from assistant.vision.sighting import DoorSight, GhostSight, LidSight, Sighting

HOVER_SPEED = 1.5  # door widths a second
_HOVER_SECONDS = 0.09
_FUMBLE_SECONDS = 3.0
_HOVER_MEMORY = 2.5  # seconds away from a door, after which the magnet arrives there anew
T = TypeVar("T")


class Steady(Generic[T]):
    """The latest value, and for how long it has been seen without a break."""

    def __init__(self) -> None:
        self.value: T | None = None
        self.frames = 0
        self.seconds = 0.0
        self._since = 0.0

    def see(self, t: float, value: T | None) -> None:
        if value != self.value or not self.frames:
            self.value, self.frames, self._since = value, 0, t
        self.frames += 1
        self.seconds = t - self._since

    def agreed(self, frames: int = 2, seconds: float = 0.0) -> T | None:
        return self.value if self.frames >= frames and self.seconds >= seconds else None


@dataclass
class Lift:
    """A door that was seen closed, and then open."""

    door: int
    t: float
    closed_at: float
    clock: int | None  # as last seen before
    hovered: int | None  # where the magnet rested last
    fumbled: bool  # it had only just been put on
    motif: int | None = None


class Witness:
    def __init__(self) -> None:
        self.t = -math.inf
        self.first_t: float | None = None
        self.box = Steady[bool]()
        self.doors = {door: Steady[str]() for door in ALL_DOORS}
        self.cards = {door: Steady[int]() for door in ALL_DOORS}
        self.lifts: dict[int, Lift] = {}  # oldest first; the game removes them
        self.fell_back: list[int] = []  # doors that were shut again before their card showed
        self.clock = Steady[int]()
        self.last_clock: int | None = None
        self.hovered: int | None = None
        self.arrived: int | None = None  # set only by the sighting in which the magnet comes to rest
        self.ghost_at = -math.inf
        self.stirring = False
        self.groping = False  # a hand moves over the box, and no ghost shows
        self.stray = Steady[int]()
        self.lid: LidSight | None = None
        self.balls = Steady[tuple[int, int | None]]()  # in holes, and loose
        self.lid_balls: tuple[int, int | None] | None = None  # as last seen, unless a hand has gone in since
        self.lid_lifted_at: float | None = None
        self.reached_at = -math.inf
        self._closed_at: dict[int, float] = {}  # only a door in here can be lifted
        self._open_at: dict[int, float] = {}
        self._slow = Steady[int]()
        self._hovered_at = -math.inf

    @property
    def seconds(self) -> float:
        return 0.0 if self.first_t is None else self.t - self.first_t

    def see(self, t: float, sighting: Sighting) -> None:
        self.t = t
        self.first_t = t if self.first_t is None else self.first_t
        self.box.see(t, sighting.door_width is not None)
        self.clock.see(t, sighting.clock)
        if self.clock.agreed() is not None:
            self.last_clock = self.clock.value
        self._see_ghost(sighting.ghost)
        self.stirring = sighting.stirring
        self.groping = self.stirring and not sighting.ghost
        self.stray.see(t, sighting.stray_near)
        for door in sighting.doors:
            self._see_door(door)
        self._see_lid(sighting.lid)

    def expect(self, door: int) -> None:
        """This door counts as lifted if it is found open, though it was never seen closed."""
        self._closed_at[door] = -math.inf

    def settle(self, door: int) -> Lift | None:
        """The game has dealt with this door, and it must be closed before it can be lifted again."""
        self._closed_at.pop(door, None)
        return self.lifts.pop(door, None)

    def _see_door(self, sight: DoorSight) -> None:
        door, state = sight.number, self.doors[sight.number]
        state.see(self.t, sight.state)
        self.cards[door].see(self.t, sight.motif)
        if state.agreed() == "closed":
            self._closed_at[door] = self.t
            if door in self.lifts and self.lifts[door].motif is None:
                del self.lifts[door]
                self.fell_back.append(door)
        elif state.agreed() == "open":
            if (closed_at := self._closed_at.pop(door, None)) is not None:
                fumbled = self.t - self._open_at.get(door, -math.inf) < _FUMBLE_SECONDS
                self.lifts.setdefault(door, Lift(door, self.t, closed_at, self.last_clock, self.hovered, fumbled))
            self._open_at[door] = self.t
        if door in self.lifts and self.lifts[door].motif is None:
            self.lifts[door].motif = self.cards[door].agreed()

    def _see_ghost(self, ghost: GhostSight | None) -> None:
        self._slow.see(self.t, ghost.door if ghost and ghost.speed < HOVER_SPEED else None)
        resting = self._slow.agreed(seconds=_HOVER_SECONDS)
        self.arrived = resting if resting != self.hovered else None
        self.hovered = resting or self.hovered
        if ghost:
            self.ghost_at = self.t
        if ghost and ghost.door == self.hovered:
            self._hovered_at = self.t
        elif self.t - self._hovered_at > _HOVER_MEMORY:
            self.hovered = None

    def _see_lid(self, lid: LidSight | None) -> None:
        self.lid = lid
        self.balls.see(self.t, (lid.in_holes, lid.loose) if lid and lid.in_holes is not None else None)
        if lid is None:
            return
        if lid.reached_into:
            self.reached_at, self.lid_balls = self.t, None
        self.lid_balls = self.balls.agreed() or self.lid_balls
        if lid.pose == "resting":
            self.lid_lifted_at = None
        elif lid.pose == "moving" and self.lid_lifted_at is None:
            self.lid_lifted_at = self.t
