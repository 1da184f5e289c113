"""What the game keeps in a player's profile."""

from dataclasses import dataclass

from assistant.dialogue import Needs
from assistant.stage import Stage


@dataclass(frozen=True)
class GiftsNeeds(Needs):
    paper: bool = False  # marks a printed sheet


def plays_on_paper(stage: Stage, name: str) -> bool:
    return stage.home.needs_as(GiftsNeeds, name).paper
