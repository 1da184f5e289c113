"""What devices put on the host's queue, and what a dialogue gets back from a wait."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from assistant.problem import Problem

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from assistant.dialogue.choices import Ask
    from assistant.dialogue.meanings import Understanding

T_co = TypeVar("T_co", covariant=True)
Device = Literal["camera", "microphone", "speaker", "voice"]


@dataclass(frozen=True)
class Typed:
    text: str
    goes_on: bool = False  # a further command of one line


@dataclass(frozen=True)
class Press:
    """A press on a page. It names a choice by its command, or else one of the page's own controls."""

    item: str
    kind: Literal["choice", "control", "quick"] = "choice"  # a quick control, such as a die's face, takes many in a row
    current: Callable[[], bool] | None = field(default=None, compare=False)  # False once its question is gone


@dataclass(frozen=True)
class Heard:
    """Words that were meant for the game."""

    text: str
    doubtful: bool = False  # ask before acting
    rival: str | None = None  # other words that were nearly as likely
    may_go_on: bool = False  # only to be acknowledged: another `Heard` follows, unless the speaker talks on
    dictated: bool = False  # any words of the language, where the question takes them
    clipped: bool = False  # the computer dropped some of its sound
    meaning: Understanding = field(default=None, repr=False, compare=False)
    asked: Ask[object] | None = field(default=None, repr=False, compare=False)  # where it has that meaning
    confirm: Callable[[], None] | None = field(default=None, repr=False, compare=False)  # to call if it was right


@dataclass(frozen=True)
class Overheard:
    """Speech in which nothing fits."""

    alone: bool = False  # a few words with quiet around them, and no long talk
    aimed: bool = False  # they seem to have been meant for the game
    invited: bool = False  # they came after the talk key or the wake word
    ago: float = field(default=0.0, compare=False)  # seconds since they began


@dataclass(frozen=True)
class Key:
    """A key that is no part of a line. Any key silences the narrator; arrows also count as typed."""

    name: Literal["left", "right", "up", "down", "talk", "other"]


@dataclass(frozen=True)
class Switch:
    """A press of a switch: a key, a mouse button, a tap on the page or a taught sound."""

    role: Literal["choose", "next"] = "choose"
    held: float = 0.0  # seconds since it went down
    item: str | None = field(default=None, compare=False)  # the label that a page had on offer then
    current: Callable[[], bool] | None = field(default=None, compare=False)  # as for a `Press`


@dataclass(frozen=True, eq=False)
class Recorded:
    """One utterance, trimmed, at 16 kHz."""

    samples: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Seen:
    """What the reader given to `Look` made of one frame."""

    t: float
    sight: object


@dataclass(frozen=True)
class DeviceNews:
    """A device was lost, or it is back if there is no problem."""

    device: Device
    problem: Problem | None


@dataclass(frozen=True)
class Slept:
    """The computer was asleep, or the program stood still, until now."""


@dataclass(frozen=True)
class Closed:
    """Every input has run out, or the user pressed Ctrl-C."""


@dataclass(frozen=True)
class Knock:
    """A phone has sent the right code, or is `returning` to the seat that it had before the program last ended."""

    number: int
    lang: str
    returning: bool = False
    player: str | None = None


@dataclass(frozen=True)
class FromPhone:
    number: int
    press: Typed | Press | Key | Switch | None = None  # None is a mere sign of life
    begins: bool = False  # its page knows nothing of what was told before


@dataclass(frozen=True)
class Changed:
    """Something happened elsewhere. A phone's desk also gets the question that the table now puts to its player."""

    question: Ask[object] | None = None


@dataclass(frozen=True)
class Chosen(Generic[T_co]):
    value: T_co


@dataclass(frozen=True)
class Tried:
    """What the ears made of spoken words, in a `Wait` that is a trial."""

    command: str | None
    doubtful: bool


@dataclass(frozen=True)
class TimeUp:
    pass


Input = (
    Typed | Press | Heard | Overheard | Key | Switch | Recorded | Seen | DeviceNews | Slept | Closed | Knock | FromPhone
)
Answer = Chosen[T_co] | Recorded | Seen | DeviceNews | TimeUp
