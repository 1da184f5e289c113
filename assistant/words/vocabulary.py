"""Decides which of a question's choices some words mean. Typing and speech both come through here."""

import copy
import difflib
import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.dialogue import Ask, Choice
from assistant.dialogue.meanings import CalledOff, Illegal, Likely, Meant, Partial, Several, Understanding
from assistant.words.phrase_index import PhraseFit, PhraseIndex, ways
from assistant.words.spelling import folded, lowered, spoken
from assistant.words.tokens import BREAK, NOT, clauses_of, is_number, is_shrug, sentence, spelled, unbroken
from assistant.words.usage import Tokens, Usage, usage

_LONGEST_COMMAND, _LONGEST_BREATH = 12, 80  # tokens
_SHORTEST_TYPO, _TYPO_LIKENESS = 4, 0.8
_STANDING, _MISSED = 1, 2  # of `_indexes`
_REMEMBERED = 2048


def _split(said: Tokens, marks: Iterable[str]) -> list[Tokens]:
    marks = set(marks)
    return [tuple(run) for is_mark, run in itertools.groupby(said, marks.__contains__) if not is_mark]


def _doubted(meaning: Understanding) -> Understanding:
    return Likely(meaning.choice, meaning.rest) if isinstance(meaning, Meant) else meaning


def _is_yes_or_no(meaning: Understanding) -> bool:
    return isinstance(meaning, Meant) and meaning.choice.command in ("yes", "no")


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


