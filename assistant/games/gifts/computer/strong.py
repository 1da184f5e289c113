"""The strong player, who also gives the hints and the review."""

import functools
from collections.abc import Callable, Hashable, Iterator

from assistant.games.gifts.rules.board import Board, after, joker_moves, landings, legal_moves, placements
from assistant.games.gifts.rules.moves import Done, Move, Plan
from assistant.games.gifts.rules.scoring import BONUS, BONUS_AT, JOY_LEVELS, POINTS, joy_points
from assistant.games.gifts.sheets import Sheet

_BEAM = 8

# What things are worth to the strong player, in points, found by letting it play.
_DIE_IN_HAND = 3.1
_DIE_PLACED = 1.3
_GIFT, _GIFTS_A_ROUND = 0.8, 2.7
_SLOT, _SLOTS_A_ROUND = 1.9, 3.6
_JOKER = 14.0
_JOY = 5.2
_FACE_WANTED = 0.6  # each number that would fit somewhere
_FINISHED = 0.6
# The share of a thing's worth that counts before it is won.
_PART_RECRUITED = 0.65
_PART_DONE = 0.7
_WITHIN_REACH = 0.45
_NEIGHBOUR = 0.6
_FADING_ROUNDS = 2.5  # over these last rounds, hopes give way to points in hand


def strong_turn(board: Board, rounds_to_come: int, breathe: Callable[[], object] = lambda: None) -> Plan:
    """A beam search over the rest of the turn. `breathe` is called after each millisecond or so of work."""
    best: tuple[float, Plan] = (float("-inf"), ())
    beam: list[tuple[float, Board, Plan]] = [(worth(board, rounds_to_come), board, ())]
    seen: set[Hashable] = set()
    while beam:
        found = []
        for points, state, plan in beam:
            if points > best[0] and not state.on_offer:
                best = (points, plan)
            breathe()
            for steps, following in _steps(state):
                if (key := _key(following)) not in seen:
                    seen.add(key)
                    found.append((worth(following, rounds_to_come), following, plan + steps))
        beam = sorted(found, key=lambda line: -line[0] - _promise(line[1], rounds_to_come))[:_BEAM]
    return (*best[1], Done())


def _steps(board: Board) -> Iterator[tuple[Plan, Board]]:
    """A joker is only tried together with the placement that it makes possible."""
    if board.on_offer:
        yield from (((move,), after(board, move)) for move in legal_moves(board))
        return
    direct = list(placements(board))
    moves: list[Move] = [*direct, *landings(board)]
    yield from (((move,), after(board, move)) for move in moves)
    fitting = {move.die for move in direct}
    for use in joker_moves(board):
        if use.result not in board.dice and (len(use.dice) == 1 or fitting.isdisjoint(use.dice)):
            changed = after(board, use)
            yield from (((use, move), after(changed, move)) for move in placements(changed) if move.die == use.result)


def _key(board: Board) -> Hashable:
    jokers = tuple(joker.name for joker in board.jokers)
    return (
        board.dice,
        jokers,
        frozenset(board.wanted.items()),
        frozenset(board.reach.items()),
        board.slots,
        board.on_offer,
    )


def _promise(board: Board, rounds: int) -> float:
    """What the rest of this turn may add, so that the search keeps lines that have not paid yet."""
    offered = board.slots * max(POINTS.values()) if board.on_offer else 0
    faded = 1 - _hope(rounds)
    return _DIE_IN_HAND * len(board.dice) + offered + (faded and faded * _map_worth(board))


def _hope(rounds: int) -> float:
    return min(1.0, rounds / _FADING_ROUNDS)


def worth(board: Board, rounds: int) -> float:
    """The points in hand, and a guess at what the rest will earn in the rounds to come."""
    hope = _hope(rounds)
    earned = joy_points(board.joy)
    held = earned + hope * max(0.0, _JOY * min(board.joy, max(JOY_LEVELS)) - earned)
    for kind, points in POINTS.items():
        share = (count := board.thanks.count(kind)) / BONUS_AT[kind]
        held += points * count + BONUS * (1 if share >= 1 else hope * share**3)
    if not rounds:
        return held
    return held + _crew_worth(board, rounds) + hope * (_map_worth(board) + _JOKER * len(board.jokers))


def _crew_worth(board: Board, rounds: int) -> float:
    gifts, slots = float(board.gifts), float(board.slots)
    for viking in board.sheet.vikings:
        if wants := board.wanted.get(viking.name):
            share = _PART_RECRUITED * (1 - len(wants) / len(viking.dice))
            gifts, slots = gifts + share * viking.gifts, slots + share * viking.slots
    return _GIFT * min(gifts, _GIFTS_A_ROUND * rounds) + _SLOT * min(slots, _SLOTS_A_ROUND * rounds)


def _map_worth(board: Board) -> float:
    appeal = _appeal(board.sheet)
    worth = 0.0
    faces = {die for wants in board.wanted.values() for die in wants}
    for number, wants in board.reach.items():
        faces.update(wants)
        if placed := len(board.sheet.place(number).dice) - len(wants):
            worth += placed * (_DIE_PLACED + _PART_DONE * appeal[number] / (placed + len(wants)))
        worth += _WITHIN_REACH * appeal[number]
    return worth + _FACE_WANTED * len(faces) + _FINISHED * len(board.finished)


@functools.lru_cache(maxsize=4)
def _appeal(sheet: Sheet) -> dict[int, float]:
    """What each place brings beyond its cost, with a share of the same for its best neighbour."""
    own = {
        place.number: sum(POINTS[kind] - _SLOT for kind in place.thanks)
        + _JOY * place.joy
        - _GIFT * place.gifts
        - _DIE_PLACED * len(place.dice)
        for place in sheet.places
    }
    return {
        place.number: max(0.0, own[place.number] + max((own[n] for n in place.next_to), default=0) * _NEIGHBOUR)
        for place in sheet.places
    }
