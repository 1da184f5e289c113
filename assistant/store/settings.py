"""What is remembered for the whole table."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from assistant.dialogue import Needs
from assistant.dialogue.needs import positive


@dataclass(frozen=True)
class LastTable:
    game: str
    players: tuple[str, ...]
    options: dict[str, Any]


@dataclass(frozen=True)
class Settings:
    """A game adds its own in a subclass."""

    lang: str | None = None  # None follows the system
    rate: float = positive(1.0)
    volume: float = field(default=1.0, metadata={"ge": 0})
    sound_volume: float = field(default=1.0, metadata={"ge": 0})
    detail: Literal["brief", "plain", "detailed"] = "plain"
    patience: float = positive(1.0)
    voice: str = "system"  # or "piper"
    engine: str | None = None  # the recogniser; None takes the best that is there
    listening: Literal["open", "wake", "push"] | None = None  # None lets the engine and the mode decide
    group: bool = False  # only the leader's key commits, undoes or quits
    screen_reader: bool = False
    switches: Literal[0, 1, 2] = 0  # scanning where no player's profile applies, as in the menu
    scan_seconds: float = positive(Needs.scan_seconds)
    hold_seconds: float = Needs.hold_seconds
    ignore_seconds: float = Needs.ignore_seconds
    ear_check_offered: bool = False
    voice_offered: bool = False
    mic: str | None = None
    speaker: str | None = None
    camera: str | None = None
    last_table: LastTable | None = None


@dataclass(frozen=True)
class Profiles:
    __pydantic_config__: ClassVar = {"extra": "forbid"}  # such as a player who stands beside `players`

    players: dict[str, dict[str, Any]] = field(default_factory=dict)  # the fields of `Needs`, and of each game's
