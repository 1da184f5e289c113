"""What some words can come to."""

from dataclasses import dataclass

from assistant.dialogue.choices import Choice


@dataclass(frozen=True)
class Meant:
    choice: Choice[object]
    rest: str = ""  # further commands of the same breath


@dataclass(frozen=True)
class Likely:
    """The choice stands among words that may change its sense, so the player is asked."""

    choice: Choice[object]
    rest: str = ""


@dataclass(frozen=True)
class Several:
    """The words are a whole phrase of several choices."""

    choices: tuple[Choice[object], ...]


@dataclass(frozen=True)
class Partial:
    """The words are a piece of a phrase of these choices."""

    choices: tuple[Choice[object], ...]


@dataclass(frozen=True)
class Illegal:
    choice: Choice[object]


@dataclass(frozen=True)
class CalledOff:
    """As in "five, no"."""


Understanding = Meant | Likely | Several | Partial | Illegal | CalledOff | None


def doubted(meaning: Understanding) -> Understanding:
    return Likely(meaning.choice, meaning.rest) if isinstance(meaning, Meant) else meaning
