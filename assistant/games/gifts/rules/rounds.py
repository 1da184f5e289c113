"""The rules of the table: rounds, turns, and who wins. They are numbered in seeds/gifts.md."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.gifts.rules import DICE, MAX_PLAYERS, ROUNDS, STRENGTHS
from assistant.games.gifts.rules.board import Board, Dice, after, blank, can_act, legal_moves
from assistant.games.gifts.rules.moves import Done, Move
from assistant.games.gifts.rules.scoring import Tally, tally
from assistant.games.gifts.sheets import Sheet
from assistant.games.gifts.sheets.model import FACES
from assistant.games.illegal_move import IllegalMove

Kind = Literal["speaking", "paper", "gentle", "middling", "strong"]
Phase = Literal["roll", "placement", "totals", "over"]


@dataclass(frozen=True)
class Seat:
    name: str
    kind: Kind
    board: Board
    told: tuple[int, ...] = ()  # the totals that a player on paper has told, in the order of `Tally`

    @property
    def is_computer(self) -> bool:
        return self.kind in STRENGTHS

    @property
    def owes_totals(self) -> bool:
        return self.kind == "paper" and len(self.told) < len(Tally._fields)

    @property
    def tally(self) -> Tally:
        return Tally(*self.told) if self.kind == "paper" else tally(self.board)


@dataclass(frozen=True)
class State:
    sheet: Sheet
    seats: tuple[Seat, ...] = ()
    round: int = 0  # the last that was rolled
    last_round: int = ROUNDS
    dice: Dice = ()
    turn: int | None = None  # the seat that places now, or the first of those that do
    together: bool = False  # everyone places at once
    placing: tuple[str, ...] = ()  # who has not finished with the dice in their hand

    @property
    def phase(self) -> Phase:
        if self.turn is not None:
            return "placement"
        if self.round < self.last_round:
            return "roll"
        return "totals" if any(seat.owes_totals for seat in self.seats) else "over"

    @property
    def current(self) -> Seat:
        """Who places, tells totals, or else rolls as the Merry Leader."""
        if self.turn is not None:
            return self.seats[self.turn]
        if self.phase == "totals":
            return next(seat for seat in self.seats if seat.owes_totals)
        return self.people[0]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_computer]

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.tally.points for seat in self.seats}

    @property
    def winners(self) -> list[str]:
        scores = self.scores
        return [name for name, points in scores.items() if points == max(scores.values())]

    def at(self, name: str | None) -> "State":
        """With this player as `current`, if they are placing."""
        return replace(self, turn=self.index(name)) if name in self.placing and name else self

    def seat(self, name: str) -> Seat:
        return self.seats[self.index(name)]

    def index(self, name: str) -> int:
        return [seat.name for seat in self.seats].index(name)


def roll(game: State, dice: Dice) -> State:
    if game.phase != "roll" or len(dice) != DICE or not all(type(die) is int and die in FACES for die in dice):
        raise IllegalMove(dice)
    return _handed(replace(game, round=game.round + 1, dice=tuple(sorted(dice))), 0)


def play(game: State, move: Move) -> State:
    if game.turn is None or move not in legal_moves(game.current.board):
        raise IllegalMove(move)
    board = after(game.current.board, move)
    if not isinstance(move, Done) and can_act(board):
        return _with_dice(_changed(game, replace(game.current, board=board)), game.placing)
    finished = _changed(game, replace(game.current, board=after(board, Done())))
    return _passed(finished, game.turn + 1, game.current.name)


def gather(game: State) -> State:
    """From now on everyone places at once. Those who were waiting for this round's dice get them."""
    if game.together:
        raise IllegalMove(game.together)
    gathered = replace(game, together=True)
    return gathered if game.turn is None else _handed(gathered, game.turn + 1)


def tell_total(game: State, count: int) -> State:
    if game.phase != "totals" or type(count) is not int or count < 0:
        raise IllegalMove(count)
    return _changed(game, replace(game.current, told=(*game.current.told, count)))


def join(game: State, name: str, kind: Kind) -> State:
    """The newcomer sits last, with a blank sheet, and gets the dice of a round that is under way."""
    if len(game.seats) >= MAX_PLAYERS or name in game.scores:
        raise IllegalMove(name)
    more = replace(game, seats=(*game.seats, Seat(name, kind, blank(game.sheet))))
    return _handed(more, len(game.seats)) if game.together and game.placing else more


def leave(game: State, name: str) -> State:
    if name not in game.scores or all(seat.name == name for seat in game.people):
        raise IllegalMove(name)
    at = game.index(name)
    rest = replace(game, seats=game.seats[:at] + game.seats[at + 1 :])
    return _passed(rest, at, name) if name in game.placing else _with_dice(rest, game.placing)


def call_time(game: State) -> State:
    """The round that was last rolled becomes the last one."""
    return replace(game, last_round=game.round)


def _changed(game: State, seat: Seat) -> State:
    return replace(game, seats=tuple(seat if other.name == seat.name else other for other in game.seats))


def _with_dice(game: State, placing: tuple[str, ...]) -> State:
    return replace(game, placing=placing, turn=game.index(placing[0]) if placing else None)


def _passed(game: State, next_seat: int, finished: str) -> State:
    others = _with_dice(game, tuple(name for name in game.placing if name != finished))
    return others if game.together else _handed(others, next_seat)


def _handed(game: State, first: int) -> State:
    """Gives the dice to the next seat from `first` on that can do anything with them or, together, to every such."""
    for seat in game.seats[first:]:
        board = seat.board._replace(dice=game.dice)
        if seat.kind != "paper" and can_act(board):
            game = _with_dice(_changed(game, replace(seat, board=board)), (*game.placing, seat.name))
            if not game.together:
                break
    return game
