"""Tells a sighting: as JSON, in words, or as marks on its picture."""

import itertools
from typing import Any

import cv2
import numpy as np

from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.sighting import DoorSight, LidSight, Sighting
from assistant.vision.marks import BLACK, WHITE, label, pixel
from assistant.vision.pictures import Image, Point
from assistant.words.catalogue import Words

_GREEN, _ORANGE = (90, 230, 90), (0, 170, 255)
_LETTERS = "ABCDEFGHIJKLM"  # on a picture, a card and the clock that show the same motif get the same letter


def as_json(words: Words, calibration: Calibration, sighting: Sighting, scale: float = 1) -> dict[str, Any]:
    def place(point: Point) -> dict[str, int]:
        return {"x": round(point[0] * scale), "y": round(point[1] * scale)}

    def name(motif: int | None) -> str | None:
        return None if motif is None else calibration.motif_name(words, motif)

    def door(sight: DoorSight) -> dict[str, Any]:
        centre = place(sight.centre) if sight.centre else {"x": None, "y": None}
        return {"number": sight.number, **centre, "state": sight.state, "motif": name(sight.motif)}

    lid, ghost = sighting.lid, sighting.ghost
    return {
        "doors": [door(sight) for sight in sighting.doors],
        "clock": name(sighting.clock),
        "lid": lid and {"in_holes": lid.in_holes, "loose": lid.loose, "pose": lid.pose},
        "ghost": ghost and {"door": ghost.door, **place(ghost.magnet)},
        "colourless": sighting.colourless,
    }


def describe(words: Words, calibration: Calibration, sighting: Sighting) -> str:
    said = [words("camera.colourless")] if sighting.colourless else []
    if calibration.layout.box:
        said += (
            [words("ghost_vision.see.no_box")] if sighting.door_width is None else _box(words, calibration, sighting)
        )
    return " ".join(said + (_lid(words, sighting.lid) if calibration.layout.lid else []))


def _box(words: Words, calibration: Calibration, sighting: Sighting) -> list[str]:
    said = [
        words("ghost_vision.see.card_unclear", door=door.number)
        if door.motif is None
        else words("ghost_vision.see.card", door=door.number, motif=calibration.motif_name(words, door.motif))
        for door in sighting.doors
        if door.state == "open"
    ]
    if hidden := [door.number for door in sighting.doors if door.state is None and door.centre]:
        said.append(words("ghost_vision.see.hidden", n=len(hidden), doors=words.join(hidden)))
    if closed := sum(door.state == "closed" for door in sighting.doors):
        said.append(
            words("ghost_vision.see.all_closed") if closed == DOORS else words("ghost_vision.see.rest_closed", n=closed)
        )
    if sighting.clock is not None:
        said.append(words("ghost_vision.see.clock", motif=calibration.motif_name(words, sighting.clock)))
    elif "clock" in calibration.parts:
        said.append(words("ghost_vision.see.no_clock"))
    if sighting.stray_near:
        said.append(words("ghost_vision.see.stray", door=sighting.stray_near))
    if ghost := sighting.ghost:
        said.append(
            words("ghost_vision.see.magnet", door=ghost.door) if ghost.door else words("ghost_vision.see.ghost")
        )
    return said


def _lid(words: Words, lid: LidSight | None) -> list[str]:
    if lid is None or lid.pose == "gone":
        return [words("ghost_vision.see.no_lid")]
    if lid.pose == "moving":
        return [words("ghost_vision.see.lid_moving")]
    if lid.in_holes is None:
        return [words("ghost_vision.see.lid_covered" if lid.reached_into else "ghost_vision.see.lid_unclear")]
    kind, loose = ("shown", lid.shown) if lid.loose is None else ("loose", lid.loose)
    return [
        words("ghost_vision.see.in_holes", n=lid.in_holes),
        *[words(f"ghost_vision.see.{kind}", n=loose)] * bool(loose),
    ]


def draw(image: Image, sighting: Sighting) -> Image:
    """A copy with the marks. Each state has a sign of its own as well as a colour."""
    marked = image.copy()
    unit = sighting.door_width or image.shape[1] / 20
    line = max(1, round(unit / 30))
    for door in sighting.doors:
        if door.centre:
            colour = {"closed": WHITE, "open": _GREEN, None: _ORANGE}[door.state]
            text = str(door.number) if door.state == "closed" else f"{door.number} {_letter(door.motif)}"
            cv2.circle(marked, pixel(door.centre), round(0.55 * unit), colour, line, cv2.LINE_AA)
            label(marked, text, (door.centre[0], door.centre[1] + 0.5 * unit), unit, colour)
    if sighting.clock_centre:
        label(
            marked, _letter(sighting.clock), sighting.clock_centre, unit, _ORANGE if sighting.clock is None else _GREEN
        )
    if ghost := sighting.ghost:
        for colour, thickness in ((BLACK, 3 * line), (WHITE, line)):
            cv2.drawMarker(marked, pixel(ghost.magnet), colour, cv2.MARKER_CROSS, round(unit / 2), thickness)
    if (lid := sighting.lid) and lid.outline:
        colour = _ORANGE if lid.in_holes is None else _GREEN
        cv2.polylines(marked, [np.array(lid.outline).round().astype(np.int32)], True, colour, line, cv2.LINE_AA)
        for place in itertools.compress(lid.seats, lid.holes):
            cv2.circle(marked, pixel(place), round(unit / 4), _GREEN, line, cv2.LINE_AA)
        x, y = np.mean(lid.outline[:2], axis=0)
        label(marked, "?" if lid.in_holes is None else str(lid.in_holes), (x, y), 1.5 * unit, colour)
    return marked


def _letter(motif: int | None) -> str:
    return "?" if motif is None else _LETTERS[motif]
