import statistics

import pytest

from assistant.games.gifts.computer.strong import strong_turn
from assistant.games.gifts.computer.trial import solo
from assistant.games.gifts.rules.board import after, legal_moves
from assistant.games.gifts.rules.scoring import tally
from assistant.games.gifts.sheets import load_sheet, sheet_from_data
from tests.support.gifts import board_after
from tests.support.gifts_players import gentle, greedy, strong
from tests.support.sheets import made_up_sheet


@pytest.mark.slow
def test_strong_beats_greedy_beats_gentle():
    sheet = load_sheet("standard")
    means = [
        statistics.mean(tally(solo(sheet, player, seed)).points for seed in range(30))
        for player in (gentle, greedy, strong)
    ]
    assert means[0] + 15 < means[1] < means[2] - 15


def test_every_planned_move_is_legal_on_any_sheet():
    def checked(player):
        def turn(board, rounds_to_come):
            plan = player(board, rounds_to_come)
            for move in plan:
                assert move in legal_moves(board)
                board = after(board, move)
            return plan

        return turn

    for seed, shape in enumerate(["map", "star", "chain", "tangle"]):
        for player in (gentle, strong):
            assert solo(sheet_from_data(made_up_sheet(20, shape, seed)), checked(player), seed).finished


def test_in_the_last_round_strong_spends_jokers_for_points():
    board = board_after((5,), "recruit Astrid 5", (1, 1, 1, 1))
    pauses = []
    for move in strong_turn(board, 0, lambda: pauses.append(1)):
        board = after(board, move)
    assert tally(board).points >= 21
    assert len(pauses) > 3
