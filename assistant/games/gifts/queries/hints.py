"""The strong player's next move, with a reason that a person can follow."""

import time

from assistant.dialogue import sentences
from assistant.games.gifts.computer.strong import strong_turn
from assistant.games.gifts.rules.board import Board, after, joker_moves, landings, legal_moves, placements
from assistant.games.gifts.rules.moves import Done, Keep, Land, Move, Plan, Recruit, Visit
from assistant.games.gifts.rules.prospects import prospects
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.rules.scoring import POINTS
from assistant.games.gifts.sheets import JokerUse, Place, Viking
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import phrasebook


def best_plan(game: State, live: bool) -> Plan:
    """Beside live audio the search sleeps now and then, which hands the interpreter to the stream's callback."""
    rounds_to_come = game.last_round - game.round
    return strong_turn(game.current.board, rounds_to_come, lambda: time.sleep(0.0002) if live else None)


def hint(say: Naming, board: Board, plan: Plan) -> str:
    label = phrasebook(say.lang, say.sheet).choice(plan[0]).label
    return sentences(say.line("gifts_answers.hint.say", move=label), _reason(say, board, plan))


def two_ideas(say: Naming, game: State, live: bool) -> str:
    """For a child, who chooses: the strong player's move and one other, in an order that gives nothing away."""
    board, book = game.current.board, phrasebook(say.lang, say.sheet)
    plan = best_plan(game, live)
    best = plan[0]
    simple = [move for prospect in prospects(board) for move in prospect.moves or [_free_visit(prospect.target)]]
    others: list[Move] = [*(landings(board) if isinstance(best, Land) else ()), *simple, *landings(board), Done()]
    other = next((move for move in others if move != best), None) or next(iter(joker_moves(board)), None)
    ideas = [move for move in legal_moves(board) if move in (best, other)]
    if len(ideas) < 2:
        return hint(say, board, plan)
    first, second = (book.choice(move).label for move in ideas)
    return say.line("gifts_answers.hint.either", first=first, second=second)


def _free_visit(target: Viking | Place) -> Visit:
    assert isinstance(target, Place)
    return Visit(target.number)


def _reason(say: Naming, board: Board, plan: Plan) -> str:
    def because(key: str, **values: object) -> str:
        return say.line(f"gifts_answers.hint.{key}", **values)

    move, now = plan[0], after(board, plan[0])
    match move:
        case Recruit() | Visit():
            target = _target(board, move)
            wants = now.wanted.get(target.name, ()) if isinstance(target, Viking) else now.still_wants(target)
            rest = because("then_only", n=len(wants), dice=say.dice(wants, "a")) if wants else ""
            if reward := say.reward(target):
                return sentences(rest, because("brings", it=say.thing(target), things=reward))
            return sentences(rest, _leads_to(say, board, target.next_to if isinstance(target, Place) else ()))
        case Land(harbour):
            visits = [step for step in plan if isinstance(step, Visit) and step.die and step.number in harbour.next_to]
            if visits:
                return because("then_fits", die=visits[0].die, it=say.thing(_target(board, visits[0])))
            return _leads_to(say, board, harbour.next_to)
        case JokerUse() if isinstance(plan[1], Recruit | Visit):
            return because("then_fits", die=plan[1].die, it=say.thing(_target(board, plan[1])))
        case Keep(kind):
            return because("richest" if POINTS[kind] == max(POINTS[other] for other in board.on_offer) else "for_bonus")
    return because("not_worth_it" if any(placements(board)) else "nothing_fits")


def _target(board: Board, move: Recruit | Visit) -> Viking | Place:
    return move.viking if isinstance(move, Recruit) else board.sheet.place(move.number)


def _leads_to(say: Naming, board: Board, numbers: tuple[int, ...]) -> str:
    ahead = [board.sheet.place(number) for number in numbers if number not in board.finished]
    if not ahead:
        return say.line("gifts_answers.hint.uses_die")
    richest = max(ahead, key=lambda place: (place.number not in board.reach, len(place.thanks) + place.joy))
    return say.line("gifts_answers.hint.leads_to", it=say.thing(richest))
