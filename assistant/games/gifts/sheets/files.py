"""Finds sheets: the islands that come with Tableghost, those stored under the home, and any file."""

import itertools
import re
from pathlib import Path

from assistant.dialogue import Problem
from assistant.games.gifts.sheets.fields import folded
from assistant.games.gifts.sheets.model import Named, Sheet
from assistant.games.gifts.sheets.reader import sheet_from_data
from assistant.games.gifts.sheets.text import parse
from assistant.games.gifts.sheets.writer import sheet_to_data, to_toml
from assistant.store.files import write_atomically
from assistant.store.home import Home

MAX_BYTES = 1 << 20
_ISLANDS = Path(__file__).resolve().parent / "islands"


def island_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _ISLANDS.glob("*.toml")))


def load_sheet(source: str | Path, home: Home | None = None) -> Sheet:
    """`source` is an island such as "standard", a file, or the name on an island or on a sheet stored in `home`."""
    if isinstance(source, str) and folded(source) in island_names():
        return _read(_ISLANDS / f"{folded(source)}.toml")
    try:
        return _read(Path(source).expanduser())
    except RuntimeError:  # "~nobody"
        missing = Problem("sheet.file.missing", file=source, islands=", ".join(island_names()))
    except Problem as problem:
        if problem.key != "sheet.file.missing":
            raise
        missing = problem
    islands = [(name, path) for path, sheet in _readable(_ISLANDS) for name in _names(sheet)]
    stored = _stored(home) if home else {}
    own = [(name, path) for name, (path, _) in stored.items()]
    translated = [(name, path) for path, sheet in stored.values() for name in _names(sheet)]
    for name, path in (*islands, *own, *translated):
        if folded(name) == folded(str(source)):
            return _read(path)
    raise missing


def _names(sheet: Named) -> tuple[str, ...]:
    return sheet.name, *dict(sheet.translations).values()


def is_an_island(name: str) -> bool:
    """A stored sheet could not be asked for by such a name."""
    names = (*island_names(), *(name for _, sheet in _readable(_ISLANDS) for name in _names(sheet)))
    return folded(name) in map(folded, names)


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Problem("sheet.file.folder", file=path)
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Problem("sheet.file.missing", file=path, islands=", ".join(island_names())) from None
    except OSError:
        raise Problem("sheet.file.unreadable", file=path) from None
    if len(raw) > MAX_BYTES:
        raise Problem("sheet.file.too_big", file=path)
    return raw


def _read(path: Path) -> Sheet:
    return sheet_from_data(parse(read_bytes(path), str(path)))


def _readable(folder: Path) -> list[tuple[Path, Named]]:
    """Only their names are kept, as there may be many."""
    found = []
    for path in sorted(folder.glob("*.toml")):
        try:
            sheet = _read(path)
        except Problem:
            continue
        found.append((path, Named(name=sheet.name, translations=sheet.translations)))
    return found


def sheet_folder(home: Home) -> Path:
    return home.path / "sheets"


def _stored(home: Home) -> dict[str, tuple[Path, Named]]:
    """Of files that share a name, the one that was stored first keeps it, and the others get a number."""

    def seniority(entry: tuple[Path, Named]) -> tuple[bool, int]:
        return entry[0].stem != _stem(entry[1]), len(entry[0].stem)

    readable = sorted(_readable(sheet_folder(home)), key=seniority)
    owners = {folded(sheet.name): path for path, sheet in reversed(readable)}
    found = {}
    for path, sheet in readable:
        names = itertools.chain([sheet.name], (f"{sheet.name} {n}" for n in itertools.count(2)))
        found[next(name for name in names if owners.setdefault(folded(name), path) == path)] = path, sheet
    return dict(sorted(found.items()))


def stored_sheets(home: Home) -> dict[str, Path]:
    """Each usable sheet by its name. The others are left as they are, with a warning."""
    found = {name: path for name, (path, _) in _stored(home).items()}
    for path in sorted(set(sheet_folder(home).glob("*.toml")) - set(found.values())):
        home.warn(Problem("sheet.file.skipped", file=path))
    return found


def file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", folded(name)).strip("-") or "island"


def _stem(sheet: Named) -> str:
    return f"sheet-{file_stem(sheet.name)}"  # the prefix keeps clear of names that Windows reserves


def store_sheet(home: Home, sheet: Sheet, in_place_of: Path | None = None) -> Path:
    """What it replaces is kept beside it. Raises OSError."""
    paths = (sheet_folder(home) / f"{_stem(sheet)}{f'-{n}' * (n > 1)}.toml" for n in itertools.count(1))
    path = in_place_of or next(path for path in paths if not path.exists())
    if path.exists():
        write_atomically(path.with_suffix(".before"), path.read_bytes())
    write_atomically(path, to_toml(sheet_to_data(sheet)).encode())
    return path
