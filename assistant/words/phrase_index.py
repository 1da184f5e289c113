"""Finds the choices whose phrases stand in some words."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.dialogue import Choice
from assistant.words.leftovers import Leftovers, affordable
from assistant.words.tokens import NOT, is_number, sentence, unbroken
from assistant.words.usage import Tokens, Usage


@dataclass(frozen=True, eq=False)
class Phrases:
    """All the ways to say one choice."""

    forms: frozenset[Tokens]
    only_asked: frozenset[Tokens]  # forms that count only in a question
    words: frozenset[str]
    marks: frozenset[str]  # the words of its name
    only_tells: bool  # it can be asked as a question, so it changes nothing

    def beginning_with(self, words: Iterable[str]) -> list[Tokens]:
        return [form for word in words for form in self._by_first_word.get(word, ())]

    @functools.cached_property
    def _by_first_word(self) -> dict[str, list[Tokens]]:
        found = defaultdict(list)
        for form in self.forms:
            found[form[0]].append(form)
        return found


@dataclass(frozen=True)
class PhraseFit:
    choice: Choice[object]
    cost: float  # of the words that are left over
    size: int
    shuffled: bool
    only_tells: bool


def ways(choice: Choice[object]) -> tuple[str, ...]:
    return (choice.label, *choice.phrases)


def _with_nouns(said: Iterable[str]) -> frozenset[str]:
    return frozenset(part for token in said for part in (token, token.partition("#")[0]))


@functools.lru_cache(maxsize=1 << 13)
def _phrases(use: Usage, command: str, said: tuple[str, ...]) -> Phrases:
    sentences = [sentence(use, way) for way in (command, *said)]
    forms = [use.here(unbroken(one.tokens)) for one in sentences]
    # All that "I think so" leaves is "so", and "is it me" would stand in "that's it for me".
    thin = [one.shortened and use.padding.issuperset(form) for form, one in zip(forms, sentences, strict=True)]
    questions = {
        form for form, one, weak in zip(forms, sentences, thin, strict=True) if weak and one.mood == "question"
    }
    kept = {form for form, weak in zip(forms, thin, strict=True) if len(form) > weak}
    words = _with_nouns(token for form in kept for token in form)
    asked = any(one.mood == "question" for one in sentences[1:])
    return Phrases(frozenset(kept), frozenset(questions), words, _with_nouns((*forms[0], *forms[1])), asked)


def _phrases_of(use: Usage, choice: Choice[object]) -> Phrases:
    """Only scripts know how an aside is spelled, and they spell it exactly."""
    return _phrases(use, choice.label if choice.is_aside else choice.command, ways(choice))


@functools.lru_cache(maxsize=1 << 16)
def _is_ordered(form: Tokens) -> bool:
    """Only its order tells which of two bare numbers is which."""
    return sum(token.isdecimal() for token in form) > 1


@functools.lru_cache(maxsize=1 << 14)
def _and_its_nouns(form: Tokens) -> Tokens:
    return (*form, *(token.partition("#")[0] for token in form if "#" in token))


def _places(form: Tokens, said: Tokens) -> list[int] | None:
    places: list[int] = []
    for token in form:
        start = places[-1] + 1 if places and _is_ordered(form) else 0
        at = next((at for at in range(start, len(said)) if said[at] == token and at not in places), None)
        if at is None:
            return None
        places.append(at)
    return places


def _parts_a_row(form: Tokens, places: list[int]) -> bool:
    """ "Four to the four on Leif", as "put the four" is misheard, must not place two dice."""
    return any(_is_ordered(form[n : n + 2]) and places[n + 1] - places[n] > 1 for n in range(len(form) - 1))


class PhraseIndex:
    def __init__(self, use: Usage, choices: Iterable[Choice[object]], chain: bool = False) -> None:
        self._use, self._chain = use, chain
        self._entries = [(choice, _phrases_of(use, choice)) for choice in choices]
        self._holding: dict[str, list[int]] = defaultdict(list)
        for n, (_, phrases) in enumerate(self._entries):
            for word in phrases.words:
                self._holding[word].append(n)
        lone = ((choice, form) for choice, phrases in self._entries for form in phrases.forms if len(form) == 1)
        self.lone = {form[0] for choice, form in lone if not self._is_assent(choice, form)}

    @property
    def words(self) -> Iterable[str]:
        return self._holding.keys()

    def holding(self, word: str) -> Iterator[Choice[object]]:
        return (self._entries[n][0] for n in self._holding.get(word, ()))

    def fits(self, said: Tokens, question: bool, also_lone: Iterable[str] = ()) -> Iterator[PhraseFit]:
        """`also_lone` are commands of one word that another index holds."""
        present, leftovers = set(said), Leftovers(self._use, said, self.lone.union(also_lone), self._chain)
        numbers = {token for token in present if is_number(token) and not token.startswith(NOT)}
        for n in sorted({n for token in numbers or present for n in self._holding.get(token, ())}):
            choice, phrases = self._entries[n]
            only_tells = phrases.only_tells
            possible = numbers <= phrases.words and (only_tells or not question)
            for form in phrases.beginning_with(present) if possible else ():
                if (
                    present.issuperset(form)
                    and (question or form not in phrases.only_asked)
                    and (places := _places(form, said)) is not None
                    and not (choice.is_aside and _parts_a_row(form, places))
                    and (present <= self._use.openers or not self._is_assent(choice, form))
                    and not (only_tells and self._is_about_something_else(form, phrases, present))
                ):
                    cost = leftovers.cost(places, phrases.words, only_tells) if len(form) < len(said) else 0
                    if not cost or cost <= affordable(self._use, form):
                        yield PhraseFit(choice, cost, len(form), places != sorted(places), only_tells)

    def _is_assent(self, choice: Choice[object], form: Tokens) -> bool:
        """A "yes" that takes up a hint counts only on its own, since it also begins and ends any other sentence."""
        return choice.is_aside and self._use.openers.issuperset(form)

    def _is_about_something_else(self, form: Tokens, phrases: Phrases, said: set[str]) -> bool:
        """ "What is left" names no subject, and so asks for the dice only if no other question's subject is named."""
        weighty = set(form) - self._use.small_words
        return len(weighty) == 1 and not weighty & phrases.marks and bool(said & self._subjects - phrases.words)

    @functools.cached_property
    def _subjects(self) -> set[str]:
        named = {word for _, phrases in self._entries if phrases.only_tells for word in phrases.marks}
        return named - self._use.small_words

    def begun(self, said: Tokens) -> list[Choice[object]]:
        """The moves of which these words are a piece. "I" begins "I am done", but says nothing."""
        use = self._use
        weighty = Counter(token for token in said if token not in use.padding and token not in use.openers)
        wanted = set(weighty) or set(said)
        holders = [set(self._holding.get(token, ())) for token in wanted]
        found = []
        for n in sorted(set.intersection(*holders)) if holders else ():
            choice, phrases = self._entries[n]
            if not choice.is_aside and wanted & phrases.marks - use.common_padding:
                found += [choice] * any(self._is_piece(said, weighty, form) for form in phrases.forms)
        return found

    def marks(self, choice: Choice[object]) -> frozenset[str]:
        marks = _phrases_of(self._use, choice).marks
        return marks | {mark.rpartition("#")[2] for mark in marks}

    @staticmethod
    def _is_piece(said: Tokens, weighty: Counter[str], form: Tokens) -> bool:
        if _is_ordered(form):  # "the four on" is no piece of "the three on four"
            kept = tuple(token for token in said if token in weighty or token in form)
            return form[: len(kept)] == kept
        held = _and_its_nouns(form)
        return all(held.count(token) >= times for token, times in weighty.items())
