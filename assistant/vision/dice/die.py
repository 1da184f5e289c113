"""What the two nets together make of one spot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.vision import geometry as geo
from assistant.vision.dice import nets
from assistant.vision.dice.nets import Spot
from assistant.vision.pictures import Array, Image

_CERTAIN_SCORE = 0.85  # probability from which the finder's word counts as much as the reader's
_PLAINLY_NO_DIE = 0.9  # probability by the reader, in both of the first views, that spares the others
_FITTING_ODDS = 3.0  # the factor on the finder's odds for a spot that has the size of a die beside it
_SAME_PLACE = 0.5  # die widths between two spots; the middles of dice that touch are further apart
# The reader looks at each spot nearer, further and askew, each also in a mirror. None turns far: a low view has an up.
_VIEWS = [
    [geo.turn(mirror * degrees, zoom)[:2, :2] * (mirror, 1) for mirror in (1, -1)]
    for zoom, degrees in ((1, 0), (0.9, 6), (1.1, -6), (0.8, -17))
]


@dataclass(frozen=True, eq=False)
class Die:
    spot: Spot
    by_reader: float  # how likely the reader finds it a die
    values: Array  # a weight for each of the six
    fits: bool = False  # in size, with the plain dice of its picture

    @property
    def presence(self) -> float:
        """How likely it is a die at all. The reader sees more detail, so it counts double."""
        score, odds = self.spot.score, _FITTING_ODDS if self.fits else 1
        presence = math.sqrt(odds * score / (odds * score + 1 - score)) * self.by_reader
        # A 1 on a table of its own colour shows the reader little, and must not vanish.
        return max(presence, (score + self.by_reader) / 2) if score > _CERTAIN_SCORE else presence

    @property
    def value(self) -> int:
        return int(self.values.argmax()) + 1

    @property
    def sureness(self) -> float:
        """Of the value."""
        return float(self.values.max() / max(self.values.sum(), 1e-9))


def examine(levels: Sequence[Image], spot: Spot) -> Die:
    """Most spots are plainly no die after the first two views."""
    odds = nets.faces([nets.cut(levels, spot, view) for view in _VIEWS[0]])
    if odds[:, 0].min() < _PLAINLY_NO_DIE:
        for pair in _VIEWS[1:]:
            odds = np.vstack([odds, nets.faces([nets.cut(levels, spot, view) for view in pair])])
    return Die(spot, float(1 - odds[:, 0].mean()), odds[:, 1:].mean(0))


def overlap(one: Spot, other: Spot) -> bool:
    """A die is found at two levels of the pyramid, and one of its faces or pips may pass for a smaller die."""
    return math.hypot(one.x - other.x, one.y - other.y) < _SAME_PLACE * max(one.width, other.width)
