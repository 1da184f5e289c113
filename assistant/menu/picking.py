"""Spoken forms: pick a topic, then pick its value. Topics and values are tables in the word files."""

from collections.abc import Mapping
from typing import TypeVar

from assistant.dialogue import Choice, Dialogue
from assistant.host.asking import choice, choose
from assistant.words import Words

T = TypeVar("T")
_NAMED_AT_ONCE = 5


def spoken_list(words: Words, choices: list[Choice]) -> str:
    labels = [option.label for option in choices]
    if len(labels) <= _NAMED_AT_ONCE:
        return words("host.say_one_of", choices=words.join(labels, "or"))
    return words("menu.some_of_many", choices=words.join(labels[:4], "or"))


def pick(words: Words, key: str, values: Mapping[str, T], **names: object) -> Dialogue[T]:
    """`key` has a `prompt`, and a table with a label for each name in `values`."""
    choices = [choice(words, name, f"{key}.{name}") for name in values]
    prompt = f"{words(f'{key}.prompt', **names)} {spoken_list(words, choices)}"
    return values[(yield from choose(key.rpartition(".")[2], prompt, choices))]


def pick_topic(words: Words, key: str, topics: tuple[str, ...], **names: object) -> Dialogue[str | None]:
    choices = [choice(words, topic, f"{key}.{topic}") for topic in topics]
    prompt = f"{words(f'{key}.prompt', **names)} {spoken_list(words, choices)} {words('menu.or_back')}"
    topic = yield from choose(key.rpartition(".")[2], prompt, [*choices, choice(words, "back", "menu.back")])
    return None if topic == "back" else topic
