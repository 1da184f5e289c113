"""The phones of which the table has taken notice."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Protocol

from assistant.dialogue import Knock, Problem
from assistant.phones.phone import Phone


class LobbyPort(Protocol):
    """Where phones come in from the network. It puts `Knock` and `FromPhone` on the queue."""

    url: str
    reached: bool  # by any device at all

    def new_code(self) -> str: ...

    def numbered(self, number: int) -> Phone | None:
        """None if that phone has stopped waiting."""

    def remove(self, phone: Phone) -> None: ...

    def save(self) -> None: ...

    def keep_seats_for(self, game: str) -> None: ...


class Roster:
    def __init__(self, open_lobby: Callable[[], LobbyPort] | None = None) -> None:
        self._open_lobby = open_lobby
        self._lobby: LobbyPort | None = None
        self._known: dict[int, Phone] = {}
        self._game: str | None = None
        self._taken: list[tuple[int, bool]] = []

    @property
    def phones(self) -> tuple[Phone, ...]:
        return tuple(phone for phone in self._known.values() if phone.admitted)

    @property
    def anyone(self) -> bool:
        return bool(self.phones)

    @property
    def next_waiting(self) -> Phone | None:
        return next((phone for phone in self._known.values() if not phone.admitted), None)

    @property
    def in_game(self) -> bool:
        return self._game is not None

    @property
    def never_reached(self) -> bool:
        return self._lobby is not None and not self._lobby.reached

    def numbered(self, number: int) -> Phone | None:
        return self._known.get(number)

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
        """A phone knocks again when it changes its language."""
        if self._lobby and (phone := self.numbered(knock.number) or self._lobby.numbered(knock.number)):
            phone.lang, self._known[phone.number] = knock.lang, phone
            if knock.returning:
                phone.admit(knock.player)
            self._lobby.save()

    def admit(self, phone: Phone, player: str | None) -> bool:
        """False if the phone has given up meanwhile. A player's earlier phone loses its seat."""
        if not (self._lobby and self._lobby.numbered(phone.number)):
            self.remove(phone)
            return False
        for earlier in self.phones:
            if earlier.belongs_to(player):
                self.remove(earlier)
        phone.admit(player)
        phone.present = True
        self._lobby.save()
        return True

    def remove(self, phone: Phone) -> None:
        self._known.pop(phone.number, None)
        if self._lobby:
            self._lobby.remove(phone)

    def _tie_to_game(self) -> None:
        if self._lobby and self._game:
            self._lobby.keep_seats_for(self._game)
