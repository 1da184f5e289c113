"""tableghost profile"""

from functools import partial
from typing import Any

import click

from assistant.cli.wiring import device_options, run_dialogue
from assistant.host.asking import checked_name
from assistant.menu import profiles


@click.command()
@click.argument("name", required=False)
@device_options
def command(name: str | None, **devices: Any) -> None:
    """Set up what a player needs, by a few spoken questions."""
    run_dialogue(devices, profiles.edit_any if name is None else partial(profiles.edit, name=checked_name(name)))
