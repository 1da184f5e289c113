"""Saved games: one file of JSON lines each, only ever appended to."""

import contextlib
import functools
import json
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from assistant.dialogue import Problem
from assistant.store.files import sync_folder, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 2
MAX_BYTES = 64 << 20
# Closes a line that a power cut left unfinished, since nothing may be cut from the file.
_TORN = b" #torn"
_TAIL = 16_384
_sorted_json = json.JSONEncoder(sort_keys=True).encode
Record = dict[str, Any]
Warn = Callable[[Problem | OSError], None]


def _checksum(record: Mapping[str, object]) -> int:
    return zlib.crc32(_sorted_json(record).encode())


def _encode(record: Record) -> bytes:
    return json.dumps({**record, "crc": _checksum(record)}).encode() + b"\n"


def _stamped(record: Record) -> bytes:
    """The time is in the line, since a file's own does not survive being copied."""
    return _encode({**record, "written": round(time.time(), 6)})


def _decode(line: bytes, path: Path) -> Record | None:
    try:
        record = json.loads(line)
        if isinstance(record.get("format"), int) and record["format"] > FORMAT:
            raise Problem("store.newer_game", file=path)
        return record if record.pop("crc") == _checksum(record) else None
    except (ValueError, KeyError, AttributeError, RecursionError):
        return None


def _read(path: Path) -> list[Record]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Problem("store.huge_game", file=path, most=MAX_BYTES >> 20)
        *lines, tail = path.read_bytes().split(b"\n")
    except OSError as error:
        raise Problem("store.unreadable_game", file=path) from error
    records = []
    for number, line in enumerate(lines, 1):
        if record := _decode(line.rstrip().removesuffix(_TORN), path):
            records.append(record)
        elif not line.rstrip().endswith(_TORN):
            raise Problem("store.damaged_game", file=path, line=number)
    if record := _decode(tail, path):
        records.append(record)
    if not records or not {"format", "game", "began", "settings"} <= records[0].keys():
        raise Problem("store.damaged_game", file=path, line=1)
    for record in records:
        record.pop("written", None)
    return records


def _tail(file: BinaryIO) -> list[bytes]:
    """The last lines, the latest first. Reading no more keeps a thousand old games from holding the menu up."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
    return file.read().rstrip().split(b"\n")[::-1]


def _ends_finished(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return "finished" in (_decode(_tail(file)[0], path) or ())
    except (OSError, Problem):
        return False


def _last_played(path: Path) -> float:
    """A game of an earlier release tells only when it began, and a ruined file nothing."""
    with contextlib.suppress(OSError, Problem, LookupError, TypeError, ValueError), path.open("rb") as file:
        header = file.readline(MAX_BYTES)
        for line in (*_tail(file), header):
            if b'"written"' in line and (record := _decode(line, path)):
                return float(record["written"])
        return datetime.fromisoformat((_decode(header, path) or {})["began"]).timestamp()
    with contextlib.suppress(OSError):
        return path.stat().st_mtime
    return 0


class Journal:
    """`settings` and `records` are the game's own JSON data, but for the keys finished, written, format and crc."""

    def __init__(self, path: Path, lines: list[Record], warn: Warn, stored: bool) -> None:
        self.path, self._lines, self._warn = path, lines, warn
        self._stored = len(lines) if stored else 0
        self.game: str = lines[0]["game"]
        self.began: str = lines[0]["began"]
        self.settings: Record = lines[0]["settings"]
        self.resumed = stored
        self.in_play = False

    @functools.cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to load, and a listing needs none

        return FileLock(self.path.with_suffix(".lock"), timeout=0, thread_local=False)

    @property
    def records(self) -> list[Record]:
        return [record for record in self._lines[1:] if "finished" not in record]

    @property
    def result(self) -> Record | None:
        """What `finish` was given, unless play went on after it."""
        return self._lines[-1].get("finished")

    def append(self, record: Mapping[str, object]) -> None:
        """Returns once the record is on disk. If it cannot be, there is one warning and it is tried again later."""
        self._lines.append(json.loads(json.dumps(record)))
        self.store()

    def finish(self, result: Mapping[str, object]) -> None:
        self.append({"finished": result})

    def keep(self, name: str, data: bytes) -> bool:
        """Stores a file, such as a crop of the lid, in the game's own folder, and tells whether that worked."""
        try:
            write_atomically(self.path.with_suffix("") / name, data)
        except OSError as error:
            self._warn(error)
            return False
        return True

    def holds(self, name: str) -> bool:
        return (self.path.with_suffix("") / name).exists()

    def damaged(self, record_index: int = -1) -> Problem:
        """For a game to raise when the settings, or one of `records`, do not replay."""
        return Problem("store.damaged_game", file=self.path, line=record_index + 2)

    def claim(self) -> None:
        """Keeps any other copy of the program from playing this game."""
        self.in_play = True
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except TimeoutError:
            raise Problem("store.game_in_use") from None
        except OSError as error:
            self._warn(error)

    def release(self) -> None:
        self.in_play = False
        self._lock.release(force=True)

    def reload(self) -> None:
        self._lines = _read(self.path)
        self._stored, self.resumed = len(self._lines), True

    def store(self) -> None:
        try:
            if not self._stored:
                write_atomically(self.path, _stamped(self._lines[0]))
                self._stored = 1
            while self._stored < len(self._lines):
                self._write(_stamped(self._lines[self._stored]))
        except OSError as error:
            self._warn(error)

    def as_bytes(self, **other_settings: object) -> bytes:
        head, *rest = self._lines
        return b"".join(map(_encode, (head | {"settings": self.settings | other_settings}, *rest)))

    def secure(self) -> Literal["saved", "partly_saved", "unsaved"]:
        """Tries once more to store what is owed, and tells what `resume` would find."""
        self.store()
        try:
            found = len(_read(self.path))
        except Problem:
            return "unsaved"
        return "saved" if found >= len(self._lines) else "partly_saved"

    def _write(self, line: bytes) -> None:
        with self.path.open("r+b", buffering=0) as file:
            file.seek(-1, os.SEEK_END)
            data = line if file.read(1) == b"\n" else _TORN + b"\n" + line
            written = file.write(data)
            # A record counts even without its newline, so writing it again would double the move.
            if written >= len(data) - 1:
                self._stored += 1
            if written < len(data):
                raise OSError("short write")
            os.fsync(file.fileno())


