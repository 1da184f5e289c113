"""Turns the camera's sightings into what is steadily so, and remembers each act until the game has dealt with it.

Each part of the table has a witness of its own. Only its methods change it.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.games.ghost.rules.box import ALL_DOORS
from assistant.games.ghost.vision.sighting import DoorSight, GhostSight, LidSight, Sighting
from assistant.vision.steady import Steady

HOVER_SPEED = 1.5  # door widths a second
_HOVER_SECONDS = 0.09
_FUMBLE_SECONDS = 3.0
_HOVER_MEMORY = 2.5  # seconds away from a door, after which the magnet arrives there anew


class Balls(NamedTuple):
    in_holes: int
    shown: int  # loose ones
    all_show: bool

    @classmethod
    def of(cls, lid: LidSight | None) -> "Balls | None":
        return None if lid is None or lid.in_holes is None else cls(lid.in_holes, lid.shown, lid.loose is not None)

    def may_be(self, count: int) -> bool:
        seen = self.in_holes + self.shown
        return seen == count or (seen < count and not self.all_show)


@dataclass(frozen=True)
class Lift:
    """A door that was seen closed, and then open."""

    door: int
    t: float
    closed_at: float
    clock: int | None  # as last seen before
    hovered: int | None  # where the magnet rested last
    fumbled: bool  # it had only just been put on
    motif: int | None = None


class DoorWitness:
    def __init__(self) -> None:
        self.states = {door: Steady[str]() for door in ALL_DOORS}
        self.cards = {door: Steady[int]() for door in ALL_DOORS}
        self._lifts: dict[int, Lift] = {}
        self._fell_back: list[int] = []
        self._closed_at: dict[int, float] = {}  # only a door in here can be lifted
        self._open_at: dict[int, float] = {}

    @property
    def lifts(self) -> dict[int, Lift]:
        """Those that the game has not dealt with, oldest first."""
        return dict(self._lifts)

    def take_fallen(self) -> list[int]:
        """Doors that were shut again before their card showed, the latest first."""
        fallen, self._fell_back = self._fell_back[::-1], []
        return fallen

    def expect(self, door: int) -> None:
        """This door counts as lifted if it is found open, though it was never seen closed."""
        self._closed_at[door] = -math.inf

    def settle(self, door: int) -> Lift | None:
        """The game has dealt with this door, and it must be closed before it can be lifted again."""
        self._closed_at.pop(door, None)
        return self._lifts.pop(door, None)

    def forget_acts(self) -> None:
        self._lifts, self._fell_back = {}, []

    def see(self, t: float, sight: DoorSight, clock: int | None, hovered: int | None) -> None:
        door, state, lifts = sight.number, self.states[sight.number], self._lifts
        state.see(t, sight.state)
        self.cards[door].see(t, sight.motif)
        if state.agreed() == "closed":
            self._closed_at[door] = t
            if door in lifts and lifts[door].motif is None:
                del lifts[door]
                self._fell_back.append(door)
        elif state.agreed() == "open":
            if (closed_at := self._closed_at.pop(door, None)) is not None:
                fumbled = t - self._open_at.get(door, -math.inf) < _FUMBLE_SECONDS
                lifts.setdefault(door, Lift(door, t, closed_at, clock, hovered, fumbled))
            self._open_at[door] = t
        if door in lifts and lifts[door].motif is None:
            lifts[door] = replace(lifts[door], motif=self.cards[door].agreed())


@dataclass(frozen=True)
class Hand:
    hovered: int | None = None  # where the magnet rested last
    arrived: int | None = None  # only in the sighting in which the magnet comes to rest
    ghost_at: float = -math.inf  # when the ghost was last seen
    stirring: bool = False
    groping: bool = False  # a hand moves over the box, and no ghost shows


class HandWitness:
    def __init__(self) -> None:
        self._slow, self._hovered_at, self._hand = Steady[int](), -math.inf, Hand()

    def see(self, t: float, ghost: GhostSight | None, stirring: bool) -> Hand:
        before = self._hand
        self._slow.see(t, ghost.door if ghost and ghost.speed < HOVER_SPEED else None)
        resting = self._slow.agreed(seconds=_HOVER_SECONDS)
        hovered = resting or before.hovered
        if ghost and ghost.door == hovered:
            self._hovered_at = t
        elif t - self._hovered_at > _HOVER_MEMORY:
            hovered = None
        arrived = resting if resting != before.hovered else None
        self._hand = Hand(hovered, arrived, t if ghost else before.ghost_at, stirring, stirring and not ghost)
        return self._hand


@dataclass(frozen=True)
class LidState:
    sight: LidSight | None = None
    balls: Balls | None = None  # as last seen, unless a hand has gone in since
    lifted_at: float | None = None
    reached_at: float = -math.inf
    touched: bool = False  # since it last moved

    def after(self, t: float, lid: LidSight | None) -> "LidState":
        if lid is None:
            return replace(self, sight=None)
        lifted_at = t if lid.pose == "moving" and self.lifted_at is None else self.lifted_at
        return LidState(
            lid,
            Balls.of(lid) or (None if lid.reached_into else self.balls),
            None if lid.pose == "resting" else lifted_at,
            t if lid.reached_into else self.reached_at,
            lid.pose == "resting" and (self.touched or lid.reached_into),
        )


class Witness:
    def __init__(self) -> None:
        self.box, self.stray, self.balls = Steady[bool](), Steady[int](), Steady[Balls]()
        self.doors, self.clock, self.colourless = DoorWitness(), Steady[int](), Steady[bool]()
        self._hand_witness, self._hand, self._lid = HandWitness(), Hand(), LidState()
        self._t, self._first_t = -math.inf, math.inf

    @property
    def t(self) -> float:
        """Of the latest sighting."""
        return self._t

    @property
    def seconds(self) -> float:
        return max(0.0, self._t - self._first_t)

    @property
    def hand(self) -> Hand:
        return self._hand

    @property
    def lid(self) -> LidState:
        return self._lid

    def see(self, t: float, sighting: Sighting) -> None:
        self._t, self._first_t = t, min(t, self._first_t)
        self.box.see(t, sighting.door_width is not None)
        self.colourless.see(t, sighting.colourless)
        self.clock.see(t, sighting.clock)
        self._hand = self._hand_witness.see(t, sighting.ghost, sighting.stirring)
        self.stray.see(t, sighting.stray_near)
        for door in sighting.doors:
            self.doors.see(t, door, self.clock.known, self._hand.hovered)
        self.balls.see(t, Balls.of(sighting.lid))
        self._lid = self._lid.after(t, sighting.lid)
