"""Sorts choices into a tree in which each is reached in few selections and few scan steps."""

import dataclasses
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.dialogue import Choice
from assistant.stage.standing import Command
from assistant.words import Words

# With the confirmation of a final move, that makes four selections and twenty steps.
SELECTIONS, STEPS = 3, 19
_SHORT_LIST = 7
MOST_LIKELY = 3
_NAMED_IN_A_HEADING = 5


@dataclass(frozen=True)
class Branch:
    label: str
    items: tuple["Branch | Choice[object]", ...]


Item = Branch | Choice[object]


def commands_in(item: Item) -> tuple[str, ...]:
    if isinstance(item, Branch):
        return tuple(command for one in item.items for command in commands_in(one))
    return (item.command,)


def choice_tree(
    words: Words, choices: Sequence[Choice[object]], standing: Sequence[Choice[object]]
) -> tuple[Item, ...]:
    """The likely moves come first, then the others, then questions, then the standing commands."""
    standing = [choice for choice in standing if choice.value is not Command.CHOICES]  # that is what the tree is for
    moves = [choice for choice in choices if not choice.is_aside]
    asides = [
        choice if choice.group else dataclasses.replace(choice, group=(words("host.questions"),))
        for choice in choices
        if choice.is_aside
    ]
    selections = SELECTIONS if len(choices) < _capacity(SELECTIONS, STEPS) // 2 else SELECTIONS + 1
    likely = tuple(choice for choice in moves if choice.likely)[:MOST_LIKELY]
    others = [choice for choice in moves if not any(choice is one for one in likely)]
    first = likely + _arrange(words, others, 0, selections, STEPS - len(likely))
    if len(_by_heading(asides, 0)) > 3:  # too many to stand between the moves and the commands
        asides = [dataclasses.replace(choice, group=(words("host.questions"), *choice.group)) for choice in asides]
    return first + _arrange(words, [*asides, *standing], 0, SELECTIONS, STEPS - len(first))


def _capacity(selections: int, steps: int) -> int:
    return max(math.comb(max(steps, 0), size) for size in range(selections + 1))


def _by_heading(choices: Sequence[Choice[object]], depth: int) -> dict[object, list[Choice[object]]]:
    groups: dict[object, list[Choice[object]]] = {}
    for n, choice in enumerate(choices):
        groups.setdefault(choice.group[depth] if depth < len(choice.group) else n, []).append(choice)
    return groups


def _arrange(
    words: Words, choices: Sequence[Choice[object]], depth: int, selections: int, steps: int
) -> tuple[Item, ...]:
    if selections == 1 or len(choices) <= 1:
        return tuple(choices)
    groups = _by_heading(choices, depth)
    if len(groups) == 1:
        return _arrange(words, choices, depth + 1, selections, steps)
    parts = [(str(heading), members) for heading, members in groups.items()]
    fits = all(len(members) <= _capacity(selections - 1, steps - n) for n, (_, members) in enumerate(parts, 1))
    headed = len(parts) < len(choices)
    if fits and len(parts) <= min(steps, _SHORT_LIST + 2 * headed):
        depth += 1
    else:
        parts = _ranges(words, choices, selections, steps)
    return tuple(
        Branch(label, _arrange(words, members, depth, selections - 1, steps - n)) if len(members) > 1 else members[0]
        for n, (label, members) in enumerate(parts, 1)
    )


def _ranges(
    words: Words, choices: Sequence[Choice[object]], selections: int, steps: int
) -> list[tuple[str, list[Choice[object]]]]:
    """The evenest runs of neighbours that stay within the budget."""
    for size in range(max(math.ceil(math.sqrt(len(choices))), len(choices) // _SHORT_LIST), len(choices) + 1):
        runs: list[list[Choice[object]]] = []
        left = list(choices)
        while left:
            room = min(size, _capacity(selections - 1, steps - len(runs) - 1), len(choices) - 1)
            runs.append(left[:room])
            left = left[room:]
        if len(runs) <= steps:
            break
    return [(_named(words, run), run) for run in runs]


def _named(words: Words, run: Sequence[Choice[object]]) -> str:
    """By what it holds. Only numbered things make a range."""
    labels = [choice.label for choice in run]
    if len({re.sub(r"\d+", "", label) for label in labels}) == 1:
        return words("host.range", first=labels[0], last=labels[-1])
    if len(labels) <= _NAMED_IN_A_HEADING:
        return words.join(labels, "or")
    return words(
        "host.and_more", choices=", ".join(labels[: _NAMED_IN_A_HEADING - 1]), n=len(labels) - _NAMED_IN_A_HEADING + 1
    )
