"""A recording's file: a gzip stream of JSON lines, each followed by as many bytes as it says.

What was written before a kill or a full disk can be read. The file may come from a stranger, so everything is bounded.
"""

import contextlib
import gzip
import json
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from assistant.dialogue import Problem
from assistant.replay.entries import Entry
from assistant.store.document import adapter
from assistant.store.files import private

FORMAT = 2
MAX_MEGABYTES = 1000  # unpacked
_MAX_LINE, _MAX_BYTES = 4_000_000, 64_000_000  # of one entry
_FLUSH_SECONDS = 1.0
_KINDS = {kind.__name__: kind for kind in get_args(Entry)}


class Writer:
    """Raises a `Problem` once it can take no more."""

    def __init__(self, path: Path) -> None:
        self.path, self._size, self._flushed_at = path, 0, 0.0
        try:
            if path.is_file() and path.stat().st_size:
                raise Problem("replay.exists", file=path)
            self._was_there = path.is_file()
            self._file = open(path, "wb", opener=private)  # noqa: SIM115
            self._packed = gzip.GzipFile("", "wb", 1, self._file, mtime=0)
            self._packed.write(json.dumps({"tableghost": "recording", "format": FORMAT}).encode() + b"\n")
            self._packed.flush()
        except OSError as error:
            raise Problem("replay.unwritable", file=path) from error

    def write(self, entry: Entry, data: bytes = b"") -> None:
        line = json.dumps({"entry": type(entry).__name__, **vars(entry), "bytes": len(data)}).encode() + b"\n"
        self._size += len(line) + len(data)
        if self._size > MAX_MEGABYTES * 10**6 or len(line) > _MAX_LINE or len(data) > _MAX_BYTES:
            raise Problem("replay.full", file=self.path)
        try:
            self._packed.write(line + data)
        except OSError as error:
            raise Problem("replay.no_room", file=self.path) from error

    def flush(self, surely: bool) -> None:
        if surely or time.monotonic() - self._flushed_at > _FLUSH_SECONDS:
            self._flushed_at = time.monotonic()
            try:
                self._packed.flush()
            except OSError as error:
                raise Problem("replay.no_room", file=self.path) from error

    @property
    def closed(self) -> bool:
        return self._file.closed

    def close(self) -> None:
        """A file with no game is removed, so that its name is free for the next try."""
        for opened in (self._packed, self._file):
            with contextlib.suppress(OSError):
                opened.close()
        with contextlib.suppress(OSError):
            if not self._size and self._was_there:
                self.path.write_bytes(b"")
            elif not self._size and self.path.is_file():
                self.path.unlink()


def read(path: Path) -> Iterator[tuple[Entry, bytes]]:
    """A file that was cut off just ends."""
    try:
        with gzip.open(path) as file:
            _check_header(file, path)
            with contextlib.suppress(EOFError):
                while (line := file.readline(_MAX_LINE)).endswith(b"\n"):
                    fields = json.loads(line, parse_constant=_refuse)
                    size = fields.pop("bytes")
                    if not 0 <= size <= _MAX_BYTES or file.tell() + size > (MAX_MEGABYTES + 1) * 10**6:
                        raise Problem("replay.too_large", file=path, most=MAX_MEGABYTES)
                    if len(data := file.read(size)) == size:
                        yield adapter(_KINDS[fields.pop("entry")]).validate_python(fields), data
                if len(line) == _MAX_LINE:
                    raise Problem("replay.damaged", file=path)
    except (gzip.BadGzipFile, zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Problem("replay.damaged", file=path) from error
    except OSError as error:
        raise Problem("replay.unreadable", file=path) from error


def _check_header(file: gzip.GzipFile, path: Path) -> None:
    try:
        header = json.loads(file.readline(200))
        ours, newer = header["tableghost"] == "recording", header["format"] > FORMAT
    except (gzip.BadGzipFile, EOFError, ValueError, LookupError, TypeError):
        ours = newer = False
    if newer or not ours:
        raise Problem("replay.newer" if ours else "replay.foreign", file=path)


def _refuse(constant: str) -> Any:
    raise ValueError(constant)
