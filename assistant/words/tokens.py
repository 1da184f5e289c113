"""Brings typed and heard words, and the phrases that they are held against, into one form.

A token is a word in its usual form, a number in digits, a noun with its number ("door#7"), or any of those negated
("not:door#7"). A comma stands for every kind of break.
"""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from assistant.words.spelling import folded, lowered
from assistant.words.usage import NTH, PLURAL, Tokens, Usage, usage

BREAK, NOT = ",", "not:"
_PIECE = re.compile(
    r"(?P<odd>(?<![\w-])[-\u2212]\d+|\d+\.\d+)|(?P<nth>\d+)(?:st|nd|rd|th|te[nrs]?)\b|(?P<plural>\d)(?:'?s|er|en)\b"
    r"|\d+|[^\W\d_]+(?:'[^\W\d_]+)?|(?P<break>[,;:.!?…—–])"
)
_DRAWN_OUT = re.compile(r"(\D)\1{2,}")
_MOST_ALIKE = 6  # as in "six fives"
_LONGEST_QUESTION_START = 3


@dataclass(frozen=True)
class Sentence:
    tokens: Tokens  # with its breaks
    mood: Literal["plain", "question", "unsure"]  # "unsure" may be a request or a question
    shortened: bool  # fillers or hedges were dropped


def is_number(token: str) -> bool:
    return any(map(str.isdigit, token))


def tokens(lang: str, text: str) -> Tokens:
    """The words that carry meaning."""
    return unbroken(sentence(usage(lang), text).tokens)


def split(said: Tokens, marks: Iterable[str]) -> list[Tokens]:
    marks = set(marks)
    return [tuple(run) for is_mark, run in itertools.groupby(said, marks.__contains__) if not is_mark]


def unbroken(said: Iterable[str]) -> Tokens:
    return tuple(token for token in said if token != BREAK)


def spelled(said: Iterable[str]) -> str:
    """Text that gives these tokens again."""
    return " ".join(said).replace("#", " ")


@functools.lru_cache(maxsize=1 << 16)
def sentence(use: Usage, text: str) -> Sentence:
    return _sentence(use, use.same(tuple(_words(use, text))), "?" in text)


def clauses_of(use: Usage, text: str) -> list[Sentence]:
    """Cut at each break, "and" and "because". Each has a mood of its own."""
    cuts = use.joiners | use.connectives | {BREAK}
    runs = itertools.groupby(use.same(tuple(_words(use, text))), cuts.__contains__)
    return [clause for is_cut, run in runs if not is_cut and (clause := _sentence(use, tuple(run), False)).tokens]


def _sentence(use: Usage, words: Tokens, question_mark: bool) -> Sentence:
    said = _negated(use, _without_fillers(use, _numbered(use, words)))
    shortened = any(word in use.fillers or word in use.hedges for word in words)
    return Sentence(said, _mood(use, words, question_mark), shortened)


def in_hindsight(use: Usage, text: str) -> bool:
    """ "Sorry, I meant three" mends an earlier move, while "four, I meant three" mends itself."""
    words = tuple(_words(use, text))
    at = next((n for n, word in enumerate(words) if word in use.hindsights), None)
    return at is not None and not all(any(map(is_number, use.same(half))) for half in (words[:at], words[at:]))


def is_shrug(use: Usage, text: str) -> bool:
    """Whether it says no more than "I don't know", which beside a command is only a hedge."""
    return _gist(use, text) in _shrugs(use)


@functools.cache
def _shrugs(use: Usage) -> set[Tokens]:
    return {_gist(use, way) for way in use.shrugs}


def _gist(use: Usage, text: str) -> Tokens:
    words = itertools.dropwhile(use.lead_ins.__contains__, (w for w in _words(use, text) if w not in use.subjects))
    slight = use.fillers | use.hedges | use.corrections | {BREAK}
    return tuple(word for word in words if word not in slight and use.word_classes.get(word) != "neutral")


