"""The game's questions, and every way to answer them."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence

from assistant.dialogue import Ask, Choice, Dialogue
from assistant.games.ghost.rules import ALL_DOORS, BALLS
from assistant.host.asking import choice
from assistant.words import Words

Handlers = Mapping[str, Callable[[], Dialogue[None]]]
_GROUPS = (ALL_DOORS[:4], ALL_DOORS[4:8], ALL_DOORS[8:])
_NO_DOORS = (0, 14, 15)
_HEADINGS = {"join": "players", "leave": "players", "correct": "corrections", "recount": "corrections"}
_HEADINGS |= {"overrule": "corrections", "clock": "corrections", "name": "corrections"}


def number_in(command: str) -> int:
    return int(command.rpartition(" ")[2])


def named(words: Words, command: str) -> Choice:
    return choice(words, command, f"ghost_phrases.{command.replace(' ', '_')}")


@functools.cache
def door_choice(lang: str, door: int, final: bool = False) -> Choice:
    words = Words(lang)
    group = next((doors for doors in _GROUPS if door in doors), ALL_DOORS)
    heading = words("ghost_phrases.heading.doors", first=group[0], last=group[-1])
    plain = choice(
        words, f"door {door}", "ghost_phrases.door" if door in ALL_DOORS else "ghost_phrases.no_door", n=door
    )
    return dataclasses.replace(plain, group=(heading,), final=final)


@functools.cache
def _counted(lang: str, kind: str, n: int) -> Choice:
    words, key = Words(lang), f"ghost_phrases.{kind}"
    form = {0: "zero", 1: "one"}.get(n, "other")
    return Choice(f"{kind} {n}", words(f"{key}.label", n=n), words.phrases(f"{key}.phrases.{form}", n=n))


def asides(words: Words, handlers: Handlers) -> tuple[Choice, ...]:
    """Commands such as "what happened" or "correct 2", which leave the question open."""
    made = []
    for command, handler in handlers.items():
        kind = command.partition(" ")[0]
        plain = _counted(words.lang, kind, number_in(command)) if kind == "correct" else named(words, command)
        heading = words(f"ghost_phrases.heading.{_HEADINGS[kind]}") if kind in _HEADINGS else words("host.questions")
        made.append(dataclasses.replace(plain, group=(heading,), listed=False, then=handler))
    return tuple(made)


def why_not(words: Words, doors: Sequence[int], rumbled: int = 0) -> Callable[[str], str]:
    def why(command: str) -> str:
        if command.startswith("balls"):
            return words("ghost.refused.too_many_balls", n=rumbled)
        if command == "hint":
            return words("ghost.refused.no_hints")
        door = number_in(command.partition(" picture ")[0])
        if door not in ALL_DOORS:
            return words("ghost.refused.no_such_door")
        return words("ghost.refused.door_open", door=door, other=doors[0])

    return why


def near_doors(words: Words, closed: Iterable[int]) -> tuple[Choice, ...]:
    return tuple(door_choice(words.lang, door) for door in sorted({*ALL_DOORS, *_NO_DOORS} - {*closed}))


def door_ask(
    words: Words, player: str | None, prompt: str, closed: Sequence[int], extra: Sequence[Choice], final: bool = False
) -> Ask:
    return Ask(
        "door",
        prompt,
        (*(door_choice(words.lang, door, final) for door in closed), *extra),
        player,
        near_misses=(*near_doors(words, closed), named(words, "hint")),
        why_not=why_not(words, closed),
        help=words("ghost.help.door", door=closed[len(closed) // 2]),
    )


def go_ask(words: Words, player: str, prompt: str, extra: Sequence[Choice]) -> Ask:
    return Ask("go", prompt, (named(words, "go"), *extra), player)


def balls_ask(words: Words, player: str, prompt: str, rumbled: int, extra: Sequence[Choice] = ()) -> Ask:
    counts = [_counted(words.lang, "balls", n) for n in range(BALLS + 1)]
    every = counts[rumbled].phrases + words.phrases("ghost_phrases.balls.all", n=rumbled)
    counts[rumbled] = dataclasses.replace(counts[rumbled], phrases=every)
    return Ask(
        "balls",
        prompt,
        (*counts[: rumbled + 1], *extra),
        player,
        near_misses=tuple(counts[rumbled + 1 :]),
        why_not=why_not(words, (), rumbled),
        help=words("ghost.help.balls"),
    )


def unlisted(offered: Choice) -> Choice:
    return dataclasses.replace(offered, listed=False)
