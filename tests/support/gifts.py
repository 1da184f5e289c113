"""A sheet that is small enough to reason about, and games on the real host."""

import tomli_w

from assistant.games.gifts.computer.simple import greedy_move
from assistant.games.gifts.game import GAME as gifts
from assistant.games.gifts.history import History, legal_move
from assistant.games.gifts.rules.board import after, blank
from assistant.games.gifts.sheets import sheet_from_data
from assistant.host.clock import Clock
from assistant.store import paths
from assistant.store.home import Home
from tests.support.hosting import Driver

PEBBLE = {
    "format": 1,
    "name": "Pebble Island",
    "jokers": ["nudge", "flip", "add", "wild"],
    "viking": [
        {"name": "Astrid", "dice": [5], "gifts": 2, "slots": 2},
        {"name": "Leif", "dice": [2, 4], "gifts": 3, "slots": 3},
    ],
    "harbour": [{"name": "North", "next_to": [1, 4]}, {"name": "South", "next_to": [5]}],
    "place": [
        {"number": 1, "kind": "road", "dice": [3], "next_to": [2, 3]},
        {"number": 2, "kind": "house", "dice": [4, 4], "gifts": 2, "thanks": ["cookie", "milk"], "joy": 1},
        {"number": 3, "kind": "house", "gifts": 1, "thanks": ["cookie", "cookie", "muffin"], "joy": 3},
        {"number": 4, "kind": "house", "dice": [1, 6], "gifts": 3, "thanks": ["milk"], "next_to": [5]},
        {"number": 5, "kind": "house", "dice": [6], "thanks": ["muffin", "muffin", "muffin"]},
    ],
}


def board_after(*steps, sheet=PEBBLE):
    """Each step is a command, or a tuple of new dice."""
    board = blank(sheet_from_data(sheet))
    for step in steps:
        board = board._replace(dice=step) if isinstance(step, tuple) else after(board, legal_move(board, step))
    return board


def start(players=("Ada",), lang="en", seed=1, driver=None, **options):
    """`sheet` may be a sheet's data."""
    if isinstance(options.get("sheet"), dict):
        path = paths.home() / "sheet.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(tomli_w.dumps(options["sheet"]), "utf-8")
        options["sheet"] = str(path)
    journals = []

    def make(stage):
        journals.append(gifts.begin(stage, tuple(players), seed, options))
        return gifts.play(stage, journals[0])

    table = Driver(make, lang, **(driver or {}))
    table.journal = journals[0]
    return table


def on_pebble(*lines, players=("Ada",), **options):
    table = start(players, **{"sheet": PEBBLE, "dice": "told", **options})
    table.send(*lines)
    assert not table.of("refused"), table.of("refused")
    return table


def resume(table, **driver):
    """As if the program had been killed and started again."""
    table.journal.release()
    journal = Home(paths.home()).games.resume()
    again = Driver(lambda stage: gifts.play(stage, journal), table.stage.words.lang, **driver)
    again.journal = journal
    return again


def saved_game(table):
    return History(table.journal, Clock()).game


def spoken(events):
    return " ".join(event["text"] for event in events if event["event"] == "say")


def play_greedily(table, between=lambda: None):
    """Plays every seat to the end, with virtual dice."""
    while table.running:
        between()
        placing = table.ask.expect in ("placement", "thanks")
        table.send(greedy_move(saved_game(table).current.board).command if placing else table.options[0])


def openings(table, player):
    """All that is said from each `turn` of the player up to the question."""
    found, opening = [], None
    for event in table.events:
        if event["event"] == "turn":
            opening = [] if event["player"] == player else None
        elif opening is not None and event["event"] == "say":
            opening.append(event["text"])
        elif opening is not None and event["event"] == "ask":
            found += [" ".join(opening)] * (event["expect"] == "placement")
            opening = None
    return found
