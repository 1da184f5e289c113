"""One package for each game. Its module `game` is all that the rest of the program knows of it."""

import importlib
from collections.abc import Mapping
from typing import Protocol, cast

from assistant.dialogue import Ask, Dialogue
from assistant.host.stage import Stage
from assistant.store.journal import Journal
from assistant.words import Words

GAMES = ("ghost", "gifts")


class Game(Protocol):
    MAX_PLAYERS: int

    def arrange(self, stage: Stage, players: tuple[str, ...]) -> Dialogue[dict[str, object]]:
        """Asks for the options."""

    def uses_camera(self, options: Mapping[str, object]) -> bool: ...

    def begin(self, stage: Stage, players: tuple[str, ...], seed: int, options: Mapping[str, object]) -> Journal: ...

    def play(self, stage: Stage, journal: Journal) -> Dialogue[None]: ...

    def retell(self, stage: Stage, journal: Journal) -> Dialogue[None]: ...

    def sample_ask(self, words: Words, expect: str) -> Ask:
        """A question just as a live game asks it."""


def load_game(name: str) -> Game:
    return cast(Game, importlib.import_module(f"assistant.games.{name}.game"))


def game_of(journal: Journal) -> Game:
    if journal.game not in GAMES or not isinstance(journal.settings.get("options"), dict):
        raise journal.damaged()
    return load_game(journal.game)
