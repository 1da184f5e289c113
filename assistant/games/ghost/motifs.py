"""What the pictures of a box are called, and how they sound and look."""

from __future__ import annotations

import base64
import re
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.dialogue import Problem
from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.rules.box import VIRTUAL
from assistant.games.ghost.rules.moves import Motif
from assistant.games.ghost.view import MotifView
from assistant.stage import Stage
from assistant.store.files import write_atomically
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.games.ghost.vision.calibration import Calibration

_GARDEN = (
    "apple", "duck", "flower", "snail", "balloon", "fish", "mushroom", "bee", "umbrella", "carrot", "butterfly", "boat",
    "chest",
)  # fmt: skip
SETS = {"castle": VIRTUAL, "garden": _GARDEN}
_MOST_REMEMBERED = 2 * len(VIRTUAL)


def told_pictures(words: Words) -> dict[str, Motif]:
    names = (*(words(f"ghost_box.{motif}.name") for motif in VIRTUAL), *words.data("ghost_box.also_told"))
    return {name: name for name in names}


class Motifs:
    """The virtual box's pictures, and those that players name at a told table."""

    def __init__(self, stage: Stage, picture_set: str = "castle") -> None:
        self._words, self._set = stage.words, SETS[picture_set]

    def name(self, motif: Motif) -> str:
        return motif if isinstance(motif, str) else self._name(motif)

    def sound(self, motif: Motif | None) -> str | None:
        if not isinstance(motif, int):
            return None
        return f"motif-{self._set[motif]}" if self._set[motif] in VIRTUAL else f"tune-{motif}"

    def description(self, motif: int) -> str:
        return self._words(f"ghost_box.{self._set[motif]}.description")

    def view(self, motif: Motif) -> MotifView:
        known = self._set[motif] if isinstance(motif, int) else None
        return MotifView(name=self.name(motif), id=known, index=None, picture=None)

    def recordings(self, text: str) -> dict[str, Path]:
        """The names in `text` that are played as someone spoke them."""
        return {}

    def tellable(self) -> dict[str, Motif]:
        """The pictures that players can name by voice."""
        return told_pictures(self._words)

    def remember(self, name: str) -> None:
        """A player's own word for a picture, for later games."""

    def refresh(self) -> None:
        """Takes up names that were given meanwhile."""

    def _name(self, motif: int) -> str:
        return self._words(f"ghost_box.{self._set[motif]}.name")


class PrintedMotifs(Motifs):
    """The printed box has the virtual one's pictures and ring."""

    def tellable(self) -> dict[str, Motif]:
        return {self._name(motif): motif for motif in range(len(VIRTUAL))}


class BoxMotifs(Motifs):
    """The pictures of the calibrated box. Without its calibration, their tunes name them."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._home = stage.home
        self.calibration: Calibration | None = None
        self.problem: Problem | None = None
        self._stamp: int | None = -1
        self._clips: dict[str, Path] = {}
        self.refresh()

    def refresh(self) -> None:
        from assistant.games.ghost.vision.calibration import Calibration

        file = Calibration.path(self._home.path)
        stamp = file.stat().st_mtime_ns if file.is_file() else None
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            self.calibration = Calibration.of(self._home.path)
        except Problem as problem:
            self.problem = problem
            return
        # The narrator plays files, so each recorded name is unpacked once.
        self._clips = {}
        for motif, clip in self.calibration.clips.items():
            path = self._home.path / "names" / f"{motif:02}-{zlib.crc32(clip):08x}.wav"
            try:
                if not path.is_file():
                    write_atomically(path, clip)
                self._clips[self._name(motif)] = path
            except OSError as error:
                self._home.warn(error)

    def is_named(self, motif: Motif | None) -> bool:
        box = self.calibration
        return not isinstance(motif, int) or (box is not None and (motif in box.names or motif in box.clips))

    def sound(self, motif: Motif | None) -> str | None:
        return None if self.is_named(motif) else f"tune-{motif}"

    def view(self, motif: Motif) -> MotifView:
        if isinstance(motif, str) or not self.calibration:
            return MotifView(name=self.name(motif), id=None, index=None, picture=None)
        card = base64.b64encode(self.calibration.card(motif)).decode()
        return MotifView(name=self.name(motif), id=None, index=motif, picture=f"data:image/png;base64,{card}")

    def recordings(self, text: str) -> dict[str, Path]:
        return {name: path for name, path in self._clips.items() if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)}

    def tellable(self) -> dict[str, Motif]:
        """The rules take a number for a place on the ring, so without the clock a picture is only its name."""
        box = self.calibration
        if box and "clock" not in box.parts:
            return {name: name for name in map(self._name, box.motifs)} or super().tellable()
        return {self._name(motif): motif for motif in range(len(VIRTUAL))}

    def _name(self, motif: int) -> str:
        from assistant.games.ghost.stand_ins import stand_in

        return self.calibration.motif_name(self._words, motif) if self.calibration else stand_in(self._words, motif)


class RingMotifs(Motifs):
    """The pictures of a told ring, and the chest."""

    def __init__(self, stage: Stage, ring: tuple[str, ...]) -> None:
        super().__init__(stage)
        self._names = (*ring, super()._name(len(ring)))

    def sound(self, motif: Motif | None) -> str | None:
        return None

    def view(self, motif: Motif) -> MotifView:
        return super().view(self.name(motif))

    def tellable(self) -> dict[str, Motif]:
        return {name: motif for motif, name in enumerate(self._names)}

    def _name(self, motif: int) -> str:
        return self._names[motif]


class ToldMotifs(Motifs):
    """At a told table, the owner's own names for the cards are understood, if there are any."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self._box: BoxMotifs | None = None

    def tellable(self) -> dict[str, Motif]:
        self._box = self._box or BoxMotifs(self._stage)
        own: dict[str, Motif] = {n: n for n in self._box.calibration.names.values()} if self._box.calibration else {}
        usual = own if len(own) >= len(VIRTUAL) - 1 else super().tellable() | own
        return usual | {name: name for name in self._stage.home.settings_as(GhostSettings).pictures}

    def remember(self, name: str) -> None:
        known = self._stage.home.settings_as(GhostSettings).pictures
        if name not in self.tellable():
            self._stage.home.change_settings(pictures=(*known, name)[-_MOST_REMEMBERED:])
