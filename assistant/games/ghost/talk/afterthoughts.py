"""A correction that comes when the move is made already. It is never a new move."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar, cast

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Problem, Restart
from assistant.dialogue.meanings import Likely, Meant
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules.state import State
from assistant.games.ghost.talk import asides
from assistant.stage.questions import choice
from assistant.words.tokens import NOT, in_hindsight, tokens
from assistant.words.usage import usage
from assistant.words.vocabulary import Vocabulary

T = TypeVar("T")


@dataclass(frozen=True)
class _Answer:
    question: Ask[object]
    state: State  # in which it was asked
    value: object


def _move_in(text: str, question: Ask[object], lang: str) -> Choice[object] | None:
    meaning = Vocabulary(lang, question, ()).understand(text)
    if isinstance(meaning, Meant | Likely):
        return meaning.choice if meaning.choice in question.moves else None
    with suppress(Problem):  # a picture may be on no list
        if question.reads and (value := question.reads(text)):
            return Choice(value, text, text)
    return None


class Afterthoughts:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._match = referee, referee.match
        self._given: _Answer | None = None
        self._meant: _Answer | None = None  # to be played, now that the given one is taken back

    def answer(self, question: Ask[T], put: Callable[[Ask[T]], Dialogue[T]]) -> Dialogue[T]:
        state, given, meant, self._meant = self._match.state, self._given, self._meant, None
        if meant and meant.state is state and meant.question.expect == question.expect:
            value = cast(T, meant.value)
        else:
            undone = self._match.ledger.last_command()
            may_mend = given and undone and undone[0].before is given.state
            value = yield from put(self._open_to(given, question) if given and may_mend else question)
        self._given = _Answer(question, state, value)
        return value

    def _open_to(self, given: _Answer, question: Ask[T]) -> Ask[T]:
        lang = self._match.words.lang

        def intercepts(text: str) -> Choice[object] | None:
            if self._looks_back(text, given, question) and (move := _move_in(text, given.question, lang)):
                return self._instead(given, move)
            return question.intercepts(text) if question.intercepts else None

        # Ears that wait for "go" would hear no door.
        unheard = given.question.moves if (given.question.expect, question.expect) == ("door", "go") else ()
        audible = (self._instead(given, move) for move in unheard)
        return replace(question, asides=(*question.asides, *audible), intercepts=intercepts)

    def _looks_back(self, text: str, given: _Answer, question: Ask[object]) -> bool:
        """ "Sorry, three", "she meant three" and "not four, three". In "four, no, three" the slip is a new one."""
        lang = self._match.words.lang
        use, said = usage(lang), tokens(lang, text)
        no_is_an_answer = "verdict" in (given.question.expect, question.expect)
        marks = use.corrections if no_is_an_answer else use.corrections | use.cancellations
        opening = list(itertools.takewhile((use.lead_ins | use.cancellations).__contains__, said))
        return (
            (len(opening) < len(said) and not marks.isdisjoint(opening))
            or in_hindsight(use, text)
            or not {f"{NOT}{given.value}", *(f"{NOT}{noun}#{given.value}" for noun in use.numbered)}.isdisjoint(said)
        )

    def _instead(self, given: _Answer, move: Choice[object]) -> Choice[Aside]:
        meant = choice(self._match.words, f"meant {move.command}", "ghost_phrases.meant", move=move.label)
        return replace(meant.runs(partial(self._mend, given, move)), said_only=True)

    def _mend(self, given: _Answer, move: Choice[object]) -> Dialogue[None]:
        yield self._match.lines.line("agree.meant", move=move.label)
        try:
            yield from asides.undo(self._referee, unasked=True)
        except Restart:
            self._meant = replace(given, value=move.value)
            raise
