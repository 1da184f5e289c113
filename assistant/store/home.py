"""Everything that is kept for one user."""

import dataclasses
import functools
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from assistant.dialogue import Needs, Problem
from assistant.dialogue.needs import same_name
from assistant.store.document import Document, serialised
from assistant.store.entries import keys_of, sifted, strangers, tidied
from assistant.store.journal import Shelf
from assistant.store.settings import Profiles, Settings

N = TypeVar("N", bound=Needs)
S = TypeVar("S", bound=Settings)
V = TypeVar("V", bound=Needs | Settings)

OWN_FILES = ("settings.json", "profiles.json")
SOUNDS_FILE = "sounds.json"
_OF_THIS_COMPUTER = ("mic", "speaker", "camera", "last_table")


class Home:
    """Settings and profiles are kept as they stand in their files, and each game reads them as its own subclass."""

    def __init__(self, path: Path, **for_this_run: Any) -> None:
        """`for_this_run` are settings that hold without being stored, until they are changed."""
        self.path = path
        self.remembered = True  # the latest change is on disk
        self._for_this_run = for_this_run
        self._warnings: list[Problem] = []
        self._warned: set[str] = set()
        self._read: dict[tuple[type, str | None], object] = {}  # by kind and player, until something changes
        self._settings_file, self._profiles_file = (path / name for name in OWN_FILES)
        self.games = Shelf(path / "games", self.warn)

    @functools.cached_property
    def _settings(self) -> Document[dict[str, Any]]:
        return Document(self._settings_file, dict[str, Any], self.warn, self._faults_of_settings)

    @functools.cached_property
    def _profiles(self) -> Document[Profiles]:
        return Document(self._profiles_file, Profiles, self.warn, self._faults_of_profiles)

    def warn(self, trouble: Problem | OSError) -> None:
        """Each warning is given once. Any failed write counts as the same warning."""
        if isinstance(trouble, OSError):
            trouble = Problem("store.unwritable", folder=self.path)
        if repr(trouble) not in self._warned:
            self._warned.add(repr(trouble))
            self._warnings.append(trouble)

    def drop_warnings(self, prefixes: tuple[str, ...]) -> None:
        self._warnings = [warning for warning in self._warnings if not warning.key.startswith(prefixes)]

    def take_warnings(self) -> list[Problem]:
        taken, self._warnings = self._warnings, []
        return taken

    @property
    def settings(self) -> Settings:
        return self.settings_as(Settings)

    def settings_as(self, kind: type[S]) -> S:
        if (kind, None) not in self._read:
            stored = self._as(kind, self._settings.value, None)
            own = {name: value for name, value in self._for_this_run.items() if hasattr(stored, name)}
            self._read[kind, None] = dataclasses.replace(stored, **own)
        return cast(S, self._read[kind, None])

    def change_settings(self, **changes: Any) -> None:
        self._for_this_run = {name: value for name, value in self._for_this_run.items() if name not in changes}
        self.remembered = self._settings.change(lambda settings: tidied(settings) | changes)
        self._read.clear()

    def override_settings(self, **for_this_run: Any) -> None:
        self._for_this_run |= for_this_run
        self._read.clear()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._profiles.value.players)

    def needs(self, player: str | None) -> Needs:
        return self.needs_as(Needs, player)

    def needs_as(self, kind: type[N], player: str | None) -> N:
        if (kind, player) not in self._read:
            name = self.profile_name(player or "")
            self._read[kind, player] = self._as(kind, self._profiles.value.players.get(name, {}), name)
        return cast(N, self._read[kind, player])

    def profile(self, name: str) -> dict[str, Any]:
        """As it is stored."""
        return tidied(self._profiles.value.players[name])

    def profile_name(self, player: str) -> str:
        return next((name for name in self.players if same_name(name, player)), player)

    def change_needs(self, player: str, **changes: Any) -> None:
        self.change_profiles({self.profile_name(player): changes})

    def change_profiles(self, changes: dict[str, dict[str, Any]]) -> None:
        """By their stored names, in one write."""
        self.remembered = self._profiles.change(
            lambda old: Profiles(
                old.players | {name: tidied(old.players.get(name, {})) | new for name, new in changes.items()}
            )
        )
        self._read.clear()

    def forget(self, player: str) -> None:
        gone = self.profile_name(player)
        self.remembered = self._profiles.change(
            lambda old: Profiles({name: needs for name, needs in old.players.items() if name != gone})
        )
        self._read.clear()

    def as_files(self) -> dict[str, bytes]:
        """The settings that hold now, for another home. No device, path or person is named in them."""
        settings = tidied(self._settings.value) | self._for_this_run
        portable = {name: value for name, value in settings.items() if name not in _OF_THIS_COMPUTER}
        return {self._settings_file.name: serialised(dict[str, Any], portable)}

    def look_for_slips(self, needs: Collection[type[Needs]], settings: Collection[type[Settings]]) -> None:
        """Warns of each key that none of these kinds has."""
        for player, stored in ((None, self._settings.value), *self._profiles.value.players.items()):
            known = keys_of((Settings, *settings) if player is None else (Needs, *needs))
            for key, meant in strangers(stored, known).items():
                place = self._place(player)
                self.warn(Problem(f"store.{'misspelt' if meant else 'unknown'}_key", place=place, key=key, meant=meant))

    def _as(self, kind: type[V], stored: Mapping[str, object], player: str | None) -> V:
        value, bad = sifted(kind, stored)
        for key in bad:
            self.warn(self.bad_value(player, key))
        return value

    def _faults_of_settings(self, stored: dict[str, Any]) -> list[Problem]:
        return [self.bad_value(None, key) for key in sifted(Settings, stored)[1]]

    def _faults_of_profiles(self, stored: Profiles) -> list[Problem]:
        return [self.bad_value(name, key) for name, own in stored.players.items() for key in sifted(Needs, own)[1]]

    def bad_value(self, player: str | None, key: str) -> Problem:
        return Problem("store.bad_value", place=self._place(player), key=key)

    def _place(self, player: str | None) -> Problem:
        if player is None:
            return Problem("store.in_settings", file=self._settings_file)
        return Problem("store.in_profile", name=player, file=self._profiles_file)
