"""For a game's desk: puts the table's question to a phone, and takes the answer back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn, TypeVar

from assistant.dialogue import (
    Aside,
    Ask,
    AtTable,
    Changed,
    Choice,
    Chosen,
    Dialogue,
    NearMisses,
    Problem,
    Restart,
    in_language,
    wait_shared,
)
from assistant.stage import Stage

T = TypeVar("T")
Question = Ask[Choice[object]]
Asides = Sequence[Choice[Aside]]


def _not_now(text: str) -> NoReturn:
    raise Problem("phones.not_your_turn")


def reworded(choice: Choice[T], lang: str) -> Choice[T]:
    label, phrases, group, note = in_language((choice.label, choice.phrases, choice.group, choice.note), lang)
    return replace(choice, label=label, phrases=phrases, group=group, note=note)


def relayed(at_table: Ask[object] | None, lang: str, asides: Asides = (), waiting: str = "") -> Question:
    """The table's question in the phone's language. While there is none, the player is told `waiting`."""
    if at_table is None:
        return Ask("waiting", waiting, (), asides=tuple(asides), reads=_not_now)
    reads, near = at_table.reads, at_table.near_misses

    def read(text: str) -> Choice[object] | None:
        value = reads(text) if reads else None
        return None if value is None else Choice(value, text, text)

    moves = tuple(reworded(move.gives(move), lang) for move in at_table.moves)
    illegal = [reworded(one.gives(one), lang) for one in near.choices]
    return Ask(
        at_table.expect,
        in_language(at_table.prompt, lang),
        moves,
        at_table.player,
        tuple(asides),
        NearMisses[Choice[object]](illegal, lambda one: in_language(near.why_not(one), lang)),
        read,
        free_text=at_table.free_text,
        help=in_language(at_table.help, lang),
        brisk=at_table.brisk,
        switch=next((move for move in moves if move.value is at_table.switch), None),
    )


def follow_the_table(reword: Callable[[Ask[object] | None], Question]) -> Dialogue[None]:
    at_table: Ask[object] | None = None
    question = reword(None)
    while True:
        try:
            answer = yield from wait_shared(question)
        except Restart:
            continue
        if isinstance(answer, Chosen):
            yield AtTable(answer.value, at_table)
        elif isinstance(answer, Changed) and answer.question is not at_table:
            at_table, question = answer.question, reword(answer.question)


def plain_desk(stage: Stage, player: str) -> Dialogue[None]:
    """Serves any game."""
    return follow_the_table(lambda at_table: relayed(at_table, stage.words.lang))
