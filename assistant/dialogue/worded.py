"""Text that remembers how it was made, so that each listener can have it in their own language."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class _Rewordable:
    again: Callable[[str], object]  # makes it in that language
    lang: str | None

    def __new__(cls, value: object, again: Callable[[str], object], lang: str | None = None) -> Self:
        made: Self = cast(Any, super()).__new__(cls, value)
        made.again, made.lang = again, lang
        return made

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """A copy, as for a child process, is plain."""
        plain = str if isinstance(self, str) else tuple
        return plain, (plain(cast(Any, self)),)


class Worded(_Rewordable, str):
    """String operations give plain text, which stays in its language. So join lines with `sentences`."""


class Phrases(_Rewordable, tuple[str, ...]):
    """The ways to say one command."""

    def __add__(self, more: Any) -> Any:
        return Phrases((*self, *more), lambda lang: in_language(self, lang) + in_language(more, lang), self.lang)


def in_language(value: T, lang: str) -> T:
    """Also all that is worded inside plain data."""
    found: Any = value
    if isinstance(value, _Rewordable) and value.lang != lang:
        found = value.again(lang)
    elif isinstance(value, dict):
        found = {name: in_language(item, lang) for name, item in value.items()}
    elif type(value) in (list, tuple):
        found = type(found)(in_language(item, lang) for item in found)
    return cast(T, found)


def sentences(*lines: str) -> str:
    """One after the other, without the empty ones."""
    return Worded(" ".join(filter(None, lines)), lambda lang: sentences(*in_language(lines, lang)))
