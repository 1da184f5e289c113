"""Finds the set-up photos in a folder, under the names that people give them."""

import re
from collections.abc import Collection
from pathlib import Path

from assistant.dialogue import Problem
from assistant.vision import geometry as geo
from assistant.vision.picture_files import SUFFIXES, read_picture
from assistant.vision.pictures import Image


def photos_in(folder: Path, wanted: Collection[str]) -> dict[str, Image]:
    """Letter case, dashes, spaces and leading zeros do not matter, nor a suffix that was given twice."""
    try:
        files = [file for file in sorted(folder.iterdir()) if file.suffix.lower() in SUFFIXES and file.name[0] != "."]
    except OSError:
        raise Problem("ghost_vision.learn.no_folder", folder=str(folder)) from None
    found = {name: [file for file in files if _plain(file.name) == _plain(name)] for name in wanted}
    if files and not any(found.values()):
        raise Problem("ghost_vision.learn.unnamed", folder=str(folder), example=files[0].name)
    # A phone often leaves a JPEG beside its own format. Of two under one name, the later one is the retake.
    newest = {name: max(files, key=lambda file: file.stat().st_mtime) for name, files in found.items() if files}
    return {name: geo.shrunk(read_picture(file))[0] for name, file in newest.items()}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|(?<!\d)0+", "", name.partition(".")[0].lower())
