"""What the recogniser is told to expect at one question, in words that it knows."""

import functools
import itertools
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from assistant.dialogue import Choice
from assistant.hearing.alike import sound_alike
from assistant.words import Words
from assistant.words.spelling import spoken
from assistant.words.tokens import tokens
from assistant.words.vocabulary import Vocabulary

Phrasing = tuple[str, ...]
_PHRASES_PER_MARK = 40
_FEW_MOVES, _FEW_WAYS = 2, 3
_MOST_EDGES = 20  # moves, and as many other commands, that each lead is tried with
_WORDS_PER_LONE_WORD = 60


class Grammar:
    def __init__(self, vocabulary: Vocabulary, knows: Callable[[str], bool], is_move: Callable[[str], bool]) -> None:
        self._vocabulary, self._lang = vocabulary, vocabulary.lang
        self._knows, self._is_move = functools.cache(knows), is_move
        self._words = Words(self._lang)
        self._moves = vocabulary.ask.moves if vocabulary.ask else ()

    @functools.cached_property
    def narrow(self) -> Phrasing:
        """The moves, and a few ways to say each other command. More would crowd out short words."""
        vocabulary, moves = self._vocabulary, self._moves
        others = (*(vocabulary.ask.asides if vocabulary.ask else ()), *vocabulary.standing)
        longer = ([way for way in one.phrases if " " in way][:_FEW_WAYS] for one in others)
        few = [replace(one, phrases=tuple(ways)) for one, ways in zip(others, longer, strict=True)]
        if len(moves) <= _FEW_MOVES:  # as at yes or no, which people say in dozens of ways
            moves = tuple(replace(move, phrases=move.phrases[:_FEW_WAYS]) for move in moves)
        phrases = self._spoken((*moves, *few, *vocabulary.near_misses))
        kept = self._thinned(phrases)
        # A lone word has little sound to speak for it, so it must not be lost among many longer phrases.
        weight = sum(len(phrase.split()) for phrase in kept) // _WORDS_PER_LONE_WORD
        return (*kept, *[way for word in self._lone(phrases) for way in self._speakable(word)] * (weight + 1))

    @functools.cached_property
    def wide(self) -> Phrasing:
        """Also everyday words, and sentences around the commands."""
        use, vocabulary = self._vocabulary.usage, self._vocabulary
        cores = vocabulary.spoken_phrases(self._moves)
        edges = list({(words[0], words[-1]): core for core in cores if (words := core.split())}.values())
        standing = [spoken(self._lang, choice.label) for choice in vocabulary.standing]
        sentences = (lead.format(core) for lead in use.leads for core in (*_some_of(edges), *standing[:_MOST_EDGES]))
        everyday = (spoken(self._lang, run) for run in use.spoken_words if ":" not in run)
        known = (text for text in (*everyday, *sentences) if text and all(map(self._is_speakable, text.split())))
        return (*self._thinned(self.phrases), *self._thinned(known))

    @functools.cached_property
    def sequel(self) -> Phrasing:
        """After a move, a second thought is as likely as any answer."""
        marks = [mark for mark in self._vocabulary.usage.second_thoughts if all(map(self._knows, mark.split()))]
        corrected = [f"{mark} {word}" for mark in marks[:2] for word in self._lone(dict.fromkeys(self.narrow))]
        return (*self.narrow, *marks * (len(self.narrow) // _PHRASES_PER_MARK + 1), *corrected)

    @functools.cached_property
    def rows(self) -> Phrasing:
        """Just the moves that are several bare numbers, as told rolls are."""
        numbers = {word for word in self._ways if "".join(tokens(self._lang, word)).isdecimal()}
        moves = self._vocabulary.spoken_phrases(self._vocabulary.choices)
        return tuple(self._thinned(move for move in moves if len(words := move.split()) > 2 and numbers >= set(words)))

    @functools.cached_property
    def phrases(self) -> Phrasing:
        vocabulary = self._vocabulary
        return self._spoken((*vocabulary.choices, *vocabulary.standing, *vocabulary.near_misses))

    @functools.cached_property
    def words(self) -> frozenset[str]:
        """All that may be said to the game here."""
        return frozenset(word for phrase in self.wide for word in phrase.split())

    def strange_pairs(self, text: str) -> int:
        """How often a word follows another as in none of its phrases."""
        return sum(pair not in self._known_pairs for pair in _pairs(text))

    @functools.cached_property
    def _known_pairs(self) -> frozenset[str]:
        return frozenset(pair for phrase in self.wide for pair in _pairs(phrase))

    @functools.cached_property
    def stand_ins(self) -> dict[str, str]:
        """Known words, each with the unknown one that it is heard for."""
        return {ways[0]: word for word, ways in self._ways.items() if ways and ways[0] != word}

    @property
    def lacking(self) -> list[str]:
        """The words that cannot be heard at all."""
        return [word for word, ways in self._ways.items() if not ways]

    def _lone(self, phrases: Iterable[str]) -> list[str]:
        return [phrase for phrase in phrases if " " not in phrase and self._is_move(phrase)]

    def _spoken(self, choices: Iterable[Choice[object]]) -> Phrasing:
        small = (*self._words.phrases("hearing.wake"), *self._words.phrases("hearing.fillers"))
        extras = (spoken(self._lang, one) for one in (*small, *self._vocabulary.usage.answers_here))
        return (*filter(None, self._vocabulary.spoken_phrases(choices)), *extras)

    @functools.cached_property
    def _ways(self) -> dict[str, list[str]]:
        """For each word of the phrases, the known words that stand for it."""
        spellings: dict[str, str] = self._words.data("hearing.other_spellings")
        words = dict.fromkeys(word for phrase in self.phrases for word in phrase.split())
        ways: dict[str, list[str]] = {}
        for word in words:
            synonyms = [other for other, meaning in spellings.items() if meaning == word]
            ways[word] = list(filter(self._knows, [word, *synonyms]))
            alike = None if ways[word] else sound_alike(self._lang, word, self._knows)
            if alike and alike not in words and [alike] not in ways.values():
                ways[word] = [alike]
        return ways

    def _thinned(self, phrases: Iterable[str]) -> list[str]:
        """Recognisers learn only which word may follow which, so a phrase that shows no new pair is left out."""
        seen: set[str] = set()
        kept: list[str] = []
        for phrase in phrases:
            if not seen.issuperset(pairs := _pairs(phrase)):
                seen.update(pairs)
                kept += self._speakable(phrase)
        return kept

    def _is_speakable(self, word: str) -> bool:
        return bool(self._ways[word]) if word in self._ways else self._knows(word)

    @functools.cached_property
    def _respelt_words(self) -> set[str]:
        return {word for word, ways in self._ways.items() if ways != [word]}

    def _speakable(self, phrase: str) -> Iterable[str]:
        if self._respelt_words.isdisjoint(words := phrase.split()):
            return (phrase,)
        return map(" ".join, itertools.product(*(self._ways.get(word, [word]) for word in words)))


def _some_of(edges: Sequence[str]) -> Sequence[str]:
    return edges[:: len(edges) // _MOST_EDGES + 1]


@functools.lru_cache(maxsize=1 << 13)
def _pairs(phrase: str) -> tuple[str, ...]:
    """Interned, since thousands of phrases share a few."""
    return tuple(sys.intern(" ".join(pair)) for pair in itertools.pairwise(["", *phrase.split(), ""]))
