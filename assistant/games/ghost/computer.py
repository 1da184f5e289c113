"""The little ghost as a player. It is given only cards that everyone saw."""

import random
from collections.abc import Sequence

from assistant.games.ghost.moves import Motif

_KNACK = 0.5  # how often one of its balls finds a hole


def choose_door(
    shown: Sequence[tuple[int, Motif]], memory: int, target: int | None, closed: Sequence[int], chance: random.Random
) -> int:
    """It remembers the latest `memory` cards, and else tries a door that it knows nothing about."""
    remembered = dict(shown[max(len(shown) - memory, 0) :])
    known = [door for door in closed if door in remembered and remembered[door] == target]
    return known[0] if known else chance.choice([door for door in closed if door not in remembered] or closed)


def rumble(balls: int, chance: random.Random) -> int:
    return sum(chance.random() < _KNACK for _ in range(balls))
