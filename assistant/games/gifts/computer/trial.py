"""Has the computer players try islands out."""

import dataclasses
import random
import statistics
from collections.abc import Callable

from assistant.games.gifts.computer.simple import middling_turn
from assistant.games.gifts.computer.strong import strong_turn
from assistant.games.gifts.rules import ROUNDS
from assistant.games.gifts.rules.board import Board, after, blank
from assistant.games.gifts.rules.dice import virtual_rolls
from assistant.games.gifts.rules.moves import Plan
from assistant.games.gifts.rules.scoring import BONUS_AT, JOY_LEVELS, Tally, tally
from assistant.games.gifts.sheets import Sheet
from assistant.games.gifts.sheets.generator import CODES, island_of

Player = Callable[[Board, int], Plan]  # it is told how many rounds are to come
_MOST_LEAD = 0.1
# Games from each harbour. One of the strong player's costs as much time as a dozen of the middling one's.
_MIDDLING_GAMES, _STRONG_GAMES = 20, 2


def good_code(seed: int) -> int:
    """Of the first island for this seed that passes the trial."""
    chance = random.Random(seed)
    return next(code for code in iter(lambda: chance.choice(CODES), None) if is_good(island_of(code)))


def is_good(sheet: Sheet) -> bool:
    """No harbour leads by much, the strong player beats the middling one, and it reaches every bonus."""
    middling = from_each_harbour(sheet, lambda board, _: middling_turn(board), range(_MIDDLING_GAMES))
    means = [_mean(games) for games in middling]
    if max(means) > (1 + _MOST_LEAD) * min(means):
        return False
    strong = [game for games in from_each_harbour(sheet, strong_turn, range(_STRONG_GAMES)) for game in games]
    return (
        _mean(strong) > _mean([game for games in middling for game in games[:_STRONG_GAMES]])
        and {kind for game in strong for kind in game.bonuses} == BONUS_AT.keys()
        and max(game.joy for game in strong) >= max(JOY_LEVELS)
    )


def from_each_harbour(sheet: Sheet, player: Player, seeds: range) -> list[list[Tally]]:
    held = (dataclasses.replace(sheet, harbours=(harbour,)) for harbour in sheet.harbours)
    return [[tally(solo(one, player, seed)) for seed in seeds] for one in held]


def _mean(games: list[Tally]) -> float:
    return statistics.fmean(game.points for game in games)


def solo(sheet: Sheet, player: Player, seed: int) -> Board:
    """The board after a whole game with the dice of `--seed`."""
    board = blank(sheet)
    for played, dice in enumerate(virtual_rolls(seed), 1):
        board = board._replace(dice=tuple(dice))
        for move in player(board, ROUNDS - played):
            board = after(board, move)
    return board
