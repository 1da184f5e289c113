"""tableghost, with no command. The set-up dialogues are imported only when they are chosen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from assistant.cli.wiring import run_dialogue
from assistant.dialogue import Dialogue
from assistant.host.stage import Stage
from assistant.menu.main import Activity, menu
from assistant.menu.profiles import whose


def _calibrate(stage: Stage) -> Dialogue[None]:
    from assistant.setup.camera import calibrate

    yield from calibrate(stage)


def _motifs(stage: Stage) -> Dialogue[None]:
    from assistant.setup.motifs import name_motifs

    yield from name_motifs(stage)


def _doctor(stage: Stage) -> Dialogue[None]:
    from assistant.setup.doctor import doctor

    yield from doctor(stage)


def _teach(stage: Stage) -> Dialogue[None]:
    from assistant.setup.teach import teach

    if player := (yield from whose(stage)):
        yield from teach(stage, player)


def _sheet(stage: Stage) -> Dialogue[None]:
    from assistant.games.gifts.sheets.entering import enter_sheet

    yield from enter_sheet(stage)


def start_menu(devices: Mapping[str, Any]) -> None:
    tools: dict[str, Activity] = {
        "calibrate": _calibrate,
        "motifs": _motifs,
        "doctor": _doctor,
        "teach": _teach,
        "sheet": _sheet,
    }
    run_dialogue(devices, partial(menu, tools=tools, seed=devices["seed"]))
