"""Follows the lid through a video: whether it rests or moves, and the count once it lies still."""

import math
from dataclasses import replace

import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.calibration import DOOR_PIXELS
from assistant.vision.lid import Count, Lid
from assistant.vision.pictures import Array
from assistant.vision.registration import FOUND
from assistant.vision.sighting import LidSight
from assistant.vision.steady import Agreed, Moment, Patience, Watch

_MOVED = 0.12 * DOOR_PIXELS  # from where it rested; a hand that brushes it does less
_STILL = 0.03 * DOOR_PIXELS
_LIFTED = 0.025  # by this share, a side looks longer or shorter than on the table
_SETTLE, _SETTLE_ELSEWHERE = 0.25, 2.0  # seconds without moving, on the table and at another height
_BLINK = 0.6  # seconds for which it may be lost without being gone
_RECOUNT = 0.3  # seconds between counts while it moves or something is over it
_AGREEING_FRAMES = 3


class LidTracker:
    def __init__(self, lid: Lid, guess: Array) -> None:
        self._lid, self._pose = lid, guess
        self._watch, self._counted, self._patience = Watch(), Watch(), Patience()
        self._found, self._support, self._seen_at = False, 0.0, -math.inf
        self._rest: Array | None = None  # its pose when it last lay still
        self._box_at_rest: Array | None = None
        self._moving = False
        self._anchor, self._anchored_at = guess, -math.inf
        self._count: Count | None = None
        self._agreed: Agreed[tuple[bool | None, ...] | None] = Agreed(None, _AGREEING_FRAMES)
        self._loose: Agreed[int | None] = Agreed(None, _AGREEING_FRAMES)

    def __call__(self, now: Moment, box: Array | None) -> LidSight | None:
        if not self._found or self._watch.changed(now):
            self._locate(now, box)
        if not self._found:
            self._agreed(None)
            if now.t - self._seen_at < _BLINK:  # an arm hides it, or it moves too fast to be sharp
                return LidSight("moving" if self._moving else "resting", None, reached_into=not self._moving)
            return None if self._rest is None else LidSight("gone", None)
        self._seen_at = now.t
        self._judge_motion(now.t, box)
        count, fresh = self._recount(now)
        sight = self._lid.sight(count, now.enlarge @ self._pose)
        if self._moving:
            self._agreed(None)
            return LidSight("moving", None, None, count.seated, count.reached_into, sight.outline)
        agreed = self._agreed(count.filled if fresh else None) == count.filled and fresh
        loose = self._loose(sight.loose)
        return replace(
            sight, in_holes=sight.in_holes if agreed else None, loose=loose if loose == sight.loose else None
        )

    def _carried(self, pose: Array, box: Array | None) -> Array:
        """Where a resting lid appears if it is the camera that has moved."""
        return pose if box is None or self._box_at_rest is None else box @ geo.inverse(self._box_at_rest) @ pose

    def _locate(self, now: Moment, box: Array | None) -> None:
        plane = self._lid.plane
        fit = plane.follow(now.picture, self._pose)
        # On a tiled floor, a pose that has slipped by one tile keeps some support.
        if fit.support >= max(FOUND, 0.6 * self._support):
            self._patience.reset()
        elif not (fit.support >= FOUND and plane.distance(self._pose, fit.pose) < _STILL) and self._patience.due(now.t):
            fit = plane.search(now.picture, self._carried(self._pose, box)) or fit
            self._support = fit.support if fit.support >= FOUND else self._support
        self._found = fit.support >= FOUND
        if self._found:
            self._pose, self._support = fit.pose, max(self._support, fit.support)
            self._watch.mark(now, np.array(self._lid.outline(fit.pose)))

    def _judge_motion(self, t: float, box: Array | None) -> None:
        distance, pose = self._lid.plane.distance, self._pose
        if self._rest is None:
            self._rest, self._box_at_rest = pose, box
        if distance(self._anchor, pose) > _STILL:
            self._anchor, self._anchored_at = pose, t
        if self._moving:
            self._moving = t - self._anchored_at < (_SETTLE_ELSEWHERE if self._lifted(self._rest) else _SETTLE)
        elif (moved := distance(self._rest, pose)) > _MOVED:
            self._moving = distance(self._carried(self._rest, box), pose) > moved / 2
        elif t - self._anchored_at < _SETTLE_ELSEWHERE:
            return
        if not self._moving:
            self._rest, self._box_at_rest = pose, box

    def _lifted(self, rest: Array) -> bool:
        lying, now = (np.array(self._lid.outline(pose)) for pose in (np.eye(3), geo.inverse(rest) @ self._pose))
        before, after = (np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1) for corners in (lying, now))
        return bool(np.abs(after / before - 1).max() > _LIFTED)

    def _recount(self, now: Moment) -> tuple[Count, bool]:
        """The newest count, and whether it holds for this frame."""
        changed = self._counted.changed(now)
        can_wait = self._moving or bool(self._count and self._count.reached_into)
        if self._count is None or (changed and not (can_wait and now.t - self._counted.read_at < _RECOUNT)):
            self._count, changed = self._lid.count(now.picture, self._pose), False
            self._counted.mark(now, np.array(self._lid.outline(self._pose)))
        return self._count, not changed
