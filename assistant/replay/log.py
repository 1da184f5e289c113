"""Puts the host's turns, and what other threads perceive meanwhile, into one order."""

import dataclasses
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from assistant.dialogue import Frame, Input, Problem
from assistant.replay.entries import End, Entry, Footage, Shot, Turn
from assistant.replay.values import encoded

if TYPE_CHECKING:
    from assistant.replay.file import Writer
    from assistant.replay.film import Film

T = TypeVar("T")
SECRET_KEYS = ("url", "code", "token")  # an event with one of these is not kept, nor is its value anywhere else


class Log:
    """It costs next to nothing while no game is recorded. Only `perceived` and `saw` may be called by other threads."""

    def __init__(self, warn: Callable[[Problem], None]) -> None:
        self.perceiving = False  # sound and frames are kept
        self._warn = warn
        self._writer: Writer | None = None
        self._lock = threading.RLock()
        self._host = threading.get_ident()
        self._turn: Turn | None = None
        self._meanwhile: list[tuple[Entry, bytes]] = []
        self._from_ears: list[Input] = []
        self._secrets: list[str] = []
        self._needed: Callable[[Turn], Iterable[Entry]] = lambda _: ()
        self._film: Film | None = None
        self._filming = threading.Lock()  # taken before the other, which the film's own thread needs

    @property
    def recording(self) -> bool:
        return self._writer is not None

    def start(
        self, writer: "Writer", *entries: tuple[Entry, bytes], needed: Callable[[Turn], Iterable[Entry]] = lambda _: ()
    ) -> None:
        """`needed` gives what a replay must know before the turn that has just ended."""
        with self._lock:
            self._writer, self._needed = writer, needed
            for entry, data in entries:
                self._write(entry, data)
            self._turn = Turn(None)

    def stop(self, early: bool = False) -> None:
        """If that is before the game is left, the turn that asked for it is not kept."""
        with self._filming:
            self.perceiving, film, self._film = False, self._film, None
        if film:
            film.close()
        with self._lock:
            if early:
                self._turn = None
            self.end_turn()
            if not early:
                self._write(End())
            self._flush(surely=True)
            self._writer = None

    def begin_turn(self, item: Input | None) -> None:
        if self._writer:
            with self._lock:
                others = [heard for heard in self._from_ears if heard is not item]
                self._turn = Turn(self._discreet(encoded(item)), len(others) < len(self._from_ears))
                self._from_ears = others

    def end_turn(self) -> None:
        with self._lock:
            if turn := self._turn:
                for values in turn.readings.values():
                    while len(values) > 1 and values[-1] == values[-2]:
                        values.pop()
                for entry in (*self._needed(turn), turn):
                    self._write(entry)
            for entry, data in self._meanwhile:
                self._write(entry, data)
            self._flush(surely=bool(turn and turn.events))
            self._turn, self._meanwhile = None, []

    def note(self, name: str, value: T) -> T:
        """A value that the host reads from outside."""
        if self._turn and threading.get_ident() == self._host:
            self._turn.readings.setdefault(name, []).append(value)
        return value

    def event(self, event: Mapping[str, object]) -> None:
        if secrets := [str(event[key]) for key in SECRET_KEYS if event.get(key)]:
            self._secrets += [r"\W*".join(map(re.escape, secret)) for secret in secrets]  # also when spelled out
        elif self._turn:
            self._turn.events.append(self._discreet(event))

    def perceived(self, entry: Entry, data: bytes, heard: tuple[Input, ...] = ()) -> None:
        with self._lock:
            self._from_ears += heard
            if self._turn:
                self._meanwhile.append((entry, data))
            else:
                self._write(entry, data)

    def saw(self, frame: Frame, stale: Callable[[], bool]) -> None:
        with self._filming:
            if self.perceiving:
                from assistant.replay.film import Film

                self._film = self._film or Film(lambda clip: self.perceived(Footage(), clip))
                self._film.add(frame, lambda new: self.perceived(Shot(frame.t, new, stale()), b""))

    def reader_changed(self) -> None:
        if self._film:  # no further frame may come for a long time
            self._film.cut()
        with self._lock:
            self._meanwhile = [
                (dataclasses.replace(entry, stale=True) if isinstance(entry, Shot) else entry, data)
                for entry, data in self._meanwhile
            ]

    def _discreet(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: self._discreet(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._discreet(item) for item in value]
        return re.sub("|".join(self._secrets), "…", value) if isinstance(value, str) and self._secrets else value

    def _write(self, entry: Entry, data: bytes = b"") -> None:
        self._attempt(lambda writer: writer.write(entry, data))

    def _flush(self, surely: bool) -> None:
        self._attempt(lambda writer: writer.flush(surely))

    def _attempt(self, job: Callable[["Writer"], None]) -> None:
        """The game goes on when the recording cannot."""
        if writer := self._writer:
            try:
                job(writer)
            except Problem as problem:
                self._writer, self.perceiving = None, False
                writer.close()
                self._warn(problem)