def _words(use: Usage, text: str) -> Iterator[str]:
    for piece in _PIECE.finditer(lowered(text)):
        match piece.lastgroup:
            case "break":
                yield BREAK
            case "nth" | "plural" as kind:
                yield (NTH if kind == "nth" else PLURAL) + piece[kind]
            case _:
                yield from use.contractions.get(piece[0]) or [_undrawn(use, folded(piece[0]))]


def _undrawn(use: Usage, word: str) -> str:
    """ "Yesss" is "yes", and "goood" is "good"."""
    doubled = _DRAWN_OUT.sub(r"\1\1", word)
    return doubled if doubled == word or doubled in use.listed_words else _DRAWN_OUT.sub(r"\1", word)


def _numbered(use: Usage, words: Tokens) -> list[str]:
    """ "Door number seven" and "the seventh door" become one token, and "two threes" two."""
    found: list[str] = []
    after_ordinal = False
    for word in words:
        last = found[-1] if found else ""
        if word in use.numbered and after_ordinal:
            found[-1] = f"{word}#{last}"
        elif word == "1" and after_ordinal:
            pass  # "the fifth one"
        elif word.isdecimal() and last in use.numbered:
            found[-1] = f"{last}#{word}"
        elif word.startswith(PLURAL) and last.isdecimal() and 0 < int(last[:9]) <= _MOST_ALIKE:
            found[-1:] = [word.removeprefix(PLURAL)] * int(last)
        elif not (word == "#" and last in use.numbered):
            found.append(word.removeprefix(NTH))
        after_ordinal = word.startswith(NTH)
    return found


def _without_fillers(use: Usage, words: list[str]) -> list[str]:
    """Also spells "double three" and "three twice" out. A negative multiple follows its number."""
    found: list[str] = []
    for word in words:
        last = found[-1] if found else ""
        face = word.removeprefix(PLURAL)
        if face.isdecimal() and use.multiples.get(last, 0) > 0:
            found[-1:] = [face] * use.multiples[last]
        elif last.isdecimal() and use.multiples.get(word, 0) < 0:
            found[-1:] = [last] * -use.multiples[word]
        elif word in use.joiners:
            found.append(BREAK)
        elif word not in use.fillers and word not in use.hedges and word != "#":
            found.append(word)
    return found


def _negated(use: Usage, words: list[str]) -> Tokens:
    """A negation takes the next word of weight in its clause, or else the one before it."""
    found = list(words)
    for at in reversed([at for at, word in enumerate(words) if word in use.negations]):
        for way in (range(at + 1, len(found)), range(at - 1, -1, -1)):
            target = next((n for n in way if found[n] not in use.common_padding), None)
            if target is not None and found[target] != BREAK and found[target] not in use.negations:
                found[target] = NOT + found[target]
                del found[at]
                break
    return tuple(found)


def _is_an_echo(use: Usage, words: Tokens) -> bool:
    """ "Ja, hast du" and "nein, ist es nicht" only begin like a question."""
    if words[0] in use.cancellations and words[-1] in use.negations:
        words = words[:-1]
    slight = use.small_words - use.openers - use.question_words - use.negations
    return len(words) == 3 and words[0] in use.answers and slight.issuperset(words[1:])


def _mood(use: Usage, words: Tokens, question_mark: bool) -> Literal["plain", "question", "unsure"]:
    lead_in = use.lead_ins | use.joiners | {BREAK}
    opening = next((at for at, word in enumerate(words) if word not in lead_in), 0)
    clauses = [opening, *(at + 1 for at, word in enumerate(words) if word == BREAK)]
    starts = {words[at : at + size] for at in clauses for size in range(1, _LONGEST_QUESTION_START + 1)}
    hedged = not use.hedges.isdisjoint(words)
    if starts & use.wonderings:
        return "plain" if hedged else "unsure"
    if starts & use.questions and (question_mark or not _is_an_echo(use, unbroken(words))):
        return "question"
    return "unsure" if question_mark and not hedged else "plain"
