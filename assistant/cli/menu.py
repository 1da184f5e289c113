"""tableghost, with no command."""

import contextlib

from assistant.cli.hosting import run_dialogue
from assistant.cli.tools import TOOLS
from assistant.dialogue import Dialogue, ToMenu, ToSleep
from assistant.flags import Devices
from assistant.menu.main import menu
from assistant.setup.starting import sleep_until_called
from assistant.stage import Stage


def start_menu(devices: Devices) -> None:
    def dialogue(stage: Stage) -> Dialogue[None]:
        while True:
            with contextlib.suppress(ToSleep, ToMenu):
                if devices.asleep:
                    yield from sleep_until_called(stage)
                yield from menu(stage, TOOLS, devices.seed)

    run_dialogue(devices, dialogue)
