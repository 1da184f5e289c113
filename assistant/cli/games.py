"""tableghost games"""

import json
import sys
from dataclasses import replace

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.flags import Devices, device_options, words_for
from assistant.games import game_of
from assistant.host.console.terminal import printable
from assistant.menu.history import describe
from assistant.store import paths
from assistant.store.home import Home
from assistant.store.journal import Journal


def _numbered(journals: list[Journal], number: int) -> Journal:
    if not 1 <= number <= len(journals):
        raise Problem("cli.no_such_game", number=number)
    return journals[number - 1]


@click.command()
@click.option("--retell", type=int, metavar="NUMBER", help="Tell that game of the list aloud.")
@click.option("--delete", type=int, metavar="NUMBER", help="Delete that game of the list.")
@device_options
def command(retell: int | None, delete: int | None, devices: Devices) -> None:
    """List, retell or delete saved games."""
    home, words = Home(paths.home()), words_for(devices.lang)
    # Oldest first, so that a number still means the same game after more play.
    journals = sorted(home.games.readable(), key=lambda journal: journal.path.name)
    for warning in home.take_warnings():
        print(printable(words.explain(warning)), file=sys.stderr)

    def print_line(number: int, journal: Journal, note: str = "") -> None:
        facts = {"number": number, "game": journal.game, "began": journal.began, "result": journal.result}
        print(json.dumps(facts) if devices.as_json else printable(f"{number}. {describe(words, journal)}{note}"))

    if retell is not None:
        journal = _numbered(journals, retell)
        run_dialogue(replace(devices, mic=devices.mic or "off"), lambda stage: game_of(journal).retell(stage, journal))
    elif delete is not None:
        journal = _numbered(journals, delete)
        home.games.delete(journal)
        print_line(delete, journal, f" {words('menu.history.deleted')}")
    elif journals or devices.as_json:
        for number, journal in enumerate(journals, 1):
            print_line(number, journal)
    else:
        print(words("cli.no_readable_games" if home.games.paths() else "cli.no_games"))
