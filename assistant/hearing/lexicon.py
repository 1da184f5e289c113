"""Turns a vocabulary into a grammar of known words, and the recogniser's words back into the vocabulary's."""

import copy
import functools
import itertools
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace

from assistant.dialogue import Choice
from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Partial, Several, Understanding
from assistant.hearing.alike import sound_alike
from assistant.hearing.engines.base import UNKNOWN
from assistant.words import Words
from assistant.words.spelling import folded, spoken
from assistant.words.tokens import NOT, sentence, spelled, tokens
from assistant.words.usage import PLURAL
from assistant.words.vocabulary import Vocabulary

_MOST_RESPELLINGS = 64
_PHRASES_PER_MARK = 40
_LONGEST_LEAD_IN = 4
_FEW_MOVES, _FEW_WAYS = 2, 3
_MOST_EDGES = 40  # commands that each lead is tried with
_WORDS_PER_LONE_WORD = 60


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, knows: Callable[[str], bool]) -> None:
        self.vocabulary, self.lang = vocabulary, vocabulary.lang
        self._knows = functools.cache(knows)
        words = Words(self.lang)
        self.noises: list[str] = words.data("hearing.noises")
        self.openers: list[str] = words.data("hearing.openers")
        self._idle_words: list[str] = words.data("hearing.idle_words")
        self._wake_words = words.phrases("hearing.wake")
        self._fillers = words.phrases("hearing.fillers")
        self._synonyms: dict[str, str] = words.data("hearing.other_spellings")
        self._second_thoughts: list[str] = words.data("hearing.second_thoughts")
        self._taken_for_no: list[str] = words.data("hearing.taken_for_no")
        self._before = ""
        self._homophones: dict[str, list[str]] = {
            word: group for group in words.data("hearing.homophones") for word in group
        }

    @functools.cached_property
    def grammar(self) -> tuple[str, ...]:
        """The moves, and a few ways to say each other command. More would crowd out short words."""
        vocabulary = self.vocabulary
        moves = vocabulary.ask.moves if vocabulary.ask else ()
        others = (*(vocabulary.ask.asides if vocabulary.ask else ()), *vocabulary.standing)
        longer = ([way for way in one.phrases if " " in way][:_FEW_WAYS] for one in others)
        few = [replace(one, phrases=tuple(ways)) for one, ways in zip(others, longer, strict=True)]
        if len(moves) <= _FEW_MOVES:  # as at yes or no, which people say in dozens of ways
            moves = tuple(replace(move, phrases=move.phrases[:_FEW_WAYS]) for move in moves)
        phrases = self._spoken((*moves, *few, *vocabulary.near_misses))
        kept = self._thinned(phrases)
        # A lone word has little sound to speak for it, so it must not be lost among many longer phrases.
        weight = sum(len(phrase.split()) for phrase in kept) // _WORDS_PER_LONE_WORD
        lone = [phrase for phrase in phrases if " " not in phrase and self.is_whole_move(phrase)]
        return (*kept, *[way for phrase in lone for way in self._speakable(phrase)] * (weight + 1))

    @functools.cached_property
    def wide_grammar(self) -> tuple[str, ...]:
        """Also everyday words, and sentences around the commands."""
        use, vocabulary = self.vocabulary.usage, self.vocabulary
        cores = vocabulary.spoken_phrases(vocabulary.ask.moves if vocabulary.ask else ())
        edges = list({(words[0], words[-1]): core for core in cores if (words := core.split())}.values())
        edges += [spoken(self.lang, choice.label) for choice in vocabulary.standing]
        sentences = (lead.format(core) for lead in use.leads for core in edges[:: len(edges) // _MOST_EDGES + 1])
        everyday = (spoken(self.lang, run) for run in use.spoken_words if ":" not in run)
        known = (text for text in (*everyday, *sentences) if text and all(map(self._is_speakable, text.split())))
        return (*self._thinned(self._phrases), *self._thinned(known))

    def prepare(self) -> None:
        _ = self.grammar, self.wide_grammar, self._stand_ins, self._sequel_grammar

    def after(self, text: str) -> "Lexicon":
        """A copy for the rest of a breath that began with these words."""
        self.prepare()  # so that the copy shares it
        later = copy.copy(self)
        later._before, later.grammar = text, self._sequel_grammar
        return later

    @functools.cached_property
    def _sequel_grammar(self) -> tuple[str, ...]:
        """After a move, a second thought is as likely as any answer."""
        lone = [phrase for phrase in dict.fromkeys(self.grammar) if " " not in phrase and self.is_whole_move(phrase)]
        marks = [mark for mark in self._second_thoughts if all(map(self._knows, mark.split()))]
        corrected = [f"{mark} {word}" for mark in marks[:2] for word in lone]
        return (*self.grammar, *marks * (len(self.grammar) // _PHRASES_PER_MARK + 1), *corrected)

    def opens_with_second_thought(self, text: str) -> bool:
        use, said = self.vocabulary.usage, tokens(self.lang, text)
        marked = len(said) > 1 and said[0] in use.corrections | use.cancellations
        return marked and self.meaning(text) == self.meaning(spelled(said[1:]))  # "no balls" needs its first word

    def weight(self, text: str) -> int:
        """Its words, without the small ones that a recogniser puts around a lone word."""
        words = self.sound(text)
        padding = () if any(map(str.isdecimal, words)) else self.vocabulary.usage.common_padding
        return max(sum(word not in padding for word in words), 1)

    def in_the_singular(self, text: str) -> str:
        """ "Four, two, one, three" for "four, two ones, three", which is only a hiss away."""
        words = self.vocabulary.usage.same(tuple(map(folded, text.split())))
        return " ".join(word.removeprefix(PLURAL) for word in words) if PLURAL in "".join(words) else text

    def is_negated(self, text: str) -> bool:
        said = tokens(self.lang, text)
        return any(token.startswith(NOT) for token in said) and not isinstance(self.meaning(text), Meant)

    def only_asks_about(self, command: str, text: str) -> bool:
        """Whether the text is a question that ends in a move of one word: "is that one right?"."""
        words = text.split()
        asks = len(words) > 2 and sentence(self.vocabulary.usage, text).mood == "question" and not self.meaning(text)
        return asks and self.is_whole_move(words[-1]) and self.meaning(words[-1]) == self.meaning(command)

    def ends_in_a_negation(self, words: tuple[str, ...]) -> bool:
        return any(word.startswith(NOT) or word in self.vocabulary.usage.negations for word in words[-2:])

    def begins_a_row(self, text: str) -> bool:
        """Whether it is the first of several numbers, as of a roll."""
        return bool(self.rows_of_numbers) and any(map(str.isdecimal, self.sound(text))) and self.unfinished(text)

    def is_lead_in(self, words: tuple[str, ...]) -> bool:
        """As "okay" and "I'll take" are, before a command."""
        use = self.vocabulary.usage
        return len(words) <= _LONGEST_LEAD_IN and (use.openers | use.common_padding).issuperset(words)

    def in_full(self, text: str) -> str:
        """With the start of its breath, unless it stands for itself."""
        both = f"{self._before}, {text}"
        return both if self._before and text and self._understood(both) else text

    def goes_on(self, text: str) -> bool:
        """Whether it is a good rest of its breath. Further answers that add up to none are not: "four", "two six"."""
        meaning = self.meaning(text)
        answers_anew = isinstance(meaning, Several | Illegal) or self.is_whole_move(text)
        return bool(meaning) and (self.vocabulary.chains or self.in_full(text) != text or not answers_anew)

    @functools.cached_property
    def rows_of_numbers(self) -> tuple[str, ...]:
        """A grammar of just the moves that are several bare numbers, as told rolls are."""
        numbers = {word for word in self.words if "".join(tokens(self.lang, word)).isdecimal()}
        moves = self.vocabulary.spoken_phrases(self.vocabulary.choices)
        return tuple(self._thinned(move for move in moves if len(words := move.split()) > 2 and numbers >= set(words)))

    @functools.cached_property
    def words(self) -> dict[str, None]:
        return dict.fromkeys(word for phrase in self._phrases for word in phrase.split())

    def read(self, heard: str) -> tuple[str, bool]:
        """The words as the vocabulary spells them, and whether the wake word came first."""
        text = " ".join(word for word in heard.split() if word != UNKNOWN)
        first, _, others = text.partition(" ")
        if self._before and first in self._taken_for_no:
            text = f"{self._second_thoughts[0]} {others}".strip()
        for alike, word in self._stand_ins.items():
            text = re.sub(rf"(?<!\S){re.escape(alike)}(?!\S)", word, text)
        for wake_word in self._wake_words:
            if f"{text} ".startswith(f"{wake_word} "):
                rest, whole = self._respelled(text.removeprefix(wake_word).strip()), self.meaning(text)
                if not isinstance(whole, Meant) or whole == self.meaning(rest):  # the wake word may be a command
                    return rest, True
        return self._respelled(text), False

    def meaning(self, text: str) -> Understanding:
        return self._understood(self.in_full(text))

    def _understood(self, text: str) -> Understanding:
        """A recogniser puts stray words around anything, so a merely likely command is none."""
        meaning = self.vocabulary.understand(self._without_name(text))
        return None if isinstance(meaning, Likely) or self._is_idle(text) else meaning

    def _is_idle(self, text: str) -> bool:
        """Also the start of a question that adds nothing to its first word: "what to", but not "what now"."""
        first, _, rest = text.partition(" ")
        use, understand = self.vocabulary.usage, self.vocabulary.understand
        if first in use.question_words:
            small = (word for word in self._homophones.get(rest, [rest]) if word in use.common_padding | use.fillers)
            if any(understand(f"{first} {word}") == understand(first) for word in small):
                return True
        return text in self._idle_words

    def unfinished(self, text: str) -> bool:
        return self.vocabulary.unfinished(self._without_name(text))

    def _without_name(self, text: str) -> str:
        floor = self.vocabulary.ask and self.vocabulary.ask.floor
        return self.vocabulary.addressed(text, floor.names)[1] if floor else text

    def fits(self, text: str) -> bool:
        return self.meaning(text) is not None or self.unfinished(text)

    def is_move(self, text: str) -> bool:
        """Whether it is an answer to the question, or a piece of one that has a number in it."""
        return self.is_whole_move(text) or any(word.isdecimal() for word in self.sound(text))

    def opens_a_move(self, word: str) -> bool:
        meaning = self.vocabulary.understand(word)
        return isinstance(meaning, Partial) and any(
            word in (*self.sound(choice.command)[:1], *self.sound(choice.label)[:1]) for choice in meaning.choices
        )

    def unmistakable(self, text: str) -> bool:
        """Whether it is a command that nobody would say in passing, such as "door seven"."""
        kinds = {word.isdecimal() for word in self.sound(text)}
        return len(kinds) == 2 and isinstance(self.meaning(text), Meant)

    def is_set_phrase(self, text: str) -> bool:
        """Whether it is one of the game's own phrases, or nothing but numbers."""
        return text in self._phrases or all(map(str.isdecimal, self.sound(text)))

    def is_whole_move(self, text: str) -> bool:
        meaning = self.meaning(text)
        if isinstance(meaning, Meant):
            return meaning.choice not in self.vocabulary.standing and not meaning.choice.is_aside
        return isinstance(meaning, CalledOff)

    def sound(self, text: str) -> tuple[str, ...]:
        """The same for texts that differ only in fillers and in the spelling of homophones."""
        words = spoken(self.lang, text).split()
        said = tokens(self.lang, " ".join(self._homophones.get(word, [word])[0] for word in words))
        return tuple(part for token in said for part in re.split("[#:]", token))

    def _respelled(self, text: str) -> str:
        """Ears cannot tell "to" from "two": takes the spelling that makes a command, or else begins one."""
        options = ([word, *(w for w in self._homophones.get(word, ()) if w != word)] for word in text.split())
        spellings = [" ".join(words) for words in itertools.islice(itertools.product(*options), _MOST_RESPELLINGS)]
        whole = (spelling for spelling in spellings if isinstance(self.meaning(spelling), Meant))
        return next(itertools.chain(whole, filter(self.fits, spellings)), text)

    @functools.cached_property
    def _phrases(self) -> tuple[str, ...]:
        return self._spoken((*self.vocabulary.choices, *self.vocabulary.standing, *self.vocabulary.near_misses))

    def _spoken(self, choices: Iterable[Choice[object]]) -> tuple[str, ...]:
        extras = (*self._wake_words, *self._fillers, *self.vocabulary.usage.answers_here)
        return (*filter(None, self.vocabulary.spoken_phrases(choices)), *(spoken(self.lang, one) for one in extras))

    @functools.cached_property
    def _ways(self) -> dict[str, list[str]]:
        """For each word of the phrases, the known words that stand for it."""
        ways: dict[str, list[str]] = {}
        for word in self.words:
            synonyms = [other for other, meaning in self._synonyms.items() if meaning == word]
            ways[word] = list(filter(self._knows, [word, *synonyms]))
            alike = None if ways[word] else sound_alike(self.lang, word, self._knows)
            if alike and alike not in self.words and [alike] not in ways.values():
                ways[word] = [alike]
        return ways

    @functools.cached_property
    def _stand_ins(self) -> dict[str, str]:
        return {ways[0]: word for word, ways in self._ways.items() if ways and ways[0] != word}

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


@functools.lru_cache(maxsize=1 << 13)
def _pairs(phrase: str) -> tuple[str, ...]:
    """Interned, since thousands of phrases share a few."""
    return tuple(sys.intern(" ".join(pair)) for pair in itertools.pairwise(["", *phrase.split(), ""]))
