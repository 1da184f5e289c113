"""What is printed on a sheet. Everything here is frozen, and has been checked by the reader."""

import functools
from dataclasses import dataclass
from typing import Literal

Thanks = Literal["cookie", "muffin", "milk"]
THANKS: tuple[Thanks, ...] = ("cookie", "muffin", "milk")
FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, kw_only=True)
class Named:
    name: str = ""  # as spelled in commands, whatever the language
    name_en: str = ""
    name_de: str = ""

    def called(self, lang: str) -> str:
        return (self.name_de if lang == "de" else self.name_en) or self.name


@dataclass(frozen=True, kw_only=True)
class Viking(Named):
    dice: tuple[int, ...]
    gifts: int = 0
    slots: int = 0


@dataclass(frozen=True, kw_only=True)
class Harbour(Named):
    next_to: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Place(Named):
    """Its name may be empty. `next_to` is sorted and complete, whichever end of a link the file named."""

    number: int
    kind: Literal["road", "house"]
    dice: tuple[int, ...] = ()
    gifts: int = 0
    thanks: tuple[Thanks, ...] = ()
    joy: int = 0
    next_to: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Joker(Named):
    changes: tuple[tuple[tuple[int, ...], int], ...]  # one or two dice, ascending, and what they may become
    own: bool = True  # False for the four that Tableghost brings


@dataclass(frozen=True, kw_only=True)
class Sheet(Named):
    vikings: tuple[Viking, ...]
    harbours: tuple[Harbour, ...]
    places: tuple[Place, ...]  # by rising number
    jokers: tuple[Joker, ...] = ()  # one entry for each use, so a kind may be repeated

    def place(self, number: int) -> Place:
        return self._places[number]

    def has_place(self, number: int) -> bool:
        return number in self._places

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def _places(self) -> dict[int, Place]:
        return {place.number: place for place in self.places}

    @functools.cached_property
    def _hash(self) -> int:
        """A sheet is a key of many caches, so its hash must not grow with the map."""
        return hash((self.vikings, self.harbours, self.places, self.jokers))