class Shelf:
    def __init__(self, folder: Path, warn: Warn) -> None:
        self._folder, self._warn = folder, warn
        self._latest: Journal | None = None

    @property
    def in_play(self) -> Journal | None:
        return self._latest if self._latest and self._latest.in_play else None

    def begin(self, game: str, settings: Mapping[str, object]) -> Journal:
        now = datetime.now().astimezone()
        path = self._folder / f"{now:%Y%m%d-%H%M%S-%f}-{game}-{os.urandom(2).hex()}.jsonl"
        header = {"format": FORMAT, "game": game, "began": now.isoformat(timespec="seconds"), "settings": settings}
        journal = Journal(path, [json.loads(json.dumps(header))], self._warn, stored=False)
        journal.claim()
        journal.store()
        self._latest = journal
        return journal

    def paths(self, game: str = "") -> Iterator[Path]:
        """In the order in which they were begun. With a `game`, only those that are named after it."""
        try:
            names = sorted(os.listdir(self._folder))  # noqa: PTH208 (names are far smaller than paths)
        except (FileNotFoundError, NotADirectoryError):
            names = []
        except OSError as error:
            raise Problem("store.unreadable_games", folder=self._folder) from error
        return (self._folder / name for name in names if name.endswith(".jsonl") and game in name)

    def latest_first(self, unfinished: bool = False) -> Iterator[Path]:
        """By when they were last played."""
        wanted = (path for path in self.paths() if not (unfinished and _ends_finished(path)))
        played = sorted(((_last_played(path), path.name) for path in wanted), reverse=True)
        return (self._folder / name for _, name in played)

    def open(self, path: Path) -> Journal:
        return Journal(path, _read(path), self._warn, stored=True)

    def readable(self, paths: Iterable[Path]) -> Iterator[Journal]:
        """One at a time. Warns of each file that is passed over."""
        for path in paths:
            try:
                yield self.open(path)
            except Problem as problem:
                self._warn(problem)

    def unfinished(self) -> Journal | None:
        """The latest. A damaged file stops the search, for it may be the game that is meant."""
        candidates = map(self.open, self.latest_first(unfinished=True))
        return next((journal for journal in candidates if journal.result is None), None)

    def resume(self, journal: Journal | None = None) -> Journal:
        """This one, or else the latest that is unfinished."""
        if not (journal := journal or self.unfinished()):
            raise Problem("store.nothing_to_resume")
        journal.claim()
        journal.reload()  # the copy that held it may have moved since it was read
        self._latest = journal
        return journal

    def delete(self, journal: Journal) -> None:
        journal.claim()
        try:
            journal.path.unlink(missing_ok=True)
            shutil.rmtree(journal.path.with_suffix(""), ignore_errors=True)
            sync_folder(self._folder)
        except OSError as error:
            raise Problem("store.undeletable", file=journal.path) from error
        finally:
            journal.release()
        with contextlib.suppress(OSError):
            journal.path.with_suffix(".lock").unlink(missing_ok=True)
