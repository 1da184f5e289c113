"""What a recording holds. Its games follow each other: `File`s, a `Start`, the turns with sound and frames, `End`."""

from dataclasses import dataclass, field
from typing import Any, Literal

LONGEST_SECONDS = 10**7
_SIDE = {"gt": 0, "le": 8192}


@dataclass(frozen=True)
class File:
    """Of the home. It comes with its bytes."""

    name: str


@dataclass(frozen=True)
class Profile:
    """Of a player, before the turn in which they come to the table."""

    name: str
    needs: dict[str, Any]


@dataclass(frozen=True)
class Start:
    lang: str
    demo_seed: int | None  # None for a game
    resumed: bool
    waits: bool  # for the end of the announcement
    uses: dict[str, int]  # of each line that has several wordings
    recogniser: Literal["vosk", "pocketsphinx", "none"] | None  # None with no microphone
    hears_the_room: bool
    has_speaker: bool
    camera: Literal["off", "working", "lost"]
    stray_switches: int
    phones: list[tuple[int, str, str | None, bool]] = field(default_factory=list)  # number, language, player, present
    has_screen: bool = False


@dataclass(frozen=True)
class Turn:
    """Of the host's loop. With no input, it looked at its timers."""

    input: dict[str, Any] | None
    from_ears: bool = False
    readings: dict[str, list[Any]] = field(default_factory=dict)  # the last of each holds for any further reading
    events: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Sound:
    """One block, as the recogniser got it. With no bytes, the microphone's file had run out."""

    narration: str
    echo: Literal["none", "settled", "learning"]
    results: int  # how many inputs it gave
    after_a_gap: bool = False  # the ears began afresh
    after_a_loss: bool = False  # the microphone had dropped sound


@dataclass(frozen=True)
class Shot:
    """One frame. A new one is the next in a `Footage` that follows, and any other is like the one before."""

    t: float = field(metadata={"ge": 0, "le": LONGEST_SECONDS})
    new: bool
    stale: bool = False  # its reader was replaced in the turn before it


@dataclass(frozen=True)
class Footage:
    """Its bytes are an AVIF sequence."""


@dataclass(frozen=True)
class Picture:
    """One frame of format 1. Its bytes are a JPEG of the part that has changed, if any has."""

    t: float = field(metadata={"ge": 0, "le": LONGEST_SECONDS})
    width: int = field(metadata=_SIDE)
    height: int = field(metadata=_SIDE)
    left: int = field(metadata={"ge": 0})
    top: int = field(metadata={"ge": 0})
    stale: bool = False


@dataclass(frozen=True)
class End:
    pass


Entry = File | Profile | Start | Turn | Sound | Shot | Footage | Picture | End
