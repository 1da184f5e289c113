"""A joker is a table of which dice become which. Rules are short ways to write such tables."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.games.gifts.sheets.fields import meaning
from assistant.games.gifts.sheets.model import FACES, Joker

Change = tuple[tuple[int, ...], int]
_ONE = tuple((face,) for face in FACES)
_TWO = tuple(itertools.combinations_with_replacement(FACES, 2))


def _table(throws: Iterable[tuple[int, ...]], results: Callable[..., Iterable[int]]) -> tuple[Change, ...]:
    return tuple((dice, to) for dice in throws for to in results(*dice) if to in FACES and (to,) != dice)


def _shift(by: int) -> tuple[Change, ...]:
    return _table(_ONE, lambda die: (die + by,))


RULES: dict[str, tuple[Change, ...]] = {
    "nudge": _table(_ONE, lambda die: (die - 1, die + 1)),
    "flip": _table(_ONE, lambda die: (7 - die,)),
    "add": _table(_TWO, lambda low, high: (low + high,)),
    "wild": _table(_TWO, lambda low, high: FACES),
    "any": _table(_ONE, lambda die: FACES),
    "double": _table(_ONE, lambda die: (2 * die,)),
    "half": _table(_ONE, lambda die: () if die % 2 else (die // 2,)),
    "subtract": _table(_TWO, lambda low, high: (high - low,)),
    **{f"plus {by}": _shift(by) for by in range(1, 6)},
    **{f"minus {by}": _shift(-by) for by in range(1, 6)},
}
OUR_JOKERS = {name: Joker(name=name, changes=RULES[name], own=False) for name in ("nudge", "flip", "add", "wild")}


def read_change(text: str) -> tuple[Change, ...]:
    """Reads "2 to 5", "1 3 to 6" or "any to 6". Gives nothing for other text."""
    said = [meaning("change", word) or word for word in re.findall(r"[^\s+>=-]+", re.sub("[-=]?>|→|=", " to ", text))]
    said = [word for word in said if word != "and"]
    if len(said) not in (3, 4) or said.pop(-2) != "to":
        return ()
    *taken, results = [[face for face in FACES if word in (str(face), "any")] for word in said]
    return _table(sorted({tuple(sorted(dice)) for dice in itertools.product(*taken)}), lambda *dice: results)


def write_change(change: Change) -> str:
    return f"{' '.join(map(str, change[0]))} to {change[1]}"


def rules_of(joker: Joker) -> tuple[tuple[str, ...], tuple[Change, ...]]:
    """The joker as few rules as possible, and the changes that those leave over."""
    left, rules = set(joker.changes), []
    for rule in sorted(RULES, key=lambda rule: -len(RULES[rule])):
        # A rule of one line, such as "plus 5", explains less than the line itself.
        if left.issuperset(RULES[rule]) and len(RULES[rule]) > 1:
            rules.append(rule)
            left.difference_update(RULES[rule])
    return tuple(rules), tuple(sorted(left))


@dataclass(frozen=True)
class JokerUse:
    joker: Joker
    dice: tuple[int, ...]  # given up, ascending
    result: int

    @property
    def command(self) -> str:
        start = f"joker {self.joker.name} {' '.join(map(str, self.dice))}"
        return start if not self.joker.own and self.joker.name in ("flip", "add") else f"{start} to {self.result}"


def joker_uses(joker: Joker, dice: Iterable[int]) -> tuple[JokerUse, ...]:
    """Every different thing that the joker can do with some of these dice."""
    return _uses(joker, tuple(sorted(dice)))


@functools.lru_cache(maxsize=4096)
def _uses(joker: Joker, dice: tuple[int, ...]) -> tuple[JokerUse, ...]:
    at_hand = {*itertools.combinations(dice, 1), *itertools.combinations(dice, 2)}
    return tuple(JokerUse(joker, taken, result) for taken, result in joker.changes if taken in at_hand)
