"""What a new game is saved with."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.dialogue import Problem
from assistant.dialogue.needs import same_name
from assistant.games.gifts.history import DICE_SOURCES
from assistant.games.gifts.needs import plays_on_paper
from assistant.games.gifts.rules import DICE, MAX_PLAYERS, ROUNDS
from assistant.games.gifts.sheets import load_sheet, sheet_to_data
from assistant.stage import Stage

_DEFAULTS: dict[str, Any] = {
    "dice": "virtual",
    "sheet": "standard",
    "computer": None,
    "minutes": None,
    "lesson": False,
    "hints": True,
    "paper": [],
    "together": False,
}


def deal(stage: Stage, players: tuple[str, ...], seed: int, options: Mapping[str, object]) -> dict[str, object]:
    chosen = _resolved(options)
    sheet = sheet_to_data(load_sheet(chosen["sheet"], stage.home))
    return {"options": chosen, "seats": _seats(stage, players, chosen), "sheet": sheet, "rolls": virtual_rolls(seed)}


def virtual_rolls(seed: int) -> list[list[int]]:
    chance = random.Random(seed)
    return [sorted(chance.choices(range(1, 7), k=DICE)) for _ in range(ROUNDS)]


def _resolved(options: Mapping[str, object]) -> dict[str, Any]:
    chosen: dict[str, Any] = {
        key: usual if options.get(key) is None else options[key] for key, usual in _DEFAULTS.items()
    }
    if chosen["dice"] not in DICE_SOURCES:
        raise Problem("gifts.problem.dice")
    if chosen["computer"] not in (None, "gentle", "strong"):
        raise Problem("gifts.problem.computer")
    minutes = chosen["minutes"]
    if minutes is not None and not (isinstance(minutes, int | float) and 0 <= minutes < math.inf):
        raise Problem("gifts.problem.minutes")
    paper = chosen["paper"].split(",") if isinstance(chosen["paper"], str) else chosen["paper"]
    return chosen | {"sheet": str(chosen["sheet"]), "paper": [" ".join(name.split()) for name in paper if name.strip()]}


def _seats(stage: Stage, players: Sequence[str], chosen: Mapping[str, Any]) -> list[tuple[str, str]]:
    def among(name: str, names: Sequence[str]) -> bool:
        return any(same_name(name, other) for other in names)

    for name in chosen["paper"]:
        if not among(name, players):
            raise Problem("gifts.problem.paper", name=name)
    seats = [
        (name, "paper" if among(name, chosen["paper"]) or plays_on_paper(stage, name) else "speaking")
        for name in players
    ]
    if chosen["computer"]:
        if len(players) == MAX_PLAYERS:
            raise Problem("gifts.problem.no_seat", most=MAX_PLAYERS)
        name = next(name for name in stage.words.data("gifts.computer_names") if not among(name, players))
        seats.append((name, chosen["computer"]))
    return seats
