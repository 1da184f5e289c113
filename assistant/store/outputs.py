"""Guards the files that a command is told to write."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from assistant.dialogue import Problem
from assistant.store.files import move

Place = str | Path


def keep_apart(outputs: Iterable[Place | None], inputs: Iterable[object]) -> None:
    """Refuses an output that is an input or another output, however it is spelled or linked."""
    read = [given for given in inputs if isinstance(given, Place)]
    written: list[Place] = []
    for output in filter(None, outputs):
        if any(_same_file(output, given) for given in read):
            raise Problem("store.output_is_input", file=output)
        if any(_same_file(output, other) or _name(output) == _name(other) for other in written):
            raise Problem("store.output_twice", file=output)
        written.append(output)


def _name(place: Place) -> str:
    """All that there is of a file to come. On Windows and macOS it has no case."""
    return os.path.realpath(place).casefold()


def _same_file(one: Place, other: Place) -> bool:
    try:
        return Path(one).samefile(os.path.expanduser(other))  # noqa: PTH111 (`Path` raises for "~nobody")
    except (OSError, ValueError):
        return False


@contextlib.contextmanager
def unless_it_fails(path: Path, unwritable: Problem) -> Iterator[Path]:
    """Where to write bit by bit. After a failure, `path` is as it was; a file there gives way only at the end."""
    target = Path(os.path.realpath(path))
    if os.path.lexists(target) and not (os.path.isfile(target) and os.access(target, os.W_OK)):  # noqa: PTH113
        yield path  # a pipe, or something that cannot be written at all
        return
    draft = target.with_stem(f"{target.stem}-{os.urandom(2).hex()}") if os.path.lexists(target) else target
    try:
        draft.touch(exist_ok=False)
    except OSError:
        raise unwritable from None
    failed = False
    try:
        yield path if draft == target else draft
    except Exception:  # which Ctrl-C is not
        failed = True
        raise
    finally:
        try:
            if failed or not draft.stat().st_size:
                draft.unlink()
            else:
                move(draft, target)
        except OSError:
            raise unwritable from None
