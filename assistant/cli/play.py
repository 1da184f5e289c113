"""tableghost play"""

from collections.abc import Callable
from typing import Any

import click

from assistant.cli.wiring import F, device_options, run_dialogue
from assistant.dialogue import Dialogue
from assistant.games import load_game
from assistant.host.asking import checked_players
from assistant.host.stage import Stage
from assistant.menu.players import gather
from assistant.menu.table import play_new
from assistant.store.settings import LastTable

_SHARED = ("computer", "minutes", "lesson", "hints")


def _table_options(function: F) -> F:
    options: list[Callable[[F], F]] = [
        click.option("--players", metavar="Ada,Ben", help="In the order of play. Default: ask."),
        click.option("--minutes", type=click.IntRange(min=1), help="End after this long, on a full round."),
        click.option("--lesson", is_flag=True, help="Learn the game by playing."),
        click.option("--hints/--no-hints", default=None, help="Whether everyone may ask for hints."),
    ]
    for option in options:
        function = option(function)
    return device_options(function)


def _play(name: str, flags: dict[str, Any], *own: str) -> None:
    game = load_game(name)
    options = {key: flags[key] for key in (*_SHARED, *own) if flags[key] is not None}
    given = flags["players"]
    players = None if given is None else checked_players(given.split(","), game.MAX_PLAYERS)

    def table(stage: Stage) -> Dialogue[None]:
        seated = players or (yield from gather(stage, game.MAX_PLAYERS))
        if seated:
            yield from play_new(stage, LastTable(name, seated, options), flags["seed"], again=not flags["as_json"])

    run_dialogue(flags, table)


@click.group()
def command() -> None:
    """Play a game."""


@command.command()
@click.option("--table", type=click.Choice(["camera", "told", "virtual"]))
@click.option("--doors", type=click.IntRange(1, 12), help="Right doors in a row that win. Default: 6.")
@click.option("--countdown", type=click.Choice(["10", "5", "2x10", "off"]))
@click.option("--preview", is_flag=True, help="Read out every door before the first turn.")
@click.option("--name-first", is_flag=True, help="House rule: name a door before opening it.")
@click.option("--referee", is_flag=True, help="A disputed count is taken again by the camera.")
@click.option("--computer", metavar="gentle|clever|strong|0-13", help="The little ghost joins, with this memory.")
@_table_options
def ghost(**flags: Any) -> None:
    """Das kleine Gespenst."""
    _play("ghost", flags, "table", "doors", "countdown", "preview", "name_first")


@command.command()
@click.option("--dice", type=click.Choice(["told", "camera", "virtual"]))
@click.option("--sheet", metavar="FILE|ISLAND", help="A sheet file, or the island small or standard.")
@click.option("--paper", metavar="Ada,Ben", help="Those of the players who mark a printed sheet.")
@click.option("--computer", type=click.Choice(["gentle", "strong"]), help="A computer player joins in.")
@_table_options
def gifts(**flags: Any) -> None:
    """Geschenkebringer."""
    _play("gifts", flags, "dice", "sheet", "paper")
