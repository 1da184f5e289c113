"""What is made of words that are no command, by the things that they name. It never moves without asking."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Say
from assistant.dialogue.meanings import Illegal, Likely
from assistant.games.gifts.queries.answers import Answers
from assistant.games.gifts.queries.catalogue import AboutSheet, Progress, Query, Respond, as_asides
from assistant.games.gifts.rules.moves import Land, Recruit, Visit
from assistant.games.gifts.sheets import Joker, JokerUse, Place
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.wording.names import Naming, Thing
from assistant.games.gifts.wording.phrases import Phrasebook, phrasebook
from assistant.stage.standing import vocabulary_for
from assistant.words.tokens import NOT, clauses_of, sentence, tokens
from assistant.words.usage import PLURAL, usage

T = TypeVar("T")


def in_own_words(
    say: Naming,
    question: Ask[T],
    respond: Respond,
    players: Sequence[str] = (),
    offer: Callable[[JokerUse], Dialogue[None]] | None = None,
) -> Ask[T]:
    """A question is answered with what is known of the things in it, and a joker that is described is offered."""

    def answer(query: Query) -> Dialogue[None]:
        yield Say(say.line("gifts_answers.known"))
        yield from respond(query)

    def intercepts(text: str) -> Choice[Aside] | None:
        said = _Said(phrasebook(say.lang, say.sheet), question, text)
        if said.may_ask and (query := said.query(players)) and said.is_left_open():
            return as_asides([Choice(query, "ask named", text)], answer)[0]
        if offer and (use := said.joker_use()) and said.is_left_open():
            return Choice(None, "offer joker", text).runs(partial(offer, use), moves=True)
        return None

    return replace(question, intercepts=intercepts)


class _Said:
    def __init__(self, book: Phrasebook, question: Ask[object], text: str) -> None:
        self._book, self._question, self._text = book, question, text
        self._use = usage(book.words.lang, question.expect)
        said = sentence(self._use, text)
        self.may_ask, self._denies = said.mood != "plain", any(word.startswith(NOT) for word in said.tokens)
        self._words = [word.removeprefix(NOT) for word in said.tokens]
        faces = {str(die): [die] for die in FACES} | {f"{PLURAL}{die}": [die, die] for die in FACES}
        self._dice = [die for word in self._words for die in faces.get(word, ())]

    def is_left_open(self) -> bool:
        """Whether the host would do no better."""
        match vocabulary_for(self._book.words.lang, self._question).understand(self._text, typed=True):
            case Likely(choice):  # "which is better for me, the bridge?" wants no move offered
                asks = any(clause.mood == "question" for clause in clauses_of(self._use, self._text)[:1])
                return asks and isinstance(choice.value, Recruit | Visit | Land)
            case Illegal(choice):  # the joker was found, but not its dice
                return isinstance(choice.value, Joker)
            case meaning:
                return meaning is None

    def query(self, players: Sequence[str]) -> Query | None:
        sheet = self._book.sheet
        taken = [self._question.player, *(viking.called(self._book.words.lang) for viking in sheet.vikings)]
        if other := next((name for name in players if name not in taken and self._has(name)), None):
            return Progress(other)  # the asker's own sheet would mislead
        everything: list[Thing] = [*sheet.vikings, *sheet.harbours, *sheet.places]
        things, jokers = [one for one in everything if any(map(self._has, self._names(one)))], self._jokers()
        dice = [] if self._question.expect == "roll" else self._dice  # there, numbers tell the roll
        if not (things or jokers or dice):
            return None
        return AboutSheet(partial(Answers.known, things=things, jokers=jokers, dice=dice))

    def joker_use(self) -> JokerUse | None:
        """A legal one that makes the last number from the others, or else the only one that has all the numbers."""
        jokers, signs = self._jokers(), self._book.words.phrases("gifts_phrases.joker.signs")
        if self._denies or not self._dice or not (jokers or any(map(self._has, signs))):
            return None
        uses = [
            use
            for use in (move.value for move in self._question.moves)
            if isinstance(use, JokerUse) and (use.joker in jokers or not jokers)
            if set(self._dice) <= {*use.dice, use.result}
        ]
        if exact := [use for use in uses if [*use.dice, use.result] == [*sorted(self._dice[:-1]), self._dice[-1]]]:
            return min(exact, key=lambda use: len(use.joker.changes))  # the joker that can do more is worth keeping
        return uses[0] if len(uses) == 1 else None

    def _jokers(self) -> list[Joker]:
        return [joker for joker in dict.fromkeys(self._book.sheet.jokers) if self._has(self._book.naming.joker(joker))]

    def _names(self, thing: Thing) -> tuple[str, ...]:
        """A bare number is a die."""
        return self._book.by_noun(thing.number) if isinstance(thing, Place) else self._book.ways_to_mean(thing)

    def _has(self, name: str) -> bool:
        run = list(tokens(self._book.words.lang, name))
        return bool(run) and any(self._words[at : at + len(run)] == run for at in range(len(self._words)))
