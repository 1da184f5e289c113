"""Shows at once that a spoken move was heard, while the ears wait for the rest of its breath."""

from assistant.dialogue import Ask, Choice, Sound
from assistant.host.output import Output, acknowledgement

_SHORT_LABEL = 3  # words
_MOST_PREPARED = 16


def _is_said_back(move: Choice[object]) -> bool:
    return move.final and len(move.label.split()) <= _SHORT_LABEL


def acknowledgements(question: Ask[object]) -> list[str]:
    """What is worth rendering ahead, so that the answer to a spoken move need not wait for the speech engine."""
    return [acknowledgement(move.label) for move in question.moves if _is_said_back(move)][:_MOST_PREPARED]


def acknowledge(output: Output, move: Choice[object] | None) -> None:
    """With no sure move, the narrator only makes way."""
    output.narrator.drop_passing()
    if move and _is_said_back(move):
        output.acknowledge(move.label)
    elif move:
        output.narrator.play(Sound("tick", at_once=True))
