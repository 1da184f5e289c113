"""Hosts a command's dialogue on the devices that its flags ask for."""

import contextlib
from collections.abc import Callable

from assistant.dialogue import Dialogue
from assistant.flags import Devices, words_for
from assistant.stage import Stage
from assistant.store import paths
from assistant.store.home import Home

_SETTING_FLAGS = ("screen_reader", "switches", "listening", "group", "voice", "engine")


def run_dialogue(devices: Devices, make: Callable[[Stage], Dialogue[object]]) -> None:
    from assistant.cli.rig import Rig  # which a command that only prints need not load

    home = Home(paths.home(), **{name: value for name in _SETTING_FLAGS if (value := getattr(devices, name))})
    with contextlib.ExitStack() as cleanup:
        Rig(devices, home, words_for(devices.lang, home), cleanup).run(make)
