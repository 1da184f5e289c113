"""The people at the table, and who can help whom."""

from collections.abc import Callable

from assistant.games.ghost.needs import GhostNeeds
from assistant.games.ghost.rules.state import State
from assistant.store.home import Home


class Company:
    def __init__(self, home: Home, state: Callable[[], State]) -> None:
        self._home, self._state = home, state

    def needs(self, name: str) -> GhostNeeds:
        return self._home.needs_as(GhostNeeds, name)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self._state().names if name != self._state().computer)

    @property
    def someone_is_blind(self) -> bool:
        return any(self.needs(name).blind for name in self.people)

    @property
    def children(self) -> tuple[str, ...]:
        return tuple(name for name in self.people if self.needs(name).child)

    @property
    def looker(self) -> str:
        """Who tells what the box shows: the player, or else the next one who can see it."""
        player = self._state().hour.player
        return min(self._people_after(player), key=lambda name: (self.needs(name).blind, name != player))

    def other_than(self, name: str) -> str:
        """The next person at the table. Someone who plays alone has only themselves."""
        return self._people_after(name)[0]

    @property
    def helper(self) -> str:
        """Who opens a door for the player: if possible, someone who can see it and lift it."""
        player = self._state().hour.player

        def hindrances(name: str) -> tuple[bool, ...]:
            needs = self.needs(name)
            return name == player, needs.names_doors, needs.blind, needs.child

        return min(self._people_after(player), key=hindrances)

    def _people_after(self, name: str) -> list[str]:
        names = self._state().names
        at = names.index(name) + 1 if name in names else 0
        return [other for other in names[at:] + names[:at] if other != self._state().computer]
