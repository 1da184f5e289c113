"""What is printed on a sheet. Everything here is frozen. The annotations say what a file may hold, and how."""

import functools
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from assistant.dialogue import Worded
from assistant.games.gifts.sheets.fields import MAX_COUNT, MAX_NUMBER, MAX_SYMBOLS, listed, or_say, whole, word

Thanks = Literal["cookie", "muffin", "milk"]
THANKS: tuple[Thanks, ...] = ("cookie", "muffin", "milk")
FACES = (1, 2, 3, 4, 5, 6)

_WHOLE, _NUMBERS = BeforeValidator(whole), BeforeValidator(lambda value: listed(value, r"[,;\s]"))
_FEW, _TOO_MANY = Field(max_length=MAX_SYMBOLS), or_say("too_many", (), most=MAX_SYMBOLS)
_Count = Annotated[int, Field(ge=0, le=MAX_COUNT), _WHOLE, or_say("count", 0, least=0, most=MAX_COUNT)]
_Number = Annotated[int, Field(ge=1, le=MAX_NUMBER), _WHOLE]
_Die = Annotated[int, Field(ge=1, le=6), _WHOLE, or_say("die")]
_Dice = Annotated[tuple[_Die, ...], _FEW, _NUMBERS, AfterValidator(lambda dice: tuple(sorted(dice))), _TOO_MANY]
_Links = Annotated[
    tuple[Annotated[_Number, or_say("link")], ...], _NUMBERS, AfterValidator(lambda links: tuple(sorted(set(links))))
]
_Thanks = Annotated[Thanks, word("thanks"), or_say("thanks")]


@dataclass(frozen=True, kw_only=True)
class Named:
    name: str = ""  # as spelled in commands, whatever the language
    translations: tuple[tuple[str, str], ...] = ()  # each a language, and the name in it

    def called(self, lang: str) -> str:
        return Worded(dict(self.translations).get(lang, self.name), self.called, lang)


@dataclass(frozen=True, kw_only=True)
class Viking(Named):
    dice: _Dice = ()
    gifts: _Count = 0
    slots: _Count = 0


@dataclass(frozen=True, kw_only=True)
class Harbour(Named):
    next_to: _Links = ()


@dataclass(frozen=True, kw_only=True)
class Place(Named):
    """Its name may be empty. In a sheet, `next_to` is complete, whichever end of a link the file named."""

    number: Annotated[_Number, or_say("count", 0, least=1, most=MAX_NUMBER)] = 0
    kind: Annotated[Literal["road", "house"], word("kind"), or_say("kind", "house")] = "house"
    dice: _Dice = ()
    gifts: _Count = 0
    thanks: Annotated[tuple[_Thanks, ...], _FEW, BeforeValidator(lambda value: listed(value)), _TOO_MANY] = ()
    joy: _Count = 0
    next_to: _Links = ()

    def gives(self, item: str) -> int:
        """How much joy, or how many of one kind of thanks."""
        return self.joy if item == "joy" else self.thanks.count(item)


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

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def _places(self) -> dict[int, Place]:
        return {place.number: place for place in self.places}

    @functools.cached_property
    def _hash(self) -> int:
        """A sheet is a key of many caches, so its hash must not grow with the map."""
        return hash((self.vikings, self.harbours, self.places, self.jokers))
