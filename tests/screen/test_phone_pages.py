"""Phones in a real browser, at a table on the simulated clock where one player speaks."""

import contextlib
import itertools
import time
from unittest import mock

import pytest
from playwright.sync_api import expect

from assistant.screen import web as serving
from assistant.store.home import Home
from tests.support.evening import next_move
from tests.support.page import PATIENCE, violations, visiting
from tests.support.phones import Table
from tests.support.speech import VoicePlayer
from tests.support.tabletop import CLOCK, DESKTOP, PHONE

expect.set_options(timeout=PATIENCE * 1000)
# The browser has no loudspeaker here.
LISTENING = "window.spoken = []; speechSynthesis.speak = (line) => spoken.push(line.text);"
_marks = itertools.count(1)


class SpokenTable(Table, VoicePlayer):
    def die(self):
        """No page hears a last word, and nothing more is written."""
        with (
            mock.patch.object(serving, "_LAST_WORDS_SECONDS", 0),
            mock.patch("assistant.phones.page.PhonePage.end"),
        ):
            self.close()


class Browsing:
    """One person's browser. `owner` is a player, or "guest"."""

    def __init__(self, stack, browser, table, owner, by_switch=False, **options):
        self.table, self.owner, self.by_switch = table, owner, by_switch
        options = {"viewport": PHONE, "has_touch": True} | options
        self.page = stack.enter_context(visiting(browser, table.url, CLOCK + LISTENING, **options))

    def join(self):
        self.page.fill("#code", self.table.code)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("status")).to_contain_text(f" {len(self.table.stage.phones.phones) + 1}.")
        self.table.wait(0.1)
        self.table.send(self.owner)
        self.until(lambda: self.page.locator("#captions").count())
        self.drawn()
        return self

    def until(self, reached):
        """The page's own timers are hurried meanwhile."""
        deadline = time.monotonic() + PATIENCE
        while not reached():
            assert time.monotonic() < deadline, self.table.said[-5:]
            with contextlib.suppress(Exception):  # it may be loading another page
                self.page.evaluate("skip(3000)")
            self.page.wait_for_timeout(30)
            self.table.wait(0.2)

    @property
    def seat(self):
        player = None if self.owner == "guest" else self.owner
        return next(phone for phone in self.table.stage.phones.phones if phone.player == player)

    def drawn(self):
        self.seat.page._set(mark=(mark := next(_marks)))
        self.page.wait_for_function("(mark) => drawn(mark, 10000).then(() => true)", arg=mark)

    def be_there(self):
        self.until(lambda: self.table.stage.phones.has(self.owner))

    def play(self, command):
        self.be_there()
        self.table.wait(self.seat.page._parts["controls"]["deaf"][1] + 0.01 - self.table.clock())
        self.drawn()
        if self.by_switch:
            while self._wait_for_the_scan(command) != [command]:
                self._press(lambda: self.page.touchscreen.tap(20, 20))
            self._press(lambda: self.page.touchscreen.tap(20, 20))
            return self.play("yes") if command.startswith("door") else None
        button = self.page.locator(f'button[data-command="{command}"]').first
        while not button.is_visible():
            self.page.locator("details:not([open])", has=button).first.locator("> summary").tap()
        return self._press(lambda: button.tap(force=True))

    def _wait_for_the_scan(self, command):
        for _ in range(200):
            self.table.wait(0.8)
            self.be_there()
            scan = self.seat.page._parts.get("scan")
            if scan and scan["at"] is not None and command in (commands := scan["commands"][scan["at"]]):
                self.drawn()
                return list(commands)
        raise AssertionError(f"the scan never reached {command}")

    def _press(self, press):
        with self.page.expect_response("**/input") as response:
            press()
        assert response.value.status == 204
        self.table.wait(0.3)


def waiting_move(table):
    """Who moves next, and how: one placement a round, for a short game."""
    asked = table.of("ask")[-1]
    if not asked.get("waiting"):
        return asked["player"], next_move(table)
    player, own = next((one for one in asked["waiting"].items() if one[0] != "Ada"), None) or (
        "Ada",
        asked["waiting"]["Ada"],
    )
    since_the_roll = table.events[table.events.index(table.of("roll")[-1]) :] if table.of("roll") else table.events
    placed = any(event["event"] == "move" and event["player"] == player for event in since_the_roll)
    return player, "done" if placed and "done" in own["options"] else own["options"][0]


