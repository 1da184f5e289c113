"""How a game stands."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import ALL_DOORS, BALLS, CHEST, DOORS
from assistant.games.ghost.rules.moves import Counter, Motif, Note, Open
from assistant.games.ghost.rules.past import Past


@dataclass(frozen=True)
class Player:
    name: str
    goal: int  # right doors in a row that win
    balls: int = BALLS


@dataclass(frozen=True)
class Hour:
    """One player's turn."""

    player: str
    round: int = 1
    tries: tuple[Open, ...] = ()
    rumbled: int = 0
    steered: tuple[moves.Steer, ...] = ()
    sunk: int | None = None
    by: Counter | None = None
    verified: bool = False

    @property
    def found(self) -> int:
        return sum(bool(attempt.right) for attempt in self.tries)


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]
    hour: Hour
    phase: Literal["search", "rumble", "count", "over"] = "search"
    past: Past[Hour] = field(default_factory=Past)
    target: int | None = None  # None where the ring is not known
    noted: Note = Note()  # noqa: RUF009 (it is frozen)
    shown: tuple[tuple[int, Motif], ...] = ()  # door and motif of each card that everyone saw, the latest last
    cards: tuple[int, ...] | None = None  # the one secret; None at a real table
    prepared: frozenset[str] = frozenset()
    last_round: bool = False
    computer: str | None = None  # its name, also once it has left
    winners: tuple[str, ...] = ()
    won_by: Literal["doors", "balls", "time", "dawn"] | None = None  # or lost, if there are no winners
    night: int | None = None  # turns in all, if the table plays together. Each player's balls are then the shared ones

    @property
    def doors(self) -> tuple[int, ...]:
        return ALL_DOORS[: len(self.cards or ALL_DOORS)]

    @property
    def ring(self) -> list[int]:
        return sorted({*(self.cards or range(DOORS))} - {CHEST})

    @property
    def turns_to_dawn(self) -> int | None:
        """With the one that is under way."""
        return None if self.night is None else self.night - len(self.past)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def player(self) -> Player:
        return self.named(self.hour.player)

    def named(self, name: str) -> Player:
        return self.players[self.names.index(name)]

    @property
    def sought(self) -> Motif | None:
        return self.noted.sought if self.target is None else self.target

    @property
    def open_doors(self) -> tuple[int, ...]:
        return tuple(attempt.door for attempt in self.hour.tries if attempt.door)

    @property
    def closed_doors(self) -> tuple[int, ...]:
        opened = self.open_doors
        return tuple(door for door in self.doors if door not in opened)

    @property
    def seen_behind(self) -> int | None:
        """The closed door at which everyone saw what is sought now."""
        return next((door for door, motif in self.shown if motif == self.sought and door in self.closed_doors), None)

    @property
    def tries(self) -> list[Open]:
        """Of the whole game."""
        return [attempt for hour in (*self.past, self.hour) for attempt in hour.tries]

    @property
    def begun(self) -> bool:
        return bool(self.past or self.hour.tries)

    @property
    def disputable(self) -> int | None:
        """The index in `past` of the latest count of the real lid, until that player rumbles or a round has passed."""
        recent = range(len(self.past))[-len(self.players) :]
        real = [n for n in recent if self.past[n].by in ("camera", "player") and self.past[n].player in self.names]
        return real[-1] if real and self.phase == "search" else None
