"""Geschenkebringer, as the menu and the command line see it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.dialogue import Ask, Dialogue, Problem, Say
from assistant.games.gifts import asks, rules, telling
from assistant.games.gifts.arranging import arrange
from assistant.games.gifts.history import DICE_SOURCES, History, legal_move, virtual_rolls
from assistant.games.gifts.naming import Naming, sentences
from assistant.games.gifts.rules import MAX_PLAYERS, Game
from assistant.games.gifts.sheets import load_sheet, sheet_to_data
from assistant.games.gifts.table import Table
from assistant.host.asking import checked_players
from assistant.host.stage import Stage
from assistant.store.journal import Journal
from assistant.words import Words

__all__ = ["MAX_PLAYERS", "arrange", "begin", "play", "retell", "sample_ask", "uses_camera"]

_DEFAULTS: dict[str, Any] = {
    "dice": "virtual",
    "sheet": "standard",
    "computer": None,
    "minutes": None,
    "lesson": False,
    "hints": True,
    "paper": [],
}


def begin(stage: Stage, players: tuple[str, ...], seed: int, options: Mapping[str, object]) -> Journal:
    players = checked_players(players, MAX_PLAYERS)
    chosen = _resolved(options)
    sheet = load_sheet(chosen["sheet"], stage.home)
    settings = {
        "players": players,
        "lang": stage.words.lang,
        "options": chosen,
        "seats": _seats(stage, players, chosen),
        "sheet": sheet_to_data(sheet),
        "rolls": virtual_rolls(seed),
    }
    return stage.home.games.begin("gifts", settings)


def uses_camera(options: Mapping[str, object]) -> bool:
    return options.get("dice") == "camera"


def play(stage: Stage, journal: Journal) -> Dialogue[None]:
    yield from Table(stage, journal).play()


def retell(stage: Stage, journal: Journal) -> Dialogue[None]:
    history = History(journal)
    game = history.game
    say = Naming(stage.words, game.sheet)
    island = game.sheet.called(say.lang)
    yield Say(say.line("gifts.retell.opening", player=say.words.join(game.scores), island=island, n=len(game.seats)))
    for seat in game.seats:
        board = seat.board
        if board.harbour:
            values = {"it": say.thing(board.harbour), "crew": len(board.crew), "n": len(board.finished)}
            yield Say(say.line("gifts.retell.journey", player=seat.name, **values))
        if game.phase == "over":
            yield Say(telling.itemised(say, seat))
    if game.phase == "over":
        yield Say(telling.verdict(say, game))
    else:
        yield Say(sentences(say.line("gifts.retell.unfinished", n=game.round), telling.standings(say, game)))


def sample_ask(words: Words, expect: str) -> Ask:
    """What a live game on the standard island asks in its third round, with told dice."""
    say = Naming(words, load_sheet("standard"))
    players = ("Ada", "Ben")
    game = rules.join(Game(say.sheet), players[0], "speaking")
    for dice, commands in (
        ((2, 3, 4, 5), ("recruit Astrid 5", "harbour North", "visit 1 3", "recruit Leif 2", "recruit Leif 4", "done")),
        ((2, 2, 5, 6), ("recruit Magnus 2", "recruit Helga 5", "done")),
    ):
        game = rules.roll(game, dice)
        for command in commands:
            game = rules.play(game, legal_move(game.current.board, command))
    extra = asks.asides(say, players, _unanswered)
    if expect == "roll":
        return asks.roll_ask(say, game, "told", extra)
    return asks.placement_ask(say, rules.roll(game, (1, 3, 4, 6)), extra, _unanswered, dice_just_said=True)


def _unanswered(*question: object) -> Dialogue[None]:
    yield from ()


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
    known = {name.casefold() for name in players}
    for name in chosen["paper"]:
        if name.casefold() not in known:
            raise Problem("gifts.problem.paper", name=name)
    on_paper = {name.casefold() for name in chosen["paper"]}
    seats = [
        (name, "paper" if name.casefold() in on_paper or stage.needs(name).paper else "speaking") for name in players
    ]
    if chosen["computer"]:
        if len(players) == MAX_PLAYERS:
            raise Problem("gifts.problem.no_seat", most=MAX_PLAYERS)
        name = next(name for name in stage.words.data("gifts.computer_names") if name.casefold() not in known)
        seats.append((name, chosen["computer"]))
    return seats
