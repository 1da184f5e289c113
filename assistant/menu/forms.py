"""Spoken forms: pick a topic, then pick its value. Topics and values are tables in the word files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from typing import TypeVar

from assistant.dialogue import Choice, Dialogue, Needs
from assistant.games.base import Changes, Topic
from assistant.stage.questions import choice, choices_for, choose, yes_no
from assistant.store.settings import Settings
from assistant.words import Words

T = TypeVar("T")
_NAMED_AT_ONCE = 5
# For a player's profile, and for the menu and the guests.
PRESS_TOPICS = (
    Topic(
        "menu.press.hold", {name: {"hold_seconds": n} for name, n in {"any": 0.0, "short": 0.5, "long": 1.0}.items()}
    ),
    Topic(
        "menu.press.ignore",
        {
            name: {"ignore_seconds": n}
            for name, n in {"usual": Needs.ignore_seconds, "long": 1.5, "longest": 3.0}.items()
        },
    ),
)


def spoken_list(words: Words, choices: Sequence[Choice[object]]) -> str:
    labels = [option.label for option in choices]
    if len(labels) <= _NAMED_AT_ONCE:
        return words("host.say_one_of", choices=words.join(labels, "or"))
    return words("menu.some_of_many", choices=words.join(labels[:4], "or"))


def values_of(stored: Iterable[Needs | Settings]) -> Changes:
    """Each game reads a profile, or the settings, as its own kind."""
    return {name: value for one in stored for name, value in asdict(one).items()}


def _answers(words: Words, topic: Topic) -> list[Choice[Changes]]:
    if "yes" in topic.answers:
        return [one.gives(topic.answers[one.command]) for one in yes_no(words, "").moves]
    return [replace(one, icon=topic.icons.get(one.command, "")) for one in choices_for(words, topic.key, topic.answers)]


def current(words: Words, topic: Topic, values: Changes) -> str:
    """The label of the answer that holds now."""
    if held := [one.label for one in _answers(words, topic) if one.value.items() <= values.items()]:
        return held[0]
    names = {name for changes in topic.answers.values() for name in changes}
    return words("menu.value.other" if any(values[name] not in (None, "") for name in names) else "menu.value.unset")


def ask_topic(words: Words, topic: Topic, now: str = "", **names: object) -> Dialogue[Changes]:
    """`now` is the label of the answer that holds, if that is to be told."""
    choices = [replace(one, note=words("menu.value.mark") * (one.label == now)) for one in _answers(words, topic)]
    prompt = words(f"{topic.key}.prompt", **names)
    if now:
        prompt += f" {words('menu.value.now', value=now)}"
    if "yes" in topic.answers:
        return choose("yes-no", prompt, choices)
    return choose(topic.name, f"{prompt} {spoken_list(words, choices)}", choices)


def topic_choices(words: Words, topics: Sequence[Topic], now: Callable[[Topic], str]) -> list[Choice[Topic]]:
    prominent_first = sorted(topics, key=lambda topic: not topic.prominent)
    return [replace(choice(words, topic.name, topic.key).gives(topic), note=now(topic)) for topic in prominent_first]


def pick_or_back(words: Words, key: str, choices: Sequence[Choice[T]], **names: object) -> Dialogue[T | None]:
    prompt = f"{words(f'{key}.prompt', **names)} {spoken_list(words, choices)} {words('menu.or_back')}"
    with_back: list[Choice[T | None]] = [*choices, choice(words, "back", "menu.back")]
    return choose(key.rpartition(".")[2], prompt, with_back)
