"""Generated runs of presses across every change of turn: one player's hand never makes another's move."""

import functools
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.dialogue import Ask, Choice, Chosen, Key, Press, Show, Switch, Turn, Wait
from assistant.host.pacing.press_timing import press_timing_of
from assistant.store.home import Home
from tests.support.hosting import Driver

LEFT = Choice("left", "left", "left")
PROFILES = st.fixed_dictionaries(
    {
        "input": st.sampled_from(["voice", "one-switch", "two-switches"]),
        "pace": st.sampled_from([1.0, 1.5, 2.5]),
        "ignore_seconds": st.sampled_from([0.3, 0.75, 2.0]),
    }
)


def question(player, brisk=False):
    return Ask("move", "", (LEFT,), player, brisk=brisk, switch=LEFT)


class Game(Driver):
    """Ada answers once, or steers for two seconds. After `pause` seconds of nothing, Ben is asked again and again."""

    def __init__(self, home, race=False, pause=0.0, lingers=0.0):
        self.moves, self.shown, self.controls = [], 0, None
        super().__init__(functools.partial(self._play, race, pause, lingers), home=home)

    def _play(self, race, pause, lingers, stage):
        yield Turn("Ada")
        first = question("Ada", race)
        while isinstance((yield Wait(first, until=2.0 if race else None)), Chosen):
            self.moves.append("Ada")
            if not race:
                break
        yield Show({}, lingers=lingers)
        if pause:
            yield Wait(until=stage.now() + pause)
        yield Turn("Ben")
        while True:
            yield Wait(question("Ben"))
            self.moves.append("Ben")

    def offer(self, *_):
        self.shown += 1

    def press(self, how, seen=None):
        """On a page that shows the open question, or still the one that was `seen`."""
        current = functools.partial(lambda named: named == self.shown, seen or self.shown)
        presses = {
            "touch": Press("left", current=current),
            "die": Press("a die", "quick", current),
            "key": Key("left"),
            "switch on a page": Switch(current=current),
            "switch": Switch(),
        }
        self.send(presses[how], settle=False)


@pytest.mark.slow
@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    ada=PROFILES,
    ben=PROFILES,
    first=st.sampled_from(["touch", "switch", "switch on a page"]),
    race=st.booleans(),
    pause=st.sampled_from([0, 0.2, 3]),
    lateness=st.floats(0, 0.95),
    run=st.lists(
        st.tuples(
            st.floats(0.02, 0.95), st.sampled_from(["touch", "die", "switch", "switch on a page"]), st.booleans()
        ),
        max_size=12,
    ),
)
def test_a_run_stays_with_whoever_began_it_and_the_next_player_is_then_heard(
    ada, ben, first, race, pause, lateness, run
):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for name, needs in (("Ada", ada), ("Ben", ben)):
            home.change_needs(name, **needs)
        game = Game(home, race, pause)
        timing, adas = press_timing_of(game.stage, "Ada"), game.shown
        if race:
            game.press("key")
            game.wait(2 + pause + lateness * 1.5 * ada["pace"] + 0.001)
        quiet = timing.gap("choose") * ada["pace"] if race else timing.gap("button" if first == "touch" else "choose")
        game.press(first)
        for share, how, lagging in run:
            game.wait(share * quiet)
            game.press(how, adas if lagging else None)
        assert game.moves == ["Ada"] and not game.controls.counted

        game.wait(pause + 0.01)
        game.wait(game.controls.deaf[1] + 0.01 - game.clock())
        game.press("touch")
        assert game.moves == ["Ada", "Ben"]


def test_a_press_for_a_question_that_has_gone_never_counts_however_late_it_arrives(home):
    game = Game(Home(home))
    adas = game.shown
    game.send("left")
    for how in ("touch", "die", "switch on a page"):
        game.wait(30)
        game.press(how, adas)
    assert game.moves == ["Ada"] and not game.controls.counted


@pytest.mark.parametrize(("ignore_seconds", "counted"), [(0.75, 3), (2.0, 1)])
def test_quick_controls_count_in_a_row_but_not_with_a_tremor(home, ignore_seconds, counted):
    Home(home).change_needs("Ada", ignore_seconds=ignore_seconds)
    game = Game(Home(home))
    for _ in range(3):
        game.press("die")
        game.wait(0.15)
    assert len(game.controls.counted) == counted


def test_no_button_counts_while_the_last_move_lingers_but_a_standing_command_does(home):
    game = Game(Home(home), lingers=3)
    game.press("touch")
    game.wait(1)
    game.send(Press("pause"))
    assert game.ask.expect == "pause"
    game.send("continue")
    for expected in (["Ada"], ["Ada", "Ben"]):
        game.wait(1.5)
        game.press("touch")
        assert game.moves == expected
