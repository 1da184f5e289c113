"""What one player needs from the table."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Needs:
    input: Literal["voice", "keys", "one-switch", "two-switches"] = "voice"
    pace: float = 1.0  # stretches every wait for this player
    scan_seconds: float = 1.5  # how long a scanned choice stays on offer once it has been read
    detail: Literal["brief", "plain", "detailed"] | None = None  # None follows the table's setting
    blind: bool = False
    child: bool = False
    hints: bool = False
    countdown: Literal["5", "10", "2x10", "3x10", "off"] | None = None  # None follows the game's setting
    lid: Literal["own", "steered", "helper"] = "own"  # "steered" is the virtual lid, at any table
    names_doors: bool = False  # names a door, and someone else opens it
    clock_kept: bool = False  # cannot turn the pin, so the narrator keeps the clock
    doors: int | None = None  # a goal of their own in the ghost game
    paper: bool = False  # plays Geschenkebringer on paper
