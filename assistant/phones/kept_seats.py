"""The phones that sat at the latest game, so that they can come back to it."""

from dataclasses import dataclass

from assistant.store.document import Document
from assistant.store.home import Home


@dataclass(frozen=True)
class KeptSeat:
    digest: str  # of the phone's token, which cannot be worked out from it
    lang: str
    player: str | None


@dataclass(frozen=True)
class KeptSeats:
    port: int | None = None
    game: str | None = None
    seats: tuple[KeptSeat, ...] = ()


def seats_of(home: Home) -> Document[KeptSeats]:
    return Document(home.path / "phones.json", KeptSeats, home.warn)
