"""tableghost profile"""

from functools import partial

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.flags import Devices, device_options, words_for
from assistant.menu import profiles
from assistant.menu.record.export import as_csv
from assistant.menu.record.games import finished_games
from assistant.stage.names import checked_name
from assistant.store import paths
from assistant.store.home import Home
from assistant.words.printable import printable


@click.command()
@click.argument("name", required=False)
@click.option("--csv", is_flag=True, help="Print a row for each of the player's finished games, and ask nothing.")
@device_options
def command(name: str | None, csv: bool, devices: Devices) -> None:
    """Tell a player's record, and set up what they need."""
    if name is None and csv:
        raise Problem("cli.export_whose")
    if name is None:
        run_dialogue(devices, profiles.edit_any)
    elif csv:
        _export(checked_name(name), devices.lang)
    else:
        run_dialogue(devices, partial(profiles.tell_and_edit, name=checked_name(name)))


def _export(name: str, lang: str | None) -> None:
    home, words = Home(paths.home()), words_for(lang)
    click.echo(as_csv(home.profile_name(name), finished_games(home, words, name)), nl=False)
    for warning in home.take_warnings():
        click.echo(printable(words.explain(warning)), err=True)
