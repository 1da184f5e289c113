"""Reads a video or a webcam. It follows box and lid instead of finding them anew, and reads only what has changed."""

import math
from dataclasses import replace

import cv2
import numpy as np

from assistant.dialogue.steps import Frame
from assistant.games.ghost.rules.box import DOORS
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.box import door_outline
from assistant.games.ghost.vision.parts.doors import UNSEEN, Behind
from assistant.games.ghost.vision.photo import NO_BOX, BoxReaders, as_set_up, both_as_set_up, readers_of
from assistant.games.ghost.vision.sighting import Sighting
from assistant.games.ghost.vision.track.figure_tracker import GhostTracker, LanternTracker
from assistant.games.ghost.vision.track.lid_tracker import LidTracker
from assistant.vision import geometry as geo
from assistant.vision.colour import is_colourless
from assistant.vision.drift import Drift
from assistant.vision.moments import Moment, Patience, Watch
from assistant.vision.pictures import Array, Image
from assistant.vision.registration import FOUND
from assistant.vision.steady import Steady

_DOORS_A_SECOND = 45  # that are read at most, so that flickering light cannot overload the computer
_POSE_EVERY = 1.0  # seconds, while only a hand seems to move
_DIAL_EVERY = 2.5  # seconds, while it is in doubt which way round the box stands
_COLOUR_EVERY = 0.5  # seconds
_CALM = 0.8  # seconds without a change, after which no hand is over the box
_BEYOND_FLICKER = 20  # grey levels
_BUMPED = 0.2 * DOOR_PIXELS  # further than a hand drags the pose


class Tracker:
    def __init__(self, calibration: Calibration) -> None:
        cv2.setNumThreads(1)  # on pictures this small, OpenCV's threads cost more than they save
        self._readers = readers_of(calibration)
        self._last: Moment | None = None

    def __call__(self, frame: Frame) -> Sighting:
        last, now = self._last, Moment(frame, self._last)
        self._last = now
        if last is None or last.picture.size != now.picture.size or now.t < last.t:  # another camera or video
            box, lid = self._readers
            self._box = _BoxTracker(box, as_set_up(box.layout, now.picture)) if box else None
            self._lid = LidTracker(lid, both_as_set_up(lid, box, now.picture)) if lid else None
            self._drift, self._coloured_at, self._colourless = Drift(), -math.inf, False
        self._drift.follow(now.t, now.thumbnail, now.zoom, self._lid.outline if self._lid else None)
        now.camera = self._drift.total
        if now.t - self._coloured_at > _COLOUR_EVERY:
            self._coloured_at, self._colourless = now.t, is_colourless(now.thumbnail)
        pose = self._box.locate(now) if self._box else None
        sighting = self._box.read(now) if self._box and pose is not None else NO_BOX
        return replace(sighting, lid=self._lid(now, pose) if self._lid else None, colourless=self._colourless)


