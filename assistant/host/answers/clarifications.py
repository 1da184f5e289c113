"""The host's own questions, which find the answer to the question below them."""

import dataclasses
from typing import TypeVar

from assistant.dialogue import Ask, Choice, Dialogue, NearMisses, Say, ask, sentences
from assistant.stage.choice_tree import Branch, Item
from assistant.stage.questions import NAMED_AT_ONCE, examples, yes_no
from assistant.words import Words
from assistant.words.tokens import sentence
from assistant.words.usage import usage

T = TypeVar("T")
Found = Dialogue[Choice[object] | None]


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def which(words: Words, choices: tuple[Choice[object], ...]) -> str:
    if len(choices) > NAMED_AT_ONCE:
        return f"{words('host.which')} {examples(words, choices)}"
    return sentence_case(words("host.question", text=words.join((choice.label for choice in choices), "or")))


def once_more(words: Words, question: Ask[object]) -> str:
    """The whole question again, with examples unless it has its own."""
    asked = question.prompt.lower()
    has_examples = any(move.label.lower() in asked for move in question.moves[:NAMED_AT_ONCE] if move.label)
    hint = "" if has_examples or not question.offered else examples(words, question.offered)
    return " ".join(filter(None, (words("host.not_understood"), question.prompt, hint)))


def no_answer(words: Words, question: Ask[object]) -> str:
    """To a question of the player's, with one that can be asked here."""
    use = usage(words.lang)
    askable = (one.label for one in question.asides if sentence(use, one.label).mood == "question")
    example = next(askable, None)
    return sentences(words("host.no_answer"), words("host.may_ask", text=example) if example else "", question.prompt)


def _about(below: Ask[object] | None, question: Ask[T]) -> Ask[T]:
    """The choices of the question below stay audible, so that a player may simply say the command again."""
    if below is None:
        return question
    return dataclasses.replace(question, player=below.player, near_misses=NearMisses(below.choices))


def _agrees(words: Words, below: Ask[object] | None, prompt: str) -> Dialogue[bool]:
    return ask(_about(below, yes_no(words, sentence_case(prompt))))


def did_you_say(words: Words, below: Ask[object] | None, meant: Choice[object], rival: Choice[object] | None) -> Found:
    offered: list[Choice[Choice[object] | None]]
    yes, no = yes_no(words, "").moves
    if below and meant.command in (yes.command, no.command):  # "Did you say no?" cannot be answered clearly
        yield Say(words("host.unsure"), passing=True)
        offered, prompt = [one.gives(one) for one in below.choices], sentences(below.prompt, examples(words, (yes, no)))
    elif rival:
        offered, prompt = [meant.gives(meant), rival.gives(rival), no.gives(None)], which(words, (meant, rival))
    else:
        whose = below.player if below and below.floor else None  # the name that began the line may have been missed
        prompt = words("host.question_for" if whose else "host.question", text=meant.label, player=whose)
        return meant if (yield from _agrees(words, below, prompt)) else None
    return (yield from ask(_about(below, Ask("which", prompt, tuple(offered)))))


def are_you_sure(words: Words, below: Ask[object] | None, meant: Choice[object]) -> Found:
    return meant if (yield from _agrees(words, below, words("host.sure", text=meant.label))) else None


def leaders_key(words: Words, below: Ask[object] | None, meant: Choice[object]) -> Found:
    question = _about(below, yes_no(words, sentence_case(words("host.leader", text=meant.label))))
    return meant if (yield from ask(dataclasses.replace(question, expect="leader", switch=question.moves[0]))) else None


def one_at_a_time(words: Words, below: Ask[object], items: tuple[Item, ...]) -> Found:
    yield Say(words("host.one_at_a_time"))
    return (yield from _offer_each(words, below, items))


def _offer_each(words: Words, below: Ask[object], items: tuple[Item, ...]) -> Found:
    for item in items:
        if (yield from _agrees(words, below, words("host.question", text=item.label))):
            chosen = (yield from _offer_each(words, below, item.items)) if isinstance(item, Branch) else item
            if chosen:
                return chosen
    return None
