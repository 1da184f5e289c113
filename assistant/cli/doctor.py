"""tableghost doctor"""

import click

from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Dialogue
from assistant.flags import Devices, device_options
from assistant.stage import Stage

_TOLD_BY_THE_CHECKS = ("audio.speaker.", "audio.microphone.", "cli.without_")


@click.command("doctor")
@device_options
def command(devices: Devices) -> None:
    """Test the speaker, microphone, camera, voice and models aloud, and choose devices."""

    def examine(stage: Stage) -> Dialogue[None]:
        from assistant.setup.doctor import doctor

        stage.home.drop_warnings(_TOLD_BY_THE_CHECKS)
        return doctor(stage, vars(devices))

    run_dialogue(devices, examine)