class _BoxTracker:
    def __init__(self, readers: BoxReaders, guess: Array) -> None:
        self._readers, self._pose = readers, guess
        self._found, self._camera = False, np.eye(3)
        self._verified: Array | None = None  # the last pose that the dial bore out
        self._verified_at = -math.inf
        self._plain = False  # the dial left no doubt, so it is not asked again until the box moves
        self._watch, self._patience = Watch(), Patience()
        self._forget()

    def _forget(self) -> None:
        readers = self._readers
        self._door_watches, self._window = [Watch() for _ in readers.layout.doors], Watch()
        self._doors = [Steady[Behind]() for _ in readers.layout.doors]
        self._clock = Steady[int]()
        lantern = LanternTracker(readers.lantern) if readers.lantern else None
        self._ghost = GhostTracker(readers.ghost, readers.top) if readers.ghost else lantern
        self._changed, self._read_at = list(range(len(self._doors))), -math.inf
        self._calm, self._sought = Watch(), False
        self._stray: int | None = None
        self._tidy: Image | None = None  # in the light of now, so that little is new beside it

    def locate(self, now: Moment) -> Array | None:
        box = self._readers.top
        if not np.array_equal(now.camera, self._camera):  # a zoom or a pan is no bump
            step, self._camera = now.camera @ geo.inverse(self._camera), now.camera
            self._pose, self._verified = step @ self._pose, None if self._verified is None else step @ self._verified
        self._changed = [n for n, watch in enumerate(self._door_watches) if watch.changed(now)]
        due = now.t - self._watch.read_at > (0 if 2 * len(self._changed) >= len(self._doors) else _POSE_EVERY)
        if self._found and not (due and self._watch.changed(now)):
            return self._pose
        fit = box.plane.follow(now.picture, self._pose, close=4)
        found = fit if fit.support >= FOUND else None
        if found:
            bumped = self._verified is None or box.plane.distance(self._verified, fit.pose) > _BUMPED
            if bumped or (not self._plain and now.t - self._verified_at > _DIAL_EVERY):
                verified = box.right_way_round(now.picture, fit, self._pose)
                self._verified, self._verified_at = verified.pose if verified else self._verified, now.t
                self._plain = bool(verified and box.is_plain(now.picture, verified.pose))
                found = verified or (None if bumped else fit)  # a hand may hide the dial of a box that has not moved
        if not found and self._patience.due(now.t) and (found := box.search(now.picture, self._pose)):
            self._verified, self._verified_at, self._plain = found.pose, now.t, False
        if found:
            if not self._found or box.plane.distance(self._pose, found.pose) > _BUMPED:
                self._forget()
            self._pose = found.pose
            self._patience.reset()
            self._watch.mark(now, geo.project(self._pose, box.hull[:, 0]))
        self._found = found is not None
        return found.pose if found else None

    def read(self, now: Moment) -> Sighting:
        readers, pose, colour = self._readers, self._pose, now.picture.colour
        changed = sorted(self._changed, key=lambda n: self._door_watches[n].read_at)
        latest = [door.value or UNSEEN for door in self._doors]
        for n in changed[: max(2, round(min(DOORS, _DOORS_A_SECOND * (now.t - self._read_at))))]:
            latest[n] = readers.doors.read(colour, pose, n) if readers.doors else UNSEEN
            self._door_watches[n].mark(now, geo.project(pose, door_outline(readers.layout.doors[n], 0.6)))
        self._read_at = now.t
        clock = self._clock.value
        if readers.clock and readers.layout.window and self._window.changed(now):
            clock = readers.clock.read(colour, pose)
            self._window.mark(now, geo.project(pose, door_outline((*readers.layout.window, 0), 0.6)))
        doors = [door.see(now.t, behind) or UNSEEN for door, behind in zip(self._doors, latest, strict=True)]
        all_in_view = UNSEEN not in latest and (clock is not None or not readers.clock)
        if self._calm.stirred(now, _BEYOND_FLICKER):
            self._calm.mark(now, geo.project(pose, readers.top.hull[:, 0]))
            self._stray, self._sought = None, False
        ghost = self._ghost(now, pose, all_in_view, self._calm.read_at) if self._ghost else None
        return self._with_clutter(
            now, readers.sighting(now.enlarge @ pose, doors, self._clock.see(now.t, clock), ghost)
        )

    def _with_clutter(self, now: Moment, sighting: Sighting) -> Sighting:
        """A dropped door is sought once, each time that all has come to rest."""
        stirring = now.t - self._calm.read_at < _CALM
        if (spotter := self._readers.stray) and not (stirring or self._sought or sighting.ghost):
            self._stray, self._sought = spotter.near(now.picture.colour, self._pose, sighting, self._tidy), True
            if self._stray is None:
                self._tidy = spotter.view(now.picture.colour, self._pose)
        return replace(sighting, stirring=stirring, stray_near=self._stray)
