"""Puts a calibration into use, and carries the motifs' names from one calibration to another."""

import dataclasses
import itertools
import os
from pathlib import Path

import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.store.files import write_atomically
from assistant.store.outputs import keep_apart
from assistant.vision import geometry
from assistant.vision.matching import Templates, detail, middle, turned
from assistant.vision.pictures import Array, decode

_LEAST_LIKENESS, _LEAST_LEAD = 0.6, 0.08
_SIDE, _INSIDE = 32, 24  # pixels of a card while it is compared, and of the part that is clear of its recess


def current(home: Path) -> Calibration | None:
    """The calibration in use, if it can be read. One from a newer release is a `Problem`: it must not be replaced."""
    try:
        return Calibration.of(home)
    except Problem as problem:
        if problem.key == "ghost_vision.calibration.newer":
            raise
        return None


def install(home: Path, calibration: Calibration) -> Calibration:
    """Saves it, with the names of the one before for cards that it has no name for. That one is kept beside it."""
    if before := current(home):
        calibration = with_names(calibration, before, replace=False)[0]
    set_aside(home)
    calibration.save(Calibration.path(home))
    return calibration


def set_aside(home: Path) -> Path | None:
    """Gives the copy of the calibration in use, if there is one. No copy ever replaces another."""
    if not Calibration.path(home).is_file():
        return None
    spare = home / "calibration-before.zip"
    try:
        data = Calibration.path(home).read_bytes()
        for number in itertools.count(2):
            if not os.path.lexists(spare):
                write_atomically(spare, data)
            if spare.is_file() and spare.read_bytes() == data:
                break
            spare = home / f"calibration-before-{number}.zip"
    except OSError:
        raise Problem("vision.file.unwritable", file=str(spare)) from None
    return spare


def export(home: Path, target: Path) -> None:
    """Replaces an earlier export, and no other file."""
    calibration = Calibration.of(home)
    keep_apart([target], [Calibration.path(home), *home.glob("calibration-before*.zip")])
    if os.path.lexists(target):
        try:
            Calibration.load(target)
        except Problem:
            raise Problem("ghost_setup.files.exists", file=target) from None
    calibration.save(target)


def named_motifs(calibration: Calibration) -> set[int]:
    return {*calibration.names, *calibration.clips}


def with_names(ours: Calibration, theirs: Calibration, replace: bool = True) -> tuple[Calibration, int]:
    """Our calibration with their names, and how many came across. A card with no sure match stays as it is."""
    wanted = {
        motif: twin
        for motif, twin in (_same_cards(ours, theirs) if named_motifs(theirs) else {}).items()
        if twin in named_motifs(theirs) and (replace or motif not in named_motifs(ours))
    }
    names = {motif: name for motif, name in ours.names.items() if motif not in wanted}
    clips = {motif: clip for motif, clip in ours.clips.items() if motif not in wanted}
    in_use = {name.casefold() for name in names.values()}
    names |= {
        m: name for m, twin in wanted.items() if (name := theirs.names.get(twin)) and name.casefold() not in in_use
    }
    clips |= {motif: theirs.clips[twin] for motif, twin in wanted.items() if twin in theirs.clips}
    return dataclasses.replace(ours, names=names, clips=clips), len(wanted.keys() & {*names, *clips})


def _same_cards(ours: Calibration, theirs: Calibration) -> dict[int, int]:
    """Their motif for each of ours. Their ring may have started anywhere, and the chest may lie any way round."""
    if not (ours.motifs and theirs.motifs):
        return {}
    turns = max(box.turns for each in (ours, theirs) if (box := each.layout.box))
    templates = Templates([middle(turned(card, n, turns), _INSIDE) for card in _cards(theirs) for n in range(turns)])
    likeness = np.array([templates.best(card).reshape(-1, turns).max(axis=1) for card in _cards(ours)])
    pairs = {}
    for motif, twin in enumerate(likeness.argmax(axis=1)):
        rival = max(np.delete(likeness[motif], twin).max(), np.delete(likeness[:, twin], motif).max())
        if likeness[motif, twin] > max(_LEAST_LIKENESS, rival + _LEAST_LEAD):
            pairs[motif] = int(twin)
    return pairs


def _cards(calibration: Calibration) -> list[Array]:
    return [
        detail(geometry.resized(decode(calibration.card(motif)), _SIDE / DOOR_PIXELS)) for motif in calibration.motifs
    ]
