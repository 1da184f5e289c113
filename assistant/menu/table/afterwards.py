"""Lets a table be changed at a game's first question, whichever game it is."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from assistant.dialogue import Ask, Chosen, Dialogue, Restart, Say, Wait
from assistant.games.base import Options, Suggestion
from assistant.menu.table.draft import Draft
from assistant.stage.questions import choice
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary

_SPOKEN = ("own_box", "no_box", "computer", "keep_clock")
Correction = Callable[[str], Draft | None]


@dataclass(frozen=True)
class _Wish:
    sentence: str  # for the form to read. With none, it asks what to change


@dataclass(frozen=True)
class Suggested:
    changes: Options


def _taking_wishes(
    words: Words, question: Ask[object], correction: Correction, suggestion: Suggestion | None
) -> Ask[object]:
    spoken = (choice(words, name.replace("_", " "), f"menu.afterwards.{name}") for name in _SPOKEN)
    change = choice(words, "change the table", "menu.afterwards.change").gives(_Wish(""))
    wishes = (
        replace(change, listed=False, icon="i-gear", group=(words("host.questions"),)),
        *(replace(one.gives(_Wish(one.label)), listed=False, said_only=True) for one in spoken),
    )

    vocabulary = Vocabulary(words.lang, question, ())

    def reads(text: str) -> object:
        own = question.reads(text) if question.reads else None
        if own is not None or not (draft := correction(text)):
            return own
        # With no fact in it, "we don't need that" is about the table only if it is no answer to the question.
        has_facts = draft.in_words and "changing" not in draft.settled
        return _Wish(text) if has_facts or not vocabulary.understand(text) else None

    if suggestion:
        suggested = (one.gives(Suggested(one.value)) for one in suggestion.choices)
        question = replace(question, prompt=f"{suggestion.line} {question.prompt}", moves=(*question.moves, *suggested))
    asides = tuple(one for one in question.asides if all(one.command != wish.command for wish in wishes))
    return replace(question, moves=(*question.moves, *wishes), asides=asides, reads=reads, intercepts=None)


def _as_suggested(before: Draft | None, after: Draft, suggestion: Suggestion | None) -> Suggested | None:
    """ "She wants to play against the ghost" takes up the offer, if nothing else was changed."""
    if not (before and suggestion) or [vars(one) for one in before.named] != [vars(one) for one in after.named]:
        return None
    new = list(after.wishes.items() - before.wishes.items())
    changes = suggestion.wished.get(new[0]) if len(new) == 1 and after.game == before.game else None
    return Suggested(changes) if changes else None


def until_changed(
    words: Words, game: Dialogue[None], correction: Correction, suggestion: Suggestion | None
) -> Dialogue[Draft | Suggested | None]:
    """Ends the game if the players wish for another table before their first answer."""
    first: tuple[Ask[object], Ask[object]] | None = None  # as the game asks it, and as the players get it
    answer: object = None
    with closing(game):
        while True:
            try:
                step = game.throw(answer) if isinstance(answer, Restart) else game.send(answer)
            except StopIteration:
                return None
            if isinstance(step, Wait) and step.ask:
                first = first or (step.ask, _taking_wishes(words, step.ask, correction, suggestion))
                step = replace(step, ask=first[1]) if step.ask is first[0] else step
            try:
                while isinstance(answer := (yield step), Chosen) and isinstance(answer.value, _Wish):
                    if (draft := correction(answer.value.sentence)) and draft.in_words:
                        return _as_suggested(correction(""), draft, suggestion) or draft
                    yield Say(f"{words('menu.table.agreed')} {first[0].prompt if first else ''}", passing=True)
            except Restart as restart:
                answer = restart
            if isinstance(answer, Chosen) and isinstance(answer.value, Suggested):
                return answer.value
