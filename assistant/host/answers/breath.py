"""Holds a spoken move back until its speaker has stayed quiet, since "five" may go on as "five, no, six"."""

from assistant.dialogue import Ask, Choice, Heard, Sound
from assistant.host.output import Output, acknowledgement
from assistant.stage import Stage

_LONGEST_SECONDS = 20.0  # in case the ears fail in mid-breath
_SHORT_LABEL = 3  # words
_MOST_PREPARED = 16


def _is_said_back(move: Choice[object]) -> bool:
    return move.final and len(move.label.split()) <= _SHORT_LABEL


def acknowledgements(question: Ask[object]) -> list[str]:
    """What is worth rendering ahead, so that the answer to a spoken move need not wait for the speech engine."""
    return [acknowledgement(move.label) for move in question.moves if _is_said_back(move)][:_MOST_PREPARED]


class HeldMove:
    def __init__(self, stage: Stage, output: Output) -> None:
        self._stage, self._output = stage, output
        self._held: tuple[Heard, Ask[object] | None, float] | None = None

    @property
    def deadline(self) -> float | None:
        return self._held[2] if self._held else None

    def hold(self, heard: Heard, question: Ask[object] | None, move: Choice[object] | None) -> None:
        self._held = heard, question, self._stage.now() + _LONGEST_SECONDS
        self._output.narrator.drop_passing()
        if move and _is_said_back(move):
            self._output.acknowledge(move.label)
        elif move:
            self._output.narrator.play(Sound("tick", at_once=True))

    def release(self, question: Ask[object] | None) -> Heard | None:
        """Words that were meant for one question never answer another."""
        held, self._held = self._held, None
        return held[0] if held and held[1] is question else None
