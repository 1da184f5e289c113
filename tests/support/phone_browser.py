"""Phones in a real browser, at a `Table` on the simulated clock."""

import contextlib
import itertools
import re
import time

import pytest
from playwright.sync_api import expect

from assistant.audio.mixing.clip import CLIP_RATE
from assistant.voice.sounds import sound
from tests.support.page import PATIENCE, visiting
from tests.support.screen_reader import ANNOUNCEMENTS, ScreenReader
from tests.support.tabletop import CLOCK, PHONE

# The browser has no loudspeaker here.
LISTENING = """
window.spoken = [];
speechSynthesis.speak = (line) => spoken.push(line.text);
window.sounds = [];
AudioBufferSourceNode.prototype.start = function () { sounds.push(this.buffer.duration); };
"""
# Lets time pass with no word from the table, as a phone in a pocket sees it.
SLEEPING = (
    "const date = Date.now; let slept = 0; Date.now = () => date() + slept; window.sleep = (ms) => (slept += ms);"
)
_marks = itertools.count(1)


class Browsing:
    """One person's browser. `owner` is a player, or "guest"."""

    def __init__(self, stack, browser, table, owner, by_switch=False, **options):
        self.table, self.owner, self.by_switch = table, owner, by_switch
        options = {"viewport": PHONE, "has_touch": True} | options
        self.page = stack.enter_context(
            visiting(browser, table.url, CLOCK + LISTENING + SLEEPING + ANNOUNCEMENTS, **options)
        )
        self.reader = ScreenReader(self.page)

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
    def heard(self):
        return " ".join(self.reader.heard)

    def hears(self, text):
        self.until(lambda: text in self.heard)

    @property
    def seat(self):
        player = None if self.owner == "guest" else self.owner
        return next(phone for phone in self.table.stage.phones.phones if phone.player == player)

    def drawn(self):
        self.seat.page._set(mark=(mark := next(_marks)))
        self.page.wait_for_function("(mark) => drawn(mark, 10000).then(() => true)", arg=mark)

    def be_there(self):
        self.until(lambda: self.table.stage.phones.has(self.owner))

    @contextlib.contextmanager
    def cut_off(self):
        self.page.context.set_offline(True)
        self.seat.streams.clear()
        self.seat.page.check_streams()
        self.page.evaluate("sleep(12000)")
        self.until(lambda: self.page.text_content("#notice"))
        yield
        self.page.context.set_offline(False)
        self.until(lambda: not self.page.text_content("#notice"))

    def ready(self):
        self.be_there()
        self.table.wait(self.seat.page._parts["controls"]["deaf"][1] + 0.01 - self.table.clock())
        self.drawn()

    def play(self, command):
        if self.by_switch:
            self.ready()
            while self._wait_for_the_scan(command) != [command]:
                self._press(lambda: self.page.touchscreen.tap(20, 20))
            self._press(lambda: self.page.touchscreen.tap(20, 20))
            return self.play("yes") if command.startswith("door") else None
        return self.tap(f'button[data-command="{command}"]')

    def tap(self, selector):
        self.ready()
        button = self.page.locator(selector).first
        while not button.is_visible():
            self.page.locator("details:not([open])", has=button).first.locator("> summary").tap()
        self._press(lambda: button.tap(force=True))

    def _wait_for_the_scan(self, command):
        for _ in range(200):
            self.table.wait(0.8)
            self.be_there()
            scan = self.seat.page._parts.get("scan")
            if scan and scan["at"] is None:  # it rests until a press
                self.drawn()
                self._press(lambda: self.page.touchscreen.tap(20, 20))
            elif scan and command in (commands := scan["commands"][scan["at"]]):
                self.drawn()
                return list(commands)
        raise AssertionError(f"the scan never reached {command}")

    def _press(self, press):
        with self.page.expect_response("**/input") as response:
            press()
        assert response.value.status == 204
        self.table.wait(0.3)


class BlindBrowsing(Browsing):
    """Makes up its own mind, by what is announced and by the accessibility tree alone."""

    def play(self, command=None):
        self.ready()
        heard, moves = self.heard, self.reader.controls("Moves")
        on_the_table = self.reader.controls("The table")
        if doors := [name for name in on_the_table if name.startswith("door")]:
            sought = re.findall(r"(?:clock shows|looking for) the (\w+)", heard)[-1]
            seen = {f"door {n}": motif for n, motif in re.findall(r"Door (\d+): the (\w+)", heard)}
            control = on_the_table[min(doors, key=lambda door: (seen.get(door) != sought, door in seen))]
        elif "left" in on_the_table:
            control = on_the_table[re.findall(r"hole .*?(left|right|forward|back)\b", heard)[-1]]
        elif "Moves" in moves:
            self.reader.activate(moves["Moves"])
            control = next(node for name, node in self.reader.controls("Moves").items() if name not in moves)
        else:
            control = next(iter(moves.values()))
        self._press(lambda: self.reader.activate(control))

    def beeps(self):
        """How often the tone that shows the way has sounded."""
        return self.page.evaluate("sounds").count(pytest.approx(len(sound("guide")) / CLIP_RATE, abs=1e-3))

    def double_tap(self):
        """Anywhere on the glass: the screen reader clicks what has the focus."""
        self._press(lambda: self.page.evaluate("document.activeElement.click()"))
