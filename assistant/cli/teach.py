"""tableghost teach"""

from functools import partial

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.flags import Devices, device_options, words_for
from assistant.stage.names import checked_name
from assistant.store import paths


def _fail(trouble: Problem | OSError) -> None:
    raise trouble if isinstance(trouble, Problem) else Problem("teach.unwritable", folder=paths.home())


@click.command()
@click.argument("player")
@click.option("--forget", is_flag=True, help="Delete the player's sounds.")
@device_options
def command(player: str, forget: bool, devices: Devices) -> None:
    """Teach a player's own sounds for yes, no, next and choose."""
    from assistant.hearing.taught import TaughtSounds
    from assistant.setup.teach import teach

    player = checked_name(player)
    if not forget:
        run_dialogue(devices, partial(teach, player=player))
        return
    sounds = TaughtSounds(paths.home(), _fail)
    if player.casefold() not in sounds.players:
        raise Problem("teach.unknown", player=player)
    sounds.save(player, {})
    click.echo(words_for(devices.lang)("teach.forgotten", player=player), err=devices.as_json)
