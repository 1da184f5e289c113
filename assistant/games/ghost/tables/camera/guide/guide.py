"""Guidance at a camera table: steers a hand to a door, and lets a pointing finger explore."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from assistant.dialogue import Aside, Choice, Dialogue, Frame, Say
from assistant.games.ghost.motifs import BoxMotifs
from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.tables.camera.guide.directions import Steering
from assistant.games.ghost.tables.camera.guide.finger import Exploring, Finger, PointedSighting
from assistant.games.ghost.vision.sighting import Point, Sighting
from assistant.stage import Stage
from assistant.stage.questions import choice

if TYPE_CHECKING:
    from assistant.games.ghost.vision.calibration import Calibration
    from assistant.vision.pictures import Image

_FINGER_GAP = 0.18  # seconds between searches for a finger, which cost more than the rest of a frame
_RECENT_SECONDS = 1.0
_AT_THE_RIM = 0.8  # of the doors' mean distance from the clock


class Guide:
    def __init__(self, stage: Stage, calibration: Calibration) -> None:
        self._stage, self._words, self._doors = stage, stage.words, calibration.doors
        self._sees_magnet = "magnet" in calibration.parts
        self._exploring = Exploring(stage.words, self._doors, BoxMotifs(stage))
        self._steering: Steering | None = None
        self._explained = False
        self._hand: tuple[float, Point] | None = None  # when and where the magnet or finger was last seen
        self._loaded_finder: Callable[[Image], Point | None] | None = None
        self._pointing = False
        self._tip: tuple[float, Point | None] = (-math.inf, None)  # belongs to the camera's thread

    @property
    def steering(self) -> bool:
        return self._steering is not None

    @property
    def leads(self) -> bool:
        return self.steering or self._pointing

    def choices(self) -> tuple[Choice[Aside], ...]:
        def aside(command: str, key: str, then: Callable[[], Dialogue[None]], **values: object) -> Choice[Aside]:
            group = (heading, self._words("ghost_guide.to_a_door")) if values else (heading,)
            return replace(choice(self._words, command, f"ghost_guide.ask.{key}", **values).runs(then), group=group)

        heading = self._words("ghost_guide.heading")
        return (
            *(aside(f"guide {door}", "guide", partial(self._steer_to, door), door=door) for door in self._doors),
            aside("guide off", "guide_off", self._steer_no_more),
            aside("pointing on", "pointing_on", self._start_pointing),
            aside("pointing off", "pointing_off", self._stop_pointing),
            aside("seat here", "seat", self._learn_bearing),
        )

    def reader(self, read_table: Callable[[Frame], Sighting]) -> Callable[[Frame], Sighting]:
        """Adds the finger to each sighting while pointing is on."""

        def read(frame: Frame) -> Sighting:
            sighting = read_table(frame)
            if not (self._pointing and self._loaded_finder):
                return sighting
            if frame.t - self._tip[0] >= _FINGER_GAP:
                self._tip = frame.t, self._loaded_finder(frame.image)
            return PointedSighting(**vars(sighting), finger=self._finger(self._tip[1], sighting))

        return read

    def follow(self, t: float, sighting: Sighting) -> Dialogue[None]:
        """Never waits."""
        finger = sighting.finger if isinstance(sighting, PointedSighting) and self._pointing else None
        here = finger.on_box if finger else sighting.ghost.on_box if sighting.ghost else None
        if here is not None:
            self._hand = t, here
        explored = list(self._exploring.follow(t, sighting, finger)) if self._pointing else []
        if steering := self._steering:
            yield from steering.follow(t, here, "finger" if self._pointing else "ghost")
            if steering.over:
                self._exploring.skip(t, steering.door)
                self._steering = None
        else:
            yield from explored

    def stop(self) -> None:
        """The table has changed: a door was opened, or the turn has passed."""
        self._steering = None
        self._exploring.forget()

    def _finger(self, tip: Point | None, sighting: Sighting) -> Finger | None:
        from assistant.games.ghost.vision import places

        return tip and Finger(tip, places.on_box(tip, sighting, self._doors), places.on_lid(tip, sighting))

    def _steer_to(self, door: int) -> Dialogue[None]:
        if not (self._sees_magnet or self._pointing):
            yield from self._start_pointing()
        yield Say(self._words("ghost_guide.start", door=door))
        if not self._explained:
            self._explained = True
            yield Say(self._words("ghost_guide.explain"))
        bearing = self._stage.home.settings_as(GhostSettings).seat
        self._steering = Steering(self._words, door, self._doors[door], bearing, self._stage.now())

    def _steer_no_more(self) -> Dialogue[None]:
        self._steering = None
        yield Say(self._words("ghost_guide.stopped"))

    def _start_pointing(self) -> Dialogue[None]:
        if self._loaded_finder is None:
            yield Say(self._words("ghost_guide.loading"), passing=True)
            from assistant.vision.hands import FingerFinder

            self._loaded_finder = FingerFinder()
        self._pointing = True
        yield Say(self._words("ghost_guide.pointing"))

    def _stop_pointing(self) -> Dialogue[None]:
        self._pointing = False
        self._exploring.forget()
        yield Say(self._words("ghost_guide.not_pointing"))

    def _learn_bearing(self) -> Dialogue[None]:
        """Learns left and right anew, from a hand that is held over the near rim of the box."""
        rim = _AT_THE_RIM * sum(math.hypot(*place) for place in self._doors.values()) / len(self._doors)
        seen_at, place = self._hand or (-math.inf, (0.0, 0.0))
        if self._stage.now() - seen_at > _RECENT_SECONDS or math.hypot(*place) < rim:
            yield Say(self._words("ghost_guide.seat_unseen"))
            return
        self._stage.home.change_settings(seat=round(math.degrees(math.atan2(*place))) % 360)
        self._steering = None
        yield Say(self._words("ghost_guide.seated"))
