"""What a dialogue may know about its surroundings."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.dialogue import Needs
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

    def needs(self, player: str | None) -> Needs:
        return self.home.needs(player)
