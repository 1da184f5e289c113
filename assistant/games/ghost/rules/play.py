"""The rules of Das kleine Gespenst, with no device, clock, language or chance. Numbers cite seeds/ghost.md.

    search ── a miss after right doors ──> rumble ── Rumbled ──> count ── Sink ──> the next player's search
       ├───── a miss at once ──> the next player's search          (a virtual lid goes from rumble to Sink)
       └───── the goal is reached ──> over

A player's balls and those that their hours have sunk always add up to eight. A table that plays together has one
heap of balls, and there the goal only ends a search, with a rumble.
"""

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import BALLS, CHEST, DOORS, FEWEST_DOORS, MAX_PLAYERS, RING, SHARED_BALLS
from assistant.games.ghost.rules.moves import Motif, Move, Note, Open
from assistant.games.ghost.rules.past import Past
from assistant.games.ghost.rules.state import Hour, Player, State
from assistant.games.illegal_move import IllegalMove


def start(goals: Mapping[str, int], night: int | None = None, balls: int = BALLS) -> State:
    _require(1 <= len(goals) <= MAX_PLAYERS and (night is None or night > 0))  # rule 2
    _require(balls in range(1, SHARED_BALLS + 1))
    players = tuple(_new_player(name, goal, balls) for name, goal in goals.items())
    return State(players, Hour(players[0].name), night=night)


def legal_moves(state: State) -> tuple[Move, ...]:
    """What moves the game on. Joining, leaving, corrections and the opening are not listed."""
    counts = range(state.hour.rumbled + 1)
    match state.phase:
        case "search" if state.cards:
            return tuple(Open(door) for door in state.closed_doors)
        case "search":
            return tuple(Open(door, right=right) for door in (None, *state.closed_doors) for right in (True, False))
        case "rumble":
            return (*(() if state.cards else (moves.Rumbled(),)), *(moves.Sink(n, "virtual") for n in counts))
        case "count":
            return tuple(moves.Sink(n, "player") for n in counts)
    return ()


def play(state: State, move: Move) -> State:
    _require(state.phase != "over")
    match move:
        case moves.Deal(cards, target):
            _require(not state.begun and not state.cards and CHEST in cards and target in cards)
            _require(FEWEST_DOORS <= len(cards) == len({*cards} & {*range(DOORS)}))  # rules 1 and 19
            return replace(_aim(state, target), cards=cards)
        case moves.Prepare(step):
            return replace(state, prepared=state.prepared | {step})
        case moves.Lead(name):
            _require(not state.begun and name in state.names)
            at = state.names.index(name)
            return replace(state, players=state.players[at:] + state.players[:at], hour=Hour(name))
        case moves.Reveal(cards):
            _require(all(door in state.doors and motif in range(DOORS) for door, motif in cards))
            return _show(state, cards)
        case moves.SetClock(target):
            _require(not state.cards)
            return _aim(state, target)
        case Note():
            _check_try(state, move)
            return replace(state, noted=move)
        case Open():
            return _open(state, move)
        case moves.Rumbled():
            _require(state.phase == "rumble" and not state.cards)
            return replace(state, phase="count")
        case moves.Steer(at, command):
            _require(state.phase == "rumble" and 0 <= at < math.inf and isinstance(command, str | None))
            return replace(state, hour=replace(state.hour, steered=(*state.hour.steered, move)))
        case moves.Sink():
            return _sink(state, move)
        case moves.Recount():
            return _recount(state, move)
        case moves.Join(name, goal):
            _require(len(state.players) < MAX_PLAYERS and name not in state.names)
            newcomer = _new_player(name, goal, state.player.balls if state.night else BALLS)
            return replace(state, players=(*state.players, newcomer))
        case moves.Challenge(name, goal):
            return replace(play(state, moves.Join(name, goal)), computer=name)
        case moves.Leave(name):
            return _leave(state, name)
        case moves.Pass():
            _require(state.phase == "search" and not state.hour.tries)
            return _pass_turn(state)
        case moves.SetGoal(names, goal):
            _require(set(names) <= set(state.names) and goal in range(1, RING + 1))
            _require(state.hour.player not in names or goal > state.hour.found)
            return replace(state, players=tuple(replace(p, goal=goal) if p.name in names else p for p in state.players))
        case moves.Lengthen(turns):
            _require(state.night is not None and turns > 0)
            return replace(state, night=(state.night or 0) + turns)
        case moves.Rename(old, new):
            return _rename(state, old, new)
        case moves.TimeOver():
            fresh_round = bool(state.past) and state.player == state.players[0] and not state.hour.tries
            return _standings(state) if fresh_round else replace(state, last_round=True)


def _require(holds: bool) -> None:
    if not holds:
        raise IllegalMove


def _new_player(name: str, goal: int, balls: int) -> Player:
    _require(isinstance(name, str) and goal in range(1, RING + 1))  # rule 10
    return Player(name, goal, balls)


