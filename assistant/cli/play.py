"""tableghost play"""

from typing import Any

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Dialogue
from assistant.flags import Devices, device_options, record_option
from assistant.games import all_games
from assistant.games.base import Game
from assistant.menu.sessions import play_new, play_once_set
from assistant.menu.table.draft import Draft
from assistant.stage import Stage
from assistant.stage.names import checked_players
from assistant.store.settings import LastTable


def _command(game: Game) -> click.Command:
    @click.command(game.name, params=list(game.flags), help=game.__doc__)
    @click.option("--players", metavar="Ada,Ben", help="In the order of play. Default: ask.")
    @record_option
    @device_options
    def play(players: str | None, devices: Devices, **flags: Any) -> None:
        given = None if players is None else checked_players(players.split(","), game.max_players)
        settings = {name: value for name, value in flags.items() if hasattr(game.settings, name)}
        options = {name: value for name, value in flags.items() if name not in settings and value is not None}

        def table(stage: Stage) -> Dialogue[None]:
            stage.home.override_settings(**{name: value for name, value in settings.items() if value})
            if given:
                yield from play_new(stage, LastTable(game.name, given, options), devices.seed, not devices.as_json)
            else:
                yield from play_once_set(stage, Draft(game.name, given=options), devices.seed, not devices.as_json)

        run_dialogue(devices, table)

    return play


command = click.Group("play", [_command(game) for game in all_games().values()], help="Play a game.")
