"""Follows the lid through a video: whether it rests or moves, and the count once it lies still."""

import math
from dataclasses import dataclass, replace

import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.level import SetUp
from assistant.games.ghost.vision.parts.lid import SURE, Count, Lid
from assistant.games.ghost.vision.sighting import LidSight
from assistant.vision import geometry as geo
from assistant.vision.moments import Moment, Patience, Watch
from assistant.vision.pictures import Array
from assistant.vision.registration import FOUND, Fit
from assistant.vision.steady import Steady

_MOVED = 0.12 * DOOR_PIXELS  # from where it rested; a hand that brushes it does less
_STILL = 0.03 * DOOR_PIXELS  # a pose's own jitter is less
_LIFTED = 0.025  # by this share, a side looks longer or shorter than on the table
_SETTLE, _SETTLE_ELSEWHERE = 0.25, 2.0  # seconds without moving, on the table and at another height
_BLINK = 0.6  # seconds for which it may be lost without being gone
_RECOUNT, _RECOUNT_AT_LEISURE = 0.3, 1.5  # seconds between counts while something is over it, and otherwise
_GLANCE_EVERY = 0.22  # seconds
_FOLLOW_EVERY = 0.1  # seconds, while it rests and only hands and shadows pass
_FINGERS = 0.25  # their area, in doors
_AGREEING_FRAMES = 3  # a rolling ball does not look seated for so long
_SUPPORT_KEPT = 0.6  # of the best support so far; with less the pose has slipped or a hand is in the way
_HOLE_UNCHANGED = 0.3  # in the chance of a ball: more than noise and shadows do


@dataclass(frozen=True, eq=False)
class _Place:
    """The lid's pose at one moment, with what tells how the camera stood."""

    pose: Array
    camera: Array
    box: Array | None

    def as_seen_at(self, later: "_Place") -> list[Array]:
        """The poses that it may have later without having moved: under a still camera, and under one that moved."""
        poses = [self.pose]
        if later.camera is not self.camera:
            poses.append(later.camera @ geo.inverse(self.camera) @ self.pose)
        if later.box is not None and self.box is not None and later.box is not self.box:
            poses.append(later.box @ geo.inverse(self.box) @ self.pose)
        return poses


