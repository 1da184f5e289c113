"""The host's own questions, which find the answer to the question below them."""

import dataclasses

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Say
from assistant.host.asking import yes_no
from assistant.host.tree import Branch, Item
from assistant.words import Words

_NAMED_AT_ONCE = 4


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def examples(words: Words, choices: tuple[Choice, ...]) -> str:
    """A few choices, spread over the list."""
    moves = [choice for choice in choices if not choice.then] or choices
    if len(moves) <= _NAMED_AT_ONCE:
        return words("host.say_one_of", choices=words.join((choice.label for choice in moves), "or"))
    first, other = moves[0].label, moves[len(moves) // 2].label
    # Two lists in a row would run together by ear.
    return words("host.for_example", choices=other if "," in first + other else words.join((first, other), "or"))


def which(words: Words, choices: tuple[Choice, ...]) -> str:
    if len(choices) > _NAMED_AT_ONCE:
        return f"{words('host.which')} {examples(words, choices)}"
    return sentence_case(words("host.question", text=words.join((choice.label for choice in choices), "or")))


def _about(below: Ask | None, ask: Ask) -> Ask:
    """The choices of the question below stay audible, so that a player may simply say the command again."""
    return dataclasses.replace(ask, player=below.player, near_misses=below.choices) if below else ask


def _agrees(words: Words, below: Ask | None, prompt: str) -> Dialogue[bool]:
    return bool((yield _about(below, yes_no(words, sentence_case(prompt)))) == Chosen("yes"))


def did_you_say(words: Words, below: Ask | None, meant: Choice, rival: Choice | None) -> Dialogue[Choice | None]:
    if below and meant.command in ("yes", "no"):  # "Did you say no?" cannot be answered clearly
        offered, prompt = below.choices, words("host.once_more")
    elif rival:
        neither = next(choice for choice in yes_no(words, "").choices if choice.command == "no")
        offered, prompt = (meant, rival, neither), which(words, (meant, rival))
    else:
        return meant if (yield from _agrees(words, below, words("host.question", text=meant.label))) else None
    plain = tuple(dataclasses.replace(choice, then=None) for choice in offered)
    answer = yield _about(below, Ask("which", prompt, plain))
    known = (*(below.choices if below else ()), meant, *([rival] if rival else []))
    return next((choice for choice in known if choice.command == answer.command), None)


def are_you_sure(words: Words, below: Ask | None, meant: Choice) -> Dialogue[Choice | None]:
    return meant if (yield from _agrees(words, below, words("host.sure", text=meant.label))) else None


def leaders_key(words: Words, below: Ask | None, meant: Choice) -> Dialogue[Choice | None]:
    ask = yes_no(words, sentence_case(words("host.leader", text=meant.label)))
    answer = yield dataclasses.replace(_about(below, ask), expect="leader", switch="yes")
    return meant if answer == Chosen("yes") else None


def one_at_a_time(words: Words, below: Ask, items: tuple[Item, ...]) -> Dialogue[Choice | None]:
    yield Say(words("host.one_at_a_time"))
    return (yield from _offer_each(words, below, items))


def _offer_each(words: Words, below: Ask, items: tuple[Item, ...]) -> Dialogue[Choice | None]:
    for item in items:
        if (yield from _agrees(words, below, words("host.question", text=item.label))):
            chosen = (yield from _offer_each(words, below, item.items)) if isinstance(item, Branch) else item
            if chosen:
                return chosen
    return None
