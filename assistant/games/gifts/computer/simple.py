"""The gentle and the middling player, who decide one move at a time."""

import random
from collections.abc import Callable

from assistant.games.gifts.rules.board import Board, after, joker_moves, landings, legal_moves, placements
from assistant.games.gifts.rules.moves import Done, Land, Move, Plan, Recruit, Visit
from assistant.games.gifts.rules.scoring import tally
from assistant.games.gifts.sheets import JokerUse

_FEW = 2  # gifts or slots


def gentle_turn(board: Board, chance: random.Random) -> Plan:
    """Puts each die anywhere that it fits, and forgets its jokers."""

    def any_move(now: Board) -> Move:
        moves = [move for move in legal_moves(now) if not isinstance(move, JokerUse | Done)]
        return chance.choice([move for move in moves if isinstance(move, Land)] or moves) if moves else Done()

    return _turn(board, any_move)


def middling_turn(board: Board) -> Plan:
    return _turn(board, greedy_move)


def greedy_move(board: Board) -> Move:
    """Looks one placement ahead, wastes no house for want of a slot, and spends a joker when no die fits."""
    if board.on_offer:
        return max(legal_moves(board), key=lambda keep: tally(after(board, keep)).points)

    def best_gain(first: Move) -> tuple[int, ...]:
        now = after(board, first)
        return max((_gain(now, move) for move in _sensible(now)), default=())

    if harbours := landings(board):
        return max(harbours, key=best_gain)
    if moves := _sensible(board):
        return max(moves, key=lambda move: _gain(board, move))
    use = max(joker_moves(board), key=best_gain, default=None)
    return use if use and best_gain(use) else Done()


def _turn(board: Board, next_move: Callable[[Board], Move]) -> Plan:
    plan = []
    while not isinstance(move := next_move(board), Done):
        plan.append(move)
        board = after(board, move)
    return (*plan, Done())


def _gain(board: Board, move: Recruit | Visit) -> tuple[int, ...]:
    """Points now; then joy; then a Viking, if gifts or slots are short; then whatever is nearest to finished."""
    now = after(board, move)
    while now.on_offer:
        now = after(now, greedy_move(now))
    missing = now.wanted.get(move.viking.name, ()) if isinstance(move, Recruit) else now.reach.get(move.number, ())
    needed = isinstance(move, Recruit) == (board.gifts < _FEW or board.slots < _FEW)
    return tally(now).points - tally(board).points, now.joy - board.joy, needed, -len(missing)


def _sensible(board: Board) -> list[Recruit | Visit]:
    def wasteful(move: Visit) -> bool:
        return bool(board.sheet.place(move.number).thanks) and move.number in after(board, move).finished

    may_waste = board.slots or not board.wanted
    return [move for move in placements(board) if may_waste or isinstance(move, Recruit) or not wasteful(move)]
