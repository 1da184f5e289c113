"""The numbers are those of seeds/ghost.md."""

import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.games.ghost.rules import moves, state
from assistant.games.ghost.rules.moves import Open, Sink
from assistant.games.ghost.rules.past import Past
from assistant.games.ghost.rules.play import legal_moves, play, start
from assistant.games.ghost.rules.state import Hour
from assistant.games.illegal_move import IllegalMove

IN_ORDER = moves.Deal(tuple(range(13)), 0)  # door n hides motif n - 1
CHEST_DOOR = 13


def after(*made, goals=None, deal=IN_ORDER):
    state = start(goals or {"Ada": 6, "Ben": 6})
    for move in (*filter(None, [deal]), *made):
        state = play(state, Open(move) if isinstance(move, int) else move)
    return state


@pytest.mark.parametrize("cards", [(0,) * 13, tuple(range(12)), tuple(range(1, 14))])
def test_rule_1_a_deal_holds_each_card_once(cards):
    with pytest.raises(IllegalMove):
        after(deal=moves.Deal(cards, 0))


def test_rule_1_cards_are_dealt_once():
    with pytest.raises(IllegalMove):
        after(IN_ORDER)


def test_rule_2_one_to_five_play_and_the_youngest_begins():
    state = after(moves.Lead("c"), goals=dict.fromkeys("abcde", 6))
    assert [(p.name, p.balls) for p in state.players] == [(name, 8) for name in "cdeab"]
    assert after(CHEST_DOOR, goals={"Ada": 6}).hour == Hour("Ada", round=2)
    for names in ("", "abcdef"):
        with pytest.raises(IllegalMove):
            start(dict.fromkeys(names, 6))


def test_rule_3_the_chest_is_never_sought():
    state, targets = after(), []
    for _ in range(24):
        targets.append(state.target)
        state = play(state, Open(CHEST_DOOR))
    assert targets == [*range(12)] * 2
    assert not any(attempt.right for hour in state.past for attempt in hour.tries)


def test_rule_4_the_next_player_seeks_the_picture_after_the_missed_one():
    state = after(1, 7, Sink(0, "virtual"))
    assert (state.hour.player, state.target) == ("Ben", 2)


def test_rule_5_and_8_right_doors_stay_open_until_the_turn_ends():
    state = after(1, 2)
    assert legal_moves(state) == tuple(Open(door) for door in range(3, 14))
    with pytest.raises(IllegalMove):
        play(state, Open(1))
    assert after(1, 2, 9, Sink(0, "virtual")).open_doors == ()


def test_rule_6_every_opened_card_is_public():
    assert after(1, 9).shown == ((1, 0), (9, 8))


def test_rule_7_one_ball_for_each_right_door_or_all_that_are_left():
    alone = {"Ada": 6}
    assert after(CHEST_DOOR).phase == "search"
    assert after(1, 2, 3, CHEST_DOOR).hour.rumbled == 3
    assert after(1, 2, 3, 4, 5, 13, Sink(5, "virtual"), 7, 8, 9, 10, 13, goals=alone).hour.rumbled == 3


def test_rule_9_only_rumbled_balls_can_leave():
    assert after(1, 2, 13, Sink(1, "virtual")).named("Ada").balls == 7
    with pytest.raises(IllegalMove):
        after(1, 2, 13, Sink(3, "virtual"))


@pytest.mark.parametrize("goal", range(1, 13))
def test_rule_10_the_goal_wins_at_once(goal):
    goals = {"Ada": goal, "Ben": 6}
    assert after(*range(1, goal), goals=goals).phase == "search"
    won = after(*range(1, goal + 1), goals=goals)
    assert (won.winners, won.won_by, won.player.balls, legal_moves(won)) == (("Ada",), "doors", 8, ())


def test_rule_11_no_balls_left_wins_even_with_a_goal_of_12():
    state = after(*range(1, 10), 13, Sink(8, "virtual"), goals={"Ada": 12})
    assert (state.winners, state.won_by) == (("Ada",), "balls")


def test_rule_12_the_last_door_hides_the_chest():
    assert after(*range(1, 13), goals={"Ada": 12}).closed_doors == (CHEST_DOOR,)


def test_rule_17_time_ends_on_a_full_round():
    assert after(13, moves.TimeOver()).phase == "search"
    assert after(13, moves.TimeOver(), 13).winners == ("Ada", "Ben")
    assert after(13, 2, 13, Sink(1, "virtual"), moves.TimeOver()).winners == ("Ben",)


def test_rule_18_joining_and_leaving():
    assert after(13, moves.Join("Cy", 6), 13).player == state.Player("Cy", 6, 8)
    left = after(1, moves.Leave("Ada"))
    assert (left.names, left.hour, left.target) == (("Ben",), Hour("Ben"), 1)
    assert after(13, moves.TimeOver(), moves.Leave("Ben")).winners == ("Ada",)


def test_a_corrected_count_moves_balls_both_ways():
    told = (Open(right=True), Open(right=True), Open(right=False), moves.Rumbled(), Sink(1, "camera", True))
    assert [after(*told, moves.Recount(n, "player"), deal=None).named("Ada").balls for n in range(3)] == [8, 7, 6]
    assert not after(*told, moves.Recount(2, "player"), deal=None).past[0].verified
    with pytest.raises(IllegalMove):
        after(*told, moves.Recount(3, "player"), deal=None)


@pytest.mark.slow
@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 12), min_size=1, max_size=5), st.booleans(), st.randoms(use_true_random=True))
def test_whole_games_conserve_balls_and_every_listed_move_can_be_played(goals, virtual, chance):
    deal = moves.Deal(tuple(chance.sample(range(13), 13)), chance.randrange(12)) if virtual else None
    state = after(goals={f"p{n}": goal for n, goal in enumerate(goals)}, deal=deal)
    while listed := legal_moves(state):
        assert len(set(listed)) == len(listed)
        outcomes = [play(state, move) for move in listed]
        lucky = [outcome for outcome in outcomes if outcome.hour.found > state.hour.found]
        state = chance.choice(lucky if lucky and chance.random() < 0.5 else outcomes)
        for player in state.players:
            sunk = sum(hour.sunk or 0 for hour in (*state.past, state.hour) if hour.player == player.name)
            assert player.balls >= 0 and player.balls + sunk == 8
        assert state.cards == (deal and deal.cards)
    assert state.winners == (state.hour.player,)
    assert state.player.balls == 0 or state.hour.found == state.player.goal


def test_the_past_reads_like_a_list_and_a_correction_leaves_earlier_states_alone():
    hours = [Hour(f"player {n}", tries=(Open(),) * (n % 3)) for n in range(3000)]
    past = functools.reduce(Past.then, hours, Past())
    assert (list(past), past[-1], past[2], past.tries) == (hours, hours[-1], hours[2], 3000)
    corrected = past.corrected(2997, hours[1])
    assert list(corrected) == [*hours[:2997], hours[1], *hours[2998:]] and corrected.tries == 3001
    assert corrected != past == corrected.corrected(2997, hours[2997])
