"""Follows the ghost's magnet through a video, and tells its speed."""

import math
from collections import deque
from dataclasses import replace

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.box import BoxTop
from assistant.games.ghost.vision.parts.figure import Figure, Magnet
from assistant.games.ghost.vision.photo import GhostReaders
from assistant.games.ghost.vision.sighting import GhostSight, Point
from assistant.vision import geometry as geo
from assistant.vision.moments import Moment, Watch
from assistant.vision.pictures import Array, Image

_SEEK_EVERY = 0.15  # seconds, while no figure is in view
_CALM = 0.3  # seconds without change, after which the box is taken to be clear
_SPEED_OVER = 0.12  # seconds
_UNKNOWN_SPEED = 10.0  # a ghost that has only just come into view is travelling
_FIT_WORSENED = 0.05  # in correlation, after which the whole box is searched again
_SAME_SPOT = 0.4  # door widths between two looks, which is a slow hand


class GhostTracker:
    def __init__(self, readers: GhostReaders, top: BoxTop) -> None:
        self._readers, self._top = readers, top
        self._watch = Watch()
        self._figure: Figure | None = None
        self._magnet: Magnet | None = None
        self._spot: Point | None = None  # where the magnet alone last seemed to be
        self._survey: Array | None = None
        self._clear: Image | None = None
        self._clear_at = -math.inf
        self._trail: deque[tuple[float, Point]] = deque(maxlen=30)

    def __call__(self, now: Moment, pose: Array, all_in_view: bool) -> GhostSight | None:
        since = now.t - self._watch.read_at
        if self._watch.changed(now):
            if self._figure or since >= _SEEK_EVERY:
                self._seek(now, pose)
        elif all_in_view and since > _CALM and self._clear_at < self._watch.read_at and not self._magnet:
            self._clear, self._clear_at = self._readers.magnet.view(now.picture.colour, pose), now.t
        if self._magnet is None:
            return None
        sight = self._readers.figure.sight(self._magnet, now.enlarge @ pose)
        earlier = [(t, place) for t, place in self._trail if _SPEED_OVER <= now.t - t < 1]
        self._trail.append((now.t, sight.on_box))
        if not earlier:
            return replace(sight, speed=_UNKNOWN_SPEED)
        then, place = earlier[-1]
        return replace(sight, speed=math.dist(sight.on_box, place) / (now.t - then))

    def _seek(self, now: Moment, pose: Array) -> None:
        finder, colour, last = self._readers.figure, now.picture.colour, self._figure
        self._figure = last and finder.fit(colour, pose, last.place)
        if not (last and self._figure and self._figure.score > last.score - _FIT_WORSENED):
            before, self._survey = self._survey, finder.survey(colour, pose)
            figures = filter(None, (self._figure, finder.find(colour, pose, self._survey, before)))
            self._figure = max(figures, key=lambda figure: figure.score, default=None)
        self._magnet = finder.magnet_of(colour, pose, self._figure) if self._figure else self._alone(colour, pose)
        self._watch.mark(now, geo.project(pose, finder.reach if self._figure else self._top.hull[:, 0]))

    def _alone(self, colour: Image, pose: Array) -> Magnet | None:
        """A spot is weaker evidence than a figure, so it must be seen twice in nearly one place."""
        spotter, before = self._readers.magnet, self._spot
        self._spot = None if self._clear is None else spotter.spot(spotter.view(colour, pose), self._clear)
        if before and self._spot and math.dist(before, self._spot) < _SAME_SPOT * DOOR_PIXELS:
            return Magnet(self._spot)
        return None
