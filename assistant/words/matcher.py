"""Finds the one command that some words are, among a question's moves, the standing commands and the near misses."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.dialogue import Ask, Choice
from assistant.dialogue.meanings import Illegal, Likely, Meant, Several, Understanding
from assistant.words.phrase_index import PhraseFit, PhraseIndex, ways
from assistant.words.spelling import folded, lowered
from assistant.words.tokens import BREAK, is_number, is_shrug, sentence
from assistant.words.usage import Tokens, Usage, usage

_STANDING, _MISSED = 1, 2  # of `_indexes`
_REMEMBERED = 2048


@dataclass(frozen=True)
class _Same:
    """Stands for one very list, without looking into it."""

    choices: Sequence[Choice[object]]

    def __hash__(self) -> int:
        return id(self.choices)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.choices is self.choices


@functools.lru_cache(maxsize=8)
def _shared_index(use: Usage, same: _Same, chain: bool) -> PhraseIndex:
    return PhraseIndex(use, same.choices, chain)


class Matcher:
    def __init__(self, lang: str, ask: Ask[object] | None, standing: tuple[Choice[object], ...]) -> None:
        self.lang, self.ask, self.standing = lang, ask, standing
        self.usage = usage(lang, ask.expect if ask else "")
        self.choices = ask.choices if ask else ()
        self.near_misses = ask.near_misses.choices if ask else ()
        self.chains = bool(ask and ask.chain)
        self._player = folded(lowered(ask.player)) if ask and ask.player and ask.player.isalpha() else None
        self.command = functools.lru_cache(_REMEMBERED)(self._one_command)

    def _one_command(self, words: Tokens, question: bool = False) -> Understanding:
        meaning = self._best_fit(words, question)
        if isinstance(meaning, Meant) or self._player not in words or self._names_a_thing(str(self._player)):
            return meaning
        as_their_own = tuple(self.usage.speaker if word == self._player else word for word in words)
        return self._best_fit(as_their_own, question) or meaning  # "Mia takes five"

    def is_advice(self, said: Tokens) -> bool:
        """ "Take five, Ada" is said to the player, and not by them."""
        calls_them = said[-2:] in ((BREAK, self._player), (BREAK, self.usage.speaker))
        return calls_them and not self._names_a_thing(str(self._player))

    def _names_a_thing(self, word: str) -> bool:
        """A player may be called like a Viking."""
        return any(not choice.is_aside for index in self._indexes() for choice in index.holding(word))

    def _best_fit(self, words: Tokens, question: bool) -> Understanding:
        said = self.usage.here(words)
        fits: list[tuple[tuple[float, int, int, bool], PhraseFit]] = []
        for tier, index in enumerate(self._indexes()):
            also_lone = self.legal.lone if tier == _MISSED and self.chains else ()
            found = index.fits(words if tier == _STANDING else said, question, also_lone)
            fits += [((fit.cost, -fit.size, tier, fit.shuffled), fit) for fit in found]
            if any(fit.size == len(said) and not fit.shuffled for _, fit in fits):  # nothing can fit better
                break
        if not fits:
            return None
        best = min(rank for rank, _ in fits)
        first, *others = {fit.choice.command: fit for rank, fit in fits if rank == best}.values()
        if best[2] == _MISSED:
            return None if first.cost and first.size == 1 else Illegal(first.choice)
        if others:
            return None if first.cost else Several(tuple(fit.choice for fit in (first, *others)))
        harmless = first.only_tells and not (self.ask and self.ask.dictation)  # there, the rest may be the answer
        return Likely(first.choice) if first.cost and not harmless else Meant(first.choice)

    def _indexes(self) -> Iterator[PhraseIndex]:
        """In their order of precedence. Each is built when it is first needed."""
        yield self.legal
        yield self._standing
        yield self._missed

    def is_whole(self, words: Tokens) -> bool:
        return isinstance(self.command(words), Meant | Several | Illegal)

    def is_piece(self, words: Tokens) -> bool:
        said = self.usage.here(words)
        return bool(self.legal.begun(said) or self._missed.begun(said))

    def words(self) -> set[str]:
        return {word for index in (self.legal, self._standing) for word in index.words if word.isalpha()}

    def offer(self, command: str) -> Likely | None:
        return next((Likely(choice) for choice in self.standing if choice.command == command), None)

    def way_out(self) -> Choice[object] | None:
        plain = (one for one in self.choices if not one.said_only or one.is_aside)
        return next((one for one in plain if any(is_shrug(self.usage, way) for way in ways(one))), None)

    def only_tells(self, choice: Choice[object]) -> bool:
        is_move = self.ask is not None and choice in self.ask.moves
        return not is_move and any(sentence(self.usage, way).mood == "question" for way in ways(choice))

    @functools.cached_property
    def spellings(self) -> dict[str, Choice[object]]:
        """Ways that are too slight to stand among other words count when said exactly: "I am", or a player "May"."""
        moves = [move for move in self.ask.moves if not is_number(move.command)] if self.ask else []
        moves += [one for one in self.choices if one.is_aside and one.final]
        slight = (
            (way, one)
            for one in moves
            for way in ways(one)
            if self.usage.padding >= set(sentence(self.usage, way).tokens)
        )
        return {lowered(way): one for way, one in slight if way} | {lowered(one.command): one for one in self.choices}

    @functools.cached_property
    def legal(self) -> PhraseIndex:
        return PhraseIndex(self.usage, self.choices, self.chains)

    @functools.cached_property
    def _standing(self) -> PhraseIndex:
        return _shared_index(usage(self.lang), _Same(self.standing), False)

    @functools.cached_property
    def _missed(self) -> PhraseIndex:
        return _shared_index(self.usage, _Same(self.near_misses), self.chains)
