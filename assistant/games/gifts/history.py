"""A saved game: its settings, and how its facts are spelled in the file."""

import functools
import json
from collections.abc import Callable, Collection, Mapping
from typing import get_args

from assistant.games.gifts.rules import ROUNDS, facts, rounds
from assistant.games.gifts.rules.board import Board, Dice, legal_moves
from assistant.games.gifts.rules.facts import Deed, Fact, Gathered, Join, Leave, Rolled, TimeOver, Total
from assistant.games.gifts.rules.moves import Move
from assistant.games.gifts.rules.rounds import Kind, State
from assistant.games.gifts.sheets import Sheet, sheet_from_data
from assistant.games.illegal_move import IllegalMove
from assistant.games.ledger import NO_REPLAY, Ledger
from assistant.store.journal import Journal, Record

DICE_SOURCES = ("virtual", "told", "camera")


def legal_move(board: Board, command: str) -> Move:
    for move in legal_moves(board):
        if move.command == command:
            return move
    raise IllegalMove(command)


class _Rules:
    def play(self, state: State, move: Fact) -> State:
        return facts.play(state, move)

    def write(self, state: State, move: Fact, by_itself: bool) -> Record:
        match move:
            case Rolled(dice, by):
                return {"roll": list(dice), "by": by}
            case Deed(player, done):
                same_breath = by_itself and not state.seat(player).is_computer
                return {"player": player, "move": done.command} | ({"same_breath": True} if same_breath else {})
            case Total(player, count):
                return {"player": player, "total": count}
            case Join(player, kind):
                return {"join": player, "kind": kind}
            case Leave(player):
                return {"leave": player}
            case TimeOver():
                return {"time_up": True}
            case Gathered():
                return {"together": True}

    def read(self, state: State, record: Record) -> tuple[Fact, bool] | None:
        match record:
            case {"warning": command} if command is None or legal_move(state.current.board, command):
                return None
            case {"warnings": dict()}:
                return None
            case {"lesson": int(step)} if step >= 0:
                return None
            case {"roll": list(dice), "by": source} if source in DICE_SOURCES:
                return Rolled(tuple(dice), source), False
            case {"player": name, "move": command}:
                seat = state.seat(name)
                by_itself = seat.is_computer or bool(record.get("same_breath"))
                return Deed(name, legal_move(seat.board, command), seat.board), by_itself
            case {"player": name, "total": count}:
                return Total(name, count), False
            case {"join": str(name), "kind": kind} if kind in get_args(Kind):
                return Join(name, kind), False
            case {"leave": name}:
                return Leave(name), False
            case {"time_up": True}:
                return TimeOver(), True
            case {"together": True}:
                return Gathered(), True
        raise IllegalMove(record)


class History:
    def __init__(self, journal: Journal, now: Callable[[], float]) -> None:
        try:
            settings, options = journal.settings, journal.settings["options"]
            self.source = DICE_SOURCES[DICE_SOURCES.index(options["dice"])]
            self.minutes = float(options["minutes"] or 0)
            self.hints_for_all, self.has_lesson = bool(options["hints"]), bool(options["lesson"])
            self.rolls: list[Dice] = [tuple(settings["rolls"][n]) for n in range(ROUNDS)]
            self.code = int(settings["code"]) if settings.get("code") else None  # of a generated island
            first = _first_state(settings, self.rolls)
        except NO_REPLAY as error:
            raise journal.damaged() from error
        self.ledger = Ledger(journal, _Rules(), first, now)
        self.hinted: dict[str, tuple[Board, Move]] = {}  # each player's latest hint, which is not saved

    @property
    def game(self) -> State:
        return self.ledger.state

    def warning(self, player: str) -> Move | None:
        """The player's move that waits for a yes."""
        command = self._warnings.get(player) if self.game.together else self.ledger.bookmarked("warning", fresh=True)
        return next((move for move in legal_moves(self.game.seat(player).board) if move.command == command), None)

    def warn(self, player: str, move: Move | None) -> None:
        """In turn, whatever is saved next ends a warning. Together it must outlast the others' moves."""
        if not self.game.together:
            self.ledger.bookmark(warning=move and move.command)
        elif move or player in self._warnings:
            others = {name: command for name, command in self._warnings.items() if name != player}
            self.ledger.bookmark(warnings=others | ({player: move.command} if move else {}))

    def drop_warnings(self, *players: str) -> None:
        for player in set(players) & set(self._warnings):
            self.warn(player, None)

    @property
    def _warnings(self) -> Mapping[str, object]:
        found = self.ledger.bookmarked("warnings")
        return found if isinstance(found, dict) else {}

    def entries_since(self, players: Collection[str]) -> int | None:
        """How many follow the latest command that one of these players gave since the roll. None if they gave none."""
        kept = 0
        while (command := self.ledger.last_command(kept)) and not isinstance(fact := command[0].move, Rolled):
            if isinstance(fact, Deed | Total) and fact.player in players:
                return kept
            kept += len(command)
        return None

    @property
    def lesson_step(self) -> int:
        step = self.ledger.bookmarked("lesson")
        return step if isinstance(step, int) else 0

    @property
    def undone_dice(self) -> Dice:
        return next((gone.move.dice for gone in reversed(self.ledger.undone) if isinstance(gone.move, Rolled)), ())

    def last_turn(self, player: str | None = None) -> tuple[int, list[Deed]]:
        """The round and the deeds of the latest turn in which anything was done, by `player` or by anyone."""
        in_round, deeds = 0, list[Deed]()
        for entry in reversed(self.ledger.entries):
            if deeds and entry.before.round != in_round:
                break
            if isinstance(entry.move, Deed) and player in (None, entry.move.player):
                player, in_round = entry.move.player, entry.before.round
                deeds.append(entry.move)
        return in_round, deeds[::-1]


@functools.lru_cache(maxsize=4)
def _sheet(stored: str) -> Sheet:
    """Every saved game holds its sheet, and most hold the same."""
    return sheet_from_data(json.loads(stored))


def _first_state(settings: Record, rolls: list[Dice]) -> State:
    state = State(_sheet(json.dumps(settings["sheet"])), together=bool(settings["options"].get("together")))
    for name, kind in settings["seats"]:
        if not isinstance(name, str) or kind not in get_args(Kind):
            raise IllegalMove(name)
        state = rounds.join(state, name, kind)
    if not state.people:
        raise IllegalMove(state.seats)
    for dice in rolls:
        rounds.roll(state, dice)
    return state