class Vocabulary:
    def __init__(self, lang: str, ask: Ask[object] | None, standing: tuple[Choice[object], ...]) -> None:
        self.lang, self.ask, self.standing = lang, ask, standing
        self.usage = usage(lang, ask.expect if ask else "")
        self.choices = ask.choices if ask else ()
        self.near_misses = ask.near_misses.choices if ask else ()
        self.chains = bool(ask and ask.chain)
        self._player = folded(lowered(ask.player)) if ask and ask.player and ask.player.isalpha() else None
        self.candidates: tuple[Choice[object], ...] = ()
        self._command = functools.lru_cache(_REMEMBERED)(self._one_command)

    def among(self, candidates: tuple[Choice[object], ...]) -> "Vocabulary":
        """A copy for after "Which one?", in which a short answer such as "the five" singles a candidate out."""
        narrowed = copy.copy(self)
        narrowed.candidates = candidates
        return narrowed

    def spoken_phrases(self, choices: Iterable[Choice[object]]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spoken(self.lang, way) for choice in choices for way in ways(choice) if way))

    def understand(self, text: str, typed: bool = False) -> Understanding:
        exact = " ".join(lowered(text).split())
        if own := self._spellings.get(exact) or self._spellings.get(exact.rstrip(".!")):
            return Meant(own)
        said = sentence(self.usage, text)
        if len(said.tokens) > _LONGEST_BREATH or not exact.isprintable():
            return None
        if is_shrug(self.usage, text) and (way_out := self._way_out()):
            return Meant(way_out)
        meaning = self._breath(said.tokens, said.mood == "question")
        if said.mood == "unsure" and isinstance(meaning, Meant) and not self._only_tells(meaning.choice):
            return _doubted(meaning)
        if said.mood == "unsure" and isinstance(meaning, Partial) and len(meaning.choices) == 1:
            return Likely(meaning.choices[0])
        if said.mood == "plain" and (not isinstance(meaning, Meant | Illegal) or _is_yes_or_no(meaning)):
            meaning = self._clause_by_clause(said.tokens) or meaning
        meaning = self._plain_no(said.tokens, meaning) or meaning
        if self._drops_the_candidates(said.tokens, meaning):
            return CalledOff()
        if isinstance(meaning, Likely | None):
            meaning = self._in_a_clause(text) or meaning
        if meaning is None and typed and said.mood == "plain" and not (self.ask and self.ask.free_text):
            meaning = self._mistyped(said.tokens)
        is_standing = isinstance(meaning, Likely) and meaning.choice in self.standing
        if not (isinstance(meaning, Meant | Illegal) or is_standing) and said.mood == "plain":
            meaning = self._protest(said.tokens) or self._farewell(said.tokens) or meaning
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
        """Whether the words end in the middle of a command, legal or not."""
        said = sentence(self.usage, text).tokens
        if isinstance(self._command(unbroken(said)), Meant):
            return False
        said = (_split(said, self.usage.corrections | self.usage.cancellations) or [()])[-1]
        last = unbroken((self._commands_in(said) or [said])[-1])
        if self._singled_out(last):
            return False
        if isinstance(self._command(last), Illegal):
            return bool(self._legal.begun(self.usage.here(last)))
        return not self._is_whole(last) and self._is_piece(last)

    def _breath(self, said: Tokens, question: bool = False) -> Understanding:
        """One command or several, with any second thoughts."""
        if question:
            return self._command(unbroken(said), True)
        marks = self.usage.corrections | self.usage.cancellations
        for at in reversed([at for at, token in enumerate(said) if token in marks]):
            if head := self._last_thought(said[:at]):
                return self._corrected(head, said[at], said[at + 1 :])
        meaning = self._plain(said)
        opening = len(list(itertools.takewhile(lambda token: token in marks or token == BREAK, said)))
        if not 0 < opening < len(said):
            return meaning
        after = self._plain(said[opening:]) or meaning
        if isinstance(meaning, Meant | Illegal):  # "hang on, say that again" wants no pause
            both_standing = all(isinstance(one, Meant) and one.choice in self.standing for one in (meaning, after))
            return after if both_standing and meaning == self._command(unbroken(said[:opening])) else meaning
        return _doubted(after) if opening == 1 and said[0] in self.usage.remarks else after  # "cancel door five"

    def _last_thought(self, said: Tokens) -> Tokens:
        """The latest words before a correction that were a command, or a piece of one."""
        runs = _split(said, self.usage.corrections | self.usage.cancellations)
        meant = (
            run
            for run in reversed(runs)
            if not isinstance(self._plain(run), Likely | None) or self._is_piece(unbroken(run))
        )
        return next(meant, ())

    def _corrected(self, head: Tokens, mark: str, tail: Tokens) -> Understanding:
        use = self.usage
        *earlier, slip = self._commands_in(head) or [head]
        kept = tuple(token for command in earlier for token in (*command, BREAK))
        slip, words = unbroken(slip), unbroken(tail)
        if all(token in use.padding or token in use.openers for token in words) and not self._is_whole(words):
            if mark not in use.cancellations:
                return self._plain(head)
            instead = self._command((mark,))
            if isinstance(instead, Meant) and (instead.choice.command == "no" or instead == self._command(slip)):
                return instead
            return self._plain(kept) if kept else CalledOff()
        mended = list(dict.fromkeys(self._mendings(slip, words)))
        if not mended:  # the word of correction may belong to what follows it, as in "one, no balls"
            with_mark = not self._plain(tail) and self._is_whole((mark, *words))
            return self._plain((*kept, mark, *tail) if with_mark else (*kept, *tail))
        meaning = self._plain((*kept, *mended[0]))
        return meaning if len({self._command(one) for one in mended}) == 1 else _doubted(meaning)

    def _mendings(self, slip: Tokens, words: Tokens) -> Iterator[Tokens]:
        """The slip with the new words in place of some of its own, the last first: "road one, no, two"."""
        new = tuple(token for token in words if token not in self.usage.padding)
        for at in reversed(range(len(slip) - len(new) + 1) if 0 < len(new) < len(slip) or "#" in "".join(slip) else ()):
            old = slip[at : at + len(new)]
            if all(
                is_number(a) == is_number(b) and a != b and a not in self.usage.padding
                for a, b in zip(old, new, strict=True)
            ):
                nouns = (a[: a.find("#") + 1] + b if b.isdecimal() else b for a, b in zip(old, new, strict=True))
                if new and self._is_whole(whole := (*slip[:at], *nouns, *slip[at + len(new) :])):
                    yield whole
        if not self._is_whole(slip) and not self._is_whole(words) and self._is_whole(whole := (*slip[:-1], *words)):
            yield whole

    def _plain(self, said: Tokens) -> Understanding:
        words = unbroken(said)
        meaning = self._command(words)
        if isinstance(meaning, Meant) or not words:
            return meaning
        if candidate := self._singled_out(words):
            return Meant(candidate)
        begun = self._legal.begun(self.usage.here(words))
        if isinstance(meaning, Several) or (isinstance(meaning, Illegal) and not begun):
            return meaning
        if not isinstance(meaning, Illegal) and (commands := self._commands_in(said)):
            first, rest = self._command(unbroken(commands[0])), ", ".join(spelled(one) for one in commands[1:])
            return replace(first, rest=rest) if isinstance(first, Meant) else first
        if begun and not (isinstance(meaning, Likely) and meaning.choice in begun):
            # A bare number may be meant as something else than what it is in the one move that has it.
            slight = self.usage.common_padding | self.usage.openers
            bare = len(begun) == 1 and all(word.isdecimal() or word in slight for word in words)
            if self.ask and self.ask.dictation and not self.ask.free_text:  # its reader may know better
                return Likely(begun[0]) if len(begun) == 1 else Several(tuple(begun))
            return Likely(begun[0]) if bare else Partial(tuple(begun))
        return meaning or self._one_of(words)

    def _singled_out(self, words: Tokens) -> Choice[object] | None:
        weighty = set(words) - self.usage.padding - self.usage.openers
        fits = [choice for choice in self.candidates if weighty and weighty <= self._legal.marks(choice)]
        return fits[0] if len(fits) == 1 else None

    def _one_command(self, words: Tokens, question: bool = False) -> Understanding:
        meaning = self._best_fit(words, question)
        if isinstance(meaning, Meant) or self._player not in words or self._names_a_thing(str(self._player)):
            return meaning
        as_their_own = tuple(self.usage.speaker if word == self._player else word for word in words)
        return self._best_fit(as_their_own, question) or meaning  # "Mia takes five"

    def _names_a_thing(self, word: str) -> bool:
        """A player may be called like a Viking."""
        return any(not choice.is_aside for index in self._indexes() for choice in index.holding(word))

    def _best_fit(self, words: Tokens, question: bool) -> Understanding:
        said = self.usage.here(words)
        fits: list[tuple[tuple[float, int, int, bool], PhraseFit]] = []
        for tier, index in enumerate(self._indexes()):
            found = index.fits(words if tier == _STANDING else said, question)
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
        yield self._legal
        yield self._standing
        yield self._missed

    def _is_whole(self, words: Tokens) -> bool:
        return isinstance(self._command(words), Meant | Several | Illegal)

    def _is_piece(self, words: Tokens) -> bool:
        said = self.usage.here(words)
        return bool(self._legal.begun(said) or self._missed.begun(said))

    def _commands_in(self, said: Tokens) -> list[Tokens] | None:
        """Several commands of one breath, of which the last may be a piece. Cuts at the speaker's breaks come first."""
        words = unbroken(said)
        if not self.chains or self._is_whole(words) or any(word.startswith(NOT) for word in words):
            return None
        slight = self.usage.common_padding | self.usage.openers  # "yes" before a move is no command of its own
        breaks = set(itertools.accumulate(len(run) for run in _split(said, [BREAK])))
        # For each start: its cost, and where its first command ends. The cost counts pieces, then cuts that are
        # not the speaker's, then illegal commands, then commands.
        best: dict[int, tuple[tuple[int, ...], int]] = {len(words): ((0, 0, 0, 0), 0)}
        for start in reversed(range(len(words))):
            for end in range(min(start + _LONGEST_COMMAND, len(words)), start, -1):
                linked = end not in breaks and not self.usage.links.isdisjoint(words[end - 1 : end + 1])
                if end not in best or linked or (start, end) == (0, len(words)) or slight.issuperset(words[start:end]):
                    continue
                meaning = self._command(words[start:end])
                piece = not isinstance(meaning, Meant | Several | Illegal)
                if not piece or (end == len(words) and self._is_piece(words[start:])):
                    across = sum(start < at < end for at in breaks)
                    own = (piece, (end not in breaks) + across, isinstance(meaning, Illegal), 1)
                    cost = tuple(a + b for a, b in zip(own, best[end][0], strict=True))
                    if start not in best or cost < best[start][0]:
                        best[start] = (cost, end)
        commands, start = [], 0
        while start in best and start < len(words):
            commands.append(words[start : (start := best[start][1])])
        return commands or None

    def _one_of(self, words: Tokens) -> Several | None:
        """ "Five or six", and two moves where only one can be made."""
        for at in range(1, len(words)):
            after = words[at + (words[at] in self.usage.alternatives) :]
            one, other = self._command(words[:at]), self._command(after)
            if isinstance(one, Meant) and isinstance(other, Meant) and one != other:
                return Several((one.choice, other.choice))
        return None

    def _clause_by_clause(self, said: Tokens) -> Understanding:
        """Clauses that agree ("two are in, one is out"), or a yes or a no with its reason ("no, I'm forty")."""
        use, clauses = self.usage, _split(said, [BREAK])
        while len(clauses) > 1 and use.lead_ins.issuperset(clauses[0]) and not self._is_whole(clauses[0]):
            del clauses[0]
        if clauses and len(first := clauses[0]) > 1 and first[0] in use.answers and first[1] in use.subjects:
            clauses[:1] = [first[:1], first[1:]]  # speech has no commas
        if len(clauses) < 2 or not self.ask or self.ask.dictation:  # its reader takes the facts in a reason too
            return None
        answer, *others = map(self._command, clauses)
        if not isinstance(answer, Meant) or answer.choice.is_aside or answer.choice in self.standing:
            return None
        if all(other == answer for other in others) and not self.chains:
            return answer
        is_answer = not use.answers.isdisjoint(clauses[0])
        if not (is_answer or use.openers.issuperset(clauses[0])):
            return None
        if any(self._goes_against(answer, one) for one in clauses[1:]):
            return None
        return answer if is_answer and use.reservations.isdisjoint(said) else _doubted(answer)

    def _goes_against(self, answer: Meant, clause: Tokens) -> bool:
        other, use = self._command(clause), self.usage
        if _is_yes_or_no(answer):  # "yes, I don't need it" is a reason, and "yes, not now" is none
            is_reason = use.answers.isdisjoint(clause) and not (use.subjects | use.openers).isdisjoint(clause)
            return isinstance(other, Meant | Illegal) and other != answer and not is_reason
        if isinstance(other, Meant | Several | Illegal):
            return other != answer
        weighty = (word for word in use.here(clause) if not is_number(word) and word not in use.padding)
        return any(
            (self._command((plain,)) == answer) == (plain != word)
            for word in weighty
            if (plain := word.removeprefix(NOT)) in self._legal.lone and self._is_verdict(plain)
        )

    def _is_verdict(self, word: str) -> bool:
        """Whether it is a whole move like "wrong", and not a thing like "owl"."""
        meaning = self._command((word,))
        return isinstance(meaning, Meant) and not meaning.choice.said_only

    def _in_a_clause(self, text: str) -> Understanding:
        """The one clause that is a command, among others that are talk. Whatever changes the game is asked about."""
        use, parts = self.usage, clauses_of(self.usage, text)
        marks = use.corrections | use.cancellations
        found: dict[str, tuple[int, Choice[object]]] = {}
        for at, part in enumerate(parts if len(parts) > 1 else ()):
            words = unbroken(part.tokens)
            if at < len(parts) - 1 and (use.openers | marks).issuperset(words):  # "okay, ..." and "sorry, ..."
                continue
            meaning = self._command(words, part.mood == "question")
            if isinstance(meaning, Illegal | Several):
                return None
            if isinstance(meaning, Meant):
                found[meaning.choice.command] = at, meaning.choice
        if len(found) != 1:
            return None
        ((at, choice),) = found.values()
        if any(marks.intersection(later.tokens) for later in parts[at + 1 :]):  # it may be taken back
            return None
        if self._only_tells(choice) and not (self.ask and self.ask.dictation):
            return Meant(choice)
        counted = [part for part in parts if any(map(is_number, part.tokens))]
        return None if len(counted) > 1 and parts[at] in counted else Likely(choice)

    def _plain_no(self, said: Tokens, meaning: Understanding) -> Understanding:
        """ "No, hang on" and "no, I didn't mean that" answer a question, and call nothing else off."""
        undoes = isinstance(meaning, Meant) and meaning.choice.command == "undo"
        only_calls_off = len(said) > 1 and self.usage.cancellations.issuperset(unbroken(said))
        words = unbroken(said) if only_calls_off else said[:1] if undoes and said[1:2] == (BREAK,) else ()
        answers = (self._command((word,)) for word in words)
        return next((one for one in answers if isinstance(one, Meant) and one.choice.command == "no"), None)

    def _protest(self, said: Tokens) -> Likely | None:
        """ "I didn't say one" and "you heard me wrong" say nothing of what was meant instead."""
        use, plain = self.usage, {word.removeprefix(NOT) for word in said}
        denies = plain != set(said) or not plain.isdisjoint(use.negations | use.misses)
        return self.offer("undo") if denies and plain & use.reports and plain & use.subjects else None

    def _farewell(self, said: Tokens) -> Likely | None:
        runs = (spelled(sentence(self.usage, way).tokens) for way in self.usage.farewells)
        return self.offer("quit") if any(f" {run} " in f" {spelled(said)} " for run in runs) else None

    def offer(self, command: str) -> Likely | None:
        return next((Likely(choice) for choice in self.standing if choice.command == command), None)

    def _drops_the_candidates(self, said: Tokens, meaning: Understanding) -> bool:
        """ "Never mind" after "Which one?". "Wait" still pauses."""
        if not self.candidates or (isinstance(meaning, Meant) and not meaning.choice.final):
            return False
        weighty = set(unbroken(said)) - self.usage.common_padding - self.usage.lead_ins
        return bool(weighty) and weighty <= self.usage.cancellations

    def _mistyped(self, said: Tokens) -> Understanding:
        known = {word for index in (self._legal, self._standing) for word in index.words if word.isalpha()}

        def mended(word: str) -> str:
            if len(word) < _SHORTEST_TYPO or word in known or word in self.usage.small_words:
                return word
            return (difflib.get_close_matches(word, sorted(known), 1, _TYPO_LIKENESS) or [word])[0]

        meaning = self._command(unbroken(map(mended, said)))
        return _doubted(meaning) if isinstance(meaning, Meant) else None

    def _is_a_name_after_all(self, meaning: Understanding, word: str) -> bool:
        """Where any word will do, one such as "Standard" is a command only if it is that command's own."""
        if not (self.ask and self.ask.free_text and isinstance(meaning, Meant) and word.isalpha()):
            return False
        own = (meaning.choice.command, *map(lowered, ways(meaning.choice)))
        return meaning.choice in self.standing and word not in own

    def _way_out(self) -> Choice[object] | None:
        plain = (one for one in self.choices if not one.said_only or one.is_aside)
        return next((one for one in plain if any(is_shrug(self.usage, way) for way in ways(one))), None)

    def _only_tells(self, choice: Choice[object]) -> bool:
        is_move = self.ask is not None and choice in self.ask.moves
        return not is_move and any(sentence(self.usage, way).mood == "question" for way in ways(choice))

    @functools.cached_property
    def _spellings(self) -> dict[str, Choice[object]]:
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
    def _legal(self) -> PhraseIndex:
        return PhraseIndex(self.usage, self.choices, self.chains)

    @functools.cached_property
    def _standing(self) -> PhraseIndex:
        return _shared_index(usage(self.lang), _Same(self.standing), False)

    @functools.cached_property
    def _missed(self) -> PhraseIndex:
        return _shared_index(self.usage, _Same(self.near_misses), self.chains)
