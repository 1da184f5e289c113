"""Tells a new name, of a player or a picture, from words that name nothing."""

import itertools
import re
from collections.abc import Collection

from assistant.words.spelling import folded, lowered
from assistant.words.tokens import NOT, is_number, sentence, unbroken
from assistant.words.usage import Usage

_MOST_WORDS = 3


def introduced(use: Usage, text: str) -> str:
    """ "My name is Mia" gives "Mia"."""
    text = " ".join(text.split()).strip(".,!;: ")
    opening = next((way for way in use.introductions if lowered(text).startswith(f"{way} ")), "")
    return " ".join(text.split()[len(opening.split()) :])


def is_talk(use: Usage, text: str) -> bool:
    """Whether it is a question, an answer, or a sentence of small words. "Will" and "May" may be names."""
    said = sentence(use, text)
    words = unbroken(said.tokens)
    if len(text.split()) == 1:
        return not (use.openers | use.cancellations | use.corrections | use.question_words).isdisjoint(words)
    first, *others = folded(lowered(text)).split() or [""]
    if first in use.articles and any(_names_nothing(use, word) for word in others):  # "the wrong one"
        return True
    plain = (word.removeprefix("not:") for word in words)
    return said.mood != "plain" or all(word in use.small_words for word in plain)


def noun_in(use: Usage, text: str) -> str | None:
    """A few words with their article, of which none is a number or a small word."""
    words = re.findall(r"[^\s.,;:!?]+", text)
    nouns = words[1:] if words and folded(lowered(words[0])) in use.articles else words
    if not 1 <= len(nouns) <= _MOST_WORDS or not any(c.isalpha() for c in text) or not text.isprintable():
        return None
    return None if any(_names_nothing(use, word) for word in nouns) else " ".join(words)


def bare(use: Usage, name: str) -> str:
    """Without its article, so that "a doggy" and "the doggy" are one."""
    first, _, rest = name.partition(" ")
    return rest if rest and folded(lowered(first)) in use.articles else name


def noun_among(use: Usage, text: str, people: Collection[str] = ()) -> str | None:
    """The one thing that a sentence names, with its article: "I see a doggy too". `people` name no thing."""
    said = sentence(use, text)
    if said.mood == "question" or any(word.startswith(NOT) or is_number(word) for word in said.tokens):
        return None
    words = re.findall(r"[^\s.,;:!?]+|[.,;:!?]", text)
    found, at = [], 0
    for is_noun, run in itertools.groupby(words, lambda word: not (word in people or _names_nothing(use, word))):
        before, at = words[at - 1 : at], at + len(nouns := list(run))
        articles = [use.nominatives.get(word.lower(), word.lower()) for word in before]
        article = [word for word in articles if folded(word) in use.articles]
        found += [(bool(article), " ".join((*article, *nouns)))] * is_noun
    likeliest = [name for has_article, name in found if has_article] or [name for _, name in found]
    return noun_in(use, likeliest[0]) if len(likeliest) == 1 else None


def _names_nothing(use: Usage, word: str) -> bool:
    plain = unbroken(sentence(use, word).tokens)
    return not plain or not use.small_words.isdisjoint(plain) or any(map(is_number, plain))
