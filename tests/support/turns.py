"""A turn of each game, for the browsers that Playwright cannot drive."""

import contextlib
import time

from tests.support.page import PATIENCE
from tests.support.phones import Table
from tests.support.tabletop import PHONE, Tabletop, playing


@contextlib.contextmanager
def _seated(tab, dialogue):
    table = Tabletop(dialogue)
    with contextlib.closing(table.screen):
        table.page = tab
        tab.goto(table.screen.url, PHONE)
        table.drawn()
        yield table
        assert _texts(table, "h1") == ["Ben’s turn"] and not table.of("refused") and not tab.errors


def _texts(table, selector):
    return table.page.evaluate("(all) => [...document.querySelectorAll(all)].map((one) => one.textContent)", selector)


def play_at_the_table(tab):
    with _seated(tab, playing("ghost", table="virtual")) as table:
        table.play(door := table.door())
        assert _texts(table, ".door.open .plaque") == [door.split()[1]] and table.flaws() == []
        table.play(table.door(right=False))
        table.play("go")
        table.until(lambda: table.ask)
        table.drawn()
        table.play("left")
        table.until(lambda: table.of("sunk"), 11)
        table.drawn()
    with _seated(tab, playing("gifts")) as table:
        table.play("roll")
        while not _texts(table, ".island"):  # the map follows the rest
            table.drawn()
        _, viking, face = (move := next(one for one in table.options if one.startswith("recruit"))).split()
        table.press(f'[data-act="die"][data-value="{table.views[-1]["dice"].index(int(face))}"]')
        assert viking in _texts(table, ".viking.lit strong") and table.flaws() == []
        table.play(move)
        while table.ask.player == "Ada":
            table.play("done" if "done" in table.options else "yes")


class _Seat:
    """Ada's phone, which joins as the QR code has it."""

    def __init__(self, tab, table):
        self._tab, self._table = tab, table
        tab.goto(f"{table.url}#{table.code}", PHONE)
        self.until(lambda: table.ask.expect == "phone")
        table.send("Ada")
        self.hears("This is Ada's seat.")

    def until(self, reached):
        deadline = time.monotonic() + PATIENCE
        while not (found := reached()):
            assert time.monotonic() < deadline, self._table.said[-5:]
            time.sleep(0.05)
            self._table.wait(0.1)
        return found

    def hears(self, text):
        self.until(lambda: text in self._tab.evaluate("() => document.querySelector('#announcer')?.textContent ?? ''"))

    def tap(self, selector):
        box = "(one) => document.querySelector(one)?.getBoundingClientRect().toJSON()"
        self.until(lambda: self._tab.evaluate(box, selector))
        self._table.wait(2)  # the table's clock must also pass the quiet time that the page waits out
        found = self.until(lambda: self._tab.evaluate(box, f"{selector}:not([aria-disabled] *)"))
        self._tab.tap(found["x"] + found["width"] / 2, found["y"] + found["height"] / 2)


def play_on_a_phone(tab):
    with Table("ghost", table="virtual", driver={"live": True}) as table:
        ada = _Seat(tab, table)
        ada.tap('[data-command="door 1"]')
        ada.hears("Door 1: the crown. Right!")
        ada.tap('[data-command="door 13"]')
        ada.tap('[data-command="go"]')
        ada.hears("Ben, your turn.")
        assert not tab.evaluate("() => document.querySelector('#awake').paused") and not tab.errors
    with Table("gifts", sheet="small") as table:
        ada = _Seat(tab, table)
        for selector in ('[data-command="roll"]', ".viking.fits", ".viking.lit"):
            ada.tap(selector)
        ada.until(lambda: table.of("move"))
        ada.tap('[data-command="done"]')
        ada.tap('[data-command="yes"]')
        ada.hears("Turn over")
        assert not tab.errors
