"""Tells a sighting: as JSON, in words, or as marks on its picture."""

from typing import Any

import cv2
import numpy as np

from assistant.vision.calibration import Calibration
from assistant.vision.pictures import Image
from assistant.vision.sighting import DOORS, DoorSight, LidSight, Point, Sighting
from assistant.words.catalogue import Words

_WHITE, _GREEN, _ORANGE, _BLACK = (255, 255, 255), (90, 230, 90), (0, 170, 255), (0, 0, 0)
_LETTERS = "ABCDEFGHIJKLM"  # on a picture, a card and the clock that show the same motif get the same letter


def as_json(words: Words, calibration: Calibration, sighting: Sighting) -> dict[str, Any]:
    def name(motif: int | None) -> str | None:
        return None if motif is None else calibration.motif_name(words, motif)

    def door(sight: DoorSight) -> dict[str, Any]:
        x, y = _pixel(sight.centre) if sight.centre else (None, None)
        return {"number": sight.number, "x": x, "y": y, "state": sight.state, "motif": name(sight.motif)}

    lid, ghost = sighting.lid, sighting.ghost
    return {
        "doors": [door(sight) for sight in sighting.doors],
        "clock": name(sighting.clock),
        "lid": lid and {"in_holes": lid.in_holes, "loose": lid.loose, "pose": lid.pose},
        "ghost": ghost and {"door": ghost.door, "x": round(ghost.magnet[0]), "y": round(ghost.magnet[1])},
    }


def describe(words: Words, calibration: Calibration, sighting: Sighting) -> str:
    box = [words("vision.see.no_box")] if sighting.door_width is None else _box(words, calibration, sighting)
    return " ".join([*box, *_lid(words, sighting.lid)])


def _box(words: Words, calibration: Calibration, sighting: Sighting) -> list[str]:
    said = [
        words("vision.see.card_unclear", door=door.number)
        if door.motif is None
        else words("vision.see.card", door=door.number, motif=calibration.motif_name(words, door.motif))
        for door in sighting.doors
        if door.state == "open"
    ]
    if hidden := [door.number for door in sighting.doors if door.state is None]:
        said.append(words("vision.see.hidden", n=len(hidden), doors=words.join(hidden)))
    if closed := sum(door.state == "closed" for door in sighting.doors):
        said.append(words("vision.see.all_closed") if closed == DOORS else words("vision.see.rest_closed", n=closed))
    if sighting.clock is None:
        said.append(words("vision.see.no_clock"))
    else:
        said.append(words("vision.see.clock", motif=calibration.motif_name(words, sighting.clock)))
    if sighting.stray_near:
        said.append(words("vision.see.stray", door=sighting.stray_near))
    if ghost := sighting.ghost:
        said.append(words("vision.see.magnet", door=ghost.door) if ghost.door else words("vision.see.ghost"))
    return said


def _lid(words: Words, lid: LidSight | None) -> list[str]:
    if lid is None or lid.pose == "gone":
        return [words("vision.see.no_lid")]
    if lid.pose == "moving":
        return [words("vision.see.lid_moving")]
    if lid.in_holes is None:
        return [words("vision.see.lid_covered" if lid.reached_into else "vision.see.lid_unclear")]
    return [
        words("vision.see.in_holes", n=lid.in_holes),
        *([words("vision.see.loose", n=lid.loose)] if lid.loose else []),
    ]


def draw(image: Image, sighting: Sighting) -> Image:
    """A copy with the marks. Each state has a sign of its own as well as a colour."""
    marked = image.copy()
    unit = sighting.door_width or image.shape[1] / 20
    line = max(1, round(unit / 30))
    for door in sighting.doors:
        if door.centre:
            colour = {"closed": _WHITE, "open": _GREEN, None: _ORANGE}[door.state]
            text = str(door.number) if door.state == "closed" else f"{door.number} {_letter(door.motif)}"
            cv2.circle(marked, _pixel(door.centre), round(0.55 * unit), colour, line, cv2.LINE_AA)
            _label(marked, text, (door.centre[0], door.centre[1] + 0.5 * unit), unit, colour)
    if sighting.clock_centre:
        _label(
            marked, _letter(sighting.clock), sighting.clock_centre, unit, _ORANGE if sighting.clock is None else _GREEN
        )
    if ghost := sighting.ghost:
        for colour, thickness in ((_BLACK, 3 * line), (_WHITE, line)):
            cv2.drawMarker(marked, _pixel(ghost.magnet), colour, cv2.MARKER_CROSS, round(unit / 2), thickness)
    if (lid := sighting.lid) and lid.outline:
        colour = _ORANGE if lid.in_holes is None else _GREEN
        cv2.polylines(marked, [np.array(lid.outline).round().astype(np.int32)], True, colour, line, cv2.LINE_AA)
        for place in lid.filled:
            cv2.circle(marked, _pixel(place), round(unit / 4), _GREEN, line, cv2.LINE_AA)
        x, y = np.mean(lid.outline[:2], axis=0)
        _label(marked, "?" if lid.in_holes is None else str(lid.in_holes), (x, y), 1.5 * unit, colour)
    return marked


def caption(image: Image, text: str) -> Image:
    marked, unit = image.copy(), image.shape[1] / 8
    _label(marked, text, (image.shape[1] / 2, unit / 2), unit, _WHITE)
    return marked


def _letter(motif: int | None) -> str:
    return "?" if motif is None else _LETTERS[motif]


def _pixel(place: Point) -> tuple[int, int]:
    return round(place[0]), round(place[1])


def _label(image: Image, text: str, centre: Point, unit: float, colour: tuple[int, int, int]) -> None:
    scale, thickness, pad = unit / 100, max(1, round(unit / 45)), round(unit / 15)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, thickness)
    x, y = _pixel((centre[0] - width / 2, centre[1] + height / 2))
    cv2.rectangle(image, (x - pad, y - height - pad), (x + width + pad, y + pad), _BLACK, cv2.FILLED)
    cv2.putText(image, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, thickness, cv2.LINE_AA)
