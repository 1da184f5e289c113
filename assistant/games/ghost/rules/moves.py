"""Everything that can happen in a game. A saved game is a list of these."""

from dataclasses import dataclass
from typing import Literal

Motif = int | str  # a place on the ring, the chest, or the name that players gave at a told table
Counter = Literal["camera", "player", "virtual"]


@dataclass(frozen=True)
class Deal:
    """Makes the box virtual: the rules hold the cards and judge."""

    cards: tuple[int, ...]  # behind doors 1, 2 and so on: the chest, and some or all of the ring
    target: int


@dataclass(frozen=True)
class Prepare:
    """A step before the first turn is done."""

    step: str


@dataclass(frozen=True)
class Lead:
    """This player begins. The others keep their order."""

    player: str


@dataclass(frozen=True)
class Reveal:
    """Everyone saw these cards, but they were nobody's try."""

    cards: tuple[tuple[int, int], ...]  # door and motif


@dataclass(frozen=True)
class SetClock:
    """The real ring stands at this motif, and the game goes on from there."""

    target: int


@dataclass(frozen=True)
class Open:
    """One try. At a real table, whatever nobody told or saw is None."""

    door: int | None = None
    motif: Motif | None = None
    right: bool | None = None
    place: str | None = None  # such as "top", where nobody told the door's number


@dataclass(frozen=True)
class Note:
    """What is known so far of a try at a real table, such as a door that was named but not yet opened."""

    door: int | None = None
    motif: Motif | None = None
    right: bool | None = None
    sought: str | None = None  # what the clock shows, where only the players can see that
    place: str | None = None  # stands in for the door's number. Empty if nobody knows

    @property
    def located(self) -> bool:
        return self.door is not None or self.place is not None


@dataclass(frozen=True)
class Rumbled:
    """The real lid was rumbled, and only the count is missing."""


@dataclass(frozen=True)
class Steer:
    """The virtual lid has rolled for this many seconds, and then got this command, if any."""

    at: float
    command: str | None = None


@dataclass(frozen=True)
class Sink:
    balls: int
    by: Counter
    verified: bool = False


@dataclass(frozen=True)
class Recount:
    """Corrects the latest count of the real lid."""

    balls: int
    by: Counter


@dataclass(frozen=True)
class Join:
    player: str
    goal: int


@dataclass(frozen=True)
class Challenge:
    """The computer joins."""

    player: str
    goal: int


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class Pass:
    """The player does without their turn."""


@dataclass(frozen=True)
class SetGoal:
    players: tuple[str, ...]
    goal: int


@dataclass(frozen=True)
class Lengthen:
    """The night has this many more turns."""

    turns: int


@dataclass(frozen=True)
class Rename:
    player: str
    name: str


@dataclass(frozen=True)
class TimeOver:
    """The game ends as soon as a round is full."""


_Arrangement = Deal | Prepare | Lead | Join | Challenge | Leave | SetGoal | Lengthen | Rename | TimeOver
Move = _Arrangement | Reveal | SetClock | Open | Note | Pass | Rumbled | Steer | Sink | Recount
