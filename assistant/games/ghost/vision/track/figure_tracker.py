"""Follows the ghost's magnet through a video, and tells its speed."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.box import BoxTop
from assistant.games.ghost.vision.parts.figure import Figure
from assistant.games.ghost.vision.parts.magnet import Magnet
from assistant.games.ghost.vision.parts.marks import Lantern
from assistant.games.ghost.vision.photo import GhostReaders
from assistant.games.ghost.vision.sighting import GhostSight
from assistant.games.ghost.vision.track.resting_ghost import RestingGhost
from assistant.vision import geometry as geo
from assistant.vision.moments import Moment, Watch
from assistant.vision.pictures import Array

_SEEK_EVERY, _SEEK_LANTERN_EVERY = 0.25, 0.1  # seconds, while no figure is in view
_CALM = 0.3  # seconds without change, after which the box is taken to be clear
_SPEED_OVER = 0.12  # seconds
_UNKNOWN_SPEED = 10.0  # a ghost that has only just come into view is travelling
_FIT_WORSENED = 0.05  # in correlation, after which the whole box is searched again
_SAME_ARM = 0.7 * DOOR_PIXELS  # between a magnet that sticks out and one that dangles


class _Speedometer:
    def __init__(self) -> None:
        self._trail: deque[tuple[float, Array]] = deque(maxlen=30)

    def __call__(self, t: float, place: Array) -> float:
        earlier = [(then, there) for then, there in self._trail if _SPEED_OVER <= t - then < 1]
        self._trail.append((t, place))
        if not earlier:
            return _UNKNOWN_SPEED
        then, there = earlier[-1]
        return math.dist(place, there) / DOOR_PIXELS / (t - then)


class LanternTracker:
    """For the printed ghost."""

    def __init__(self, lantern: Lantern) -> None:
        self._lantern, self._watch, self._speed = lantern, Watch(), _Speedometer()
        self._magnet: Magnet | None = None

    def __call__(self, now: Moment, pose: Array, all_in_view: bool, stirred_at: float) -> GhostSight | None:
        if (self._magnet or now.t - self._watch.read_at >= _SEEK_LANTERN_EVERY) and self._watch.changed(now):
            self._magnet = self._lantern.magnet(now.picture.colour, pose)
            self._watch.mark(now, geo.project(pose, self._lantern.reach))
        if self._magnet is None:
            return None
        speed = self._speed(now.t, np.array(self._magnet.place))
        return replace(self._lantern.beneath.sight(self._magnet, now.enlarge @ pose), speed=speed)


class GhostTracker:
    def __init__(self, readers: GhostReaders, top: BoxTop) -> None:
        self._readers, self._top = readers, top
        self._watch = Watch()
        self._figure: Figure | None = None
        self._magnet: Magnet | None = None  # as its face tells
        self._step: Array = np.zeros(2)  # its last, which it takes again unless it stops short
        self._survey: Array | None = None
        self._resting: RestingGhost | None = None
        self._clear_at = -math.inf
        self._speed = _Speedometer()

    def __call__(self, now: Moment, pose: Array, all_in_view: bool, stirred_at: float) -> GhostSight | None:
        if (self._figure or now.t - self._watch.read_at >= _SEEK_EVERY) and self._watch.changed(now):
            self._seek(now, pose)
        magnet = self._checked(now, pose, stirred_at)
        if magnet is None:
            if all_in_view and self._clear_at < stirred_at < now.t - _CALM:
                self._resting, self._clear_at = RestingGhost(self._readers, self._top, now, pose), now.t
            return None
        # A faint magnet is taken to stick out in one frame and to dangle in the next, and that is no movement.
        speed = self._speed(now.t, self._hand_of(self._figure) if self._figure else np.array(magnet.place))
        return replace(self._readers.beneath.sight(magnet, now.enlarge @ pose), speed=speed)

    def _checked(self, now: Moment, pose: Array, stirred_at: float) -> Magnet | None:
        """A face leaves open which arm is which, and a pale table can pass for one. The whole outline knows better."""
        by_face, resting = self._magnet, self._resting
        at_door = by_face if by_face and self._readers.beneath.door_of(by_face) else None
        if not resting or (at_door and not at_door.assumed and not resting.has_looked):
            return by_face
        by_outline = resting.magnet(now, pose, stirred_at)
        borne_out = at_door and by_outline and math.dist(at_door.place, by_outline.place) < _SAME_ARM
        return by_face if borne_out or not resting.has_looked else by_outline

    def _hand_of(self, figure: Figure) -> Array:
        return geo.project(figure.place, self._readers.appearance.hand)

    def _seek(self, now: Moment, pose: Array) -> None:
        finder, colour, last = self._readers.figure, now.picture.colour, self._figure
        self._figure = last and (
            finder.fit(colour, pose, geo.shift(*self._step) @ last.place) or finder.fit(colour, pose, last.place)
        )
        if not (last and self._figure and self._figure.score > last.score - _FIT_WORSENED):
            before, self._survey = self._survey, finder.survey(colour, pose)
            figures = filter(None, (self._figure, finder.find(colour, pose, self._survey, before)))
            self._figure = max(figures, key=lambda figure: figure.score, default=None)
        self._step = self._hand_of(self._figure) - self._hand_of(last) if last and self._figure else np.zeros(2)
        self._magnet = finder.magnet_of(colour, pose, self._figure) if self._figure else None
        self._watch.mark(now, geo.project(pose, finder.reach if self._figure else self._top.hull[:, 0]))
