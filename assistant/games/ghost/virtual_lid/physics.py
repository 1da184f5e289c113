"""The virtual lid: balls that roll, bounce and drop into holes. The same seed and tips give the same result.

The lid is a square of side 1, with x to the right and y towards the player. Time is in seconds. Only sums, products
and square roots are used, which every machine rounds alike.
"""

import itertools
import math
import random
from dataclasses import dataclass
from typing import Literal

Direction = Literal["left", "right", "up", "down"]
DIRECTIONS: dict[Direction, tuple[int, int]] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}

RADIUS = 0.035
TICK = 0.01
TIP_REACH = 0.15  # about how far one tip rolls a ball
_TIP_TICKS, _LEVEL_TICKS = 30, 25  # a tip, and the rest before the next: pressing faster gains nothing
_TIP_PULL = 3.3
_DRAG, _FRICTION = 5.0, 0.25
_BOUNCE = 0.6
_HOLLOW, _HOLLOW_PULL = 0.1, 1.7  # the floor slopes towards each hole
_DROP_SPEED = 0.9  # a faster ball skips over
_PLACES = [(0.14 + 0.24 * column, 0.14 + 0.24 * row) for column in range(4) for row in range(4)]


@dataclass(eq=False)
class Ball:
    x: float
    y: float
    vx: float
    vy: float
    sunk: bool = False

    @property
    def speed(self) -> float:
        return _length(self.vx, self.vy)


@dataclass(eq=False)
class Hole:
    x: float
    y: float
    filled: bool = False


@dataclass(frozen=True)
class Happening:
    kind: Literal["bump", "drop"]
    x: float


@dataclass(frozen=True)
class NearestHole:
    """The ball that has the shortest way to a free hole, and that way."""

    ball: Ball
    dx: float
    dy: float

    @property
    def distance(self) -> float:
        return abs(self.dx) + abs(self.dy)

    @property
    def direction(self) -> Direction:
        return max(DIRECTIONS, key=lambda name: DIRECTIONS[name][0] * self.dx + DIRECTIONS[name][1] * self.dy)


class Hall:
    """The balls are tossed in. A tip tilts the lid only for a moment, so a late command works like a prompt one."""

    def __init__(self, balls: int, seed: int) -> None:
        chance = random.Random(seed).random

        def around(spread: float) -> float:
            return (2 * chance() - 1) * spread

        places = sorted(_PLACES, key=lambda _: chance())[: max(4, balls + 1)]
        self.holes = [Hole(x + around(0.02), y + around(0.02)) for x, y in places]
        # The crossings between the holes' places, so that no ball starts in a hollow.
        starts = [(0.26 + 0.24 * column, 0.26 + 0.24 * row) for column in range(3) for row in range(3)]
        starts.sort(key=lambda _: chance())
        self.balls = [Ball(x, y, around(2.4), around(2.4)) for x, y in starts[:balls]]
        self._ticks = 0
        self._tip: Direction | None = None
        self._tip_ticks = 0
        self._next_tip: Direction | None = None
        self._rolling = True

    @property
    def time(self) -> float:
        return self._ticks * TICK

    @property
    def sunk(self) -> int:
        return sum(ball.sunk for ball in self.balls)

    @property
    def tilt(self) -> Direction | None:
        return self._tip if self._tip_ticks < _TIP_TICKS else None

    @property
    def still(self) -> bool:
        return not (self._rolling or self._tip or self._next_tip)

    def aim(self) -> NearestHole | None:
        """None once every ball is in."""
        ways = (
            NearestHole(b, h.x - b.x, h.y - b.y) for b in self.balls if not b.sunk for h in self.holes if not h.filled
        )
        return min(ways, key=lambda way: way.distance, default=None)

    def tip(self, direction: Direction) -> None:
        """Follows the tip that is under way, in place of any other that waits."""
        self._next_tip = direction

    def run_until(self, time: float) -> list[Happening]:
        happenings: list[Happening] = []
        while self._ticks < round(time / TICK):
            self._ticks += 1
            if not self.still:
                happenings += self._tick()
        return happenings

    def _tick(self) -> list[Happening]:
        self._tip_ticks += 1
        if self._tip is None or self._tip_ticks >= _TIP_TICKS + _LEVEL_TICKS:
            self._tip, self._next_tip, self._tip_ticks = self._next_tip, None, 0
        loose = [ball for ball in self.balls if not ball.sunk]
        happenings = [happening for ball in loose if (happening := self._roll(ball))]
        for one, other in itertools.combinations((ball for ball in loose if not ball.sunk), 2):
            if _collide(one, other):
                happenings.append(Happening("bump", one.x))
        happenings += [Happening("bump", ball.x) for ball in loose if _bounce(ball)]
        self._rolling = any(ball.speed > 0 for ball in loose)
        return happenings

    def _roll(self, ball: Ball) -> Happening | None:
        ax, ay = (_TIP_PULL * part for part in (DIRECTIONS[self.tilt] if self.tilt else (0, 0)))
        for hole in self.holes:
            distance = _length(hole.x - ball.x, hole.y - ball.y)
            if hole.filled or distance > _HOLLOW:
                continue
            if distance < RADIUS and ball.speed < _DROP_SPEED:
                ball.x, ball.y, ball.vx, ball.vy = hole.x, hole.y, 0.0, 0.0
                ball.sunk = hole.filled = True
                return Happening("drop", hole.x)
            ax += _HOLLOW_PULL * (hole.x - ball.x) / max(distance, RADIUS)
            ay += _HOLLOW_PULL * (hole.y - ball.y) / max(distance, RADIUS)
        ball.vx, ball.vy = ball.vx + ax * TICK, ball.vy + ay * TICK
        speed = ball.speed
        kept = max(0.0, 1 - _DRAG * TICK - _FRICTION * TICK / speed) if speed else 0.0
        ball.vx, ball.vy = ball.vx * kept, ball.vy * kept
        ball.x, ball.y = ball.x + ball.vx * TICK, ball.y + ball.vy * TICK
        return None


def _length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def _bounce(ball: Ball) -> bool:
    """Keeps a ball between the walls. True if it hit one hard enough to be heard."""
    x, y = (min(max(place, RADIUS), 1 - RADIUS) for place in (ball.x, ball.y))
    impact = 0.0
    if (ball.x - x) * ball.vx > 0:
        impact, ball.vx = abs(ball.vx), -_BOUNCE * ball.vx
    if (ball.y - y) * ball.vy > 0:
        impact, ball.vy = abs(ball.vy), -_BOUNCE * ball.vy
    ball.x, ball.y = x, y
    return impact > 0.15


def _collide(one: Ball, other: Ball) -> bool:
    """Parts two balls of equal mass that overlap. True if they met hard enough to be heard."""
    distance = _length(other.x - one.x, other.y - one.y)
    if distance >= 2 * RADIUS:
        return False
    nx, ny = ((other.x - one.x) / distance, (other.y - one.y) / distance) if distance else (1.0, 0.0)
    closing = max(0.0, (one.vx - other.vx) * nx + (one.vy - other.vy) * ny)
    push, kick = RADIUS - distance / 2, closing * (1 + _BOUNCE) / 2
    for ball, sign in ((one, -1), (other, 1)):
        ball.x, ball.y = ball.x + sign * push * nx, ball.y + sign * push * ny
        ball.vx, ball.vy = ball.vx + sign * kick * nx, ball.vy + sign * kick * ny
    return closing > 0.15
