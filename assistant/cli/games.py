"""tableghost games"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.dialogue.meanings import Meant
from assistant.flags import Devices, device_options, words_for
from assistant.games import game_of
from assistant.host.console.streams import at_terminal
from assistant.menu.history import describe
from assistant.stage.questions import yes_no
from assistant.store import paths
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.words import Words
from assistant.words.printable import printable
from assistant.words.vocabulary import Vocabulary


def _numbered(home: Home, words: Words) -> Iterator[tuple[int, Journal]]:
    """Oldest first, so that a number still means the same game after more play."""

    def warn() -> None:
        for warning in home.take_warnings():
            print(printable(words.explain(warning)), file=sys.stderr)

    for entry in enumerate(home.games.readable(home.games.paths()), 1):
        warn()
        yield entry
    warn()


def _find(home: Home, words: Words, wanted: int) -> Journal:
    for number, journal in _numbered(home, words):
        if number == wanted:
            return journal
    raise Problem("cli.no_such_game", number=wanted)


def _agrees(words: Words, game: str) -> bool:
    """The numbers shift with each deletion, so a person hears which game it is."""
    question = yes_no(words, printable(words("cli.delete_game", game=game)))
    meaning = Vocabulary(words.lang, question, ()).understand(click.prompt(question.prompt, prompt_suffix=" "))
    return isinstance(meaning, Meant) and meaning.choice.value is True


@click.command()
@click.option("--retell", type=int, metavar="NUMBER", help="Tell that game of the list aloud.")
@click.option("--review", type=int, metavar="NUMBER", help="Tell what could have been played better in it.")
@click.option("--delete", type=int, metavar="NUMBER", help="Delete that game of the list.")
@device_options
def command(retell: int | None, review: int | None, delete: int | None, devices: Devices) -> None:
    """List, retell, review or delete saved games."""
    home, words = Home(paths.home()), words_for(devices.lang)

    def print_line(number: int, journal: Journal, note: str = "") -> None:
        facts = {"number": number, "game": journal.game, "began": journal.began, "result": journal.result}
        print(json.dumps(facts) if devices.as_json else printable(f"{number}. {describe(words, journal)}{note}"))

    if retell is not None:
        journal = _find(home, words, retell)
        run_dialogue(replace(devices, mic=devices.mic or "off"), lambda stage: game_of(journal).retell(stage, journal))
    elif review is not None:
        journal = _find(home, words, review)
        if not ((tell := game_of(journal).review) and journal.result):
            raise Problem("cli.no_review", number=review)
        run_dialogue(devices, lambda stage: tell(stage, journal))
    elif delete is not None:
        journal = _find(home, words, delete)
        if at_terminal() and not devices.as_json and not _agrees(words, describe(words, journal)):
            return
        home.games.delete(journal)
        print_line(delete, journal, f" {words('menu.history.deleted')}")
    else:
        number = 0
        for number, journal in _numbered(home, words):
            print_line(number, journal)
        if not (number or devices.as_json):
            print(words("cli.no_readable_games" if any(home.games.paths()) else "cli.no_games"))
