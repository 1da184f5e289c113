"""The menu's questions before a game."""

from collections.abc import Sequence

from assistant.dialogue import Choice, Dialogue, Names
from assistant.games.gifts.rules import MAX_PLAYERS
from assistant.games.gifts.sheets import load_sheet, stored_sheets
from assistant.host.asking import choice, choose, confirm
from assistant.host.stage import Stage
from assistant.words import Words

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
    limits = [choice(words, str(n), "gifts_setup.minutes.some", n=n) for n in _MINUTES]
    minutes = yield from _ask(words, "minutes", [choice(words, "none", "gifts_setup.minutes.none"), *limits])
    options["minutes"] = None if minutes == "none" else int(minutes)
    return options


def _island(stage: Stage) -> Dialogue[str]:
    words = stage.words
    shipped = [
        choice(words, size, f"gifts_setup.island.{size}", name=load_sheet(size).called(words.lang))
        for size in ("standard", "small")
    ]
    stored = stored_sheets(stage.home)
    numbers = {name: words("gifts_setup.island.numbered", n=n) for n, name in enumerate(stored, len(shipped) + 1)}
    yield Names(numbers)
    own = [Choice(f"sheet {name}", name, (number,)) for name, number in numbers.items()]
    command = yield from _ask(words, "island", [*shipped, *own])
    return str(stored[command.removeprefix("sheet ")]) if command.startswith("sheet ") else command


def _on_paper(stage: Stage, players: Sequence[str]) -> Dialogue[list[str]]:
    words = stage.words
    unknown = [name for name in players if not stage.needs(name).paper]
    if len(unknown) > 1 and (yield from _pick(words, "paper", ["nobody", "some"])) == "nobody":
        return []
    found = []
    for name in unknown:
        if (yield from confirm(words, words("gifts_setup.paper.one", player=name))):
            found.append(name)
    return found


def _pick(words: Words, topic: str, commands: Sequence[str]) -> Dialogue[str]:
    return _ask(words, topic, [choice(words, command, f"gifts_setup.{topic}.{command}") for command in commands])


def _ask(words: Words, topic: str, choices: Sequence[Choice]) -> Dialogue[str]:
    labels = words.join((one.label for one in choices), "or")
    return choose("setup", words(f"gifts_setup.{topic}.prompt", choices=labels), choices)
