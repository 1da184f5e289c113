"""Brings typed and heard words into one form, and spells phrases out for the recogniser."""

import functools
import re
import unicodedata

from assistant.words.catalogue import Words

_WORD = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?")
_FOLDED = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "'": ""})
_HIGHEST_NUMBER = 999
_LONGEST_NUMBER = 4  # words, as in "one hundred twenty one"


def _split(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))


def number_words(lang: str, n: int) -> str:
    table = Words(lang).data("language.numbers")
    small, tens = table["small"], table["tens"]

    def as_prefix(digit: int) -> str:
        return str(table["one_as_prefix"] if digit == 1 else small[digit])

    if n > _HIGHEST_NUMBER:
        return " ".join(small[int(digit)] for digit in str(n))
    if n >= 100:
        rest = number_words(lang, n % 100) if n % 100 else ""
        return str(table["hundreds"]).format(digit=as_prefix(n // 100), rest=rest).strip()
    if n < 20:
        return str(small[n])
    ten = tens[n // 10 - 2]
    return str(table["compound"].format(ten=ten, digit=as_prefix(n % 10)) if n % 10 else ten)


@functools.lru_cache(maxsize=1 << 16)
def spoken(lang: str, phrase: str) -> str:
    """Lower case, with no digits and no punctuation."""
    return " ".join(number_words(lang, int(word[:9])) if word.isdecimal() else word for word in _split(phrase))


@functools.cache
def _numbers(lang: str) -> dict[tuple[str, ...], str]:
    return {tuple(number_words(lang, n).translate(_FOLDED).split()): str(n) for n in range(_HIGHEST_NUMBER + 1)}


@functools.cache
def _replacements(lang: str) -> dict[str, str]:
    words = Words(lang)
    table = dict.fromkeys(words.data("language.fillers"), "") | words.data("language.synonyms")
    return {word.translate(_FOLDED): meaning.translate(_FOLDED) for word, meaning in table.items()}


@functools.lru_cache(maxsize=1 << 16)
def tokens(lang: str, text: str) -> tuple[str, ...]:
    """The words that carry meaning, with numbers as digits."""
    replacements, numbers = _replacements(lang), _numbers(lang)
    said = [replacements.get(word, word) for word in (word.translate(_FOLDED) for word in _split(text))]
    found, at = [], 0
    while at < len(said):
        runs = (tuple(said[at : at + size]) for size in range(_LONGEST_NUMBER, 0, -1))
        run = next((run for run in runs if run in numbers), None)
        found.append(numbers[run] if run else said[at])
        at += len(run) if run else 1
    # Fillers go last, so that "twenty and a one" stays two numbers.
    return tuple(filter(None, found))
