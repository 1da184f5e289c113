"""Takes the recogniser's words back to the vocabulary's, and tells what they mean and what kind of words they are."""

import copy
import functools
import itertools
import re
from collections.abc import Callable

from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Several, Understanding
from assistant.hearing.engines.base import UNKNOWN
from assistant.hearing.grammar import Grammar
from assistant.words import Words
from assistant.words.spelling import folded, spoken
from assistant.words.tokens import NOT, sentence, spelled, tokens
from assistant.words.usage import PLURAL
from assistant.words.vocabulary import Vocabulary

_MOST_RESPELLINGS = 8
_REMEMBERED = 2048


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, knows: Callable[[str], bool]) -> None:
        self.vocabulary, self.lang = vocabulary, vocabulary.lang
        self.grammar = Grammar(vocabulary, knows, self.is_move)
        self.before = ""  # the start of the breath
        words = Words(self.lang)
        self.noises: list[str] = words.data("hearing.noises")
        self.openers: list[str] = words.data("hearing.openers")
        self._idle_words: list[str] = words.data("hearing.idle_words")
        self._negations = {*vocabulary.usage.negations, *words.data("hearing.also_negate")}
        self._wake_words = words.phrases("hearing.wake")
        self._taken_for_no: list[str] = words.data("hearing.taken_for_no")
        self._homophones: dict[str, list[str]] = {
            word: group for group in words.data("hearing.homophones") for word in group
        }
        self._understood = functools.lru_cache(_REMEMBERED)(self._understand)

    def prepare(self) -> None:
        """Does now what the first utterance would have to wait for."""
        grammar = self.grammar
        _ = (
            grammar.sequel,
            grammar.words,
            grammar.strange_pairs(""),
            grammar.rows,
            grammar.stand_ins,
            [*map(self.fits, grammar.narrow[:1])],
        )

    def after(self, text: str) -> "Lexicon":
        """A copy for the rest of a breath that began with these words."""
        later = copy.copy(self)
        later.before = text
        return later

    def read(self, heard: str) -> tuple[str, bool]:
        """The words as the vocabulary spells them, and whether the wake word came first."""
        text = " ".join(word for word in heard.split() if word != UNKNOWN)
        first, _, others = text.partition(" ")
        if self.before and first in self._taken_for_no:
            text = f"{self.vocabulary.usage.second_thoughts[0]} {others}".strip()
        for alike, word in self.grammar.stand_ins.items():
            text = re.sub(rf"(?<!\S){re.escape(alike)}(?!\S)", word, text)
        for wake_word in self._wake_words:
            if f"{text} ".startswith(f"{wake_word} "):
                rest, whole = self._respelled(text.removeprefix(wake_word).strip()), self.meaning(text)
                if not isinstance(whole, Meant) or whole == self.meaning(rest):  # the wake word may be a command
                    return rest, True
        return self._respelled(text), False

    def meaning(self, text: str) -> Understanding:
        return self._understood(self.in_full(text))

    def in_full(self, text: str) -> str:
        """With the start of its breath, unless it stands for itself."""
        both = f"{self.before}, {text}"
        return both if self.before and text and not isinstance(self._understood(both), Likely | None) else text

    def fits(self, text: str) -> bool:
        """After a move, further answers that add up to none do not: "four", "two six"."""
        meaning = self.meaning(text)
        if not self.before or self.vocabulary.chains or self.in_full(text) != text:
            return meaning is not None or self.unfinished(text)
        return isinstance(meaning, Meant) and not self.is_move(text)

    def unfinished(self, text: str) -> bool:
        return self.vocabulary.unfinished(self._without_name(text))

    def is_move(self, text: str) -> bool:
        meaning = self.meaning(text)
        if isinstance(meaning, Meant | Likely):
            return meaning.choice not in self.vocabulary.standing and not meaning.choice.is_aside
        return isinstance(meaning, CalledOff)

    def gist(self, text: str) -> tuple[str, ...]:
        """The same for texts that come to the same."""
        match self.meaning(text):
            case Meant(choice, rest) | Likely(choice, rest):
                return choice.command, *(self.after("").gist(rest) if rest else ())
            case Illegal(choice):
                return (choice.command,)
            case Several(choices):
                return "or", *(choice.command for choice in choices)
            case CalledOff():
                return ("called off",)
        return "", *tokens(self.lang, text)

    def sound(self, text: str) -> tuple[str, ...]:
        """The same for texts that differ only in fillers and in the spelling of homophones."""
        words = spoken(self.lang, text).split()
        said = tokens(self.lang, " ".join(self._homophones.get(word, [word])[0] for word in words))
        return tuple(part for token in said for part in re.split("[#:]", token))

    def is_unmistakable(self, text: str) -> bool:
        """Whether it is a command that nobody would say in passing, such as "door seven"."""
        use = self.vocabulary.usage
        kinds = {word.isdecimal() for word in self.sound(text) if word not in use.common_padding | use.openers}
        return len(kinds) == 2 and isinstance(self.meaning(text), Meant)

    def negates(self, text: str) -> bool:
        return any(one.startswith(NOT) or one in self._negations for one in tokens(self.lang, text))

    def is_question(self, text: str) -> bool:
        return sentence(self.vocabulary.usage, text).mood == "question"

    def opens_with_second_thought(self, text: str) -> bool:
        use, said = self.vocabulary.usage, tokens(self.lang, text)
        marked = len(said) > 1 and said[0] in use.corrections | use.cancellations
        return marked and self.meaning(text) == self.meaning(spelled(said[1:]))  # "no balls" needs its first word

    def in_the_singular(self, text: str) -> str:
        """ "Four, two, one, three" for "four, two ones, three", which is only a hiss away."""
        words = self.vocabulary.usage.same(tuple(map(folded, text.split())))
        return " ".join(word.removeprefix(PLURAL) for word in words) if PLURAL in "".join(words) else text

    def _understand(self, text: str) -> Understanding:
        return None if self._is_idle(text) else self.vocabulary.understand(self._without_name(text))

    def _is_idle(self, text: str) -> bool:
        """Also the start of a question that adds nothing to its first word: "what to", but not "what now"."""
        first, _, rest = text.partition(" ")
        use, understand = self.vocabulary.usage, self.vocabulary.understand
        if first in use.question_words:
            small = (word for word in self._homophones.get(rest, [rest]) if word in use.common_padding | use.fillers)
            if any(understand(f"{first} {word}") == understand(first) for word in small):
                return True
        return text in self._idle_words

    def _without_name(self, text: str) -> str:
        floor = self.vocabulary.ask and self.vocabulary.ask.floor
        return self.vocabulary.addressed(text, floor.names)[1] if floor else text

    def _respelled(self, text: str) -> str:
        """Ears cannot tell "to" from "two": takes the spelling that makes a command, or else begins one."""
        options = ([word, *(w for w in self._homophones.get(word, ()) if w != word)] for word in text.split())
        few = itertools.islice(itertools.product(*options), _MOST_RESPELLINGS)
        usual = [self._homophones.get(word, [word])[0] for word in text.split()]
        spellings = list(dict.fromkeys(map(" ".join, (*few, usual))))
        whole = (spelling for spelling in spellings if isinstance(self.meaning(spelling), Meant))
        pieces = (one for one in spellings if not isinstance(self.meaning(one), Likely) and self.fits(one))
        return next(itertools.chain(whole, pieces), text)
