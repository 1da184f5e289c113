"""For a game's desk: puts the table's question to a phone, and takes the answer back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from assistant.dialogue import Aside, Ask, AtTable, Changed, Choice, Chosen, Dialogue, Problem, Restart, wait_shared
from assistant.stage import Stage

Question = Ask[Choice[object]]
Asides = Sequence[Choice[Aside]]


def _not_now(text: str) -> NoReturn:
    raise Problem("phones.not_your_turn")


def relayed(at_table: Ask[object] | None, own: Ask[object] | None = None, asides: Asides = ()) -> Question:
    """The table's moves, in the words of `own`, which is the same question in the phone's language."""
    if at_table is None:
        return Ask("waiting", "", (), asides=tuple(asides), reads=_not_now)
    own, reads = own or at_table, at_table.reads
    worded = {choice.command: choice for choice in own.moves}

    def reworded(move: Choice[object]) -> Choice[Choice[object]]:
        like = worded.get(move.command, move)
        return replace(move.gives(move), label=like.label, phrases=like.phrases, group=like.group, note=like.note)

    def read(text: str) -> Choice[object] | None:
        value = reads(text) if reads else None
        return None if value is None else Choice(value, text, text)

    moves = tuple(map(reworded, at_table.moves))
    return Ask(
        at_table.expect,
        own.prompt,
        moves,
        at_table.player,
        tuple(asides),
        own.near_misses,
        read,
        free_text=at_table.free_text,
        help=own.help,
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
    """Serves any game, in the table's language."""
    return follow_the_table(relayed)
