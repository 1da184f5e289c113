"""Where things live."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


_other_homes: list[Path] = []


@contextlib.contextmanager
def home_at(folder: Path) -> Iterator[None]:
    _other_homes.append(folder)
    try:
        yield
    finally:
        _other_homes.pop()


def home() -> Path:
    if _other_homes:
        return _other_homes[-1]
    return Path(os.environ.get("TABLEGHOST_HOME") or platformdirs.user_data_dir("tableghost", appauthor=False))


def cache() -> Path:
    return Path(platformdirs.user_cache_dir("tableghost", appauthor=False))


def models() -> Path:
    return Path(os.environ.get("TABLEGHOST_MODELS") or cache() / "models")


def bundled(relative: str) -> Path:
    """A file of models/ or calibration/, which a wheel carries inside the package."""
    packaged = _PACKAGE / "bundled"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / relative
