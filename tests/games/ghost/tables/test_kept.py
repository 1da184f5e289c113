"""A real box with no camera: asking for it, its door numbers, the kept clock and the little ghost."""

from functools import partial

import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.talk.ring import learn_ring
from assistant.menu.main import menu
from assistant.store.home import Home
from tests.support.ghost import Game
from tests.support.hosting import Driver

NOUNS = "cat owl bell key drum frog candle mouse crown bat moon wheelbarrow"
RING = tuple(f"the {name}" for name in NOUNS.split())
CARDS = dict(enumerate((*RING[5:], "the chest", *RING[:5]), 1))
DOOR_OF = {name: door for door, name in CARDS.items()}


@pytest.fixture
def ring_known(home):
    Home(home).change_settings(ring=RING)


def sought(table):
    return table.of("target")[-1]["motif"]


def test_the_door_numbers_can_be_asked_for():
    assert "finger" in Game(table="told").tell("how are the doors numbered?")


def test_the_ring_is_read_aloud_once_and_then_offered(home):
    driver = Driver(learn_ring)
    driver.send(RING[0], RING[0], "the bat", "back", *RING[1:], "yes")
    assert Home(home).settings_as(GhostSettings).ring == RING and "had the cat already" in " ".join(driver.said)
    driver = Driver(partial(menu, tools={}))
    driver.send("ghost game", "Fox", "start", "yes")
    assert "keep the clock" in driver.ask.prompt
    driver.send("yes", "skip")
    assert sought(driver) in RING


def test_a_told_game_teaches_the_ring(home):
    table = Game("Ada", table="told", doors=12)
    for name in RING:
        table.send(f"door {DOOR_OF[name]} {name} right")
        if table.running and table.ask.expect == "yes-no":
            table.send("yes")
    assert Home(home).settings_as(GhostSettings).ring == RING


def test_without_a_ring_the_flag_says_what_to_do():
    with pytest.raises(Problem, match="no_ring"):
        Game(table="told", keep_clock=True)


def test_the_narrator_judges_and_keeps_the_clock_across_turns_and_a_resume(ring_known):
    table = Game(table="told", keep_clock=True, countdown="off")
    at = RING.index(sought(table))
    first, second, third, other = (RING[(at + n) % 12] for n in (0, 1, 2, 5))
    table.send(f"door {DOOR_OF[first]}, {first}")
    assert sought(table) == second
    table.send(other, f"door {DOOR_OF[other]}", "no balls")
    assert table.facts("door") == [(DOOR_OF[first], first, True), (DOOR_OF[other], other, False)]
    assert "urn the clock" not in table.transcript and "hand" not in table.transcript
    Home(table.home.path).change_settings(ring=())
    assert sought(table.resumed()) == third


def test_a_picture_that_is_not_on_the_ring_is_never_judged(ring_known):
    table = Game(table="told", keep_clock=True)
    table.send("door five the bird")
    assert table.of("refused") and not table.of("door")


def test_a_plain_told_table_stays_as_it_is(ring_known):
    table = Game(table="told")
    table.send("wrong")
    assert table.facts("door") == [(None, None, False)] and sought(table) is None


@pytest.mark.parametrize("keep_clock", [True, False])
def test_the_little_ghost_remembers_told_cards_and_wins(ring_known, keep_clock):
    table = Game("Ada", table="told", keep_clock=keep_clock, computer="strong", doors=4, countdown="off")
    while table.running:
        state = table.state
        target = sought(table) or RING[len(table.of("door")) % 12]
        door = state.noted.door or DOOR_OF["the chest"]
        if table.ask.expect == "verdict":
            verdict = "" if keep_clock else "right" if CARDS[door] == target else "wrong"
            table.send(f"door {door} {CARDS[door]} {verdict}")
        else:
            table.send({"picture": target, "yes-no": "yes"}.get(table.ask.expect, table.options[0]))
    assert table.of("end")[0]["winners"] == ["Little Ghost"] and state.hour.round <= 14
    assert "Ada, please open door" in table.transcript


@pytest.mark.parametrize("keep_clock", [True, False])
def test_the_first_option_always_moves_the_game_on(ring_known, keep_clock):
    table = Game(table="told", keep_clock=keep_clock, computer="gentle", doors=2)
    for _ in range(30):
        if table.running:
            table.send(table.options[0])
    assert table.of("end")
