"""Sets up what a player needs, by a few spoken questions."""

from collections.abc import Mapping
from typing import Any

from assistant.dialogue import Chosen, Dialogue, Say
from assistant.host.asking import ask_name, choice, confirm
from assistant.host.stage import Stage
from assistant.menu.picking import pick, pick_topic

Changes = Mapping[str, Any]
_OWN_HANDS: Changes = {"lid": "own", "names_doors": False, "clock_kept": False}
# topic: answer: what it changes in the player's needs
_CHOICES: dict[str, dict[str, Changes]] = {
    "input": {name: {"input": name} for name in ("voice", "keys", "one-switch", "two-switches")},
    "pace": {
        "usual": {"pace": 1.0, "scan_seconds": 1.5},
        "slow": {"pace": 2.0, "scan_seconds": 3.0},
        "slowest": {"pace": 4.0, "scan_seconds": 6.0},
    },
    "detail": {"brief": {"detail": "brief"}, "usual": {"detail": None}, "detailed": {"detail": "detailed"}},
    "countdown": {"usual": {"countdown": None}} | {name: {"countdown": name} for name in ("5", "2x10", "3x10", "off")},
    "lid": {name: {"lid": name} for name in ("own", "steered", "helper")},
    "goal": {"usual": {"doors": None}} | {str(doors): {"doors": doors} for doors in (2, 3, 4)},
}
# topic: what yes changes, what no changes
_QUESTIONS: dict[str, tuple[Changes, Changes]] = {
    "sight": ({"blind": True}, {"blind": False}),
    "child": ({"child": True}, {"child": False}),
    "hands": (_OWN_HANDS, {"lid": "steered", "names_doors": True, "clock_kept": True}),
    "hints": ({"hints": True}, {"hints": False}),
    "clock": ({"clock_kept": True}, {"clock_kept": False}),
    "paper": ({"paper": True}, {"paper": False}),
}
_TOPICS = ("input", "pace", "countdown", "hints", "detail", "sight", "child", "hands", "lid", "clock", "goal", "paper")


def _ask(stage: Stage, name: str, topic: str) -> Dialogue[None]:
    words, key = stage.words, f"menu.profile.{topic}"
    if topic in _CHOICES:
        changes = yield from pick(words, key, _CHOICES[topic], name=name)
    else:
        if_yes, if_no = _QUESTIONS[topic]
        changes = if_yes if (yield from confirm(words, words(f"{key}.prompt", name=name))) else if_no
    stage.home.change_needs(name, **changes)


def interview(stage: Stage, name: str) -> Dialogue[None]:
    words = stage.words
    stage.home.change_needs(name)
    if not (yield from confirm(words, words("menu.profile.any_needs", name=name))):
        return
    for topic in ("input", "sight", "child", "hands", "pace"):
        yield from _ask(stage, name, topic)
    if stage.needs(name).child:
        for topic in ("goal", "hints"):
            yield from _ask(stage, name, topic)
    yield Say(words("menu.profile.remembered", name=name))


def edit(stage: Stage, name: str) -> Dialogue[None]:
    words, name = stage.words, stage.home.profile_name(name)
    if name not in stage.home.players:
        yield from interview(stage, name)
    while topic := (yield from pick_topic(words, "menu.profile", (*_TOPICS, "forget"), name=name)):
        if topic != "forget":
            yield from _ask(stage, name, topic)
            yield Say(words("menu.noted"))
        elif (yield from confirm(words, words("menu.profile.forget.prompt", name=name))):
            stage.home.forget(name)
            yield Say(words("menu.profile.forgotten", name=name))
            return


def whose(stage: Stage) -> Dialogue[str | None]:
    words = stage.words
    name = yield from ask_name(stage, words("menu.profile.whose"), (), [choice(words, "back", "menu.back")])
    return None if isinstance(name, Chosen) else name


def edit_any(stage: Stage) -> Dialogue[None]:
    if name := (yield from whose(stage)):
        yield from edit(stage, name)
