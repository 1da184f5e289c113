"""The real host and the real server on the simulated clock, played through a page in a browser."""

import contextlib
import queue
from functools import partial

from assistant.dialogue import Key
from assistant.games import game_pages
from assistant.games.ghost.match import Match
from assistant.menu.sessions import play_new
from assistant.screen.table_page import Screen
from assistant.store.settings import LastTable
from assistant.words import Words
from tests.support.ghost import far_from_sought
from tests.support.hosting import Driver
from tests.support.page import PATIENCE, visiting

PHONE = {"width": 360, "height": 640}
TABLET = {"width": 820, "height": 1180}
DESKTOP = {"width": 1366, "height": 768}
ZOOMED = ({"width": 180, "height": 320}, {"width": 640, "height": 400})  # a phone and a laptop at 200%

# A new part of the stream says that all before it has been drawn. Then the page's own timers are run ahead.
CLOCK = """
(() => {
  const [now, later, cancel] = [performance.now.bind(performance), setTimeout, clearTimeout];
  const timers = new Map();
  let ahead = 0;
  performance.now = () => now() + ahead;
  window.setTimeout = (run, ms = 0, ...values) => {
    const fire = () => timers.delete(id) && run(...values);
    const id = later(fire, ms);
    timers.set(id, [performance.now() + ms, fire]);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), cancel(id));
  window.skip = (ms) => {
    ahead += ms;
    for (const [due, fire] of [...timers.values()]) if (due <= performance.now()) fire();
  };
  let [mark, wake] = [0, () => {}];
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => later(() => wake((mark = JSON.parse(data).mark ?? mark))));
    }
  };
  window.drawn = async (wanted, ms) => {
    while (mark < wanted) await new Promise((resume) => (wake = resume));
    skip(ms);
  };
})();
"""


# What a player on a small screen would stumble over.
_FLAWS = """(least) => {
  const found = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) found.push("scrolls sideways");
  if (least && scrollHeight > innerHeight) found.push("scrolls down");
  const shown = (all) =>
    [...document.querySelectorAll(all)].filter((one) => one.checkVisibility() && !one.closest(".island-in-words"));
  for (const target of shown("button, summary, [data-command], [data-act]")) {
    const box = target.getBoundingClientRect();
    const name = target.dataset.command ?? target.textContent;
    if (Math.min(box.width, box.height) < least - 0.5) found.push(`${name} is ${box.width} by ${box.height}`);
    const outside = box.left < 0 || box.right > innerWidth;
    if (outside && (least || !target.closest(".sea"))) found.push(`${name} is off the screen`);
    const middle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (least && target.dataset.command && !target.contains(middle)) found.push(`${name} is covered`);
  }
  for (const holder of shown("h1, button, summary, .viking, th")) {
    const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const around = texts.currentNode.parentElement;
      if (around.clientWidth === 1 || around.closest(".told")) continue;
      for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) found.push(`${word[0]} is broken`);
      }
    }
  }
  return found;
}"""


class _Marked(Screen):
    marks = 0

    def mark(self):
        self.marks += 1
        self._set(mark=self.marks)
        return self.marks


class Tabletop(Driver):
    """Nothing reaches the host but what the page sends."""

    def __init__(self, make, lang="en", **options):
        self.pressed, self.filmed = queue.Queue(), None  # a JPEG, as the camera's view
        self.screen = _Marked(Words(lang), self.pressed.put, lambda: self.filmed, narrated=True, games=game_pages())
        self.page, self.on_offer = None, ()
        super().__init__(make, lang, live=True, has_screen=True, **options)

    def event(self, event):
        super().event(event)
        self.screen.event(event)

    def show(self, show):
        super().show(show)
        self.screen.show(show)

    def offer(self, *offer):
        super().offer(*offer)
        self.screen.offer(*offer)

    def adapt(self, controls):
        super().adapt(controls)
        self.screen.adapt(controls)

    def scan(self, items, at):
        super().scan(items, at)
        self.on_offer = () if at is None else items[at].commands
        self.screen.scan(items, at)

    def drawn(self, after=10):
        """Waits until the page shows the game as it stands, and lets this many seconds pass there.

        The host's clock goes on only as far as it must to take the next press.
        """
        self.wait(min(after, self.controls.deaf[1] + 0.01 - self.clock()))
        self.page.evaluate("([mark, ms]) => drawn(mark, ms)", [self.screen.mark(), after * 1000])

    def door(self, right=True):
        """The command for the door that is sought, or for another one."""
        state = Match(self.stage, self.home.games.in_play).state
        return f"door {state.cards.index(state.target if right else far_from_sought(state)) + 1}"

    def until(self, reached, tick=0.25):
        """Lets the host's time pass."""
        for _ in range(1000):
            if reached():
                return
            self.wait(tick)
        raise AssertionError(f"it never came to that: {self.said[-3:]}")

    def take_press(self):
        return self.send(self.pressed.get(timeout=PATIENCE))

    def touch(self, selector):
        """With a finger, where the thing is seen: whatever covers it gets the touch."""
        self.page.touchscreen.tap(*self.middle(selector))

    def play(self, command, after=10):
        self.press(f'[data-command="{command}"]', after)

    def press(self, selector, after=10):
        self.touch(selector)
        self.take_press()
        self.drawn(after)

    def all_sent(self):
        """The page sends in order, so whatever it had sent comes before this key."""
        self.page.keyboard.press("Control")
        return list(iter(lambda: self.pressed.get(timeout=PATIENCE), Key("other")))

    def assert_nothing_sent(self):
        assert self.all_sent() == []

    def drum(self, point, times, apart):
        """Taps one spot of the glass, whatever comes to lie there."""
        for _ in range(times):
            self.page.touchscreen.tap(*point)
            self.send(*self.all_sent(), settle=False)
            self.drawn(after=0)
            self.wait(apart)
            self.page.evaluate("skip", apart * 1000)

    def middle(self, selector):
        box = self.page.evaluate("(selector) => document.querySelector(selector)?.getBoundingClientRect()", selector)
        assert box and box["width"], f"{selector} is not on the page"
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def flaws(self):
        """Nothing scrolls or is covered, no word is broken, and each target has 44 pixels."""
        return self.page.evaluate(_FLAWS, 44)

    def flaws_when_zoomed(self):
        """The page may then scroll down."""
        size, found = self.page.viewport_size, []
        for viewport in ZOOMED:
            self.page.set_viewport_size(viewport)
            self.page.evaluate("new Promise(requestAnimationFrame)")
            found += self.page.evaluate(_FLAWS, 0)
        self.page.set_viewport_size(size)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return found


def playing(game, players="Ada,Ben", seed=3, **options):
    """A dialogue for `tabletop`."""
    return partial(play_new, table=LastTable(game, tuple(players.split(",")), options), seed=seed)


@contextlib.contextmanager
def tabletop(browser, make, lang="en", viewport=PHONE, browsing=(), **options):
    table = Tabletop(make, lang, **options)
    try:
        browsing = {"viewport": viewport, "has_touch": True} | dict(browsing)
        with visiting(browser, table.screen.url, CLOCK, **browsing) as page:
            table.page = page
            table.drawn()
            yield table
    finally:
        table.screen.close()
