"""The game's questions, and every way to answer them."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from assistant.dialogue import Aside, Ask, Audience, Choice, Dialogue, NearMisses, Problem, told_to
from assistant.games.ghost.rules.box import ALL_DOORS, BALLS, DOORS
from assistant.games.ghost.rules.moves import Note
from assistant.stage.questions import choice
from assistant.words import Words
from assistant.words.tokens import tokens

Asides = Sequence[Choice[Aside]]
Run = Callable[[], Dialogue[None]]

_ASKED_IN_EVERY_GAME = {
    "what happened": "host.asked.happened",
    "computer": "menu.afterwards.computer",
    "time left": "host.asked.time",
    **{command: f"host.asked.{command}" for command in ("rules", "hint", "turn", "score")},
}
_GROUPS = (ALL_DOORS[:4], ALL_DOORS[4:8], ALL_DOORS[8:])
_SIDES = ("top", "bottom", "left", "right", "top_left", "top_right", "bottom_left", "bottom_right")
_NO_DOORS = (0, 14, 15)
_EVERY_BALL = "ghost_phrases.balls.every"


def named(words: Words, command: str, icon: str = "") -> Choice[None]:
    key = _ASKED_IN_EVERY_GAME.get(command) or f"ghost_phrases.{command.replace(' ', '_')}"
    return replace(choice(words, command, key), icon=icon)


@functools.cache
def door_choice(lang: str, door: int, final: bool = False, last: int = DOORS) -> Choice[int]:
    words = Words(lang)
    group = next((doors for doors in _GROUPS if door in doors), ALL_DOORS)
    heading = words("ghost_phrases.heading.doors", first=group[0], last=min(group[-1], last))
    key = "ghost_phrases.door" if door in ALL_DOORS else "ghost_phrases.no_door"
    plain = choice(words, f"door {door}", key, n=door).gives(door)
    also = words.phrases("ghost_phrases.last_door") if door == last else ()
    return replace(
        plain, phrases=plain.phrases + also, group=(heading,) if group[0] != last else (), final=final, icon="door"
    )


@functools.cache
def _counted(lang: str, kind: str, n: int) -> Choice[int]:
    words, key = Words(lang), f"ghost_phrases.{kind}"
    form = {0: "zero", 1: "one"}.get(n, "other")
    phrases = words.phrases(f"{key}.phrases.{form}", n=n)
    return Choice(n, f"{kind} {n}", words(f"{key}.label", n=n), phrases, icon="ball")


def aside(words: Words, command: str, run: Run, heading: str | None = None) -> Choice[Aside]:
    """A command such as "what happened", which leaves the question open. With no heading, it only answers its asker."""
    group = words(f"ghost_phrases.heading.{heading}" if heading else "host.questions")
    return replace(
        named(words, command).runs(run if heading else lambda: told_to(Audience.HERE, run())), group=(group,)
    )


@functools.cache
def _about_door(lang: str, topic: str, door: int) -> Choice[None]:
    return replace(choice(Words(lang), f"{topic} {door}", f"ghost_phrases.{topic}", n=door), said_only=True)


def about_door(words: Words, topic: str, door: int, run: Run) -> Choice[Aside]:
    return _about_door(words.lang, topic, door).runs(lambda: told_to(Audience.HERE, run()))


@functools.lru_cache(maxsize=256)
def _where(lang: str, picture: str) -> Choice[None]:
    return replace(choice(Words(lang), f"where {picture}", "ghost_phrases.where", picture=picture), said_only=True)


def where(words: Words, picture: str, run: Run) -> Choice[Aside]:
    return _where(words.lang, picture).runs(lambda: told_to(Audience.HERE, run()))


def for_player(words: Words, command: str, name: str, run: Run) -> Choice[Aside]:
    key = f"ghost_phrases.{command.replace(' ', '_')}"
    return replace(choice(words, f"{command} {name}", key, name=name).runs(run), said_only=True)


def opened(words: Words, door: Choice[int]) -> Choice[int]:
    """ "It was five" is a remark where a door is to be chosen, and an answer to "which door was it?"."""
    return replace(door, phrases=door.phrases + words.phrases("ghost_phrases.opened", n=door.value))


def whereabouts(words: Words) -> list[Choice[Note]]:
    """What may stand in for a door's number. Nobody can tell from "at the top" which of two doors it was."""
    sides = (choice(words, f"at {side}", f"ghost_phrases.place.{side}").gives(Note(place=side)) for side in _SIDES)
    hours = (choice(words, f"by {n}", "ghost_phrases.place.hour", n=n).gives(Note(place=str(n))) for n in range(1, 13))
    return [
        replace(named(words, "skip", "i-skip").gives(Note(place="")), listed=False),
        *(replace(one, listed=False, said_only=True) for one in (*sides, *hours)),
    ]


