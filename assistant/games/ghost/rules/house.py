"""What a table has agreed on for one game."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from assistant.dialogue import Problem
from assistant.games.ghost.rules.box import RING

TABLES = ("camera", "told", "virtual")
_FROM_TEN = tuple(range(10, -1, -1))
COUNTDOWNS = {"10": _FROM_TEN, "5": _FROM_TEN[5:], "2x10": _FROM_TEN * 2, "3x10": _FROM_TEN * 3, "off": ()}
MEMORIES = {"gentle": 3, "clever": 7, "strong": 13}  # how many cards the little ghost remembers
MAX_MINUTES = 24 * 60


@dataclass(frozen=True)
class House:
    table: str = "virtual"
    if_in_view: bool = False  # nobody chose the camera, so the box is virtual unless the camera finds it
    printed: bool = False  # the players have said that it is our own edition
    doors: int = 6
    countdown: str = "10"
    preview: bool = False
    checklist: bool = False
    name_first: bool = False
    hints: bool = False
    computer: int | None = None  # the little ghost plays, and remembers this many cards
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
        if house.countdown not in COUNTDOWNS:
            raise Problem("ghost.problem.countdown")
        if house.minutes is not None and not (type(house.minutes) in (int, float) and 0 < house.minutes <= MAX_MINUTES):
            raise Problem("ghost.problem.minutes", most=MAX_MINUTES)
        if house.ring and not (house.table == "told" and len({str(name) for name in house.ring}) == RING):
            raise Problem("ghost.problem.keep_clock")
        return house


def _memory(computer: object) -> int | None:
    if computer is None or computer is False:
        return None
    if computer is True:
        return MEMORIES["gentle"]
    most = MEMORIES["strong"]
    memory = (MEMORIES | {str(n): n for n in range(most + 1)}).get(str(computer))
    if memory is None:
        raise Problem("ghost.problem.computer", most=most)
    return memory
