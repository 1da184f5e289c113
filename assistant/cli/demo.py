"""tableghost demo"""

import tempfile
from dataclasses import replace
from pathlib import Path

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Dialogue, Say
from assistant.flags import Devices, device_options, record_option
from assistant.games import all_games
from assistant.stage import Stage
from assistant.store.home import Home


def demo(stage: Stage, seed: int) -> Dialogue[None]:
    # The sample box and these games must not replace the user's own.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for game in all_games().values():
            yield from game.demo(replace(stage, home=Home(Path(folder))), seed)
    yield Say(stage.words("cli.demo.end"))


@click.command()
@record_option
@device_options
def command(devices: Devices) -> None:
    """Watch a turn of each game. It needs no camera and no microphone."""
    video = next((str(game.demo_video) for game in all_games().values() if game.demo_video), None)
    seed = 1 if devices.seed is None else devices.seed
    devices = replace(devices, mic=devices.mic or "off", camera=devices.camera or video)
    run_dialogue(devices, lambda stage: stage.recorded(demo(stage, seed), seed))
