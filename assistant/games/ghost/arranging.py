"""The few spoken questions by which a table agrees on its game."""

from collections.abc import Iterable

from assistant.dialogue import Choice, Dialogue, Say
from assistant.games.ghost.house import MEMORIES
from assistant.games.ghost.rules import MAX_PLAYERS, RING
from assistant.host.asking import choice, choose, confirm
from assistant.host.stage import Stage
from assistant.words import Words

_SWITCHES = ("lesson", "hints", "name_first")
_FIRST_GOAL = 3
_MINUTES = (10, 15, 20, 30, 45, 60)


def arrange(stage: Stage, players: tuple[str, ...], calibrated: bool) -> Dialogue[dict[str, object]]:
    words = stage.words
    options: dict[str, object] = {"checklist": True}
    way = yield from _pick(words, "way", _choices(words, "way", ("usual", "first", "own")))
    if way == "first":
        options |= {"lesson": True, "doors": _FIRST_GOAL}
    elif way == "own":
        yield from _change(words, options, players, calibrated and stage.has_camera)
    return options


def _choices(words: Words, topic: str, names: Iterable[str]) -> list[Choice]:
    return [choice(words, name, f"ghost_arrange.{topic}.{name}") for name in names]


def _numbers(words: Words, topic: str, numbers: Iterable[int]) -> list[Choice]:
    return [choice(words, str(n), f"ghost_arrange.{topic}.number", n=n) for n in numbers]


def _pick(words: Words, topic: str, choices: list[Choice]) -> Dialogue[str]:
    labels = words.join((offered.label for offered in choices), "or")
    return (yield from choose(topic, words(f"ghost_arrange.{topic}.prompt", choices=labels), choices))


def _change(words: Words, options: dict[str, object], players: tuple[str, ...], camera: bool) -> Dialogue[None]:
    prompt = "prompt"
    while True:
        company = len(players) < MAX_PLAYERS and options.get("table") != "told"
        topics = ["start", "table", "doors", "countdown", *(["computer"] * company), "minutes", *_SWITCHES]
        topic = yield from choose("change", words(f"ghost_arrange.change.{prompt}"), _choices(words, "change", topics))
        if topic == "start":
            return
        options[topic], prompt = (yield from _setting(words, topic, camera)), "again"
        if options.get("table") == "told" and options.pop("computer", None):
            yield Say(words("ghost_arrange.table.without_computer"))


def _setting(words: Words, topic: str, camera: bool) -> Dialogue[object]:
    if topic in _SWITCHES:
        agreed = yield from confirm(words, words(f"ghost_arrange.{topic}.prompt"))
        yield Say(words(f"ghost_arrange.{topic}.{'on' if agreed else 'off'}"))
        return agreed
    if topic == "table":
        choices = _choices(words, topic, ["virtual", "told", *(["camera"] * camera)])
    elif topic == "doors":
        choices = _numbers(words, topic, range(1, RING + 1))
    elif topic == "countdown":
        choices = _choices(words, topic, ("10", "5", "2x10", "off"))
    elif topic == "computer":
        choices = _choices(words, topic, (*MEMORIES, "none"))
    else:
        choices = _choices(words, topic, ["none"]) + _numbers(words, topic, _MINUTES)
    command = yield from _pick(words, topic, choices)
    yield Say(words("ghost_arrange.agreed", choice=next(c.label for c in choices if c.command == command)))
    return None if command == "none" else int(command) if topic in ("doors", "minutes") else command