def _aim(state: State, target: int) -> State:
    _require(target in range(RING))  # rule 3: the chest is never sought
    return replace(state, target=target)


def _show(state: State, cards: Iterable[tuple[int, Motif]]) -> State:
    shown = state.shown
    for door, motif in cards:
        shown = (*((d, m) for d, m in shown if d != door and m != motif), (door, motif))
    return replace(state, shown=shown)


def _check_try(state: State, attempt: Open | Note) -> None:
    _require(state.phase == "search" and attempt.door in (None, *state.closed_doors))  # rule 5
    _require(attempt.motif is None or isinstance(attempt.motif, str) or attempt.motif in range(DOORS))
    _require(not (attempt.right and attempt.motif == CHEST))


def _open(state: State, attempt: Open) -> State:
    _check_try(state, attempt)
    if state.cards:
        if attempt.door is None:
            raise IllegalMove
        card = state.cards[attempt.door - 1]
        attempt = Open(attempt.door, card, card == state.target)
    _require(isinstance(attempt.right, bool))
    if attempt.door and attempt.motif is not None:
        state = _show(state, [(attempt.door, attempt.motif)])  # rule 6
    sought = attempt.motif if attempt.right and isinstance(attempt.motif, int) else state.target
    hour = replace(state.hour, tries=(*state.hour.tries, attempt))
    state = replace(state, hour=hour, noted=Note(), target=None if sought is None else _after(state, sought))
    if attempt.right and hour.found < state.player.goal:
        return state
    if attempt.right and not state.night:  # rule 10
        return replace(state, phase="over", winners=(hour.player,), won_by="doors")
    if balls := min(hour.found, state.player.balls):  # rules 7 and 20
        return replace(state, phase="rumble", hour=replace(hour, rumbled=balls))
    return _pass_turn(state)


def _after(state: State, motif: int) -> int:
    return next((other for other in state.ring if other > motif), state.ring[0])  # rule 4


def _sink(state: State, move: moves.Sink) -> State:
    _require((state.phase, move.by) in (("rumble", "virtual"), ("count", "camera"), ("count", "player")))
    _require(move.balls in range(state.hour.rumbled + 1))
    hour = replace(state.hour, sunk=move.balls, by=move.by, verified=move.verified and move.by == "camera")
    state = _give_away(replace(state, hour=hour), hour.player, move.balls)  # rule 9
    return state if state.phase == "over" else _pass_turn(state)


def _recount(state: State, move: moves.Recount) -> State:
    n = state.disputable
    if n is None:
        raise IllegalMove
    hour = state.past[n]
    _require(move.balls in range(hour.rumbled + 1) and move.by in ("camera", "player"))
    corrected = replace(hour, sunk=move.balls, by=move.by, verified=False)
    state = replace(state, past=state.past.corrected(n, corrected))
    return _give_away(state, hour.player, move.balls - (hour.sunk or 0))


def _give_away(state: State, name: str, balls: int) -> State:
    left = state.named(name).balls - balls
    _require(0 <= left <= (SHARED_BALLS if state.night else BALLS))
    owners = state.names if state.night else (name,)
    players = tuple(replace(player, balls=left) if player.name in owners else player for player in state.players)
    state = replace(state, players=players)
    return state if left else replace(state, phase="over", winners=owners, won_by="balls")  # rules 11 and 21


def _pass_turn(state: State) -> State:
    at = (state.names.index(state.hour.player) + 1) % len(state.players)
    past = state.past.then(state.hour) if state.hour.tries else state.past
    hour = Hour(state.names[at], state.hour.round + (at == 0))
    state = replace(state, past=past, hour=hour, phase="search", noted=Note())
    return _standings(state) if (state.last_round and at == 0) or state.turns_to_dawn == 0 else state


def _leave(state: State, name: str) -> State:
    _require(name in state.names and len(state.players) > 1)
    if name == state.hour.player:
        state = _pass_turn(state)
    state = replace(state, players=tuple(player for player in state.players if player.name != name))
    return _standings(state) if state.phase == "over" else state


def _rename(state: State, old: str, new: str) -> State:
    _require(old in state.names and isinstance(new, str) and new not in state.names)
    *earlier, hour = (replace(one, player=new) if one.player == old else one for one in (*state.past, state.hour))
    players = tuple(replace(player, name=new) if player.name == old else player for player in state.players)
    return replace(state, players=players, hour=hour, past=functools.reduce(Past.then, earlier, Past[Hour]()))


def _standings(state: State) -> State:
    if state.night:  # rule 21
        return replace(state, phase="over", won_by="time" if state.turns_to_dawn else "dawn")
    fewest = min(player.balls for player in state.players)  # rule 17
    winners = tuple(player.name for player in state.players if player.balls == fewest)
    return replace(state, phase="over", winners=winners, won_by="time")
