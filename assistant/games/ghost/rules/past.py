"""The turns that are over."""

import itertools
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar


class _Turn(Protocol):
    @property
    def tries(self) -> tuple[object, ...]: ...


T = TypeVar("T", bound=_Turn)


class Past(Generic[T]):
    """Undo keeps every state, so each shares the earlier turns with the one before. Recent turns are quick to get."""

    __slots__ = ("_latest", "_length", "tries")

    def __init__(self) -> None:
        self._latest: tuple[Past[T], T] | None = None
        self._length = self.tries = 0

    def then(self, turn: T) -> "Past[T]":
        longer = Past[T]()
        longer._latest, longer._length, longer.tries = (self, turn), self._length + 1, self.tries + len(turn.tries)
        return longer

    def corrected(self, index: int, turn: T) -> "Past[T]":
        *later, (past, _) = itertools.islice(self._backwards(), len(self) - index)
        for one in (turn, *(kept for _, kept in reversed(later))):
            past = past.then(one)
        return past

    def _backwards(self) -> Iterator[tuple["Past[T]", T]]:
        past = self
        while step := past._latest:
            yield step
            past = step[0]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> T:
        return next(itertools.islice(self._backwards(), range(len(self))[::-1][index], None))[1]

    def __iter__(self) -> Iterator[T]:
        return reversed([turn for _, turn in self._backwards()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Past) and (self is other or list(self) == list(other))

    def __hash__(self) -> int:
        return hash(self._length)
