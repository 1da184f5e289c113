"""Tells what shows of a ghost in a hand, and where the rest of it cannot be, by holding the box against a clear one."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.appearance import Appearance
from assistant.games.ghost.vision.parts.box import BoxTop
from assistant.vision import geometry as geo
from assistant.vision import nets
from assistant.vision.moments import Moment
from assistant.vision.pictures import Array, Image

PIXELS = 24  # to a door, as the net sees it
_ROUGH = 6  # the same, where only an arm must show
_AROUND_BOX, _AROUND_ARM = 1.5, 1.5  # doors
_NEW = 0.3  # in log colour: more than a soft shadow
_SHOWN, _BARE = 0.5, -0.5  # the net's log odds
_LEAST_SHOWN, _LONGEST = 8, 3 * PIXELS  # of the figure, in pixels


@dataclass(frozen=True, eq=False)
class Intrusion:
    """What has come over the box, in its view."""

    middle: Array
    frame: Array  # from a view of all of it, and of what it may hold
    size: tuple[int, int]
    light: Array  # the gains that undo a change of light


@dataclass(frozen=True, eq=False)
class Glimpse:
    frame: Array  # into the view of the box
    figure: Array  # a mask of what shows of it
    bare: Array  # and of where neither it is nor anything that could hide it
    spot: Array  # what looks most like its magnet, in the view of the box
    spot_odds: float  # the net's log odds that it is


class ClearBox:
    """A picture of the box with nothing over it."""

    def __init__(self, top: BoxTop, ghost: Appearance, now: Moment, pose: Array) -> None:
        self._picture, self._pose, closed = now.picture.colour, pose, top.plane.reference
        self._area = geo.shift(*[-_AROUND_BOX * DOOR_PIXELS] * 2) @ geo.zoom(DOOR_PIXELS / _ROUGH)
        width, height = (int((side / DOOR_PIXELS + 2 * _AROUND_BOX) * _ROUGH) for side in geo.size_of(closed))
        self._size = width, height
        self._rough = self._roughly(now, pose)
        then, lasting = (
            geo.view(each, self._area, self._size, cv2.BORDER_CONSTANT) for each in (closed, top.between_doors)
        )
        light = np.add(cv2.mean(self._rough, lasting // 255), 1) / np.add(cv2.mean(then, lasting // 255), 1)
        self._colours = np.minimum(ghost.colour * light[:3], 255), ghost.magnet_colour

    def _roughly(self, now: Moment, pose: Array) -> Array:
        return geo.view(now.thumbnail, geo.zoom(now.zoom) @ pose @ self._area, self._size, cv2.BORDER_CONSTANT)

    def arm(self, moment: Moment, pose: Array) -> Intrusion | None:
        now = self._roughly(moment, pose)
        before, after = (view[::3, ::3].reshape(-1, 3) for view in (self._rough, now))
        if not (seen := np.minimum(before, after).all(axis=1)).any():
            return None
        light = np.diag(geo.median(before[seen] / after[seen]))
        new = geo.length(geo.logarithm(cv2.transform(now, light)) - geo.logarithm(self._rough)) > _NEW
        places = cv2.findNonZero(cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_OPEN, geo.disc(1)))
        if places is None:
            return None
        places, room = places.reshape(-1, 2), round(_AROUND_ARM * _ROUGH)
        first, last = (places.min(axis=0) - room).clip(0), np.minimum(places.max(axis=0) + room, self._size)
        width, height = ((last - first) * PIXELS // _ROUGH).tolist()
        frame = self._area @ geo.shift(*first) @ geo.zoom(_ROUGH / PIXELS)
        return Intrusion(geo.project(self._area, places.mean(axis=0)), frame, (width, height), light)

    def glimpse(self, colour: Image, pose: Array, arm: Intrusion) -> Glimpse | None:
        now, clear = (
            geo.view(image, place @ arm.frame, arm.size, cv2.BORDER_CONSTANT)
            for image, place in ((colour, pose), (self._picture, self._pose))
        )
        seen = cv2.erode(cv2.min(geo.grey(now), geo.grey(clear)), geo.disc(1))  # black is beyond the picture
        now, clear = (cv2.copyTo(view, seen) for view in (cv2.transform(now, arm.light), clear))
        shown, covered, magnet = nets.run("ghost-finder", for_net(clear, now, *self._colours)[None])[0]
        # Further from where it shows best, something pale is a cuff.
        near = cv2.circle(np.zeros_like(seen), cv2.minMaxLoc(shown, seen)[3], _LONGEST, 1, cv2.FILLED)
        figure = (shown > _SHOWN) & (seen > 0) & (near > 0)
        if figure.sum() < _LEAST_SHOWN:
            return None
        _, odds, _, spot = cv2.minMaxLoc(geo.blurred(magnet, 0.7))
        bare = (covered < _BARE) & (seen > 0) & ~figure
        return Glimpse(arm.frame, figure, bare, geo.project(arm.frame, spot), odds)


def for_net(clear: Array, now: Array, figure: Array, magnet: Array) -> Array:
    """Each colour beside the figure's, how it has changed, and how far it is from the magnet's."""
    shares = np.log(np.arange(256)[:, None, None] / figure + 0.1).astype(np.float32)
    before, after = cv2.LUT(clear, shares), cv2.LUT(now, shares)
    return np.dstack(
        [after + 0.7, 2 * (after - before), np.exp(-2 * geo.apart(after, np.log(magnet + 0.1, dtype=np.float32)))]
    )
