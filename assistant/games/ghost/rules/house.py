"""What a table has agreed on for one game."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from assistant.dialogue import Problem
from assistant.games.ghost.rules.box import BALLS, DOORS, FEWEST_DOORS, RING, SHARED_BALLS

TABLES = ("camera", "told", "virtual")
_FROM_TEN = tuple(range(10, -1, -1))
COUNTDOWNS = {"10": _FROM_TEN, "5": _FROM_TEN[5:], "2x10": _FROM_TEN * 2, "3x10": _FROM_TEN * 3, "off": ()}
MEMORIES = {"gentle": 3, "clever": 7, "strong": 13}  # how many cards the little ghost remembers
MATCHING: Literal["matching"] = "matching"  # in place of a memory: it plays as well as the children do
PICTURE_SETS = ("castle", "garden")
MAX_MINUTES = 24 * 60


@dataclass(frozen=True)
class House:
    table: str = "virtual"
    if_in_view: bool = False  # nobody chose the camera, so the box is virtual unless the camera finds it
    printed: bool = False  # the players have said that it is our own edition
    doors: int = 6
    cards: int = DOORS  # and so doors, of a virtual box
    picture_set: str = PICTURE_SETS[0]
    cooperative: bool = False
    countdown: str = "10"
    preview: bool = False
    checklist: bool = False
    name_first: bool = False
    hints: bool = False
    computer: int | Literal["matching"] | None = None  # the little ghost plays, and remembers this many cards
    minutes: float | None = None
    lesson: bool = False
    ring: tuple[str, ...] = ()  # its pictures in order, at a told table where the narrator keeps the clock

    @classmethod
    def of(cls, options: Mapping[str, object]) -> "House":
        """Options that are absent or None keep their default."""
        given: dict[str, Any] = {f.name: options[f.name] for f in fields(cls) if options.get(f.name) is not None}
        given |= {"countdown": str(given.get("countdown", cls.countdown)), "computer": _memory(given.get("computer"))}
        given["ring"] = tuple(given.get("ring", ()))
        house = cls(**given)
        if house.table not in TABLES:
            raise Problem("ghost.problem.table")
        if type(house.doors) is not int or not 1 <= house.doors <= RING:
            raise Problem("ghost.problem.doors", most=RING)
        if type(house.cards) is not int or not FEWEST_DOORS <= house.cards <= DOORS:
            raise Problem("ghost.problem.cards", least=FEWEST_DOORS, most=DOORS)
        if house.picture_set not in PICTURE_SETS:
            raise Problem("ghost.problem.picture_set")
        real = house.table != "virtual" or (house.printed and "table" not in given)
        if real and house.needs_a_virtual_box:
            raise Problem("ghost.problem.real_box")
        if house.countdown not in COUNTDOWNS:
            raise Problem("ghost.problem.countdown")
        if house.minutes is not None and not (type(house.minutes) in (int, float) and 0 < house.minutes <= MAX_MINUTES):
            raise Problem("ghost.problem.minutes", most=MAX_MINUTES)
        if house.ring and not (house.table == "told" and len({str(name) for name in house.ring}) == RING):
            raise Problem("ghost.problem.keep_clock")
        return house

    @property
    def needs_a_virtual_box(self) -> bool:
        return (self.cards, self.picture_set) != (House.cards, House.picture_set)

    @property
    def balls(self) -> int:
        """A small box is soon known by heart, so its shared heap is small too."""
        return min(self.cards + 1, SHARED_BALLS) if self.cooperative else BALLS

    @property
    def goal(self) -> int:
        """A small box has no room for a long row, and the night's length is chosen for the usual one."""
        return min(House.doors if self.cooperative else self.doors, self.cards - 1)


def _memory(computer: object) -> int | str | None:
    if computer == MATCHING:
        return MATCHING
    if computer is None or computer is False:
        return None
    if computer is True:
        return MEMORIES["gentle"]
    most = MEMORIES["strong"]
    memory = (MEMORIES | {str(n): n for n in range(most + 1)}).get(str(computer))
    if memory is None:
        raise Problem("ghost.problem.computer", most=most)
    return memory
