"""Everything that can happen at the table. A saved game is a list of these."""

from dataclasses import dataclass

from assistant.games.gifts.rules import rounds
from assistant.games.gifts.rules.board import Board, Dice, after
from assistant.games.gifts.rules.moves import Move
from assistant.games.gifts.rules.rounds import Kind, State
from assistant.games.illegal_move import IllegalMove


@dataclass(frozen=True)
class Rolled:
    dice: Dice
    by: str  # "virtual", "told" or "camera"


@dataclass(frozen=True)
class Deed:
    player: str
    move: Move
    before: Board

    @property
    def after(self) -> Board:
        return after(self.before, self.move)

    @property
    def finishes(self) -> bool:
        """Whether it recruits a Viking or finishes a place."""
        now = self.after
        return len(now.wanted) < len(self.before.wanted) or now.finished != self.before.finished


@dataclass(frozen=True)
class Total:
    """A player on paper tells the next of their totals."""

    player: str
    count: int


@dataclass(frozen=True)
class Join:
    player: str
    kind: Kind


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class TimeOver:
    pass


@dataclass(frozen=True)
class Gathered:
    """From here on everyone places at once."""


Fact = Rolled | Deed | Total | Join | Leave | TimeOver | Gathered


def play(state: State, fact: Fact) -> State:
    if isinstance(fact, Deed | Total) and fact.player != state.at(fact.player).current.name:
        raise IllegalMove(fact)
    match fact:
        case Rolled(dice):
            return rounds.roll(state, dice)
        case Deed(player, move):
            return rounds.play(state.at(player), move)
        case Total(_, count):
            return rounds.tell_total(state, count)
        case Join(player, kind):
            return rounds.join(state, player, kind)
        case Leave(player):
            return rounds.leave(state, player)
        case TimeOver():
            return rounds.call_time(state)
        case Gathered():
            return rounds.gather(state)
