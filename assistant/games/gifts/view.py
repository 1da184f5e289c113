"""What the page shows of a game. Nothing here is secret: the dice to come are not in a `Game`."""

import functools
from typing import Literal, TypedDict

from assistant.games.gifts.naming import Naming
from assistant.games.gifts.rules import Game, Phase, Seat
from assistant.games.gifts.sheets import Sheet
from assistant.words import Words


class VikingView(TypedDict):
    name: str
    dice: list[int]
    gifts: int
    slots: int


class HarbourView(TypedDict):
    name: str
    next_to: list[int]


class PlaceView(TypedDict):
    number: int
    name: str
    kind: str
    dice: list[int]
    gifts: int
    thanks: list[str]
    joy: int
    next_to: list[int]


class SheetView(TypedDict):
    name: str
    vikings: list[VikingView]
    harbours: list[HarbourView]
    places: list[PlaceView]


class ReachView(TypedDict):
    number: int
    wants: list[int]  # its other dice are crossed off


class JokerView(TypedDict):
    name: str
    used: bool


class PlayerView(TypedDict):
    name: str
    paper: bool  # then only `points` and the tally mean anything, and only at the end
    computer: bool
    points: int
    dice: list[int]  # in hand
    vikings: list[list[int]]  # what each of the sheet's Vikings still wants; nothing once recruited
    harbour: int | None  # an index into the sheet's harbours
    finished: list[int]
    reach: list[ReachView]  # the unfinished places that can be worked on
    jokers: list[JokerView]
    gifts: int
    slots: int
    tally: dict[str, int]  # milk, cookie, muffin and joy


class GiftsView(TypedDict):
    kind: Literal["gifts"]
    sheet: SheetView
    phase: Phase
    round: int  # the last that was rolled
    rounds: int
    dice: list[int]  # as rolled
    turn: str | None  # who places now
    players: list[PlayerView]
    winners: list[str]


def view(game: Game, lang: str) -> GiftsView:
    return {
        "kind": "gifts",
        "sheet": _sheet_view(game.sheet, lang),
        "phase": game.phase,
        "round": game.round,
        "rounds": game.last_round,
        "dice": list(game.dice),
        "turn": game.current.name if game.phase == "placement" else None,
        "players": [_player_view(seat, lang) for seat in game.seats],
        "winners": game.winners if game.phase == "over" else [],
    }


@functools.lru_cache(maxsize=4)
def _sheet_view(sheet: Sheet, lang: str) -> SheetView:
    return {
        "name": sheet.called(lang),
        "vikings": [
            {"name": viking.called(lang), "dice": list(viking.dice), "gifts": viking.gifts, "slots": viking.slots}
            for viking in sheet.vikings
        ],
        "harbours": [{"name": harbour.called(lang), "next_to": list(harbour.next_to)} for harbour in sheet.harbours],
        "places": [
            {
                "number": place.number,
                "name": place.called(lang),
                "kind": place.kind,
                "dice": list(place.dice),
                "gifts": place.gifts,
                "thanks": list(place.thanks),
                "joy": place.joy,
                "next_to": list(place.next_to),
            }
            for place in sheet.places
        ],
    }


def _player_view(seat: Seat, lang: str) -> PlayerView:
    board, sheet = seat.board, seat.board.sheet
    naming = Naming(Words(lang), sheet)
    return {
        "name": seat.name,
        "paper": seat.kind == "paper",
        "computer": seat.is_computer,
        "points": seat.tally.points,
        "dice": list(board.dice),
        "vikings": [list(board.wanted.get(viking.name, ())) for viking in sheet.vikings],
        "harbour": sheet.harbours.index(board.harbour) if board.harbour else None,
        "finished": list(board.finished),
        "reach": [{"number": number, "wants": list(wants)} for number, wants in sorted(board.reach.items())],
        "jokers": [
            {"name": naming.joker(joker), "used": sheet.jokers[:at].count(joker) >= board.jokers.count(joker)}
            for at, joker in enumerate(sheet.jokers)
        ],
        "gifts": board.gifts,
        "slots": board.slots,
        "tally": seat.tally._asdict(),
    }
