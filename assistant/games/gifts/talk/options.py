"""The ways to play that a table may wish for."""

import contextlib
from dataclasses import replace

from assistant.dialogue import Ask, Choice, Dialogue, Problem, Say, ask
from assistant.games.base import (
    DIGITS_SAID,
    LESSON,
    Options,
    Suggestion,
    Topic,
    computer_topic,
    minutes_topic,
    yes_or_no,
)
from assistant.games.gifts.rules import STRENGTHS
from assistant.games.gifts.sheets import stored_sheets
from assistant.games.gifts.sheets.generator import DIGITS, RANDOM, read_code
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.store.home import Home
from assistant.words import Words

_ISLANDS = ("standard", "small", RANDOM)
_BY_CODE = "code"  # in place of a sheet, until the digits are known


def variants(home: Home) -> tuple[Topic, ...]:
    islands = {name: name for name in (*_ISLANDS, _BY_CODE)}
    sheets = islands | {name: str(at) for name, at in stored_sheets(home).items()}
    return (
        computer_topic(*STRENGTHS),
        Topic("gifts_setup.island", {name: {"sheet": sheet} for name, sheet in sheets.items()}),
        Topic("gifts_setup.dice", {name: {"dice": name} for name in ("virtual", "told", "camera")}),
        Topic("gifts_setup.together", yes_or_no("together")),
        Topic("menu.variant.hints", yes_or_no("hints")),
        minutes_topic(),
        LESSON,
    )


def other_islands(words: Words) -> Suggestion:
    """Never offered, but understood in place of a yes to another game."""

    def wish(name: str) -> Choice[Options]:
        entry = f"gifts_setup.island.{name}"
        phrases = words.phrases("gifts_setup.again", island=words.phrases(f"{entry}.cues"))
        return Choice({"sheet": name}, f"island {name}", words(f"{entry}.told"), phrases, listed=False, said_only=True)

    return Suggestion("", tuple(map(wish, _ISLANDS)))


def arrange(stage: Stage, players: tuple[str, ...], options: Options) -> Dialogue[Options]:
    if options.get("sheet") == _BY_CODE:
        rest = dict(options)
        said = str(rest.pop(DIGITS_SAID, ""))
        return rest | {"sheet": (yield from _code(stage.words, said))}
    easy = options.get("lesson") or all(stage.needs(name).child for name in players)
    return {"sheet": "small" if easy else "standard", **options}


def _code(words: Words, code: str) -> Dialogue[str]:
    """Digit by digit, or all in one breath. Whoever gives up gets a new island."""
    give_up = choice(words, RANDOM, "gifts_setup.island.random").gives(RANDOM)
    back = choice(words, "back", "host.go_back").gives("")
    digits = [Choice(str(n), f"digit {n}", str(n)) for n in range(10)]
    question = Ask("digit", "", (give_up, *digits, back), chain=True, reads=_whole_code)
    while True:
        if len(code) >= DIGITS:
            with contextlib.suppress(Problem):
                if known := _whole_code(code):
                    return known
            yield Say(words("gifts_setup.code.unknown", digits=" ".join(code)))
            code = ""
        prompt = words(f"gifts_setup.code.{'more' if code else 'first'}", digits=" ".join(code))
        answer = yield from ask(replace(question, prompt=prompt))
        if answer == RANDOM:
            return RANDOM
        code = answer if len(answer) == DIGITS else code + answer if answer else code[:-1]


def _whole_code(text: str) -> str | None:
    return str(code) if (code := read_code(text)) else None
