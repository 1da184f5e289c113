"""Makes an island from its code. Friends share codes, so a change here must leave each code's island as it is.

Three regions lie around an inland that is rich in joy. Each has a harbour and one kind of thanks. They are built to
one plan, so that none is the short way, and dearer thanks cost more.
"""

import itertools
import random
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from assistant.dialogue import Problem
from assistant.games.gifts.sheets.fields import NAME_KEYS
from assistant.games.gifts.sheets.jokers import OUR_JOKERS
from assistant.games.gifts.sheets.model import FACES, THANKS, Sheet, Thanks
from assistant.games.gifts.sheets.reader import FORMAT, sheet_from_data
from assistant.words.catalogue import DEFAULT_LANGUAGE, LANGUAGES, Words

RANDOM = "random"  # in place of a sheet, for a new island
DIGITS = 6
# Among multiples of 11, one wrong digit or two swapped neighbours never give another code.
CODES = range(100_001, 10**DIGITS, 11)
_Table = dict[str, Any]


class _Plan(NamedTuple):
    """A region's places count from 0, a road. Its harbour leads to that and to 1, and the road 5 leads onwards."""

    links: tuple[tuple[int, int], ...]
    onwards: int  # the place of the next region that road 5 leads to
    dice: tuple[int, ...]
    thanks: tuple[int, ...]


_PLANS = (
    _Plan(((0, 2), (0, 3), (1, 2), (2, 4), (3, 5)), 1, (1, 1, 2, 2, 2, 1), (0, 2, 3, 2, 2, 0)),
    _Plan(((0, 3), (1, 2), (2, 4), (3, 4), (3, 5)), 2, (1, 1, 2, 2, 2, 1), (0, 2, 2, 3, 2, 0)),
    _Plan(((0, 2), (1, 2), (2, 3), (3, 4), (0, 5)), 1, (1, 2, 2, 1, 2, 2), (0, 2, 3, 2, 2, 0)),
    _Plan(((0, 3), (1, 2), (2, 3), (3, 4), (4, 5)), 2, (1, 1, 2, 2, 2, 1), (0, 1, 3, 3, 2, 0)),
    _Plan(((0, 2), (0, 3), (1, 2), (3, 4), (3, 5)), 2, (1, 2, 2, 0, 3, 2), (0, 2, 2, 2, 3, 0)),
    _Plan(((0, 2), (1, 2), (2, 3), (2, 4), (3, 5)), 1, (1, 1, 2, 2, 2, 1), (0, 2, 2, 3, 2, 0)),
)
_REGION, _GATE = 6, 4  # a region's places, and the one that leads inland
_GIFTS: dict[Thanks, int] = {"milk": 4, "cookie": 7, "muffin": 9}  # that a region's houses want
_JOY: dict[Thanks, int] = {"milk": 3, "cookie": 2, "muffin": 1}
_CREW = ((1, 2, 2), (2, 4, 2), (2, 2, 4), (2, 4, 3), (3, 5, 4), (3, 3, 5))  # dice, gifts and slots


def read_code(text: str) -> int | None:
    """None for text that is not meant as a code."""
    if not re.fullmatch(r"[0-9]+", digits := re.sub(r"[\s,.-]", "", text)):
        return None
    if len(digits) != DIGITS or int(digits) not in CODES:
        raise Problem("gifts.problem.code")
    return int(digits)


def island_of(code: int) -> Sheet:
    return sheet_from_data(_Builder(code).island())


def article_and_name(entry: str) -> tuple[str, str]:
    article, _, name = entry.rpartition(" ")
    return article, name


class _Builder:
    def __init__(self, code: int) -> None:
        self._chance = random.Random(f"island {code}")
        self._unused: dict[str, list[int]] = {}

    def island(self) -> _Table:
        chance = self._chance
        plan, kinds, faces = chance.choice(_PLANS), chance.sample(THANKS, len(THANKS)), self._faces()
        sides = sorted(chance.sample(range(4), len(kinds)))
        regions = [self._region(plan, kind, n) for n, kind in enumerate(kinds)]
        return {
            "format": FORMAT,
            **self._name("islands"),
            "jokers": list(OUR_JOKERS),
            "viking": [
                {**self._name("vikings"), "dice": list(itertools.islice(faces, dice)), "gifts": gifts, "slots": slots}
                for dice, gifts, slots in _CREW
            ],
            "harbour": [
                {**_names("harbours", side), "next_to": [place["number"] for place in region[:2]]}
                for side, region in zip(sides, regions, strict=True)
            ],
            "place": [*itertools.chain(*regions), *self._inland([region[_GATE]["number"] for region in regions])],
        }

    def _region(self, plan: _Plan, kind: Thanks, nth: int) -> list[_Table]:
        first, faces = 1 + nth * _REGION, self._faces()
        houses = [at for at, thanks in enumerate(plan.thanks) if thanks]
        dearest = sorted(houses, key=lambda at: (plan.dice[at] - plan.thanks[at], self._chance.random()))
        gifts = list(itertools.islice(itertools.cycle(dearest), _GIFTS[kind]))
        joy, telling = houses[::-1][: _JOY[kind]], self._chance.sample(houses, 2)
        places = [
            {
                "number": first + at,
                **self._name(f"places.{kind if at in telling else 'house' if thanks else 'shore'}"),
                "kind": "house" if thanks else "road",
                "dice": list(itertools.islice(faces, dice)),
                "gifts": gifts.count(at),
                "thanks": [kind] * thanks,
                "joy": joy.count(at),
                "next_to": [first + end for start, end in plan.links if start == at],
            }
            for at, (dice, thanks) in enumerate(zip(plan.dice, plan.thanks, strict=True))
        ]
        places[-1]["next_to"] = [1 + (nth + 1) % len(THANKS) * _REGION + plan.onwards]
        return places

    def _inland(self, gates: list[int]) -> list[_Table]:
        road, faces = len(gates) * _REGION + 1, self._faces()

        def house(number: int, dice: int, gifts: int, behind: int) -> _Table:
            wants = {"dice": list(itertools.islice(faces, dice)), "gifts": gifts, "joy": 3, "next_to": [behind]}
            return {"number": number, **self._name("places.joy"), "kind": "house", **wants}

        dice = list(itertools.islice(faces, 2))
        return [
            {"number": road, **self._name("places.inland"), "kind": "road", "dice": dice, "next_to": gates},
            house(road + 1, 3, 1, road),
            house(road + 2, *self._chance.choice(((0, 3), (1, 2))), road + 1),
        ]

    def _faces(self) -> Iterator[int]:
        """Each comes once before any comes again, so that no roll is useless."""
        while True:
            yield from self._chance.sample(FACES, len(FACES))

    def _name(self, key: str) -> _Table:
        """One that the island does not have yet."""
        if key not in self._unused:
            count = len(Words(DEFAULT_LANGUAGE).data(f"gifts_island.{key}"))
            self._unused[key] = self._chance.sample(range(count), count)
        return _names(key, self._unused[key].pop())


def _names(key: str, at: int) -> _Table:
    def name(lang: str) -> str:
        entry: str = Words(lang).data(f"gifts_island.{key}")[at]
        return article_and_name(entry)[1] if key.startswith("places") else entry

    return {NAME_KEYS[lang] if lang != DEFAULT_LANGUAGE else "name": name(lang) for lang in LANGUAGES}
