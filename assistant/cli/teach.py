"""tableghost teach"""

from functools import partial
from pathlib import Path

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.flags import Devices, device_options, words_for
from assistant.stage.names import checked_name
from assistant.store import paths


def fail(trouble: Problem | OSError) -> None:
    raise trouble if isinstance(trouble, Problem) else Problem("teach.unwritable", folder=paths.home())


@click.command()
@click.argument("player")
@click.option("--from", "folder", type=click.Path(path_type=Path), help="Learn from a folder of takes for each word.")
@click.option("--forget", is_flag=True, help="Delete the player's words.")
@device_options
def command(player: str, folder: Path | None, forget: bool, devices: Devices) -> None:
    """Teach a player's own words for the numbers, the moves and the switches."""
    from assistant.hearing.taught.lesson_files import takes_in
    from assistant.hearing.taught.store import TaughtSounds
    from assistant.setup.teach import learnt_line, teach

    player, words = checked_name(player), words_for(devices.lang)
    if not (forget or folder):
        run_dialogue(devices, partial(teach, player=player))
        return
    takes = takes_in(folder) if folder else {}
    sounds = TaughtSounds(paths.home(), fail)
    if forget:
        if not sounds.of(player):
            raise Problem("teach.unknown", player=player)
        sounds.forget(player)
        click.echo(words("teach.forgotten", player=player), err=devices.as_json)
    if takes:
        sounds.save(player, takes)
        click.echo(learnt_line(words, player, takes), err=devices.as_json)
