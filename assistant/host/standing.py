"""The commands that work everywhere."""

import dataclasses
import functools

from assistant.dialogue import Ask, Choice
from assistant.host.asking import choice
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary

_CONTROL = ("repeat", "status", "help", "undo", "pause", "stop", "quit", "choices", "stop listening")
_VOICE = ("faster", "slower", "louder", "quieter", "sounds louder", "sounds quieter")
_MANNER = ("brief", "normal", "detailed", "more time", "less time")


def standing_choice(words: Words, command: str) -> Choice:
    return choice(words, command, f"host.standing.{command.replace(' ', '_')}")


@functools.cache
def standing_choices(lang: str) -> tuple[Choice, ...]:
    words = Words(lang)
    return tuple(
        dataclasses.replace(standing_choice(words, command), group=(words(heading),), final=command in ("undo", "quit"))
        for heading, commands in (("host.control", _CONTROL), ("host.voice", _VOICE + _MANNER))
        for command in commands
    )


def vocabulary_for(lang: str, ask: Ask | None) -> Vocabulary:
    return Vocabulary(lang, ask, standing_choices(lang))
