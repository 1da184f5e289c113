"""The menu's questions before a game."""

from collections.abc import Sequence
from typing import TypeVar

from assistant.dialogue import Choice, Dialogue, Names
from assistant.games.gifts.needs import plays_on_paper
from assistant.games.gifts.rules import MAX_PLAYERS
from assistant.games.gifts.sheets import load_sheet, stored_sheets
from assistant.stage import Stage
from assistant.stage.questions import choice, choices_for, choose, confirm
from assistant.words import Words

T = TypeVar("T")
_MINUTES = (15, 30, 45)


def arrange(stage: Stage, players: Sequence[str]) -> Dialogue[dict[str, object]]:
    words = stage.words
    children = [name for name in players if stage.needs(name).child]
    style = yield from _pick(words, "style", ["usual", "lesson", "choose"])
    if style != "choose":
        easy = style == "lesson" or len(children) == len(players)
        return {"sheet": "small" if easy else "standard", "lesson": style == "lesson"}
    options: dict[str, object] = {"sheet": (yield from _island(stage))}
    options["dice"] = yield from _pick(words, "dice", ["virtual", "told", "camera"])
    if len(players) < MAX_PLAYERS:
        computer = yield from _pick(words, "computer", ["none", "gentle", "strong"])
        options["computer"] = None if computer == "none" else computer
    options["paper"] = yield from _on_paper(stage, players)
    options["hints"] = yield from confirm(words, words(f"gifts_setup.hints.{'adults' if children else 'all'}"))
    limits = [choice(words, str(n), "gifts_setup.minutes.some", n=n).gives(n) for n in _MINUTES]
    minutes: list[Choice[int | None]] = [choice(words, "none", "gifts_setup.minutes.none"), *limits]
    options["minutes"] = yield from _ask(words, "minutes", minutes)
    return options


def _island(stage: Stage) -> Dialogue[str]:
    words = stage.words
    shipped = [
        choice(words, size, f"gifts_setup.island.{size}", name=load_sheet(size).called(words.lang)).gives(size)
        for size in ("standard", "small")
    ]
    stored = stored_sheets(stage.home)
    numbers = {name: words("gifts_setup.island.numbered", n=n) for n, name in enumerate(stored, len(shipped) + 1)}
    yield Names(numbers)
    own = [Choice(str(stored[name]), f"sheet {name}", name, (number,)) for name, number in numbers.items()]
    return (yield from _ask(words, "island", [*shipped, *own]))


def _on_paper(stage: Stage, players: Sequence[str]) -> Dialogue[list[str]]:
    words = stage.words
    unknown = [name for name in players if not plays_on_paper(stage, name)]
    if len(unknown) > 1 and (yield from _pick(words, "paper", ["nobody", "some"])) == "nobody":
        return []
    found = []
    for name in unknown:
        if (yield from confirm(words, words("gifts_setup.paper.one", player=name))):
            found.append(name)
    return found


def _pick(words: Words, topic: str, commands: Sequence[str]) -> Dialogue[str]:
    return _ask(words, topic, choices_for(words, f"gifts_setup.{topic}", {name: name for name in commands}))


def _ask(words: Words, topic: str, choices: Sequence[Choice[T]]) -> Dialogue[T]:
    labels = words.join((one.label for one in choices), "or")
    return choose("setup", words(f"gifts_setup.{topic}.prompt", choices=labels), choices)
