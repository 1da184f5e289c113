"""Small questions that every dialogue needs."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, cast

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Say, Wait, ask
from assistant.words import Words

NAMED_AT_ONCE = 4
T = TypeVar("T")
_BACK = object()


def choice(words: Words, command: str, key: str, **values: object) -> Choice[None]:
    """From a table in the word files with a `label` and, optionally, `phrases`. `gives` adds a value."""
    phrases = words.phrases(f"{key}.phrases", **values) if "phrases" in words.data(key) else ()
    return Choice(None, command, words(f"{key}.label", **values), phrases)


def choices_for(words: Words, key: str, values: Mapping[str, T]) -> tuple[Choice[T], ...]:
    """One for each command in `values`, from the table of that name under `key`."""
    return tuple(choice(words, name, f"{key}.{name}").gives(value) for name, value in values.items())


def or_no_idea(words: Words, way_out: Choice[T]) -> Choice[T]:
    """ "I don't know" and "skip" give it too."""
    return replace(way_out, phrases=(*way_out.phrases, *words.phrases("menu.no_idea")))


def choose(expect: str, prompt: str, choices: Iterable[Choice[T]], player: str | None = None) -> Dialogue[T]:
    return ask(Ask(expect, prompt, tuple(choices), player))


def yes_no(words: Words, prompt: str, player: str | None = None) -> Ask[bool]:
    yes, no = choices_for(words, "host", {"yes": True, "no": False})
    return Ask("yes-no", prompt, (replace(yes, icon="tick"), replace(no, icon="cross")), player)


def confirm(words: Words, prompt: str, player: str | None = None) -> Dialogue[bool]:
    return ask(yes_no(words, prompt, player))


def examples(words: Words, choices: tuple[Choice[object], ...]) -> str:
    """A few choices, spread over the list."""
    moves = [choice for choice in choices if not choice.is_aside] or choices
    if len(moves) <= NAMED_AT_ONCE:
        return words("host.say_one_of", choices=words.join((choice.label for choice in moves), "or"))
    first, other = moves[0].label, moves[len(moves) // 2].label
    # Two lists in a row would run together by ear.
    return words("host.for_example", choices=other if "," in first + other else words.join((first, other), "or"))


def with_back(words: Words, questions: Callable[[], Dialogue[T]]) -> Dialogue[T | None]:
    """Adds "back" to a run of questions. None if the players go back from the first one.

    The run is begun again and given all answers but the last in silence, so it must ask the same again.
    """
    back = replace(choice(words, "back", "host.go_back").gives(_BACK), listed=False)
    answers: list[object] = []
    went_back = False
    while True:
        with contextlib.closing(questions()) as run:
            reply: object = None
            asked = 0
            while True:
                try:
                    step = run.send(reply)
                except StopIteration as end:
                    return cast(T, end.value)
                question = step.ask if isinstance(step, Wait) else None
                if question is None:
                    reply = None if asked < len(answers) or (went_back and isinstance(step, Say)) else (yield step)
                    continue
                if asked == len(answers):
                    went_back = False
                    has_own = any(one.command == back.command for one in question.choices)
                    answer = yield from ask(question if has_own else replace(question, moves=(*question.moves, back)))
                    if answer is _BACK:
                        break
                    answers.append(answer)
                reply, asked = Chosen(answers[asked]), asked + 1
        if not answers:
            return None
        answers.pop()
        went_back = True
