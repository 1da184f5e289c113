"""The set-up dialogues. Each is imported only when it is chosen."""

from assistant.dialogue import Dialogue
from assistant.menu.profiles import whose
from assistant.stage import Stage


def _doctor(stage: Stage) -> Dialogue[None]:
    from assistant.setup.doctor import doctor

    return doctor(stage)


def _teach(stage: Stage) -> Dialogue[None]:
    from assistant.setup.teach import teach

    if player := (yield from whose(stage)):
        yield from teach(stage, player)


def offer_lesson(stage: Stage, player: str) -> Dialogue[None]:
    from assistant.setup import teach

    return teach.offer_lesson(stage, player)


def _ear_check(stage: Stage) -> Dialogue[None]:
    from assistant.setup.ear_check import ear_check

    return ear_check(stage)


def _record(stage: Stage) -> Dialogue[None]:
    if stage.recorder:
        yield from stage.recorder.offer(stage)


TOOLS = {"doctor": _doctor, "teach": _teach, "ear_check": _ear_check, "record": _record}
