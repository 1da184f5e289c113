"""Sounds that players have taught for yes, no, next and choose."""

import base64
import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from assistant.audio.wav import Samples
from assistant.dialogue import Problem
from assistant.hearing.engines.base import pcm
from assistant.hearing.likeness import Repertoire
from assistant.store.document import Document, serialised

_FILE = "sounds.json"
Role = Literal["yes", "no", "next", "choose"]
ROLES: tuple[Role, ...] = ("yes", "no", "next", "choose")


def _decoded(take: str) -> Samples:
    return np.asarray(np.frombuffer(base64.b64decode(take, validate=True), "<i2") / 32768, np.float32)


@dataclass(frozen=True)
class _Stored:
    # Each take is base64 of 16-bit samples at 16 kHz, so that a better matcher needs no new lesson.
    players: dict[str, dict[Role, list[str]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        takes = (take for sounds in self.players.values() for some in sounds.values() for take in some)
        if not all(len(_decoded(take)) for take in takes):
            raise ValueError("an empty take")


def sounds_of(home: Path, players: Collection[str]) -> bytes:
    """The file, with nobody else's in it."""
    everyones = Document(home / _FILE, _Stored, lambda _: None).value.players
    return serialised(
        _Stored, _Stored({name: everyones[name] for name in map(str.casefold, players) if name in everyones})
    )


class TaughtSounds:
    def __init__(self, home: Path, warn: Callable[[Problem | OSError], None]) -> None:
        self._path, self._warn = home / _FILE, warn
        self._version: int | None = None
        self._repertoires: dict[str, Repertoire[Role]] = {}
        self.refresh()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._repertoires)

    def refresh(self) -> None:
        """Takes up what has been taught since."""
        with contextlib.suppress(OSError):
            version = self._path.stat().st_mtime_ns
            if version != self._version:
                self._version = version
                self._repertoires = self._load()

    def match(self, samples: Samples, player: str | None) -> Role | None:
        """Among one player's sounds, or among everybody's."""
        own = (sounds for name, sounds in self._repertoires.items() if player is None or name == player.casefold())
        roles = {sounds.match(samples) for sounds in own} - {None}
        return roles.pop() if len(roles) == 1 else None

    def save(self, player: str, takes: Mapping[Role, Sequence[Samples]]) -> bool:
        """Replaces the player's sounds; with no takes, forgets them. Gives back whether that is on disk."""
        encoded = {role: [base64.b64encode(pcm(take)).decode() for take in some] for role, some in takes.items()}

        def edit(old: _Stored) -> _Stored:
            players = old.players | {player.casefold(): encoded}
            return _Stored({name: sounds for name, sounds in players.items() if sounds})

        return Document(self._path, _Stored, self._warn).change(edit)

    def _load(self) -> dict[str, Repertoire[Role]]:
        return {
            name: Repertoire({role: list(map(_decoded, takes)) for role, takes in sounds.items()})
            for name, sounds in Document(self._path, _Stored, self._warn).value.players.items()
        }
