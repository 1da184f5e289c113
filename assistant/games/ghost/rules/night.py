"""How many turns a table gets before dawn, so that it wins about two nights in three. See `benchmarks ghost`."""

from assistant.games.ghost.rules.box import FEWEST_DOORS
from assistant.games.ghost.rules.house import MEMORIES

# From the fewest doors to the most, as simulated.
_HALF_CHILDREN = (7, 9, 10, 12, 14, 18, 25, 30, 35)
_ONLY_CHILDREN = (15, 20, 28, 35, 43, 56, 71, 76, 85)


def as_a_child(memory: int | str | None) -> float:
    """How far the little ghost counts as one. Even with a good memory, it steers worse than an adult."""
    return 0 if memory is None else 0.25 if isinstance(memory, int) and memory >= MEMORIES["clever"] else 1


def night_for(doors: int, children: float) -> int:
    """`children` is their share of the players. Below a half it is no shorter, as a child may have no profile."""
    mixed, young = (turns[doors - FEWEST_DOORS] for turns in (_HALF_CHILDREN, _ONLY_CHILDREN))
    beyond_half = max(0.0, 2 * children - 1)
    return round(1 / ((1 - beyond_half) / mixed + beyond_half / young))  # it is the balls a turn that add up
