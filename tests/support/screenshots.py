"""Pictures of each screen at each size, to look at: python -m tests.support.screenshots FOLDER [LANGUAGE]

The README's two are `ghost-miss-desktop.png` and `gifts-placing-desktop.png`, as WebP.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from assistant.dialogue import Switch
from assistant.games.gifts.sheets.entry.draft import enter_sheet
from assistant.menu.main import menu
from assistant.menu.profiles import edit
from tests.support.evening import next_move, play_to_the_end
from tests.support.ghost import Game
from tests.support.gifts import start
from tests.support.page import chromium
from tests.support.tabletop import DESKTOP, PHONE, TABLET, playing, tabletop


def menus(table):
    yield "first"
    table.send("ghost")
    yield "who"
    table.send("player Fox" if "player Fox" in table.options else table.options[0])
    yield "who-else"
    table.touch("#open-more")
    yield "more"


def ghost(table):
    table.send(table.door())
    table.send(table.door())
    yield "search"
    table.send(table.door(right=False))
    yield "miss"
    table.send("go")
    table.until(lambda: table.ask)
    table.wait(1.2)
    yield "lid"
    table.until(lambda: table.of("sunk"), 11)
    table.until(lambda: table.ask)
    table.drawn()
    table.send(Switch())
    table.wait(1)
    yield "scan"
    while not table.of("end"):
        table.send(table.door())
    yield "won"


def child(table):
    table.home.change_needs("Mia", child=True, hints=True)
    table.send("ghost game", "Mia", "no box, with the garden pictures")
    yield "alone"
    table.send("friend", "hint")
    yield "hint"
    table.send(table.door())
    table.send(table.door(right=False), "go")
    table.until(lambda: table.ask)
    yield "first-tilt"
    table.until(lambda: table.of("sunk"))
    yield "sunk"
    table.until(lambda: table.ask)
    table.drawn()
    table.send(table.door(right=False), settle=False)
    yield "missed"
    table.page.evaluate("skip(2750)")
    yield "handover"
    while not table.of("end"):
        table.until(lambda: table.ask)
        table.send(*[table.door(right=False)] if table.ask.expect == "door" else [table.options[0]])
    table.drawn()
    yield "end"


def gifts(table):
    yield "roll"
    while len(table.of("roll")) < 5:
        table.send(next_move(table))
    table.drawn()
    table.press('[data-act="die"]:last-of-type')
    yield "placing"
    play_to_the_end(table, table.send)
    yield "scores"


def told(table):
    table.press('[data-act="tell"][data-value="5"]')
    yield "dice"


def sheet(table):
    table.send("Isle", "1", "Astrid", "2 5", "3", "2", "2", "road", "3", "2", "house", "4 4", "2")
    yield "draft"


def record(table):
    for seed in range(7):
        for game in (Game(seed=seed, doors=3), start(("Ada", "Ben"), seed=seed, sheet="small")):
            play_to_the_end(game, game.send, placing_rounds=3 + seed)
    table.send("record")
    yield "drawn"


SCENES = {
    menus: partial(menu, tools={}),
    ghost: playing("ghost", table="virtual"),
    child: partial(menu, tools={}, seed=3),
    gifts: playing("gifts"),
    told: playing("gifts", dice="told"),
    sheet: enter_sheet,
    record: partial(edit, name="Ada"),
}


def main(folder, lang="en"):
    with chromium() as browser:
        for scene, dialogue in SCENES.items():
            with tempfile.TemporaryDirectory() as home:
                os.environ["TABLEGHOST_HOME"] = home
                with tabletop(browser, dialogue, lang) as table:
                    for name in scene(table):
                        for size, viewport in {"desktop": DESKTOP, "tablet": TABLET, "phone": PHONE}.items():
                            table.page.set_viewport_size(viewport)
                            table.drawn(after=0.6)
                            table.page.screenshot(path=Path(folder, f"{scene.__name__}-{name}-{size}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
