"""What a dialogue may ask of the things on the stage."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from assistant.dialogue import DeviceNews, Dialogue, Look, Problem
from assistant.store.journal import Journal


class Timepiece(Protocol):
    @property
    def live(self) -> bool:
        """Whether it runs in real time."""

    def __call__(self) -> float: ...


class CameraPort(Protocol):
    @property
    def working(self) -> bool: ...

    @property
    def live(self) -> bool:
        """It is on, and no video."""

    def switched_on(self) -> AbstractContextManager[Problem | None]:
        """Gives the reason if there is none."""

    def look(self, look: Look) -> None: ...

    def take_news(self, news: DeviceNews) -> None: ...


class PhonesPort(Protocol):
    @property
    def anyone(self) -> bool: ...

    def has(self, player: str | None) -> bool:
        """Whether this player can answer on a phone right now."""

    def playing(self, game: str) -> AbstractContextManager[None]:
        """Phones follow the table only inside. `game` names the saved game that their seats are kept with."""


class RecorderPort(Protocol):
    @property
    def on(self) -> bool:
        """This game is recorded, or the next will be."""

    def stop(self) -> Path | None:
        """For the rest of the run. Gives the file, if a game was being recorded."""

    def offer(self, stage: Any) -> Dialogue[None]:
        """Has the next game recorded."""

    def around(self, stage: Any, dialogue: Dialogue[None], what: Journal | int) -> Dialogue[None]: ...
