"""Keeps a game's state and its journal in step, and so gives every game its saves, its replay and its undo."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from assistant.dialogue import Audience, Dialogue, Problem, Restart, Say
from assistant.games.illegal_move import IllegalMove
from assistant.store.journal import Journal, Record
from assistant.words import Words

S = TypeVar("S")  # a frozen state
M = TypeVar("M")  # a move, or an outcome of chance
NOTES_HINTS = "notes_hints"  # among a saved game's settings
NO_REPLAY = (Problem, ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class Rules(Protocol[S, M]):
    def play(self, state: S, move: M) -> S:
        """Raises a `ValueError` for a move that is illegal."""

    def write(self, state: S, move: M, by_itself: bool) -> Record: ...

    def read(self, state: S, record: Record) -> tuple[M, bool] | None:
        """What `write` was given; None for a bookmark."""


class PlainRules(Generic[S, M]):
    """For moves that are dataclasses of numbers, text and tuples."""

    def __init__(self, play: Callable[[S, M], S], *kinds: type[M]) -> None:
        self._play, self._kinds = play, {kind.__name__: kind for kind in kinds}

    def play(self, state: S, move: M) -> S:
        return self._play(state, move)

    def write(self, state: S, move: Any, by_itself: bool) -> Record:
        return {"move": type(move).__name__, "facts": dataclasses.asdict(move), "by_itself": by_itself}

    def read(self, state: S, record: Record) -> tuple[M, bool]:
        facts = {name: _frozen(value) for name, value in dict(record["facts"]).items()}
        return self._kinds[record["move"]](**facts), bool(record["by_itself"])


def _frozen(value: object) -> object:
    return tuple(_frozen(item) for item in value) if isinstance(value, list) else value


@dataclass(frozen=True)
class Entry(Generic[S, M]):
    move: M
    before: S
    by_itself: bool  # it was nobody's command, so undo takes it back along with the command before it


class Ledger(Generic[S, M]):
    """Each move is on disk before anyone gets the new state."""

    def __init__(self, journal: Journal, rules: Rules[S, M], first: S, now: Callable[[], float]) -> None:
        self.state = first
        self.entries: list[Entry[S, M]] = []
        self.undone: list[Entry[S, M]] = []  # the commands that were taken back, the latest last
        self.hints: list[tuple[str, S]] = []  # who asked for each, and when
        self._journal, self._rules, self._now = journal, rules, now
        self._bookmarks: Record = {}
        self._latest: Record = {}
        for index, record in enumerate(journal.records):
            try:
                self._replay(record)
            except NO_REPLAY as error:
                raise journal.damaged(index) from error
        self._began = now() - float(self._latest.get("at", 0))

    @property
    def seconds(self) -> float:
        """Of play, in all sittings together."""
        return self._now() - self._began

    def commit(self, move: M, by_itself: bool = False) -> None:
        record = self._rules.write(self.state, move, by_itself)
        self._apply(move, by_itself)
        self._write(record)

    def last_command(self, kept: int = 0) -> list[Entry[S, M]]:
        """The latest command and all that followed by itself, before the last `kept` entries. It may be empty."""
        end = len(self.entries) - kept
        commands = (n for n in reversed(range(end)) if not self.entries[n].by_itself)
        return self.entries[next(commands, end) : end]

    def take_back(self, kept: int = 0) -> list[Entry[S, M]]:
        """Undoes `last_command`, and gives it back. A `ValueError` if the entries that are kept depend on it."""
        gone = self._take_back(kept)
        self._write({"undo": len(gone)} | ({"kept": kept} if kept else {}))
        return gone

    def bookmark(self, **marks: object) -> None:
        """Saves where the conversation stands. That is no move, and undo leaves it alone."""
        self._bookmarks |= marks
        self._write(marks)

    def bookmarked(self, name: str, fresh: bool = False) -> object:
        """With `fresh`, only if nothing was saved after it."""
        return (self._latest if fresh else self._bookmarks).get(name)

    def note_hint(self, player: str) -> None:
        """For the player's record. Hearing the same hint again does not count, and undo takes none back."""
        if not any(state is self.state and name == player for name, state in self.hints):
            self.hints.append((player, self.state))
            self._journal.append({"hint": player, "at": round(self.seconds, 1)})

    def hints_of(self, *names: str) -> int | None:
        """None for a game of a release that did not note them."""
        return sum(name in names for name, _ in self.hints) if self._journal.settings.get(NOTES_HINTS) else None

    def _write(self, record: Mapping[str, object]) -> None:
        self._latest = {**record, "at": round(self.seconds, 1)}
        self._journal.append(self._latest)

    def _replay(self, record: Record) -> None:
        if "hint" in record:
            self.hints.append((str(record["hint"]), self.state))
            return
        self._latest = record | {"at": float(record["at"])}
        if "undo" in record:
            count = len(self._take_back(range(len(self.entries)).index(record.get("kept", 0))))
            if record["undo"] is not True and record["undo"] != count:  # format 1 may give no count
                raise IllegalMove(record)
        elif fact := self._rules.read(self.state, record):
            self._apply(*fact)
        else:
            self._bookmarks |= record

    def _apply(self, move: M, by_itself: bool) -> None:
        before, self.state = self.state, self._rules.play(self.state, move)
        self.entries.append(Entry(move, before, by_itself))

    def _take_back(self, kept: int) -> list[Entry[S, M]]:
        gone = self.last_command(kept)
        state, again = gone[0].before, []
        for entry in self.entries[len(self.entries) - kept :]:
            again.append(dataclasses.replace(entry, before=state))
            state = self._rules.play(state, entry.move)
        self.state, self.entries[-len(gone) - kept :] = state, again
        self.undone.append(gone[0])
        return gone


def minutes_played(journal: Journal) -> int:
    """Without replaying the game."""
    try:
        return int(journal.records[-1]["at"] // 60)
    except NO_REPLAY:
        return 0


def undo(words: Words, ledger: Ledger[S, M], tell: Callable[[list[Entry[S, M]]], str] | None = None) -> Dialogue[None]:
    """The standing command, for a game in which anything may be taken back."""
    if not ledger.last_command():
        yield Say(words("host.nothing_to_undo"), to=Audience.HERE)
        return
    gone = ledger.take_back()
    yield Say(tell(gone) if tell else words("host.undone"))
    raise Restart


def step_by_step(step: Callable[[], Dialogue[None]], over: Callable[[], bool]) -> Dialogue[None]:
    """Each step looks at the ledger afresh, so a resumed or an undone game needs no path of its own."""
    while not over():
        try:
            yield from step()
        except Restart:
            continue
