"""tableghost resume"""

from dataclasses import replace

import click

from assistant.cli.hosting import run_dialogue
from assistant.flags import Devices, device_options, record_option
from assistant.menu.sessions import play_saved
from assistant.store import paths
from assistant.store.home import Home
from assistant.words import LANGUAGES


@click.command()
@record_option
@device_options
def command(devices: Devices) -> None:
    """Carry on with the latest unfinished game."""
    # Found before any device opens, for its language and so that a failure comes at once.
    found = Home(paths.home()).games.resume()
    found.release()
    if not devices.lang and found.settings.get("lang") in LANGUAGES:
        devices = replace(devices, lang=found.settings["lang"])
    run_dialogue(devices, lambda stage: play_saved(stage, again=not devices.as_json))
