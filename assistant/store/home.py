"""Everything that is kept for one user."""

import dataclasses
from pathlib import Path
from typing import Any

from assistant.dialogue import Needs, Problem
from assistant.store.document import Document
from assistant.store.journal import Shelf
from assistant.store.settings import Profiles, Settings


class Home:
    def __init__(self, path: Path, **for_this_run: Any) -> None:
        """`for_this_run` are settings that hold without being stored, until they are changed."""
        self.path = path
        self._for_this_run = for_this_run
        self.warnings: list[Problem] = []  # the host speaks and removes them
        self._warned: set[str] = set()
        self._settings = Document(path / "settings.json", Settings, self.warn)
        self._profiles = Document(path / "profiles.json", Profiles, self.warn)
        self.games = Shelf(path / "games", self.warn)

    def warn(self, trouble: Problem | OSError) -> None:
        """Each warning is given once. Any failed write counts as the same warning."""
        if isinstance(trouble, OSError):
            trouble = Problem("store.unwritable", folder=self.path)
        if repr(trouble) not in self._warned:
            self._warned.add(repr(trouble))
            self.warnings.append(trouble)

    @property
    def settings(self) -> Settings:
        stored = self._settings.value
        return dataclasses.replace(stored, **self._for_this_run) if self._for_this_run else stored

    def change_settings(self, **changes: Any) -> None:
        self._for_this_run = {name: value for name, value in self._for_this_run.items() if name not in changes}
        self._settings.change(lambda settings: dataclasses.replace(settings, **changes))

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._profiles.value.players)

    def needs(self, player: str | None) -> Needs:
        return self._profiles.value.players.get(self.profile_name(player or ""), Needs())

    def profile_name(self, player: str) -> str:
        return next((name for name in self.players if name.casefold() == player.casefold()), player)

    def change_needs(self, player: str, **changes: Any) -> None:
        name = self.profile_name(player)
        self._profiles.change(
            lambda old: Profiles(old.players | {name: dataclasses.replace(old.players.get(name, Needs()), **changes)})
        )

    def forget(self, player: str) -> None:
        gone = self.profile_name(player)
        self._profiles.change(
            lambda old: Profiles({name: needs for name, needs in old.players.items() if name != gone})
        )
