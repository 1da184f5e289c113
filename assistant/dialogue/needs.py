"""What one player needs from the table."""

import unicodedata
from dataclasses import dataclass, field
from typing import Literal

# In the order of the nicknames, each of which brings its own.
PICTURES = ("fox", "tiger", "penguin", "dragon", "rabbit", "dolphin", "panda", "hedgehog", "monkey")


def positive(default: float) -> float:
    """A field whose stored value must be a finite number above 0."""
    return field(default=default, metadata={"gt": 0, "allow_inf_nan": False})


@dataclass(frozen=True)
class Needs:
    """A game adds its own in a subclass."""

    input: Literal["voice", "keys", "one-switch", "two-switches"] = "voice"
    pace: float = positive(1.0)  # stretches every wait for this player
    scan_seconds: float = positive(1.5)  # how long a scanned choice stays on offer once it has been read
    hold_seconds: float = 0.0  # a shorter press of a switch does not count
    ignore_seconds: float = 0.75  # nor one this soon after the last; a held key begins to repeat sooner
    confirms: bool = True  # a scanned move that cannot be taken back needs a yes
    detail: Literal["brief", "plain", "detailed"] | None = None  # None follows the table's setting
    blind: bool = False
    child: bool = False
    hints: bool = False
    picture: str = ""  # one of `PICTURES`


@dataclass(frozen=True)
class Controls:
    """How a page takes the presses of the player who is asked. Times are in seconds."""

    switches: int = 0
    hold: float = 0.0  # how long a switch must be down
    deaf: tuple[float, float] = (0.0, 0.0)  # from when to when no button counts, on the host's clock
    counted: tuple[str, ...] = ()  # the latest presses of a page's own controls that it may carry out
    child: bool = False
    microphone: bool = False


def name_key(name: str) -> str:
    """The same whatever its case, its spacing and its Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
