"""The words that a player can teach, by their English spelling."""

from typing import Literal

from assistant.words import Words
from assistant.words.tokens import tokens

SWITCHES: dict[str, Literal["next", "choose"]] = {"next": "next", "choose": "choose"}
# A lesson takes one group at a time, in this order.
GROUPS: dict[str, tuple[str, ...]] = {
    "answers": ("yes", "no"),
    "low_numbers": tuple(map(str, range(1, 7))),
    "high_numbers": tuple(map(str, range(7, 14))),
    "moves": ("right", "wrong", "go", "done", "0"),
    "directions": ("left", "rightwards", "up", "down"),
    "commands": ("undo", "repeat", "help"),
    "switches": tuple(SWITCHES),
}
TEACHABLE = tuple(word for group in GROUPS.values() for word in group)


def label(lang: str, word: str) -> str:
    return word if word.isdecimal() else Words(lang)(f"teach.word.{word}")


def spellings(lang: str, word: str) -> tuple[str, str]:
    """As this language says it, and as the command is spelled. So one "right" serves as a verdict and a direction."""
    return label(lang, word), label("en", word)


def words_spelled(lang: str, text: str) -> list[str]:
    return [word for word in TEACHABLE if tokens(lang, label(lang, word)) == tokens(lang, text)]
