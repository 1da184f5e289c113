"""Watches dice in a video. The nets run only when the picture has changed and has come to rest again."""

import math
from collections.abc import Sequence

from assistant.dialogue import Frame
from assistant.vision.dice import movement
from assistant.vision.dice.die import Die
from assistant.vision.dice.reader import LONGEST_SIDE, find_dice
from assistant.vision.pictures import Array, Image

_TOUCHED = 0.08  # the share of a die's pixels that must change before its reading is dropped: about a fingertip
_UNMOVED = 0.3  # die widths by which the finder's place for a die at rest may wander
_STILL_SECONDS = 0.39  # longer than a tumbling die balances on an edge
_RESTLESS_SECONDS = 2.0  # for which readings must agree if the table never rests, since a hand may hide a die
_AGREEING = 3  # readings, so that one frame's noise decides nothing
_QUICK_READS = 6  # twice that; dice that are unsure by then seldom become sure
_QUICK_GAP, _SLOW_GAP = 0.09, 2.0  # seconds between reads: at first, and when those are over
_RESTLESS_GAP = 1.0  # between reads while something on the table keeps moving


class Throw(tuple[int, ...]):
    """Ascending values. `number` counts from 1, and grows when most of the dice lie somewhere else."""

    number: int

    def __new__(cls, values: Sequence[int], number: int) -> "Throw":
        throw = super().__new__(cls, sorted(values))
        throw.number = number
        return throw


class DiceWatcher:
    """Gives None while the dice move, are covered or cannot be read."""

    def __init__(self) -> None:
        self._resting: Array | None = None  # a thumbnail since which nothing on the table has moved
        self._seen: Array | None = None  # the thumbnail of the last reading
        self._rests_since = self._read_at = self._agree_since = -math.inf
        self._quick_reads = _QUICK_READS  # that are left
        self._reading: list[Die] | None = []  # the last
        self._dice: list[Die] = []  # on which the readings agree
        self._agreed = 0
        self._throw: Throw | None = None
        self._thrown: list[Die] = []
        self._number = 0

    def __call__(self, frame: Frame) -> Throw | None:
        t, thumbnail = frame.t, movement.thumbnail_of(frame.image)
        if self._resting is None or self._seen is None:
            self._resting = self._seen = thumbnail
            self._rests_since = self._read_at = t
        moved = movement.changes(self._resting, thumbnail)
        unread = moved if self._seen is self._resting else movement.changes(self._seen, thumbnail)
        if touched := self._touched(unread, frame.image):
            self._dice, self._agreed, self._throw = [], 0, None
        if touched or movement.more_than_players_moved(moved):
            self._resting, self._rests_since, self._quick_reads = thumbnail, t, _QUICK_READS
        if t - self._read_at >= self._gap(t, movement.anything_moved(unread), movement.alike(self._seen, thumbnail)):
            self._resting = self._seen = thumbnail
            self._read(frame)
        settled = t - self._rests_since >= _STILL_SECONDS or self._read_at - self._agree_since >= _RESTLESS_SECONDS
        if self._throw is None and self._agreed >= _AGREEING and settled:
            self._throw = self._take_throw()
        return self._throw

    def _gap(self, t: float, moved: bool, alike: bool) -> float:
        """Reading starts at the first pause, so that it is over once the dice have lain still for long enough."""
        if self._quick_reads and t - self._rests_since >= _QUICK_GAP:
            return _QUICK_GAP
        if self._throw:
            return _SLOW_GAP if moved else math.inf
        if self._quick_reads:
            return _RESTLESS_GAP
        # A table that seemed bare may only have been dark or out of focus.
        return math.inf if self._reading == [] and alike else _SLOW_GAP

    def _read(self, frame: Frame) -> None:
        dice, before = find_dice(frame.image), self._reading
        if dice and len(dice) == len(self._dice) == _unmoved(dice, self._dice):
            self._dice, self._agreed = dice, self._agreed + 1
        elif dice or not before:  # one blurred frame speaks neither for the dice nor against them
            self._dice, self._agreed, self._agree_since, self._throw = dice or [], int(bool(dice)), frame.t, None
        self._reading, self._read_at = dice, frame.t
        bare_twice = dice == before == [] and self._quick_reads < _QUICK_READS
        done = self._agreed >= _AGREEING if dice else bare_twice
        self._quick_reads = 0 if done else max(self._quick_reads - 1, 0)

    def _take_throw(self) -> Throw:
        unmoved = _unmoved(self._dice, self._thrown)
        if 2 * unmoved < len(self._dice):
            self._number += 1
        if unmoved < len(self._dice):  # or else some may be hidden, and they must not seem new when they show again
            self._thrown = self._dice
        return Throw([die.value for die in self._dice], self._number)

    def _touched(self, changes: Array, image: Image) -> bool:
        scale = movement.THUMBNAIL / min(max(image.shape[:2]), LONGEST_SIDE)
        for die in self._dice:
            x, y, reach = die.spot.x * scale, die.spot.y * scale, die.spot.width * scale * 0.5 + 1
            area = changes[max(0, round(y - reach)) : round(y + reach), max(0, round(x - reach)) : round(x + reach)]
            if area.size == 0 or area.mean() > _TOUCHED:
                return True
        return False


def _unmoved(dice: Sequence[Die], before: Sequence[Die]) -> int:
    def same(one: Die, other: Die) -> bool:
        return one.value == other.value and math.dist(one.spot[:2], other.spot[:2]) < _UNMOVED * one.spot.width

    return sum(any(same(die, other) for other in before) for die in dice)
