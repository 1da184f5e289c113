"""The kinds of question that entering a sheet is made of. Each can be answered by voice, keys or switch."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from assistant.dialogue import Choice
from assistant.games.gifts.sheets.fields import MAX_SYMBOLS, meaning, tidy_name
from assistant.games.gifts.sheets.jokers import RULES
from assistant.games.gifts.sheets.model import FACES, THANKS
from assistant.games.gifts.sheets.summary import rewards, rule_text
from assistant.stage.questions import choices_for
from assistant.words import Words
from assistant.words.spelling import spoken
from assistant.words.tokens import tokens

_SPOKEN_SYMBOLS = 4  # more dice or thanks in one place than this have to be typed


@dataclass(frozen=True)
class Question:
    """An answer is the text that the draft stores: a choice's value, or what `reads` makes of typed words."""

    expect: str
    choices: tuple[Choice[str], ...]
    reads: Callable[[str], str | None] = lambda _: None

    def takes(self, answer: str) -> bool:
        return any(answer == option.value for option in self.choices) or self.reads(answer) == answer

    def label(self, answer: str) -> str:
        return next((option.label for option in self.choices if option.value == answer), answer)


def pick(words: Words, *commands: str) -> Question:
    return Question("choice", choices_for(words, "sheet.enter.choices", {name: name for name in commands}))


def number_choices(words: Words, numbers: Iterable[int], unit: str) -> tuple[Choice[str], ...]:
    numbers = list(numbers)
    by_tens = {ten: list(some) for ten, some in itertools.groupby(numbers, lambda n: (n - 1) // 10)}

    def group(n: int) -> tuple[str, ...]:
        tens = by_tens[(n - 1) // 10]
        return (words("sheet.enter.range", first=tens[0], last=tens[-1]),) if len(numbers) > 13 else ()

    def phrases(n: int) -> tuple[str, ...]:
        none = words.phrases("sheet.enter.choices.none.phrases") if n == 0 else ()
        return (*words.phrases(f"sheet.enter.units.{unit}", n=n), *none)

    return tuple(Choice(str(n), str(n), str(n), phrases(n), group(n)) for n in numbers)


@functools.cache
def number(lang: str, unit: str, least: int, offered: int, most: int) -> Question:
    def reads(text: str) -> str | None:
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*", text)
        return str(int(found[1])) if found and least <= int(found[1]) <= most else None

    return Question("number", number_choices(Words(lang), range(least, offered + 1), unit), reads)


@functools.cache
def dice(lang: str, least: int, most: int = MAX_SYMBOLS, otherwise: str = "none") -> Question:
    words = Words(lang)

    def option(faces: tuple[int, ...]) -> Choice[str]:
        orders = [" ".join(map(str, order)) for order in sorted(set(itertools.permutations(faces)))]
        if len(faces) > 1 and len(set(faces)) == 1:
            orders.append(f"{len(faces)} {words.data('sheet.enter.faces')[faces[0] - 1]}")
        # There are too many sets of four for one heading of a scan.
        size = f"four_{'with' if 1 in faces else 'without'}" if len(faces) == 4 else "dice"
        starts = (words("sheet.enter.starting", dice=words.join(faces[:n])) for n in range(1, len(faces)))
        return Choice(
            orders[0],
            orders[0],
            words.join(faces),
            tuple(orders),
            (words(f"sheet.enter.{size}", n=len(faces)), *starts),
            icon=f"die-{faces[0]}" if len(faces) == 1 else "",
        )

    def reads(text: str) -> str | None:
        said = sorted(tokens(lang, text))
        return " ".join(said) if 0 < len(said) <= most and set(said) <= set("123456") else None

    sizes = range(1, min(most, _SPOKEN_SYMBOLS) + 1)
    options = tuple(option(faces) for size in sizes for faces in itertools.combinations_with_replacement(FACES, size))
    return Question("dice", (*(() if least else pick(words, otherwise).choices), *options), reads)


@functools.cache
def thanks(lang: str) -> Question:
    words = Words(lang)

    def option(kinds: tuple[str, ...]) -> Choice[str]:
        ways = [
            words.phrases(f"sheet.enter.thanks.{k}.{'many' if n > 1 else 'one'}", n=n)
            for k, n in Counter(kinds).items()
        ]
        said = (" ".join(order) for parts in itertools.product(*ways) for order in itertools.permutations(parts))
        group = (words("sheet.enter.thanks_in_all", n=len(kinds)),)
        return Choice(" ".join(kinds), " ".join(kinds), rewards(words, kinds, 0), tuple(said), group)

    def reads(text: str) -> str | None:
        said = [meaning("thanks", word) or "" for word in tokens(lang, text)]
        return " ".join(sorted(said)) if 0 < len(said) <= MAX_SYMBOLS and all(said) else None

    sizes = range(1, _SPOKEN_SYMBOLS + 1)
    options = (option(kinds) for n in sizes for kinds in itertools.combinations_with_replacement(sorted(THANKS), n))
    return Question("thanks", (*pick(words, "none").choices, *options), reads)


def name(words: Words, kind: str, n: int, taken: Sequence[str], shunned: Collection[str] = ()) -> Question:
    """The recogniser cannot spell, so a name is typed or else picked from a few, which are not `shunned`."""
    in_use = {spoken(words.lang, other) for other in taken}
    stale = in_use | {spoken(words.lang, other) for other in shunned}
    numbered = (words(f"sheet.enter.names.{kind}.numbered", n=number) for number in itertools.count(n))
    ideas = itertools.chain(words.data(f"sheet.enter.names.{kind}.ideas"), itertools.islice(numbered, len(stale) + 1))
    free = [idea for idea in ideas if spoken(words.lang, idea) not in stale][:4]

    def reads(text: str) -> str | None:
        tidy = tidy_name(text)
        return tidy if tidy and spoken(words.lang, tidy) not in in_use else None

    return Question("name", tuple(Choice(idea, idea, idea) for idea in free), reads)


def joker_rule(words: Words) -> Question:
    def option(rule: str) -> Choice[str]:
        kind, _, by = rule.partition(" ")
        short = words(f"sheet.joker_names.{kind}", by=by)
        return Choice(
            rule, rule, f"{short}: {rule_text(words, rule)}", (short,), (words("sheet.enter.fixed_step"),) if by else ()
        )

    return Question("choice", (*map(option, RULES), *pick(words, "table").choices))
