"""Learns a box from its set-up photos. Each part is learned on its own, or names the photos to take again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from assistant.dialogue import Problem
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import PARTS, Part
from assistant.games.ghost.vision.learn.box import Box
from assistant.games.ghost.vision.learn.dial import find_dial
from assistant.games.ghost.vision.learn.doors import learn_doors
from assistant.games.ghost.vision.learn.figure import learn_ghost
from assistant.games.ghost.vision.learn.folder import photos_in
from assistant.games.ghost.vision.learn.holes import learn_holes
from assistant.games.ghost.vision.learn.retake import retake
from assistant.games.ghost.vision.learn.ring import STEPS, learn_ring, with_clock_of
from assistant.games.ghost.vision.learn.stored import assemble, box_of, lid_of
from assistant.games.ghost.vision.learn.trial import try_clock, try_doors, try_lid, try_magnet
from assistant.vision.colour import is_colourless
from assistant.vision.pictures import Image
from assistant.vision.registration import Picture

T = TypeVar("T")

NEEDED: dict[Part, tuple[str, ...]] = {
    "doors": ("closed", "open"),
    "clock": STEPS,
    "magnet": ("ghost",),
    "lid": ("lid-empty", "lid-full"),
}
PHOTOS = tuple(name for names in NEEDED.values() for name in names)


@dataclass(frozen=True)
class Lesson:
    calibration: Calibration
    learned: tuple[Part, ...]
    failed: Mapping[Part, Problem]  # but for a part that was known before and has no photo now


def learn_folder(folder: Path) -> Calibration:
    return learn(photos_in(folder, PHOTOS))


def learn(photos: Mapping[str, Image]) -> Calibration:
    return study(photos).calibration


def study(
    photos: Mapping[str, Image],
    before: Calibration | None = None,
    parts: Collection[Part] = PARTS,
    balls: int | None = None,
) -> Lesson:
    """A part that these photos do not teach stays as it was `before`. If they teach none, that is a `Problem`.

    `balls` is how many the owner put into the holes.
    """
    failed: dict[Part, Problem] = {}
    shown = [part for part in parts if any(name in photos for name in NEEDED[part])]

    def attempt(part: Part, step: Callable[..., T]) -> T | None:
        try:
            if missing := [name for name in NEEDED[part] if name not in photos]:
                raise retake("missing", *missing, n=len(missing))
            if grey := [name for name in NEEDED[part] if is_colourless(photos[name])]:
                raise retake("colourless", *grey)
            return step(*(photos[name] for name in NEEDED[part]))
        except Problem as problem:
            failed[part] = problem
            return None

    def magnet(photo: Image) -> Box:
        if not (box and box.doors):
            raise retake("needs_doors")
        return try_magnet(learn_ghost(box, photo), photo)

    box = known = box_of(before)
    if doors := attempt("doors", lambda closed, opened: try_doors(learn_doors(closed, opened), closed, opened)):
        box = carried_over(doors, known)
    box = attempt("clock", lambda *steps: learn_clock(box, steps)) or numbered(box, failed["clock"])
    box = attempt("magnet", magnet) or box
    lid = attempt("lid", lambda empty, full: try_lid(learn_holes(box, empty, full), empty, full, balls)) or lid_of(
        before
    )
    if len(failed) == len(PARTS):
        wanted = [name for part in parts for name in NEEDED[part]]
        raise failed[shown[0]] if shown else retake("missing", *wanted, n=len(wanted))
    calibration = assemble(box, lid)
    told = [part for part in parts if part in shown or part not in calibration.parts]
    learned = tuple(part for part in PARTS if part not in failed)
    return Lesson(calibration, learned, {part: failed[part] for part in told if part in failed})


def learn_clock(box: Box | None, photos: Sequence[Image], slips: Sequence[int] = (0,) * len(STEPS)) -> Box:
    return try_clock(learn_ring(box if box and box.doors else find_dial(photos), photos, slips), photos)


def carried_over(box: Box, before: Box | None) -> Box:
    """New doors, with the clock and the ghost that were known, if it is the same box."""
    if before is None or before.find(Picture(box.photo)) is None:
        return box
    with suppress(Problem):
        box = with_clock_of(box, before)
    return replace(box, ghost=before.ghost)


def numbered(box: Box | None, problem: Problem) -> Box | None:
    """A clock whose pictures cannot be learned may still have shown where 12 is."""
    upright = problem.values.get("numbered")
    return upright if isinstance(upright, Box) and box and not box.window else box
