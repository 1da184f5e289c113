"""What a dialogue may know about its surroundings."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from assistant.dialogue import Needs, Problem
from assistant.store.home import Home
from assistant.words import Words


@dataclass
class Stage:
    words: Words
    home: Home
    now: Callable[[], float]
    live: bool = False  # the clock is real
    has_camera: bool = False
    has_microphone: bool = False
    switches: int = 0  # in use by someone whose profile does not say so
    # Switches the camera on for a while, and gives the reason if there is none.
    camera: Callable[[], AbstractContextManager[Problem | None]] = nullcontext

    def needs(self, player: str | None) -> Needs:
        return self.home.needs(player)
