"""The takes of the words that players have taught."""

import base64
import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from assistant.audio.wav import Samples, pcm
from assistant.dialogue import Problem
from assistant.hearing.taught.likeness import Repertoire
from assistant.hearing.taught.teachable import TEACHABLE
from assistant.store.document import Document, serialised
from assistant.store.home import SOUNDS_FILE

_FIRST_TAKES, _LATEST_TAKES = 3, 3  # that are kept of a word as it is confirmed again and again


def _decoded(take: str) -> Samples:
    return np.asarray(np.frombuffer(base64.b64decode(take, validate=True), "<i2") / 32768, np.float32)


def _encoded(take: Samples) -> str:
    return base64.b64encode(pcm(take)).decode()


@dataclass(frozen=True)
class _Stored:
    FORMAT: ClassVar = 2  # the first had only yes, no, next and choose, and nobody `learning`

    # Each take is base64 of 16-bit samples at 16 kHz, so that a better matcher needs no new lesson.
    players: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    learning: frozenset[str] = frozenset()  # the players who let me keep the takes that they confirm

    def __post_init__(self) -> None:
        words = [(word, takes) for sounds in self.players.values() for word, takes in sounds.items()]
        if not all(word in TEACHABLE and all(len(_decoded(take)) for take in takes) for word, takes in words):
            raise ValueError("an unknown word or an empty take")

    def with_takes(self, name: str, takes: Mapping[str, list[str]]) -> "_Stored":
        return replace(self, players=self.players | {name: self.players.get(name, {}) | dict(takes)})

    def only(self, names: Collection[str]) -> "_Stored":
        return _Stored({name: self.players[name] for name in self.players if name in names}, self.learning & {*names})


def sounds_of(home: Path, players: Collection[str]) -> bytes:
    """The file, with nobody else's in it."""
    everyones = Document(home / SOUNDS_FILE, _Stored, lambda _: None).value
    return serialised(_Stored, everyones.only([player.casefold() for player in players]))


class TaughtSounds:
    """Each change gives back whether it is on disk."""

    def __init__(self, home: Path, warn: Callable[[Problem | OSError], None]) -> None:
        self._path, self._warn = home / SOUNDS_FILE, warn
        self._version: int | None = None
        self._stored = _Stored()
        self._repertoires: dict[str, Repertoire] = {}
        self.refresh()

    def refresh(self) -> None:
        """Takes up what has been taught since."""
        with contextlib.suppress(OSError):
            if (version := self._path.stat().st_mtime_ns) != self._version:
                self._version, self._stored = version, Document(self._path, _Stored, self._warn).value
                self._repertoires = {name: Repertoire(self.takes(name)) for name in self._stored.players}

    def of(self, player: str | None) -> dict[str, Repertoire]:
        """That player's words, or everybody's."""
        return {name: words for name, words in self._repertoires.items() if player is None or name == player.casefold()}

    def takes(self, player: str) -> dict[str, list[Samples]]:
        return {word: [*map(_decoded, some)] for word, some in self._stored.players.get(player.casefold(), {}).items()}

    def save(self, player: str, takes: Mapping[str, Sequence[Samples]]) -> bool:
        """Replaces these words, and keeps the player's others."""
        encoded = {word: [*map(_encoded, some)] for word, some in takes.items()}
        return self._change(lambda old: old.with_takes(player.casefold(), encoded))

    def forget(self, player: str) -> bool:
        return self._change(lambda old: old.only(old.players.keys() - {player.casefold()}))

    def let_learn(self, player: str, allowed: bool) -> bool:
        name = {player.casefold()}
        return self._change(lambda old: replace(old, learning=old.learning | name if allowed else old.learning - name))

    def learn(self, name: str, confirmed: Sequence[tuple[str, Samples]]) -> None:
        """Only with the player's consent."""

        def edit(stored: _Stored) -> _Stored:
            for word, take in confirmed if name in stored.learning else ():
                takes = [*stored.players[name].get(word, ()), _encoded(take)]
                stored = stored.with_takes(name, {word: takes[:_FIRST_TAKES] + takes[_FIRST_TAKES:][-_LATEST_TAKES:]})
            return stored

        if name in self._stored.learning:
            self._change(edit)

    def _change(self, edit: Callable[[_Stored], _Stored]) -> bool:
        return Document(self._path, _Stored, self._warn).change(edit)
