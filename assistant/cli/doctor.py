"""tableghost doctor"""

from typing import Any

import click

from assistant.cli.wiring import device_options, run_dialogue
from assistant.dialogue import Dialogue
from assistant.host.stage import Stage


@click.command("doctor")
@device_options
def command(**devices: Any) -> None:
    """Test the speaker, microphone, camera, voice and models aloud, and choose devices."""

    def examine(stage: Stage) -> Dialogue[None]:
        from assistant.setup.doctor import doctor

        return doctor(stage, devices)

    run_dialogue(devices, examine)
