"""Each test names the rules of seeds/gifts.md that it checks."""

import pytest

from assistant.games.gifts.history import legal_move
from assistant.games.gifts.rules import rounds
from assistant.games.gifts.rules.board import legal_moves
from assistant.games.gifts.rules.moves import Visit
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.rules.scoring import Tally
from assistant.games.gifts.sheets import sheet_from_data
from assistant.games.illegal_move import IllegalMove
from tests.support.gifts import PEBBLE, board_after

ASHORE = ((3, 4, 4, 5), "recruit Astrid 5", "harbour North")


def commands(board, kind=""):
    return [move.command for move in legal_moves(board) if move.command.startswith(kind)]


def table(*seats, sheet=PEBBLE):
    game = State(sheet_from_data(sheet))
    for seat in seats:
        game = rounds.join(game, seat, "paper" if seat == "Pia" else "speaking")
    return game


def played(game, *steps):
    for step in steps:
        is_roll = isinstance(step, tuple)
        game = rounds.roll(game, step) if is_roll else rounds.play(game, legal_move(game.current.board, step))
    return game


def test_rule_1_at_most_six_play():
    with pytest.raises(IllegalMove):
        table(*"ABCDEFG")


def test_rules_2_and_22_ten_rounds_and_a_shared_tie():
    game = table("Ada", "Ben")
    for _ in range(10):
        assert (game.phase, game.current.name) == ("roll", "Ada")
        game = played(game, (1, 2, 3, 4), "done", "done")
    assert (game.phase, game.winners) == ("over", ["Ada", "Ben"])


def test_rule_3_everyone_has_the_same_dice_and_unused_ones_lapse():
    game = played(table("Ada", "Ben"), (5, 2, 1, 1), "recruit Astrid 5", "joker flip 1", "done")
    assert game.seat("Ada").board.dice == ()
    assert game.current.board.dice == (1, 1, 2, 5)


def test_rule_4_a_turn_ends_by_itself_only_when_nothing_is_legal():
    game = played(table("Ada", "Ben", sheet=PEBBLE | {"jokers": []}), (1, 1, 3, 5), "recruit Astrid 5")
    assert commands(game.current.board) == ["harbour North", "harbour South", "done"]
    assert played(game, "harbour South").current.name == "Ben"
    assert played(table("Ada", sheet=PEBBLE | {"jokers": []}), (1, 1, 1, 1)).phase == "roll"


def test_rule_5_paper_players_get_no_turn():
    assert played(table("Pia", "Ada"), (1, 2, 3, 4)).current.name == "Ada"


def test_rules_6_and_7_crosses_stay_and_a_recruit_helps_at_once():
    board = board_after((2, 2, 3, 3), "recruit Leif 2")
    assert (commands(board, "recruit"), board.gifts) == ([], 0)
    board = board_after((2,), "recruit Leif 2", (4,), "recruit Leif 4")
    assert (board.gifts, board.slots) == (3, 3)


def test_rule_8_a_harbour_needs_a_viking_and_is_chosen_once():
    assert commands(board_after((2, 3), "recruit Leif 2"), "harbour") == []
    assert commands(board_after(*ASHORE), "harbour") == []
    assert board_after(*ASHORE).dice == (3, 4, 4)


def test_rule_9_only_a_finished_place_leads_on():
    crew = ((2, 4, 5), "recruit Leif 2", "recruit Leif 4", "recruit Astrid 5", "harbour North")
    assert commands(board_after(*crew, (1, 4, 6, 6), "visit 4 1"), "visit") == ["visit 4 6"]
    assert commands(board_after(*crew, (1, 4, 6, 6), "visit 4 1", "visit 4 6"), "visit") == ["visit 5 6"]


def test_rules_10_and_11_gifts_are_paid_with_the_last_die_and_a_place_pays_once():
    half = (*ASHORE, "visit 1 3", "visit 2 4")
    assert (board_after(*half).gifts, board_after(*half).thanks) == (2, ())
    board = board_after(*half, "visit 2 4", (3, 4))
    assert (board.gifts, board.thanks, board.joy) == (0, ("cookie", "milk"), 1)
    assert commands(board, "visit") == []


def test_rules_11_and_12_a_begun_house_closes_when_the_gifts_go_elsewhere():
    board = board_after(*ASHORE, "visit 1 3", "visit 2 4", "visit 3", "keep muffin")
    assert (board.dice, board.gifts, commands(board, "visit")) == ((4,), 1, [])


def test_rule_13_roads_and_free_houses_need_no_gifts():
    penniless = PEBBLE | {"viking": [{"name": "Astrid", "dice": [5], "gifts": 0, "slots": 1}]}
    for harbour, visits in (("North", ["visit 1 3"]), ("South", ["visit 5 6"])):
        board = board_after((1, 3, 5, 6), "recruit Astrid 5", f"harbour {harbour}", sheet=penniless)
        assert commands(board, "visit") == visits


def test_rules_14_and_16_lost_thanks_stay_lost():
    board = board_after(
        (2, 4, 5, 6), "recruit Astrid 5", "harbour South", "visit 5 6", "recruit Leif 2", "recruit Leif 4"
    )
    assert (board.thanks, board.slots, board.on_offer) == (("muffin", "muffin"), 3, ())


def test_rule_15_the_player_picks_while_kinds_differ():
    offered = (*ASHORE, "visit 1 3", "visit 3")
    assert commands(board_after(*offered)) == ["keep cookie", "keep muffin"]
    assert commands(board_after(*offered, "keep cookie")) == ["keep cookie", "keep muffin"]
    assert board_after(*offered, "keep muffin").thanks == ("muffin", "cookie")


def test_rules_17_and_18_jokers():
    board = board_after((1, 6))
    assert commands(board, "joker nudge") == ["joker nudge 1 to 2", "joker nudge 6 to 5"]
    assert commands(board, "joker add") == []
    assert len(commands(board, "joker wild 1 6")) == 6
    board = board_after((1, 1, 2, 2), "joker add 1 2", "joker flip 3", "joker wild 1 2 to 6", "joker nudge 6 to 5")
    assert (board.dice, commands(board, "joker")) == ((4, 5), [])


@pytest.mark.parametrize(
    ("held", "points"),
    [
        (Tally(6, 7, 8, 2), 24 + 35 + 48),
        (Tally(milk=7), 28 + 15),
        (Tally(cookie=8), 40 + 15),
        (Tally(muffin=18), 108 + 15),
        *((Tally(joy=joy), points) for joy, points in ((3, 10), (5, 10), (6, 25), (8, 25), (9, 50), (12, 50))),
    ],
)
def test_rules_19_to_21_scoring(held, points):
    assert held.points == points


def test_an_illegal_move_or_roll_is_not_played():
    for dice in ((1, 2, 3), (1, 2, 3, 7), (1, 2, 3, True)):
        with pytest.raises(IllegalMove):
            rounds.roll(table("Ada"), dice)
    with pytest.raises(IllegalMove):
        rounds.play(played(table("Ada"), (1, 2, 3, 4)), Visit(1, 3))
