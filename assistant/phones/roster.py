"""The phones that have knocked or joined, and whose they are."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from assistant.dialogue import Knock, Problem
from assistant.dialogue.needs import same_name
from assistant.phones.page import PhonePage
from assistant.phones.seat import SeatHost


class LobbyPort(Protocol):
    """Where phones come in from the network. It puts `Knock` and `FromPhone` on the queue."""

    url: str
    reached: bool  # by any device at all

    def new_code(self) -> str: ...

    def admit(self, number: int, player: str | None) -> PhonePage | None:
        """None if that phone has stopped waiting."""

    def remove(self, number: int) -> None: ...

    def keep_seats_for(self, game: str) -> None: ...


@dataclass(eq=False)
class Phone:
    number: int  # its page shows it, so that the table knows which one it approves
    lang: str
    player: str | None  # None for a guest who watches
    page: PhonePage
    present: bool = True
    heard_at: float | None = None  # None until the table has taken notice of it
    seat: SeatHost | None = None  # a guest has none

    def belongs_to(self, name: str | None) -> bool:
        return bool(self.player and name and same_name(self.player, name))


class Roster:
    def __init__(self, open_lobby: Callable[[], LobbyPort] | None = None) -> None:
        self._open_lobby = open_lobby
        self._lobby: LobbyPort | None = None
        self._phones: dict[int, Phone] = {}
        self._knocks: dict[int, Knock] = {}
        self._game: str | None = None
        self._taken: list[tuple[int, bool]] = []

    @property
    def phones(self) -> tuple[Phone, ...]:
        return tuple(self._phones.values())

    @property
    def anyone(self) -> bool:
        return bool(self._phones)

    @property
    def next_knock(self) -> Knock | None:
        return next(iter(self._knocks.values()), None)

    @property
    def in_game(self) -> bool:
        return self._game is not None

    @property
    def never_reached(self) -> bool:
        return self._lobby is not None and not self._lobby.reached

    def numbered(self, number: int) -> Phone | None:
        return self._phones.get(number)

    def take_changes(self) -> bool:
        """Whether a phone has come or gone since this was last asked."""
        before, self._taken = self._taken, [(phone.number, phone.present) for phone in self.phones]
        return before != self._taken

    def has(self, player: str | None) -> bool:
        return any(phone.present and phone.belongs_to(player) for phone in self.phones)

    def invite(self) -> tuple[str, str]:
        """The address, and a new code. The network is first listened to now."""
        if self._lobby is None:
            if self._open_lobby is None:
                raise Problem("phones.not_here")
            self._lobby = self._open_lobby()
            self._tie_to_game()
        return self._lobby.url, self._lobby.new_code()

    @contextlib.contextmanager
    def playing(self, game: str) -> Iterator[None]:
        self._game = game
        self._tie_to_game()
        try:
            yield
        finally:
            self._game = None

    def note(self, knock: Knock) -> None:
        if knock.returning:
            self.admit(knock, knock.player, present=False)
        else:
            self._knocks[knock.number] = knock

    def admit(self, knock: Knock, player: str | None, present: bool = True) -> bool:
        """False if the phone has given up meanwhile. A player's earlier phone loses its seat."""
        self._knocks.pop(knock.number, None)
        page = self._lobby.admit(knock.number, player) if self._lobby else None
        if page is None:
            return False
        for earlier in self.phones:
            if earlier.belongs_to(player):
                self.remove(earlier.number)
        self._phones[knock.number] = Phone(knock.number, knock.lang, player, page, present)
        return True

    def remove(self, number: int) -> None:
        self._knocks.pop(number, None)
        self._phones.pop(number, None)
        if self._lobby:
            self._lobby.remove(number)

    def _tie_to_game(self) -> None:
        if self._lobby and self._game:
            self._lobby.keep_seats_for(self._game)
