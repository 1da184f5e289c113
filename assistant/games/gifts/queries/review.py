"""After a game: the turns in which the strong player would have done clearly better with what was known then."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from assistant.dialogue import sentences
from assistant.games.gifts.computer.strong import strong_turn, worth
from assistant.games.gifts.history import History
from assistant.games.gifts.rules.board import Board, after
from assistant.games.gifts.rules.facts import Deed
from assistant.games.gifts.rules.moves import Done, Keep, Land, Plan, Recruit, Visit
from assistant.games.gifts.rules.scoring import tally
from assistant.games.gifts.sheets import JokerUse
from assistant.games.gifts.wording.names import Naming

CLEARLY = 13.0  # points, as the strong player guesses them. Smaller gaps often vanish when both lines are played out
_MOST_TOLD = 2


class Turn(NamedTuple):
    round: int
    rounds_to_come: int  # as far as anyone knew then
    board: Board  # with the dice in hand
    played: Plan


class Lapse(NamedTuple):
    turn: Turn
    better: Plan
    gain: float


def turns_of(history: History, player: str) -> Iterator[Turn]:
    own = ((one.before, one.move) for one in history.ledger.entries if isinstance(one.move, Deed))
    for n, deeds in itertools.groupby((one for one in own if one[1].player == player), lambda one: one[0].round):
        (game, first), *rest = deeds
        yield Turn(n, game.last_round - n, first.before, (first.move, *(deed.move for _, deed in rest)))


def lapse_in(turn: Turn) -> Lapse:
    better = strong_turn(turn.board, turn.rounds_to_come)
    its, own = (worth(ending(turn.board, plan), turn.rounds_to_come) for plan in (better, turn.played))
    return Lapse(turn, better, its - own)


def ending(board: Board, plan: Plan) -> Board:
    for move in plan:
        board = after(board, move)
    return board


def review(say: Naming, history: History, player: str) -> list[str]:
    lapses = sorted(map(lapse_in, turns_of(history, player)), key=lambda lapse: -lapse.gain)
    clear = sorted((one for one in lapses[:_MOST_TOLD] if one.gain >= CLEARLY), key=lambda one: one.turn.round)
    return [say.line("gifts_answers.review.opening", player=player, n=len(clear)), *(_told(say, one) for one in clear)]


def _told(say: Naming, lapse: Lapse) -> str:
    turn, board = lapse.turn, lapse.turn.board
    return sentences(
        say.line("gifts_answers.review.dice", n=turn.round, dice=say.dice(board.dice, "a")),
        *_moves(say, "yours", board, turn.played),
        *_moves(say, "mine", board, lapse.better),
        _advantage(say, lapse),
    )


def _moves(say: Naming, whose: str, board: Board, plan: Plan) -> list[str]:
    """A sentence for each. Dice that go to one Viking or place are told together."""

    def part(key: str, **values: object) -> str:
        return say.words(f"gifts_answers.review.move.{key}", **values)

    def target(move: object) -> object:
        return move.viking if isinstance(move, Recruit) else move.number if isinstance(move, Visit) else move

    parts = []
    for _, same in itertools.groupby((move for move in plan if not isinstance(move, Done)), target):
        moves = list(same)
        dice = say.dice([move.die for move in moves if isinstance(move, Recruit | Visit) and move.die])
        match moves[0]:
            case Recruit(viking, _):
                parts.append(part("put", dice=dice, it=say.thing(viking)))
            case Visit(number, die):
                parts.append(part("put" if die else "visit", dice=dice, it=say.thing(board.sheet.place(number))))
            case Land(harbour):
                parts.append(say.thing(harbour))
            case JokerUse(_, taken, result):
                parts.append(part("joker", dice=say.dice(taken), to=result))
            case Keep(kind):
                parts.append(part("keep", things=say.count(kind, len(moves))))
    told = enumerate(parts or [part("none")])
    return [say.line(f"gifts_answers.review.{'then' if at else whose}", move=move) for at, move in told]


def _advantage(say: Naming, lapse: Lapse) -> str:
    """Only what can be counted at the end of that turn. Its worth for later rounds is a guess, and is told as one."""
    its, own = (ending(lapse.turn.board, plan) for plan in (lapse.better, lapse.turn.played))
    more = {"point": tally(its).points - tally(own).points}
    if lapse.turn.rounds_to_come:
        more |= {"joy": its.joy - own.joy, "viking": len(its.crew) - len(own.crew)}
        more |= {"joker": len(its.jokers) - len(own.jokers)}
    things = say.things((), **{item: n for item, n in more.items() if n > 0})
    return say.line(f"gifts_answers.review.{'more' if things else 'prospects'}", things=things)