def door_by_place(words: Words) -> list[Choice[Note]]:
    """For where a verdict is due, so that "the one at the bottom" is not door one."""
    places = ((side, words(f"ghost_phrases.place.{side}.label")) for side in _SIDES)
    told = (
        choice(words, f"at {side}", "ghost_phrases.door_at", place=at).gives(Note(place=side)) for side, at in places
    )
    return [replace(one, listed=False, said_only=True) for one in told]


def correction(words: Words, balls: int, run: Run) -> Choice[Aside]:
    heading = words("ghost_phrases.heading.corrections")
    return replace(_counted(words.lang, "correct", balls).runs(run), group=(heading,), icon="")


def refused_doors(
    words: Words, closed: Sequence[int], more: Iterable[Choice[int]] = (), last: int = DOORS
) -> NearMisses[int | None]:
    """Doors that are open or that no box has, and a hint where there are none."""

    def reason(door: int | None) -> str:
        if door is None:
            return words("ghost.refused.no_hints")
        if not 1 <= door <= last:
            return words("ghost.refused.no_such_door", most=last)
        return words("ghost.refused.door_open", door=door, other=closed[0])

    doors = (door_choice(words.lang, door, last=last) for door in sorted({*ALL_DOORS, *_NO_DOORS} - {*closed}))
    return NearMisses((*doors, *more, named(words, "hint")), reason)


def refuse_other_doors(words: Words, last: int, text: str) -> None:
    """Few such numbers are near misses, since each would make the real ones harder to hear."""
    said = tokens(words.lang, text)
    numbers = (word.rpartition("#")[2] for word in said if "#" in word or len(said) == 1)
    if any(number.isdecimal() and int(number) > last for number in numbers):
        raise Problem("ghost.refused.no_such_door", most=last)


def door_ask(
    words: Words,
    player: str | None,
    prompt: str,
    closed: Sequence[int],
    asides: Asides,
    final: bool = False,
    last: int = DOORS,
) -> Ask[int]:
    return Ask(
        "door",
        prompt,
        tuple(door_choice(words.lang, door, final, last) for door in closed),
        player,
        tuple(asides),
        near_misses=refused_doors(words, closed, last=last),
        reads=functools.partial(refuse_other_doors, words, last),
        among_talk=True,
        help=words("ghost.help.door", door=closed[len(closed) // 2]),
    )


def go_ask(words: Words, player: str, prompt: str, asides: Asides) -> Ask[None]:
    return Ask("go", prompt, (named(words, "go", "i-play"),), player, tuple(asides))


def balls_ask(words: Words, player: str, prompt: str, rumbled: int, asides: Asides = ()) -> Ask[int]:
    counts = [_counted(words.lang, "balls", n) for n in range(BALLS + 1)]
    for n in range(rumbled + 1):
        ways = words.phrases("ghost_phrases.balls.out_of", n=n, rumbled=rumbled)
        ways += words.phrases(f"ghost_phrases.balls.{'all' if n == rumbled else 'all_but'}", n=rumbled - n or n)
        ways += words.phrases("ghost_phrases.balls.missed", n=rumbled - n if n else (rumbled, words(_EVERY_BALL)))
        ways += words.phrases("ghost_phrases.balls.both") if n == rumbled == 2 else ()
        ways += words.phrases(f"ghost_phrases.balls.it.{'in' if n else 'out'}") if rumbled == 1 else ()
        counts[n] = replace(counts[n], phrases=counts[n].phrases + ways)
    return Ask(
        "balls",
        prompt,
        tuple(counts[: rumbled + 1]),
        player,
        tuple(asides),
        near_misses=NearMisses(counts[rumbled + 1 :], lambda _: words("ghost.refused.too_many_balls", n=rumbled)),
        help=words("ghost.help.balls"),
    )
