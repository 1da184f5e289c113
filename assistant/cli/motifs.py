"""tableghost motifs"""

from typing import Any

import click

from assistant.cli.wiring import device_options, run_dialogue
from assistant.dialogue import Dialogue
from assistant.host.stage import Stage


@click.command("motifs")
@device_options
def command(**devices: Any) -> None:
    """Name the pictures on your cards: typed, or recorded as spoken."""
    run_dialogue(devices, _dialogue)


def _dialogue(stage: Stage) -> Dialogue[None]:
    from assistant.setup.motifs import name_motifs

    return name_motifs(stage)
