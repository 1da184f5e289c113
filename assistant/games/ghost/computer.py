"""The little ghost as a player. It is given only cards that everyone saw."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from assistant.games.ghost.rules.moves import Motif
from assistant.games.ghost.rules.state import Hour, State
from assistant.games.ghost.virtual_lid.physics import DIRECTIONS, Hall

_TIPS, _SECONDS_A_TIP = 3, 2.5  # a little slower than a player who steers by voice
_SLIPS = 0.4  # the share of its tips that go any which way
_A_CHILDS_SHARE, _TRUST = 0.4, 4  # what is expected of a child, and how many tries that counts for


def choose_door(
    shown: Sequence[tuple[int, Motif]], memory: int, target: Motif | None, closed: Sequence[int], chance: random.Random
) -> int:
    """It remembers the latest `memory` cards, and else tries a door that it knows nothing about."""
    remembered = dict(shown[max(len(shown) - memory, 0) :])
    known = [door for door in closed if door in remembered and remembered[door] == target]
    return known[0] if known else chance.choice([door for door in closed if door not in remembered] or closed)


def rumble(balls: int, chance: random.Random) -> int:
    """It steers the same lid as the players do, towards the nearest hole."""
    hall = Hall(balls, chance.getrandbits(32))
    for _ in range(_TIPS):
        hall.run_until(hall.time + _SECONDS_A_TIP)
        if aim := hall.aim():
            hall.tip(chance.choice(list(DIRECTIONS)) if chance.random() < _SLIPS else aim.direction)
    hall.run_until(hall.time + _SECONDS_A_TIP)
    return hall.sunk


class Skill(NamedTuple):
    """Two shares: of shown cards that are found again, and of rumbled balls that drop in."""

    recall: float
    aim: float

    @classmethod
    def like(cls, earlier: Sequence[int], recalls: Sequence[bool], hours: Sequence[Hour]) -> "Skill":
        """Of players who found and sought again so many cards in `earlier` games, and have played these hours."""
        found, sought = earlier
        recall = _share(sum(recalls), len(recalls), _share(found, sought, _A_CHILDS_SHARE))
        counted = [hour for hour in hours if hour.sunk is not None]
        sunk, rumbled = sum(hour.sunk or 0 for hour in counted), sum(hour.rumbled for hour in counted)
        return cls(recall, _share(sunk, rumbled, _A_CHILDS_SHARE))

    def choose_door(self, state: State, chance: random.Random) -> int:
        """Each shown card comes to mind only so often. One that does not is not found by luck either."""
        in_mind = [card for card in state.shown if chance.random() < self.recall]
        forgotten = state.seen_behind not in dict(in_mind)
        closed = [door for door in state.closed_doors if not (forgotten and door == state.seen_behind)]
        return choose_door(in_mind, len(in_mind), state.sought, closed or state.closed_doors, chance)

    def rumble(self, balls: int, chance: random.Random) -> int:
        return sum(chance.random() < self.aim for _ in range(balls))


def _share(hits: int, tries: int, expected: float) -> float:
    return (hits + _TRUST * expected) / (tries + _TRUST)
