"""Spoken forms: pick a topic, then pick its answer. Topics and answers are tables in the word files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from typing import TypeVar

from assistant.dialogue import Ask, Choice, Dialogue, Needs, ask
from assistant.games.base import Changes, Topic
from assistant.stage.questions import choice, or_no_idea
from assistant.store.settings import Settings
from assistant.words import Words

T = TypeVar("T")
_NAMED_AT_ONCE = 5


def spoken_list(words: Words, choices: Sequence[Choice[object]]) -> str:
    """What few need stands under a heading, and is named only on request."""
    labels = [option.label for option in choices if not option.group]
    if len(choices) == len(labels) <= _NAMED_AT_ONCE:
        return words("host.say_one_of", choices=words.join(labels, "or"))
    return words("menu.some_of_many", choices=words.join(labels[: _NAMED_AT_ONCE - 1], "or"))


def values_of(stored: Iterable[Needs | Settings]) -> Changes:
    """Each game reads a profile, or the settings, as its own kind."""
    return {name: value for one in stored for name, value in asdict(one).items()}


def current(words: Words, topic: Topic, values: Changes) -> str:
    """The label of the answer that holds now."""
    if held := [one.label for one in topic.choices(words) if topic.answers[one.value].items() <= values.items()]:
        return held[0]
    names = {name for changes in topic.answers.values() for name in changes}
    return words("menu.value.other" if any(values[name] not in (None, "") for name in names) else "menu.value.unset")


def topic_question(words: Words, topic: Topic, now: str = "", **names: object) -> Ask[str]:
    """`now` is the label of the answer that holds, if that is to be told."""
    choices = tuple(replace(one, note=words("menu.value.mark") * (one.label == now)) for one in topic.choices(words))
    kept = next((one for one in choices if one.note), choices[-1] if "yes" in topic.answers else choices[0])
    choices = tuple(or_no_idea(words, one) if one is kept else one for one in choices)
    prompt = words(f"{topic.key}.prompt", **names)
    if now:
        prompt += f" {words('menu.value.now', value=now)}"
    if "yes" in topic.answers:
        return Ask("yes-no", prompt, choices)
    return Ask(topic.name, f"{prompt} {spoken_list(words, choices)}", choices)


def ask_topic(words: Words, topic: Topic, now: str = "") -> Dialogue[str]:
    return ask(topic_question(words, topic, now))


def topic_choices(words: Words, topics: Sequence[Topic], now: Callable[[Topic], str]) -> list[Choice[Topic]]:
    return [
        replace(
            choice(words, topic.name, topic.key).gives(topic),
            note=now(topic),
            group=(words(topic.heading),) if topic.heading else (),
        )
        for topic in topics
    ]


def or_back(words: Words, key: str, choices: Sequence[Choice[T]], **names: object) -> Ask[T | None]:
    prompt = f"{words(f'{key}.prompt', **names)} {spoken_list(words, choices)} {words('menu.or_back')}"
    return Ask(key.rpartition(".")[2], prompt, (*choices, choice(words, "back", "menu.back")))


def pick_or_back(words: Words, key: str, choices: Sequence[Choice[T]]) -> Dialogue[T | None]:
    return ask(or_back(words, key, choices))
