"""A value kept in a versioned JSON file."""

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from assistant.dialogue import Problem
from assistant.dialogue.needs import name_key
from assistant.store.files import write_atomically
from assistant.store.text import decoded

T = TypeVar("T")


def _new_adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # slow to load, and a new home needs none

    return TypeAdapter(kind)


adapter: Callable[[Any], Any] = functools.cache(_new_adapter)


def _validated(kind: type[T], data: object, file: Path) -> T:
    from pydantic import ValidationError

    try:
        value: T = adapter(kind).validate_python(data)
    except ValidationError as error:
        if place := error.errors()[0]["loc"]:
            raise Problem("store.damaged_key", file=file, key=", ".join(map(str, place))[:80]) from error
        raise Problem("store.damaged_settings", file=file) from error
    return value


def _format_of(kind: type) -> int:
    return getattr(kind, "FORMAT", 1)


def serialised(kind: type[T], value: T) -> bytes:
    return json.dumps({"format": _format_of(kind), **adapter(kind).dump_python(value, mode="json")}, indent=1).encode()


def parsed(path: Path) -> tuple[Any, list[str]]:
    """The file's JSON, and each key that stands twice in it. Two tables of one name, such as a player's, are joined."""
    twice: list[str] = []

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        spellings: dict[str, str] = {}
        for spelled, value in pairs:
            key = spellings.setdefault(name_key(spelled), spelled) if isinstance(value, dict) else spelled
            if key in found:
                twice.append(key)
            both = isinstance(value, dict) and isinstance(found.get(key), dict)
            found[key] = table([*found[key].items(), *value.items()]) if both else value
        return found

    return json.loads(decoded(path.read_bytes()) or "null", object_pairs_hook=table), twice


class Document(Generic[T]):
    """A file that cannot be read, or has `faults`, is reported and never written: changes last for this run only."""

    def __init__(
        self,
        path: Path,
        kind: type[T],
        warn: Callable[[Problem | OSError], None],
        faults: Callable[[T], Sequence[Problem]] = lambda _: (),
    ) -> None:
        self._path, self._kind, self._warn, self._faults = path, kind, warn, faults
        self._in_step = True  # the file holds every change made so far
        try:
            stored, found = self._read()
        except Problem as problem:
            stored, found = kind(), [problem]
        self.value: T = stored
        for fault in found:
            warn(fault)

    def change(self, edit: Callable[[T], T]) -> bool:
        """Whether the change is on disk."""
        from filelock import FileLock  # slow to load, and most runs change nothing

        before, self.value = self.value, edit(self.value)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=2):
                stored, faults = self._read()  # another copy of the program may have written meanwhile
                if faults:
                    raise faults[0]
                self.value = edit(stored if self._in_step else before)
                write_atomically(self._path, serialised(self._kind, self.value))
            self._in_step = True
        except (Problem, OSError) as trouble:
            self._in_step = False
            self._warn(trouble)
        return self._in_step

    def _read(self) -> tuple[T, list[Problem]]:
        if not self._path.is_file():
            return self._kind(), []
        try:
            data, twice = parsed(self._path)
            if data.pop("format") > _format_of(self._kind):
                raise Problem("store.newer_settings", file=self._path)
        except json.JSONDecodeError as error:
            raise Problem("store.damaged_line", file=self._path, line=error.lineno) from error
        except KeyError as error:
            raise Problem("store.damaged_key", file=self._path, key="format") from error
        except (OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise Problem("store.damaged_settings", file=self._path) from error
        value = _validated(self._kind, data, self._path)
        repeated = [Problem("store.twice", file=self._path, key=key[:80]) for key in twice]
        return value, [*repeated, *self._faults(value)]
