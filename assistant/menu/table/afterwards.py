"""Lets a table be changed at a game's first question, whichever game it is."""

from contextlib import closing
from dataclasses import dataclass, replace

from assistant.dialogue import Ask, Chosen, Dialogue, Restart, Wait
from assistant.stage.questions import choice
from assistant.words import Words

_SPOKEN = ("own_box", "no_box", "computer")


@dataclass(frozen=True)
class Wish:
    sentence: str  # for the form to read. With none, it asks what to change


def until_changed(words: Words, game: Dialogue[None]) -> Dialogue[Wish | None]:
    """Ends the game if the players wish for another table before their first answer."""
    spoken = (choice(words, name.replace("_", " "), f"menu.afterwards.{name}") for name in _SPOKEN)
    change = choice(words, "change the table", "menu.afterwards.change").gives(Wish(""))
    wishes = (
        replace(change, listed=False, icon="i-gear", group=(words("host.questions"),)),
        *(replace(one.gives(Wish(one.label)), listed=False, said_only=True) for one in spoken),
    )
    first: tuple[Ask[object], Ask[object]] | None = None  # as the game asks it, and as the players get it
    answer: object = None
    with closing(game):
        while True:
            try:
                step = game.throw(answer) if isinstance(answer, Restart) else game.send(answer)
            except StopIteration:
                return None
            if isinstance(step, Wait) and step.ask:
                first = first or (step.ask, replace(step.ask, moves=(*step.ask.moves, *wishes)))
                step = replace(step, ask=first[1]) if step.ask is first[0] else step
            try:
                answer = yield step
            except Restart as restart:
                answer = restart
            if isinstance(answer, Chosen) and isinstance(answer.value, Wish):
                return answer.value
