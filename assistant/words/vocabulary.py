"""Decides which of a question's choices some words mean. Typing and speech both come through here."""

import copy
import re
from collections.abc import Iterable

from assistant.dialogue import Choice
from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Partial, Understanding, doubted
from assistant.words import guesses
from assistant.words.breath import Breath
from assistant.words.matcher import Matcher
from assistant.words.phrase_index import ways
from assistant.words.spelling import lowered, spoken
from assistant.words.tokens import is_shrug, sentence, unbroken
from assistant.words.usage import Tokens

_LONGEST_BREATH = 80  # tokens


class Vocabulary(Matcher):
    candidates: tuple[Choice[object], ...] = ()

    def among(self, candidates: tuple[Choice[object], ...]) -> "Vocabulary":
        """A copy for after "Which one?", in which a short answer such as "the five" singles a candidate out."""
        narrowed = copy.copy(self)
        narrowed.candidates = candidates
        return narrowed

    def spoken_phrases(self, choices: Iterable[Choice[object]]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spoken(self.lang, way) for choice in choices for way in ways(choice) if way))

    def understand(self, text: str, typed: bool = False) -> Understanding:
        exact = " ".join(lowered(text).split())
        if own := self.spellings.get(exact) or self.spellings.get(exact.rstrip(".!")):
            return Meant(own)
        said = sentence(self.usage, text)
        if len(said.tokens) > _LONGEST_BREATH or not exact.isprintable():
            return None
        if is_shrug(self.usage, text) and (way_out := self.way_out()):
            return Meant(way_out)
        meaning = Breath(self, self.candidates).meaning(said.tokens, said.mood == "question")
        unsure = said.mood == "unsure" or self.is_advice(said.tokens)
        if unsure and isinstance(meaning, Meant) and not self.only_tells(meaning.choice):
            return doubted(meaning)
        if said.mood == "unsure" and isinstance(meaning, Partial) and len(meaning.choices) == 1:
            return Likely(meaning.choices[0])
        if said.mood == "plain" and (not isinstance(meaning, Meant | Illegal) or guesses.is_yes_or_no(meaning)):
            meaning = guesses.clause_by_clause(self, said.tokens) or meaning
        meaning = guesses.one_that_acts(self, said.tokens, meaning) or meaning
        meaning = guesses.plain_no(self, said.tokens, meaning) or meaning
        if self._drops_the_candidates(said.tokens, meaning):
            return CalledOff()
        if isinstance(meaning, Likely | None):
            meaning = guesses.in_a_clause(self, text) or meaning
        if meaning is None and typed and said.mood == "plain" and not (self.ask and self.ask.free_text):
            meaning = guesses.mistyped(self, said.tokens)
        is_standing = isinstance(meaning, Likely) and meaning.choice in self.standing
        if not (isinstance(meaning, Meant | Illegal) or is_standing) and said.mood == "plain":
            meaning = guesses.protest(self, said.tokens) or guesses.farewell(self, said.tokens) or meaning
        repeats = isinstance(meaning, Meant | Likely) and meaning.choice.command == "repeat"  # "let's start again"
        if repeats or not (isinstance(meaning, Meant | Illegal) or is_standing):
            meaning = guesses.fresh_start(self, said.tokens) or meaning
        if typed and self._may_be_talk(said.tokens, meaning):
            meaning = guesses.mentioned(self, text, meaning.choice if isinstance(meaning, Likely) else None) or meaning
        if self._is_a_name_after_all(meaning, exact):
            return None
        standing = next((choice for choice in self.standing if choice.command == exact), None)
        return Meant(standing) if standing and not isinstance(meaning, Meant) else meaning

    def addressed(self, text: str, names: Iterable[str]) -> tuple[str | None, str]:
        """The name that a line begins with, and the rest. With no colon, the whole may be a command: "Leif 4"."""
        for name in sorted(names, key=len, reverse=True):
            if found := re.fullmatch(rf"\s*{re.escape(lowered(name))}(\s*:|\s*,|\s)\s*(.*)", lowered(text)):
                mark, rest = found.groups()
                whole = isinstance(meaning := self.understand(text), Meant) and not meaning.rest
                if ":" in mark or (not whole and self.understand(rest)):
                    return name, rest or name
        return None, text

    def unfinished(self, text: str) -> bool:
        return Breath(self, self.candidates).unfinished(sentence(self.usage, text).tokens)

    def _may_be_talk(self, said: Tokens, meaning: Understanding) -> bool:
        """Where a picture is told, a last "no" is as likely dismay at it as a second thought."""
        if isinstance(meaning, CalledOff):
            return bool(self.ask and self.ask.dictation) and unbroken(said)[-1] == self.usage.second_thoughts[0]
        return isinstance(meaning, Likely | None) or (isinstance(meaning, Meant) and meaning.choice.command == "no")

    def _drops_the_candidates(self, said: Tokens, meaning: Understanding) -> bool:
        """ "Never mind" after "Which one?". "Wait" still pauses."""
        if not self.candidates or (isinstance(meaning, Meant) and not meaning.choice.final):
            return False
        weighty = set(unbroken(said)) - self.usage.common_padding - self.usage.lead_ins
        return bool(weighty) and weighty <= self.usage.cancellations

    def _is_a_name_after_all(self, meaning: Understanding, word: str) -> bool:
        """Where any word will do, one such as "Standard" is a command only if it is that command's own."""
        if not (self.ask and self.ask.free_text and isinstance(meaning, Meant) and word.isalpha()):
            return False
        own = (meaning.choice.command, *map(lowered, ways(meaning.choice)))
        return meaning.choice in self.standing and word not in own
