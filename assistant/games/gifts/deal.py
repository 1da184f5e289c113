"""What a new game is saved with."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.dialogue import Problem
from assistant.dialogue.needs import same_name
from assistant.games.gifts.computer.trial import good_code
from assistant.games.gifts.history import DICE_SOURCES
from assistant.games.gifts.needs import plays_on_paper
from assistant.games.gifts.rules import MAX_PLAYERS, STRENGTHS
from assistant.games.gifts.rules.dice import virtual_rolls
from assistant.games.gifts.sheets import Sheet, load_sheet, sheet_to_data
from assistant.games.gifts.sheets.generator import RANDOM, island_of, read_code
from assistant.stage import Stage
from assistant.store.home import Home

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
    seats = _seats(stage, players, chosen)
    sheet, code = sheet_and_code(chosen["sheet"], stage.home, seed)
    dealt = {"options": chosen, "seats": seats, "sheet": sheet_to_data(sheet), "rolls": virtual_rolls(code or seed)}
    return dealt | ({"code": code} if code else {})


def sheet_and_code(source: str, home: Home, seed: int) -> tuple[Sheet, int | None]:
    """Only a generated island has a code. A file or a stored sheet keeps its name, whatever that looks like."""
    try:
        return load_sheet(source, home), None
    except Problem as problem:
        if problem.key not in ("sheet.file.missing", "sheet.file.folder"):
            raise
        if not (code := good_code(seed) if source.casefold() == RANDOM else read_code(source)):
            raise
        return island_of(code), code


def _resolved(options: Mapping[str, object]) -> dict[str, Any]:
    chosen: dict[str, Any] = {
        key: usual if options.get(key) is None else options[key] for key, usual in _DEFAULTS.items()
    }
    if chosen["dice"] not in DICE_SOURCES:
        raise Problem("gifts.problem.dice")
    if chosen["computer"] not in (None, *STRENGTHS):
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
