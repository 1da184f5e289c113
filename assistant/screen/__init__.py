"""The page: a game's captions, table and moves in a browser on this computer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.dialogue import Input
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.screen.server import Screen


def open_screen(
    words: Words, put: Callable[[Input], None], picture: Callable[[], bytes | None], narrated: bool, port: int = 0
) -> Screen:
    """While the game is `narrated` aloud, the page gives a screen reader nothing to announce."""
    from assistant.screen.server import Screen

    return Screen(words, put, picture, narrated, port)
