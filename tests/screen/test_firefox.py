"""A turn of each game in Firefox."""

import contextlib

import pytest

from tests.support.firefox import firefox
from tests.support.tabletop import CLOCK, PHONE, Tabletop, playing


@contextlib.contextmanager
def seated(tab, dialogue):
    table = Tabletop(dialogue)
    with contextlib.closing(table.screen):
        table.page = tab
        tab.goto(table.screen.url, PHONE)
        table.drawn()
        yield table
        assert texts(table, "h1") == ["Ben’s turn"] and not table.of("refused")


def texts(table, selector):
    return table.page.evaluate("(all) => [...document.querySelectorAll(all)].map((one) => one.textContent)", selector)


@pytest.mark.slow
def test_a_turn_of_each_game():
    with firefox(CLOCK) as tab:
        with seated(tab, playing("ghost", table="virtual")) as table:
            table.play(door := table.door())
            assert texts(table, ".door.open .plaque") == [door.split()[1]] and table.flaws() == []
            table.play(table.door(right=False))
            table.play("go")
            table.until(lambda: table.ask)
            table.drawn()
            table.play("left")
            table.until(lambda: table.of("sunk"), 11)
            table.drawn()
        with seated(tab, playing("gifts")) as table:
            table.play("roll")
            while not texts(table, ".island"):  # the map follows the rest
                table.drawn()
            _, viking, face = (move := next(one for one in table.options if one.startswith("recruit"))).split()
            table.press(f'[data-act="die"][data-value="{table.views[-1]["dice"].index(int(face))}"]')
            assert viking in texts(table, ".viking.lit strong") and table.flaws() == []
            table.play(move)
            while table.ask.player == "Ada":
                table.play("done" if "done" in table.options else "yes")
