"""What was learned about one box, and the names of its motifs, in one zip file. No OpenCV is imported here.

It holds pictures, not features derived from them, so that a later release can read them in a better way.
"""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

import PIL.Image
from pydantic import BaseModel, Field

from assistant.dialogue import Problem
from assistant.games.ghost.rules.box import CHEST, DOORS, VIRTUAL
from assistant.games.ghost.stand_ins import bare, stand_in, telling_colours
from assistant.games.ghost.vision.layout import (
    CARDS,
    DOOR_PIXELS,
    MAX_SIDE,
    WINDOWS,
    Layout,
    Part,
    from_format_1,
    from_format_2,
)
from assistant.games.ghost.vision.sighting import Point
from assistant.store.files import write_atomically
from assistant.store.paths import bundled
from assistant.words.catalogue import LANGUAGES, Words

FORMAT = 3
MAX_NAME = 40
MAX_CLIP_BYTES = 1_000_000
MAX_MEGABYTES = 20


class _Index(BaseModel):
    layout: Layout
    names: dict[Annotated[int, Field(ge=0, le=CHEST)], Annotated[str, Field(min_length=1, max_length=MAX_NAME)]]


@dataclass(frozen=True, eq=False)
class Calibration:
    layout: Layout
    pictures: Mapping[str, bytes] = field(repr=False)
    names: Mapping[int, str] = field(default_factory=dict)
    clips: Mapping[int, bytes] = field(default_factory=dict, repr=False)  # WAV files of names as they were spoken

    @property
    def parts(self) -> tuple[Part, ...]:
        """What the camera reads. The players tell the rest."""
        return self.layout.parts

    @property
    def printed(self) -> bool:
        return bool(self.layout.box and self.layout.box.printed)

    @property
    def holes(self) -> int:
        return len(self.layout.lid.holes) if self.layout.lid else 0

    @property
    def doors(self) -> dict[int, Point]:
        """Each door's centre by its number, in box coordinates."""
        box = self.layout.box
        return {n: box.on_box((x, y)) for n, (x, y, _) in enumerate(box.doors, 1)} if box else {}

    @property
    def motifs(self) -> range:
        """Those of which it has a picture. They are in the ring's order, with the chest last, if it has the clock."""
        return range(DOORS if "doors" in self.parts else CHEST if "clock" in self.parts else 0)

    def card(self, motif: int) -> bytes:
        """A small PNG of the card, turned as the clock shows it. It is blank for a motif that was never seen."""
        if "doors" in self.parts:
            return self.pictures[CARDS[motif]]
        card, packed = PIL.Image.new("RGB", (DOOR_PIXELS,) * 2, "grey"), io.BytesIO()
        if motif in self.motifs:
            whole = PIL.Image.open(io.BytesIO(self.pictures[WINDOWS[motif]]))
            window = whole.crop(whole.getbbox()).resize(card.size)
            card.paste(window, mask=window)
        card.save(packed, "PNG")
        return packed.getvalue()

    def motif_name(self, words: Words, motif: int) -> str:
        if self.printed:
            return words(f"ghost_box.{VIRTUAL[motif]}.name")
        if motif == CHEST and self.doors and "clock" not in self.parts:  # only the ring tells the chest
            return self.names.get(motif) or words("ghost_vision.thirteenth")
        return self.names.get(motif) or stand_in(words, motif, self._colours[motif])

    @cached_property
    def _colours(self) -> list[str | None]:
        return telling_colours([self.card(motif) for motif in range(DOORS)])

    def named(self, motif: int, name: str) -> Calibration:
        """A copy in which the motif has this typed name and no recording. An empty name takes both away."""
        name = _plain(name)
        if len(name) > MAX_NAME:
            raise Problem("ghost_vision.name.too_long", limit=MAX_NAME)
        names = {other: text for other, text in self.names.items() if other != motif}
        others = (other for other in range(DOORS) if other != motif)
        stand_ins = (stand_in(Words(lang), other, self._colours[other]) for other in others for lang in LANGUAGES)
        if bare(name).casefold() in {bare(text).casefold() for text in (*names.values(), *stand_ins)}:
            raise Problem("ghost_vision.name.taken", name=name)
        clips = {other: clip for other, clip in self.clips.items() if other != motif}
        return replace(self, names=names | ({motif: name} if name else {}), clips=clips)

    def recorded(self, motif: int, wav: bytes) -> Calibration:
        """A copy in which the motif is spoken by this recording. A typed name stays, for captions."""
        if len(wav) > MAX_CLIP_BYTES:
            raise Problem("ghost_vision.name.clip_too_long")
        return replace(self, clips={**self.clips, motif: wav})

    @staticmethod
    def path(home: Path) -> Path:
        return home / "calibration.zip"

    @classmethod
    def of(cls, home: Path) -> Calibration:
        if not cls.path(home).exists():
            raise Problem("ghost_vision.calibration.none")
        return cls.load(cls.path(home))

    @staticmethod
    def printed_path(home: Path) -> Path:
        return home / "printed-box.zip"

    @classmethod
    def of_printed(cls, home: Path) -> Calibration:
        """Our own edition, with the family's lid once that has been learned."""
        own = cls.printed_path(home)
        return cls.load(own if own.exists() else bundled("calibration/printed.zip"))

    @classmethod
    def expect_printed(cls, home: Path) -> None:
        """From now on, the camera looks out for it."""
        if not cls.printed_path(home).exists():
            cls.of_printed(home).save(cls.printed_path(home))

    def save(self, path: Path) -> None:
        index = {"format": FORMAT, **_Index(layout=self.layout, names=dict(self.names)).model_dump(mode="json")}
        clips = {_clip_file(motif): clip for motif, clip in self.clips.items()}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in {"calibration.json": json.dumps(index).encode(), **self.pictures, **clips}.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        try:
            write_atomically(path, packed.getvalue())
        except OSError:
            raise Problem("vision.file.unwritable", file=str(path)) from None

    @classmethod
    def load(cls, file: Path) -> Calibration:
        try:
            with zipfile.ZipFile(file) as archive:
                return cls._unpack(archive, file)
        except FileNotFoundError:
            raise Problem("vision.file.missing", file=str(file)) from None
        except (OSError, EOFError, LookupError, RuntimeError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
            raise Problem("ghost_vision.calibration.damaged", file=str(file)) from None

    @classmethod
    def _unpack(cls, archive: zipfile.ZipFile, file: Path) -> Calibration:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * 1_000_000:
            raise Problem("ghost_vision.calibration.too_large", file=str(file), megabytes=MAX_MEGABYTES)
        stored = json.loads(archive.read("calibration.json"))
        if stored["format"] > FORMAT:
            raise Problem("ghost_vision.calibration.newer", file=str(file))
        if stored["format"] == 1:
            stored["layout"] = from_format_1(stored["layout"])
        if stored["format"] < 3 and (lid := stored["layout"]["lid"]):
            stored["layout"]["lid"] = from_format_2(lid, *_opened(archive.read("lid-empty.jpg")).size)
        index = _Index.model_validate(stored)
        pictures = {name: archive.read(name) for name in index.layout.pictures}
        _check_pictures(pictures, index.layout)
        clips = {m: archive.read(_clip_file(m)) for m in range(DOORS) if _clip_file(m) in archive.namelist()}
        return cls(index.layout, pictures, {motif: _plain(name) for motif, name in index.names.items()}, clips)


def _plain(name: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())


def _clip_file(motif: int) -> str:
    return f"name-{motif:02}.wav"


def _opened(data: bytes) -> PIL.Image.Image:
    try:
        return PIL.Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
    except PIL.Image.DecompressionBombError as error:
        raise ValueError("too large") from error


def _check_pictures(pictures: Mapping[str, bytes], layout: Layout) -> None:
    """Raises ValueError or OSError for pictures that the readers could not work with."""
    sizes = {}
    for name, data in pictures.items():
        picture = _opened(data)
        mode = "RGBA" if name.startswith(("ghost", "window")) else "RGB"
        if picture.mode != mode or not all(16 <= side <= MAX_SIDE for side in picture.size):
            raise ValueError(name)
        picture.load()
        sizes[name] = picture.size
    places = layout.pictures
    inside = all(0 <= x < sizes[name][0] and 0 <= y < sizes[name][1] for name in places for x, y in places[name])
    alike = all(len({sizes[name] for name in sizes if name.startswith(kind)}) < 2 for kind in ("window", "lid"))
    if not (inside and alike and all(sizes[name] == (DOOR_PIXELS,) * 2 for name in CARDS if name in sizes)):
        raise ValueError("layout")