class LidTracker:
    def __init__(self, lid: Lid, set_up: SetUp) -> None:
        self._lid, self._set_up = lid, set_up
        self._pose = self._pose_before = set_up.lid
        self._watch, self._counted, self._patience = Watch(), Watch(), Patience()
        self._found, self._support, self._seen_at = False, 0.0, -math.inf
        self._support_now = 0.0  # while `_support` is the most that it has had
        self._rest: _Place | None = None  # where it last lay still
        self._moving = False
        self._anchor, self._anchored_at = _Place(set_up.lid, np.eye(3), None), -math.inf
        self._count: Count | None = None
        self._steady = Steady[tuple[int | None, int]](_AGREEING_FRAMES)
        self._glance = self._glance_at_count = np.zeros(len(lid.layout.holes))
        self._hole_watches = [Watch() for _ in lid.layout.holes]
        self._glanced_at = -math.inf
        self._overlaid = 0.0  # of late

    @property
    def outline(self) -> Array:
        return np.array(self._lid.outline(self._pose))

    def __call__(self, now: Moment, box: Array | None) -> LidSight | None:
        due = self._moving or now.t - self._watch.read_at > _FOLLOW_EVERY
        if now.t - self._seen_at > _BLINK and not self._found:  # it may lie any way round by now
            self._take(now, self._search(now, box))
        elif not self._found or (due and self._watch.changed(now)):
            self._follow(now, box)
        if not self._found:
            self._steady.see(now.t, None)
            if now.t - self._seen_at < _BLINK:  # an arm hides it, or it moves too fast to be sharp
                return LidSight("moving" if self._moving else "resting", None, reached_into=not self._moving)
            return None if self._rest is None else LidSight("gone", None)
        self._seen_at = now.t
        was_moving = self._moving
        self._judge_motion(now.t, _Place(self._pose, now.camera, box))
        if was_moving and not self._moving:
            self._count = None
        count, fresh = self._recount(now, box)
        sight = self._lid.sight(count, now.enlarge @ self._pose)
        self._steady.see(now.t, (sight.in_holes, sight.shown) if fresh and not self._moving else None)
        if self._moving:
            return LidSight("moving", None, None, int((self._glance > SURE).sum()), count.reached_into, sight.outline)
        return sight if self._steady.agreed() else replace(sight, in_holes=None, loose=None)

    def _follow(self, now: Moment, box: Array | None) -> None:
        plane = self._lid.plane
        # Where it would be if it went on as it did, one round of following is mostly enough.
        ahead = self._pose @ geo.inverse(self._pose_before) @ self._pose if self._moving else self._pose
        fit, self._pose_before = plane.follow(now.picture, ahead, close=5), self._pose
        if self._moving and fit.support < _SUPPORT_KEPT * self._support:  # a jolt
            fit = plane.follow(now.picture, self._pose, close=5)
        # On a tiled floor, a pose that has slipped by one tile keeps some support.
        if fit.support >= max(FOUND, _SUPPORT_KEPT * self._support):
            self._patience.reset()
        elif not (fit.support >= FOUND and plane.distance(self._pose, fit.pose) < _STILL):
            fit = self._search(now, box) or fit
        self._take(now, fit)

    def _search(self, now: Moment, box: Array | None) -> Fit | None:
        if not self._patience.due(now.t):
            return None
        here = _Place(self._pose, now.camera, box)
        guess = self._rest.as_seen_at(here)[-1] if self._rest else self._set_up.with_box(box)
        if fit := self._lid.plane.search(now.picture, guess):
            self._support, self._pose_before = fit.support, fit.pose
        return fit

    def _take(self, now: Moment, fit: Fit | None) -> None:
        self._support_now = fit.support if fit else 0
        self._found = self._support_now >= FOUND
        if fit and self._found:
            self._pose, self._support = fit.pose, max(self._support, fit.support)
            self._watch.mark(now, self.outline)

    def _judge_motion(self, t: float, now: _Place) -> None:
        def gaps(then: _Place) -> list[float]:
            return [self._lid.plane.distance(pose, now.pose) for pose in then.as_seen_at(now)]

        rest = self._rest = self._rest or now
        if min(gaps(self._anchor)) > _STILL:
            self._anchor, self._anchored_at = now, t
        if self._moving:
            lifted = all(map(self._lifted, rest.as_seen_at(now)))
            self._moving = t - self._anchored_at < (_SETTLE_ELSEWHERE if lifted else _SETTLE)
        elif (moved := gaps(rest))[0] > _MOVED:
            self._moving = min(moved) > moved[0] / 2
        elif t - self._anchored_at < _SETTLE_ELSEWHERE:
            return
        if not self._moving:
            self._rest = now

    def _lifted(self, rest: Array) -> bool:
        lying, now = (np.array(self._lid.outline(pose)) for pose in (np.eye(3), geo.inverse(rest) @ self._pose))
        before, after = (np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1) for corners in (lying, now))
        return bool(np.abs(after / before - 1).max() > _LIFTED)

    def _recount(self, now: Moment, box: Array | None) -> tuple[Count, bool]:
        """The newest count, and whether it holds for this frame."""
        if self._count and not self._counted.changed(now):
            return self._count, True
        level = self._set_up.level(self._pose, box)
        if self._count is None or now.t - self._glanced_at > _GLANCE_EVERY:
            self._glance_again(now, level)
        # Most changes are shadows, or hands that pass by. While every hole looks as it did, the count still holds.
        holds = bool(self._count) and np.abs(self._glance - self._glance_at_count).max() < _HOLE_UNCHANGED
        obscured = self._support_now < _SUPPORT_KEPT * self._support or bool(self._count and self._count.reached_into)
        wait = _RECOUNT if obscured else _RECOUNT_AT_LEISURE if self._moving or holds else 0
        overlaid = self._lid.overlaid(now.picture, self._pose)
        self._overlaid = min(overlaid, 0.92 * self._overlaid + 0.08 * overlaid)  # a shadow that stays is no news
        if overlaid > self._overlaid + _FINGERS and not (self._count and self._count.reached_into):
            wait = 0  # a finger may dart in and out between two counts
        if self._count and now.t - self._counted.read_at < wait:
            return self._count, bool(holds)
        if self._count and self._moving:  # the glances follow the balls until it lies still
            self._count = replace(self._count, reached_into=self._lid.reached_into(now.picture, self._pose, level))
        else:
            self._count, self._glance_at_count = self._lid.count(now.picture, self._pose, level), self._glance
        self._counted.mark(now, self.outline)
        return self._count, True

    def _glance_again(self, now: Moment, level: Array) -> None:
        self._glanced_at = now.t
        if due := [n for n, watch in enumerate(self._hole_watches) if self._moving or watch.changed(now)]:
            self._glance = self._glance.copy()
            self._glance[due] = self._lid.glance(now.picture, self._pose, level, due)
            for n, corners in zip(due, self._lid.surroundings(self._pose)[due], strict=True):
                self._hole_watches[n].mark(now, corners)
