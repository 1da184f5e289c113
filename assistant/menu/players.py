"""Asks who is playing."""

from collections.abc import Callable
from typing import TypeVar

from assistant.dialogue import Dialogue, Say
from assistant.menu.profiles import interview
from assistant.stage import Stage
from assistant.stage.names import ask_name
from assistant.stage.questions import choice, with_back

T = TypeVar("T")


def gather(
    stage: Stage, most: int, then: Callable[[tuple[str, ...]], Dialogue[T]]
) -> Dialogue[tuple[tuple[str, ...], T] | None]:
    """The players in their order, and what the questions of `then` give. None if they went back instead."""
    known = set(stage.home.players)

    def questions() -> Dialogue[tuple[tuple[str, ...], T] | None]:
        for newcomer in set(stage.home.players) - known:  # whoever went back has not stayed
            stage.home.forget(newcomer)
        players = yield from _names(stage, most)
        return (players, (yield from then(players))) if players else None

    return with_back(stage.words, questions)


def _names(stage: Stage, most: int) -> Dialogue[tuple[str, ...]]:
    words = stage.words
    players: list[str] = []
    while len(players) < most:
        way_out = choice(words, "done", "menu.players.done") if players else choice(words, "back", "menu.back")
        name = yield from ask_name(
            stage, words("menu.players.next" if players else "menu.players.first"), players, way_out
        )
        if name is None:
            break
        name = stage.home.profile_name(name)
        players.append(name)
        yield Say(words("menu.players.welcome", name=name))
        if name not in stage.home.players:
            yield from interview(stage, name)
    return tuple(players)
