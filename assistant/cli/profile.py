"""tableghost profile"""

from functools import partial

import click

from assistant.cli.hosting import run_dialogue
from assistant.flags import Devices, device_options
from assistant.menu import profiles
from assistant.stage.names import checked_name


@click.command()
@click.argument("name", required=False)
@device_options
def command(name: str | None, devices: Devices) -> None:
    """Set up what a player needs, in a sentence or topic by topic."""
    run_dialogue(devices, profiles.edit_any if name is None else partial(profiles.edit, name=checked_name(name)))
