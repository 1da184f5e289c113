"""Finds the magnet of a ghost whose face does not show, once the hand that holds it has slowed.

One look may fit many places. While the hand wavers the wrong ones come and go, and the true one stays.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from assistant.games.ghost.vision.layout import DOOR_PIXELS
from assistant.games.ghost.vision.parts.appearance import DROP
from assistant.games.ghost.vision.parts.box import BoxTop
from assistant.games.ghost.vision.parts.glimpse import ClearBox, Glimpse, Intrusion
from assistant.games.ghost.vision.parts.magnet import Magnet
from assistant.games.ghost.vision.photo import GhostReaders
from assistant.vision import geometry as geo
from assistant.vision.moments import Moment
from assistant.vision.pictures import Array, Image

_SLOW, _SLOW_FOR = 0.3 * DOOR_PIXELS, 0.09  # the arm's middle has moved no further in so many seconds
_SOON, _LATER = 0.12, 0.25  # seconds to the second look, and between others
_STILL = 0.8  # seconds without a stir, after which no look can show anything new
_LOOKS = 4  # that are held against each other
_WORST_FIT = 15.0  # of the best hold; beyond it, what shows is not the ghost
_NOISE, _NOISE_OF_BEST = 0.7, 0.3  # a hold that fits worse by this much, and this share of the best's, has a doubt of 1
_NOISE_HIDDEN, _NOISE_EDGE_ON = 3.0, 8.0  # more of it if the arm is hidden: times the best's misfit, or this edge-on
_EDGE_ON = 0.3  # of its area, under which both of its ends look alike
_FAINTEST_SPOT, _CLEAR_SPOT = -2.0, 1.5  # log odds
_DOUBT_BY_ODDS = 0.55  # that a spot casts on every other place
_LIKELIEST, _AGREED, _MOST_DOUBT = 0.2, 2.0, 6.0  # doubts: above the least; that the least may reach; and of one look
_DANGLES_ANYWAY = 1.5  # a doubt
_AT_SPOT, _SAME_PLACE = 0.4 * DOOR_PIXELS, 0.35 * DOOR_PIXELS
_ARM_SHOWS, _WIDEST = 0.1 * DOOR_PIXELS, 0.7 * DOOR_PIXELS  # from what shows; and from the magnet to any rival


@dataclass(frozen=True, eq=False)
class _Look:
    places: Array  # where the magnet may be
    doubts: Array  # 0 for the likeliest, and up to 1 for those that are as good

    def doubts_at(self, places: Array) -> Array:
        near = _gaps(places[:, None], self.places) < _SAME_PLACE
        return np.asarray(np.where(near, self.doubts, _MOST_DOUBT).min(axis=1))


class RestingGhost:
    def __init__(self, readers: GhostReaders, top: BoxTop, clear: Moment, pose: Array) -> None:
        self._readers, self._clear = readers, ClearBox(top, readers.appearance, clear, pose)
        self._rng = np.random.default_rng(0)
        self._trail: deque[tuple[float, Array]] = deque(maxlen=16)
        self._next_look = -math.inf
        self._looks: deque[_Look] = deque(maxlen=_LOOKS)
        self._magnet: Magnet | None = None

    @property
    def has_looked(self) -> bool:
        """Often enough to have a say, since the hand last moved on."""
        return len(self._looks) > 1

    def magnet(self, now: Moment, pose: Array, stirred_at: float) -> Magnet | None:
        if now.t - stirred_at > _STILL:
            return self._magnet
        arm = self._clear.arm(now, pose)
        if not (arm and self._has_slowed(now.t, arm)):
            self._magnet, self._next_look = None, now.t if self._looks else self._next_look
            self._looks.clear()
        elif now.t >= self._next_look:
            if look := self._look(now.picture.colour, pose, arm):
                self._looks.append(look)
            elif self._looks:
                self._looks.popleft()
            self._magnet = self._agreed() if self.has_looked else None
            self._next_look = now.t + (_SOON if look and len(self._looks) == 1 else _LATER)
        return self._magnet

    def _has_slowed(self, t: float, arm: Intrusion) -> bool:
        earlier = [middle for then, middle in self._trail if t - then >= _SLOW_FOR]
        self._trail.append((t, arm.middle))
        return bool(earlier) and math.dist(arm.middle, earlier[-1]) < _SLOW

    def _look(self, colour: Image, pose: Array, arm: Intrusion) -> _Look | None:
        if not (glimpse := self._clear.glimpse(colour, pose, arm)):
            return None
        shown = geo.project(glimpse.frame, np.argwhere(glimpse.figure)[:, ::-1])
        lean = geo.lean(pose, geo.size_of(colour), shown.mean(axis=0))
        figures, misfits = self._readers.silhouette.places(glimpse, lean, self._rng)
        if misfits[best := misfits.argmin()] > _WORST_FIT:
            return None
        ghost = self._readers.appearance
        hands, stiff = ((figures @ (*place, 1))[:, :2] for place in (ghost.hand, ghost.magnet))
        noise = _NOISE + _NOISE_OF_BEST * misfits[best]
        if _gaps(shown, hands[best]).min() > _ARM_SHOWS:  # an arm that is said to be hidden has had nothing to prove
            noise += _NOISE_EDGE_ON if abs(np.linalg.det(figures[best])) < _EDGE_ON else _NOISE_HIDDEN * misfits[best]
        return _with_spot(stiff, hands - DROP * lean, misfits / noise, glimpse)

    def _agreed(self) -> Magnet | None:
        """Its place, if all that these looks leave open lies close together and over no second door."""
        places = np.vstack([look.places[look.doubts < _MOST_DOUBT / 2] for look in self._looks])
        doubts = np.mean([look.doubts_at(places) for look in self._looks], axis=0)
        x, y = np.median(places[doubts <= doubts.min() + _LIKELIEST], axis=0).tolist()
        rivals = places[doubts < doubts.min() + 1]
        magnet = Magnet((x, y), rivals=geo.points(np.eye(3), rivals))
        if doubts.min() > _AGREED or _gaps(rivals, np.array([x, y])).max() > _WIDEST:
            return None
        return None if self._readers.beneath.is_torn(magnet) else magnet


def _with_spot(stiff: Array, dangling: Array, doubts: Array, glimpse: Glimpse) -> _Look:
    """A spot like the magnet speaks for the holds that reach it. A clear one stays possible even if none does."""
    odds = max(glimpse.spot_odds - _FAINTEST_SPOT, 0)
    reach = (np.minimum(_gaps(dangling, glimpse.spot), _gaps(stiff, glimpse.spot)) < _AT_SPOT) & (odds > 0)
    doubts = doubts + _DOUBT_BY_ODDS * odds * ~reach
    doubts -= doubts.min()
    at_spot = min(doubts[reach].min(initial=_MOST_DOUBT), max(_CLEAR_SPOT - glimpse.spot_odds, 0) + 0.5)
    # Those holds may dangle it all the same, so that a look which misses the spot still agrees with this one.
    doubts = np.append(doubts + _DANGLES_ANYWAY * reach, at_spot)
    return _Look(np.vstack([dangling, glimpse.spot]), np.minimum(doubts, _MOST_DOUBT))


def _gaps(places: Array, others: Array) -> Array:
    return np.asarray(np.linalg.norm(places - others, axis=-1))
