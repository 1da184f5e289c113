"""Whole games from the first menu to "play again", with nothing but the page to play them by."""

import re
from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from assistant.menu.main import menu
from assistant.store.home import Home
from tests.support.page import PATIENCE, Program, violations, visiting
from tests.support.tabletop import TABLET, tabletop

expect.set_options(timeout=PATIENCE * 1000)
MENU = partial(menu, tools={}, seed=3)
PLACING_ROUNDS = 4  # then the dice are passed up, which is quicker
MARKUP = "<img src=x>{n}&amp;"
WITHOUT_PICTURE = """[...document.querySelectorAll("#moves button")].filter((one) => !one.querySelector("use[href]")
    || !document.querySelector(one.querySelector("use").getAttribute("href"))).map((one) => one.textContent)"""
PICTURES = """(all) => [...document.querySelectorAll(all)].map((one) =>
    [one.closest(".door")?.querySelector(".plaque").textContent, one.getAttribute("href")])"""


class Memory:
    """Knows of the cards only what the page has drawn."""

    def __init__(self, page):
        self._page, self._doors = page, {}

    def look(self):
        self._doors |= {card: f"door {n}" for n, card in self._page.evaluate(PICTURES, ".door .behind use")}
        return self._doors.values()

    def door(self, closed):
        ((_, sought),) = self._page.evaluate(PICTURES, ".clock-window use")
        return self._doors.get(sought) or next(door for door in closed if door not in self._doors.values())


def by_pictures(table, *commands):
    for command in commands:
        assert table.page.evaluate(WITHOUT_PICTURE) == []
        table.play(command)


@pytest.mark.slow
def test_a_child_plays_the_ghost_game_by_touch_and_pictures_on_a_german_phone(browser, home):
    Home(home).change_needs("Fuchs", child=True, doors=3, hints=True, picture="dragon")
    with tabletop(browser, MENU, "de") as table:
        page, memory, checked = table.page, Memory(table.page), set()
        assert violations(page) == []
        by_pictures(table, "ghost", "player Fuchs", "player Tiger", "start", "virtual")
        assert page.get_attribute("h1 use", "href") == "#dragon"
        while not table.of("end"):
            if (kind := table.ask.expect) not in checked:
                checked.add(kind)
                assert table.flaws_when_zoomed() == [] and (kind == "go" or violations(page) == [])
            assert table.flaws() == []
            if kind == "door":
                door = memory.door(table.options)
                table.play(door, after=0)
                assert table.of("end") or door in memory.look()
            elif kind == "go":
                by_pictures(table, "go")
                table.until(lambda: table.ask)
            else:
                table.play("left")
                table.until(lambda: not table.ask or table.ask.expect != "steer", 11)
            table.drawn()
        (winner,) = table.of("end")[0]["winners"]
        expect(page.locator("h1")).to_have_text(f"{winner} gewinnt!")
        assert checked == {"door", "go", "steer"} and page.locator(".winner").is_visible() and not table.of("refused")
        assert table.flaws() == [] and violations(page) == []
        by_pictures(table, "yes")
        assert len([*table.home.games.paths()]) == 2


def place_by_touch(table):
    """A die and then a lit target, or a harbour. False if no die lights anything."""
    for die in (None, *range(4)):
        if die is not None and table.page.locator(selector := f'[data-act="die"][data-value="{die}"]').count():
            table.press(selector)
        lit = table.page.evaluate("[...document.querySelectorAll('.lit')].map((one) => one.dataset.command)")
        if lit:
            faces = table.views[-1]["dice"]
            expected = [one for one in table.options if re.fullmatch(r"harbour .*", one)] or [
                one for one in table.options if re.fullmatch(rf"(recruit|visit) \w+ {faces[die]}", one)
            ]
            assert sorted(lit) == sorted(expected)
            table.play(lit[-1])
            return True
    return False