def play_on(table, phones, reached):
    for _ in range(400):
        if reached():
            return
        if table.ask is None or table.ask.expect == "steer":
            table.wait(1)
            continue
        player, command = waiting_move(table)
        if player in phones:
            phones[player].play(command)
            continue
        for phone in phones.values():
            phone.be_there()
        table.say(command)
    raise AssertionError("the game does not get there")


GAMES = {"gifts": {"sheet": "small", "minutes": 1}, "ghost": {"table": "virtual", "countdown": "off", "doors": 3}}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_three_phones_and_a_voice_finish_a_game_across_a_lost_network_and_a_kill(browser, home, game):
    Home(home).change_needs("Cem", input="one-switch")
    with contextlib.ExitStack() as stack:
        table = SpokenTable(game, "Ada,Ben,Cem,Dora", **GAMES[game]).__enter__()
        stack.callback(lambda: table.close())
        phones = {name: Browsing(stack, browser, table, name, name == "Cem").join() for name in ("Ben", "Cem", "Dora")}
        play_on(table, phones, lambda: len(table.of("door") + table.of("move")) >= 3)

        ben = phones["Ben"]
        play_on(table, phones, lambda: ben.seat.has_a_move)
        ben.page.context.set_offline(True)
        ben.until(lambda: not table.stage.phones.has("Ben"))
        ben.page.context.set_offline(False)
        ben.be_there()
        assert "Ben's phone is back." in table.said
        play_on(table, phones, lambda: len(table.of("door") + table.of("move")) >= 6)

        table.die()
        expect(ben.page.locator("#notice")).to_contain_text("will come back by itself")
        table = SpokenTable().__enter__()
        for phone in phones.values():
            phone.table = table
            phone.be_there()
        play_on(table, phones, lambda: table.of("end"))

        assert not table.of("refused") and len(table.of("door") + table.of("move")) >= 3
        for phone in phones.values():
            phone.drawn()
            expect(phone.page.locator("h1")).to_contain_text(table.of("end")[0]["winners"][0])


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.mark.slow
def test_a_childs_phone_speaks_what_is_its_own_and_a_guest_only_watches(browser, home, stack):
    Home(home).change_needs("Mia", child=True, hints=True)
    table = stack.enter_context(Table("ghost", "Mia,Ben", table="virtual", driver={"speaks": True}))
    mia = Browsing(stack, browser, table, "Mia")
    assert violations(mia.page) == []
    mia.join()
    guest = Browsing(stack, browser, table, "guest", viewport=DESKTOP, locale="de").join()
    said = len(table.said)
    mia.play("hint")
    mia.drawn()
    hint = mia.page.evaluate("spoken.at(-1)")
    assert "door" in hint.lower() and table.said[said:] == []
    mia.play("door 3")
    mia.drawn()
    guest.drawn()
    (shown,) = [line for line in table.said[said:] if table.of("door")[-1]["motif"] in line][:1]
    assert shown not in " ".join(mia.page.evaluate("spoken"))
    assert "Tür 3: die Truhe." in (followed := guest.page.text_content("#earlier")) and "Tipp" not in followed
    assert guest.page.get_attribute("html", "lang") == "de" and not guest.page.locator("[data-command]").count()
    assert violations(mia.page) == violations(guest.page) == []
    table.send("remove a phone", "Mia")
    mia.until(lambda: mia.page.locator("#code").count())


@pytest.mark.slow
def test_the_tables_page_shows_the_invitation_while_it_is_good(browser, screen):
    screen.event({"event": "join", "url": "http://192.168.1.20:4040/", "code": "0815"})
    with visiting(browser, screen.url, CLOCK) as page:
        expect(page.locator("#invitation strong")).to_have_text(["192.168.1.20:4040", "0815"])
        assert page.get_by_role("img", name="QR code").is_visible() and violations(page) == []
        page.evaluate("skip(600000)")
        expect(page.locator("#invitation")).to_be_hidden()
