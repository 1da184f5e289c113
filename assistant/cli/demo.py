"""tableghost demo"""

import dataclasses
import tempfile
from pathlib import Path
from typing import Any

import click

from assistant.cli.wiring import device_options, run_dialogue
from assistant.dialogue import Dialogue, Say, Wait
from assistant.host.stage import Stage
from assistant.menu.demo import one_ghost_turn, one_gifts_round
from assistant.setup.sample import SAMPLE_VIDEO, learn_sample
from assistant.store import paths
from assistant.store.home import Home


def _demo(stage: Stage, seed: int) -> Dialogue[None]:
    words = stage.words
    yield Say(words("cli.demo.ghost"))
    # The sample box and these two games must not replace the user's own.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, paths.home_at(Path(folder)):
        learn_sample(words.lang).save()
        yield Wait(quiet=0)
        with stage.camera():
            yield from one_ghost_turn(dataclasses.replace(stage, home=Home(paths.home())), seed)
        yield Say(words("cli.demo.gifts"))
        yield from one_gifts_round(dataclasses.replace(stage, home=Home(paths.home())), seed)
    yield Say(words("cli.demo.end"))


@click.command()
@device_options
def command(**devices: Any) -> None:
    """Watch a turn of each game. It needs no camera and no microphone."""
    devices["mic"] = devices["mic"] or "off"
    devices["camera"] = devices["camera"] or str(SAMPLE_VIDEO)
    seed = 1 if devices["seed"] is None else devices["seed"]
    run_dialogue(devices, lambda stage: _demo(stage, seed))