@pytest.mark.slow
def test_geschenkebringer_by_touch_on_a_german_phone(browser):
    with tabletop(browser, MENU, "de") as table:
        page, kinds = table.page, Counter()
        by_pictures(table, "gifts", "player Fuchs", "start")
        page.wait_for_selector(".island")
        while not table.of("end"):
            kinds[kind := table.ask.expect] += 1
            if kinds[kind] in (1, 12):
                assert table.flaws() == []
            if (kind, kinds[kind]) == ("placement", 12):
                assert table.flaws_when_zoomed() == [] and violations(page) == []
            if kind != "placement":
                by_pictures(table, table.options[0])
            elif len(table.of("roll")) > PLACING_ROUNDS or not place_by_touch(table):
                table.play("done")
        moves = {move["command"].split()[0] for move in table.of("move")}
        assert moves == {"recruit", "harbour", "visit"} and not table.of("refused")
        *parts, total = map(int, page.locator(".scores td").all_inner_texts())
        assert sum(parts) == total == table.of("end")[0]["scores"]["Fuchs"] > 0
        assert table.flaws() == table.flaws_when_zoomed() == violations(page) == []
        table.press("#players button")
        assert page.locator(".island .finished").count() == len(table.views[-1]["players"][0]["finished"])
        table.play("undo")
        assert table.views[-1]["phase"] == "placement"


class TouchSwitch:
    """It taps one spot of the glass, whatever lies there, and goes by the item that the page marks."""

    def __init__(self, table):
        self._table = table

    def tap(self):
        self._table.page.touchscreen.tap(410, 560)

    def press(self):
        self.tap()
        self._table.take_press()

    def select(self, command):
        table = self._table
        while True:
            table.until(lambda: command in table.on_offer)
            table.wait(0.8)
            table.drawn()
            assert table.page.text_content("#scan [aria-current]") == table.scanned[0][table.scanned[1]]
            arrived = table.on_offer == (command,)
            self.press()
            if arrived:
                return


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ghost", "gifts"])
def test_one_switch_that_taps_anywhere_plays_from_the_first_menu(browser, game):
    with tabletop(browser, MENU, viewport=TABLET, browsing={"contrast": "more"}) as table:
        switch = TouchSwitch(table)
        switch.tap()
        expect(table.page.get_by_role("status")).to_have_text("Playing with a switch? Tap once more.")
        table.drawn(1)
        switch.press()
        for command in (game, "player Fox", "start", *["virtual"] * (game == "ghost")):
            switch.select(command)
        table.until(lambda: table.on_offer)
        table.drawn()
        assert table.flaws() == violations(table.page) == []
        while not table.of("end"):
            if table.ask.expect == "door":
                switch.select(table.door(right=len(table.of("door")) != 1))
            elif table.ask.expect == "steer":
                table.drawn()
                table.wait(0.5)
                switch.press()
                table.until(lambda: table.of("sunk"), 11)
            else:
                switch.select(
                    "done" if len(table.of("roll")) > PLACING_ROUNDS and "done" in table.options else table.options[0]
                )
            table.until(lambda: table.ask)
        switch.select("yes")
        assert len([*table.home.games.paths()]) == 2 and not table.of("refused")
        assert table.of("move") if game == "gifts" else any(view.get("lid") for view in table.views)


def press_by_keyboard(page, command):
    next_key = """command => {
        const [here, wanted] = [document.activeElement, document.querySelector(`button[data-command="${command}"]`)];
        const behind = here.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING;
        return here === wanted ? "Enter" : behind ? "Shift+Tab" : "Tab";
    }"""
    page.wait_for_selector(f'#table:not([aria-disabled]) button[data-command="{command}"]')
    for _ in range(30):
        page.keyboard.press(key := page.evaluate(next_key, command))
        if key == "Enter":
            return
    raise AssertionError(f"Tab never reached {command}")


@pytest.mark.slow
def test_the_real_program_by_keyboard_alone_until_it_says_that_it_has_closed(browser):
    flags = ("--players", f"{MARKUP},Ada", "--table", "virtual", "--doors", "1", "--seed", "3")
    with Program("play", "ghost", *flags) as game, visiting(browser, game.next("screen")["url"]) as page:
        seen = {}
        while not any(door["right"] for door in game.of("door")):
            sought = game.next("target")["motif"]
            press_by_keyboard(page, f"door {seen.get(sought, len(seen) + 1)}")
            opened = game.next("door")
            seen[opened["motif"]] = opened["door"]
            page.wait_for_selector(f".winner, .door:nth-of-type({opened['door']}).open")
        (winner,) = game.next("end")["winners"]
        expect(page.locator("h1")).to_have_text(f"{winner} wins!")
        expect(page.locator("#players strong")).to_have_text([MARKUP, "Ada"])
        expect(page.get_by_role("status")).to_have_text("Tableghost has closed. You can close this page.")
        assert page.locator("img, [data-command]").count() == 0 and not game.of("refused")
        assert game.process.wait(PATIENCE) == 0
