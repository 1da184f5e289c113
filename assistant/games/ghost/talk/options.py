"""The few spoken questions by which a table agrees on its game."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from assistant.dialogue import Choice, Dialogue, Say
from assistant.games.ghost.needs import GhostSettings
from assistant.games.ghost.rules.box import MAX_PLAYERS, RING
from assistant.games.ghost.rules.house import MEMORIES
from assistant.games.ghost.talk.ring import known_ring, learn_ring
from assistant.stage import Stage
from assistant.stage.questions import choice, choices_for, choose, confirm
from assistant.words import Words

T = TypeVar("T")
_SWITCHES = ("lesson", "hints", "name_first", "keep_clock")
_FIRST_GOAL = 3
_MINUTES = (10, 15, 20, 30, 45, 60)


def arrange(stage: Stage, players: tuple[str, ...], calibrated: bool) -> Dialogue[dict[str, object]]:
    words = stage.words
    options: dict[str, object] = {"checklist": True}
    way = yield from _pick(words, "way", _choices(words, "way", ("usual", "first", "own")))
    camera = calibrated and stage.has_camera
    if way == "first":
        options |= {"lesson": True, "doors": _FIRST_GOAL}
        if not camera:
            stage.home.change_settings(own_box=(yield from confirm(words, words("ghost_arrange.own_box"))))
    if not camera and stage.home.settings_as(GhostSettings).own_box:
        options["table"] = "told"
    if way == "own":
        yield from _change(stage, options, players, camera)
    if options.get("table") == "told" and "keep_clock" not in options and known_ring(stage):
        options["keep_clock"] = yield from _setting(words, "keep_clock", camera)
    return options


def _choices(words: Words, topic: str, names: Iterable[str]) -> tuple[Choice[str], ...]:
    return choices_for(words, f"ghost_arrange.{topic}", {name: name for name in names})


def _numbers(words: Words, topic: str, numbers: Iterable[int]) -> list[Choice[int]]:
    return [choice(words, str(n), f"ghost_arrange.{topic}.number", n=n).gives(n) for n in numbers]


def _pick(words: Words, topic: str, choices: Sequence[Choice[T]]) -> Dialogue[T]:
    labels = words.join((offered.label for offered in choices), "or")
    return choose(topic, words(f"ghost_arrange.{topic}.prompt", choices=labels), choices)


def _change(stage: Stage, options: dict[str, object], players: tuple[str, ...], camera: bool) -> Dialogue[None]:
    words, prompt = stage.words, "prompt"
    while True:
        company, told = len(players) < MAX_PLAYERS, options.get("table") == "told"
        topics = ["start", "table", "doors", "countdown", *(["computer"] * company), "minutes", *_SWITCHES]
        offered = _choices(words, "change", [topic for topic in topics if told or topic != "keep_clock"])
        topic = yield from choose("change", words(f"ghost_arrange.change.{prompt}"), offered)
        if topic == "start":
            return
        options[topic], prompt = (yield from _setting(words, topic, camera)), "again"
        if options.get("keep_clock") and not known_ring(stage):
            yield from learn_ring(stage)
        if options.get("keep_clock") and not (options.get("table") == "told" and known_ring(stage)):
            del options["keep_clock"]
        if topic == "table" and options["table"] == "told" and not known_ring(stage):
            yield Say(words("ghost_arrange.table.could_keep_clock"))


def _setting(words: Words, topic: str, camera: bool) -> Dialogue[object]:
    if topic in _SWITCHES:
        agreed = yield from confirm(words, words(f"ghost_arrange.{topic}.prompt"))
        yield Say(words(f"ghost_arrange.{topic}.{'on' if agreed else 'off'}"))
        return agreed
    choices: Sequence[Choice[object]]
    if topic == "table":
        choices = _choices(words, topic, ["virtual", "told", *(["camera"] * camera)])
    elif topic == "doors":
        choices = _numbers(words, topic, range(1, RING + 1))
    elif topic == "countdown":
        choices = _choices(words, topic, ("10", "5", "2x10", "off"))
    elif topic == "computer":
        choices = (*_choices(words, topic, MEMORIES), choice(words, "none", "ghost_arrange.computer.none"))
    else:
        choices = (choice(words, "none", "ghost_arrange.minutes.none"), *_numbers(words, topic, _MINUTES))
    chosen = yield from _pick(words, topic, [one.gives(one) for one in choices])
    yield Say(words("ghost_arrange.agreed", choice=chosen.label))
    return chosen.value
