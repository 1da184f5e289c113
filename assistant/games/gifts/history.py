"""A saved game: its facts, replayed through the rules alone."""

import contextlib
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from assistant.dialogue import Problem
from assistant.games.gifts import rules
from assistant.games.gifts.board import Board, Dice, after, legal_moves
from assistant.games.gifts.moves import Move
from assistant.games.gifts.rules import Game, IllegalMove, Kind
from assistant.games.gifts.sheets import sheet_from_data
from assistant.store.journal import Journal, Record

DICE_SOURCES = ("virtual", "told", "camera")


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
class Entry:
    record: Record
    game: Game  # once the record is carried out
    commanded: bool  # by a person, so undo stops here; all else followed by itself
    deed: Deed | None = None


def virtual_rolls(seed: int) -> list[list[int]]:
    chance = random.Random(seed)
    return [sorted(chance.choices(range(1, 7), k=rules.DICE)) for _ in range(rules.ROUNDS)]


def legal_move(board: Board, command: str) -> Move:
    for move in legal_moves(board):
        if move.command == command:
            return move
    raise IllegalMove(command)


class History:
    """Holds the game after each record that still stands, so that neither a move nor an undo replays anything."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.warning: str | None = None  # the command that waits for a yes
        self.lesson_step = 0
        self.seconds = 0.0  # played so far
        self.undone_dice: Dice = ()
        with self._blaming(-1):
            self._read_settings(journal.settings)
        for index, record in enumerate(journal.records):
            with self._blaming(index):
                self._carry_out(record)

    @property
    def game(self) -> Game:
        return self.entries[-1].game

    @property
    def undoable(self) -> list[Entry]:
        """The last command that changed the game, and all that followed by itself."""
        for at in reversed(range(len(self.entries))):
            if self.entries[at].commanded:
                return self.entries[at:]
        return []

    def add(self, record: Mapping[str, object], seconds: float) -> None:
        """Returns once the record is on disk."""
        stamped = {**record, "at": round(seconds, 1)}
        self._carry_out(stamped)
        self.journal.append(stamped)

    def last_turn(self, player: str | None = None) -> tuple[int, list[Deed]]:
        """The round and the deeds of the latest turn in which anything was done, by `player` or by anyone."""
        in_round, deeds = 0, list[Deed]()
        for entry in reversed(self.entries):
            if deeds and entry.game.round != in_round:
                break
            if entry.deed and player in (None, entry.deed.player):
                player, in_round = entry.deed.player, entry.game.round
                deeds.append(entry.deed)
        return in_round, deeds[::-1]

    def _read_settings(self, settings: Record) -> None:
        options = settings["options"]
        self.source: str = _one_of(options["dice"], DICE_SOURCES)
        self.minutes = float(options["minutes"] or 0)
        self.hints_for_all, self.has_lesson = bool(options["hints"]), bool(options["lesson"])
        self.rolls: list[Dice] = [tuple(settings["rolls"][n]) for n in range(rules.ROUNDS)]
        game = Game(sheet_from_data(settings["sheet"]))
        for name, kind in settings["seats"]:
            game = _seated(game, name, kind)
        if not game.people:
            raise IllegalMove(game.seats)
        for dice in self.rolls:
            rules.roll(game, dice)
        self.entries = [Entry({}, game, commanded=False)]

    def _carry_out(self, record: Record) -> None:
        self.seconds, self.warning = float(record["at"]), None
        match record:
            case {"warning": command}:
                self.warning = None if command is None else legal_move(self.game.current.board, command).command
            case {"lesson": int(step)} if step >= 0:
                self.lesson_step = step
            case {"undo": True} if gone := self.undoable:
                del self.entries[-len(gone) :]
                self.undone_dice = tuple(gone[0].record.get("roll", self.undone_dice))
            case _:
                self.entries.append(_entry(self.game, record))

    @contextlib.contextmanager
    def _blaming(self, index: int) -> Iterator[None]:
        try:
            yield
        except (Problem, ValueError, LookupError, TypeError, OverflowError) as error:
            raise self.journal.damaged(index) from error


def _entry(game: Game, record: Record) -> Entry:
    match record:
        case {"roll": list(dice), "by": source} if source in DICE_SOURCES:
            return Entry(record, rules.roll(game, tuple(dice)), commanded=True)
        case {"player": name, "move": command} if name == game.current.name:
            seat = game.current
            deed = Deed(name, legal_move(seat.board, command), seat.board)
            return Entry(record, rules.play(game, deed.move), not (seat.is_computer or record.get("same_breath")), deed)
        case {"player": name, "total": count} if name == game.current.name:
            return Entry(record, rules.tell_total(game, count), commanded=True)
        case {"join": name, "kind": kind}:
            return Entry(record, _seated(game, name, kind), commanded=True)
        case {"leave": name}:
            return Entry(record, rules.leave(game, name), commanded=True)
        case {"time_up": True}:
            return Entry(record, rules.call_time(game), commanded=False)
    raise IllegalMove(record)


def _seated(game: Game, name: object, kind: object) -> Game:
    if not isinstance(name, str):
        raise IllegalMove(name)
    return rules.join(game, name, _one_of(kind, get_args(Kind)))


def _one_of(value: Any, allowed: Sequence[str]) -> Any:
    if value not in allowed:
        raise ValueError(value)
    return value
