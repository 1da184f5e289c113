"""Learns the ghost's shape, and where its magnet hangs, from a photo of it lying on the closed box."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.learn.box import Box, LearnedFigure
from assistant.games.ghost.vision.learn.retake import retake
from assistant.vision import geometry as geo
from assistant.vision.pictures import Array, Image

_AREAS = (0.4, 9)  # of the figure, in doors
_REACH = 0.6 * DOOR_PIXELS  # of the magnet, from the figure
_NEW = 0.12  # in log colour: more than noise and a slight misfit of the pose
_BODY_COLOUR = 0.3  # in log colour from the figure's main colour, which takes in its shading
_VERY_BODY_COLOUR = 0.1  # the same, where the figure lies on its own colour
_MOST_GROWTH = 1.15  # times its area; more means that it has leaked into the dial
_MAGNET_SHOWS = 0.12  # in log colour; a fainter spot may be a shadow


def learn_ghost(box: Box, photo: Image) -> Box:
    seen, reference = box.view(photo, "ghost"), box.top.plane.reference
    logs = geo.logarithm(seen)
    differences = [logs - geo.logarithm(known) for known in (reference, reference if box.bare is None else box.bare)]
    light = geo.broad_median(differences[0], 3 * DOOR_PIXELS)
    closed, bare = (geo.blurred(difference - light, 1) for difference in differences)
    difference = np.where((geo.length(closed) < geo.length(bare))[..., None], closed, bare)
    body = _body(logs, difference)
    if not _AREAS[0] < body.sum() / DOOR_PIXELS**2 < _AREAS[1]:
        raise retake("no_ghost", "ghost")
    places = np.argwhere(body)[:, ::-1]
    centre, magnet = places.mean(axis=0), _magnet(body, difference)
    side = 2 * round(np.abs(np.vstack([places, magnet]) - centre).max()) + 24
    x, y = magnet - centre + (side - 1) / 2
    picture = geo.patch(np.dstack([seen, body * 255]), geo.shift(*centre), side)
    return replace(box, ghost=LearnedFigure(picture, (float(x), float(y))))


def _body(logs: Array, difference: Array) -> Array:
    """The largest piece that has the main colour of what is new, with its face filled in."""
    new = (geo.length(difference) > _NEW).astype(np.uint8)
    core = cv2.erode(new & (difference.mean(axis=2) > 0), geo.disc(DOOR_PIXELS / 8)) > 0
    if not core.any():
        return np.zeros_like(new)
    unlike = geo.apart(logs, np.median(logs[core], axis=0))
    body = _largest(new & (unlike < _BODY_COLOUR))
    # Where it lies on its own colour it is not new, but its outline may still hold it in.
    near = cv2.dilate(body, geo.disc(DOOR_PIXELS / 2)) > 0
    grown = _largest(body | (near & (unlike < _VERY_BODY_COLOUR)))
    return grown if grown.sum() < _MOST_GROWTH * body.sum() else body


def _largest(mask: Array) -> Array:
    solid = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, geo.disc(1)), cv2.MORPH_OPEN, geo.disc(1))
    outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros_like(mask), sorted(outlines, key=cv2.contourArea)[-1:], -1, 1, cv2.FILLED)


def _magnet(body: Array, difference: Array) -> Array:
    """The strongest new spot near the figure that is not its shadow, or else the tip of its longest limb."""
    away = cv2.distanceTransform(1 - body, cv2.DIST_L2, 3)
    brightness = difference.mean(axis=2)
    unlike_shadow = 2 * geo.length(difference - brightness[..., None]) + np.maximum(brightness, -0.5 * brightness)
    spots = geo.blurred(unlike_shadow * (away > 3), 2.5) * np.clip(away / 10, 0, 1) * (away < _REACH)
    limb = cv2.distanceTransform(1 - cv2.morphologyEx(body, cv2.MORPH_OPEN, geo.disc(10)), cv2.DIST_L2, 3)
    spots *= np.clip(limb / limb[body > 0].max(initial=1), 0, 1) ** 2  # not the dark outline of a corner of its hem
    if spots.max() < _MAGNET_SHOWS:
        places = np.argwhere(body)[:, ::-1]
        return np.asarray(places[limb[body > 0].argmax()], float)
    labels = cv2.connectedComponents((spots > 0.7 * spots.max()).astype(np.uint8))[1]
    return np.asarray(np.argwhere(labels == labels.flat[spots.argmax()]).mean(axis=0)[::-1])
