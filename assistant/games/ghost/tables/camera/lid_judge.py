"""Watches one rumble of the real lid, and decides what counts and whether the camera can vouch for it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from assistant.games.ghost.vision.sighting import LidSight
from assistant.vision.steady import Steady

GRACE = 2.0  # seconds after zero for putting the lid down
_SEATED_SECONDS = 0.35  # a ball that rolls across a hole is there for less
_UNCLEAR_SECONDS = 1.0
_GONE_SECONDS = 0.4
_FRESH_SECONDS = 1.0
_SHORTEST_RUMBLE = 1.0


@dataclass(frozen=True)
class Judged:
    balls: int
    doubt: str | None  # why it is not verified
    query: str | None  # why the players are asked
    crop: Callable[[], bytes] | None


class LidJudge:
    """With no countdown, `deadline` is infinite and the rumble lasts until the lid is put down."""

    def __init__(self, rumbled: int, deadline: float, doubt: str | None = None) -> None:
        self.count: Judged | None = None  # of the lid as it lies now, or as it lay until a hand went in
        self._rumbled, self._deadline, self._doubt = rumbled, deadline, doubt
        self._pose, self._hand = Steady[str](), Steady[bool]()
        self._seated, self._holes = Steady[int](), Steady[tuple[bool | None, ...]]()
        self._touched = False  # since the lid last moved
        self._moved_for, self._moved_at = 0.0, -math.inf
        self._chimed = 0
        self._on_time: int | None = None  # balls that sat in holes at the deadline
        self._late = 0
        self.unclear: tuple[bool | None, ...] = ()  # the holes after the rumble, if only a second look can settle them

    def see(self, t: float, lid: LidSight | None) -> bool:
        """Whether a ball has just dropped in."""
        self._pose.see(t, lid.pose if lid else "gone")
        self._hand.see(t, bool(lid and lid.reached_into))
        self._holes.see(t, lid.holes if lid and not lid.reached_into else None)
        self._seated.see(t, lid.seated if lid else None)
        if self._hand.agreed():
            self._doubt, self._touched = self._doubt or "hand", True
        if self._pose.agreed(seconds=_GONE_SECONDS) == "gone":
            self._doubt = self._doubt or "gone"
        if self._pose.agreed() == "moving":
            self.count, self._touched, self._moved_at = None, False, t
            self._moved_for = max(self._moved_for, self._pose.seconds)
        if lid and lid.in_holes is not None and not (self.count and self._touched):
            self.count = self._judge(lid.in_holes, lid)
        elif self._moved_for >= _SHORTEST_RUMBLE and self._moved_at <= self._deadline:
            holes = self._holes.agreed(_UNCLEAR_SECONDS) or ()
            self.unclear = holes if None in holes else self.unclear
        return self._follow_drops(t)

    def lose_sight(self) -> None:
        self.count, self._doubt = None, self._doubt or "gone"

    @property
    def put_down(self) -> bool:
        return self.count is not None and self._moved_for >= _SHORTEST_RUMBLE

    def _follow_drops(self, t: float) -> bool:
        seated = self._seated.agreed(_SEATED_SECONDS)
        if seated is None or self._touched:
            return False
        if t <= self._deadline:
            self._on_time = seated if t > self._deadline - _FRESH_SECONDS else None
        elif self._on_time is not None and self._pose.value == "moving":
            self._late = max(self._late, seated - self._on_time)
        dropped = self._chimed < seated <= self._rumbled and t <= self._deadline
        self._chimed = seated if dropped else self._chimed
        return dropped

    def _judge(self, in_holes: int, lid: LidSight) -> Judged:
        balls, doubt = in_holes, self._doubt
        settles = self.unclear and all(then in (None, now) for then, now in zip(self.unclear, lid.holes, strict=True))
        if self._moved_at > self._deadline and not settles and in_holes not in (0, self._on_time):
            if self._late and self._on_time is not None and in_holes > self._on_time:
                balls, doubt = max(in_holes - self._late, self._on_time), doubt or "late"
            else:
                doubt = doubt or "overtime"
        if in_holes + lid.shown > self._rumbled:
            doubt = doubt or "extra_balls"
        query = "many" if in_holes > self._rumbled else None
        if in_holes + lid.shown < self._rumbled:
            query = "taken" if self._touched else None if lid.knows_all_holes else "hidden"
        return Judged(balls, doubt, query, lid.marked_crop)
