"""Keeps a game's state and its journal in step. Each move is on disk before anyone gets the new state."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from assistant.games.ghost import rules
from assistant.games.ghost.moves import Move
from assistant.games.ghost.rules import State
from assistant.store.journal import Journal, Record

_KINDS: dict[str, Callable[..., Move]] = {kind.__name__: kind for kind in get_args(Move)}


@dataclass(frozen=True)
class Entry:
    move: Move
    before: State
    by_itself: bool  # it was nobody's command, so undo takes it back along with the command before it


def _frozen(value: object) -> object:
    return tuple(_frozen(item) for item in value) if isinstance(value, list) else value


class Ledger:
    def __init__(self, journal: Journal, first: State, now: Callable[[], float]) -> None:
        self.state = first
        self.entries: list[Entry] = []
        self._journal, self._now = journal, now
        played = 0.0
        for index, record in enumerate(journal.records):
            try:
                self._replay(record)
                played = float(record["at"])
            except (ValueError, TypeError, LookupError, RecursionError) as error:
                raise journal.damaged(index) from error
        self._began = now() - played

    @property
    def seconds(self) -> float:
        """Of play, in all sittings together."""
        return self._now() - self._began

    def commit(self, move: Move, by_itself: bool = False) -> None:
        self._apply(move, by_itself)
        self._write({"move": type(move).__name__, "facts": dataclasses.asdict(move), "by_itself": by_itself})

    def last_command(self) -> list[Entry]:
        """The latest command and all that followed by itself; nothing if there was no command yet."""
        commands = (n for n in reversed(range(len(self.entries))) if not self.entries[n].by_itself)
        return self.entries[next(commands, len(self.entries)) :]

    def take_back(self, count: int) -> None:
        self._take_back(count)
        self._write({"undo": count})

    def _write(self, record: Record) -> None:
        self._journal.append({**record, "at": round(self.seconds, 1)})

    def _replay(self, record: Record) -> None:
        if "undo" in record:
            self._take_back(record["undo"])
        else:
            facts = {name: _frozen(value) for name, value in dict(record["facts"]).items()}
            self._apply(_KINDS[record["move"]](**facts), bool(record["by_itself"]))

    def _apply(self, move: Move, by_itself: bool) -> None:
        before, self.state = self.state, rules.play(self.state, move)
        self.entries.append(Entry(move, before, by_itself))

    def _take_back(self, count: int) -> None:
        if count < 1:
            raise ValueError(count)
        self.state = self.entries[-count].before
        del self.entries[-count:]
