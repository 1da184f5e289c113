"""Tries the games' words in the player's own voice and room, and recommends a way to play."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from assistant.dialogue import Ask, Chosen, Dialogue, Say, Sound, Tried, Wait
from assistant.games import all_games
from assistant.stage import Stage
from assistant.stage.questions import choice, confirm, yes_no
from assistant.words import Words

_ANSWER_SECONDS, _TALK_SECONDS = 6.0, 10.0
_ENOUGH = 0.7  # of the words heard right, at once or after a question
Outcome = Literal["right", "asked", "missed", "wrong"]
Advice = Literal["open", "wake", "group", "other_ways"]
_SETTINGS: dict[Advice, dict[str, object]] = {"wake": {"listening": "wake"}, "group": {"group": True}}


def ear_check(stage: Stage) -> Dialogue[None]:
    words = stage.words
    if not stage.has_microphone:
        yield Say(words("ear_check.no_microphone"))
        return
    yield Say(words("ear_check.intro"))
    trials = _trials(words)
    outcomes: Counter[Outcome] = Counter()
    for question, command in trials:
        label = next(move.label for move in question.moves if move.command == command)
        answer = yield _trial(words, question, words("ear_check.say", words=label), _ANSWER_SECONDS)
        if isinstance(answer, Chosen):
            return
        outcomes[_outcome(answer, command)] += 1
        yield Sound("tick")
    answer = yield _trial(words, trials[0][0], words("ear_check.talk"), _TALK_SECONDS, misses_too=False)
    if isinstance(answer, Chosen):
        return
    advice = _advice(outcomes, talk_moves=isinstance(answer, Tried))
    yield Say(words("ear_check.result", n=outcomes["right"] + outcomes["asked"], of=len(trials)))
    yield Say(words(f"ear_check.advice.{advice}"))
    if advice in _SETTINGS and (yield from confirm(words, words("ear_check.set_it"))):
        stage.home.change_settings(**_SETTINGS[advice])
        yield Say(words("ear_check.is_set"))


def _trials(words: Words) -> list[tuple[Ask[object], str]]:
    of_games = [
        (game.sample_question(words, expect), command)
        for game in all_games().values()
        for expect, command in game.ear_check
    ]
    return [*of_games, *((yes_no(words, ""), command) for command in ("yes", "no"))]


def _trial(words: Words, question: Ask[object], prompt: str, seconds: float, misses_too: bool = True) -> Wait:
    """The ears listen just as they would in the game, while keys and switches can only end the check."""
    spoken = (replace(move, listed=False, said_only=True) for move in question.moves)
    asides = tuple(replace(aside, said_only=True) for aside in question.asides)
    moves = (choice(words, "end the check", "ear_check.end"), *spoken)
    asked = replace(question, prompt=prompt, moves=moves, asides=asides, player=None, help=words("ear_check.help"))
    return Wait(asked, quiet=seconds, trial="all" if misses_too else "moves")


def _outcome(answer: object, command: str) -> Outcome:
    if not isinstance(answer, Tried) or answer.command is None:
        return "missed"
    if answer.command == command:
        return "asked" if answer.doubtful else "right"
    return "missed" if answer.doubtful else "wrong"


def _advice(outcomes: Counter[Outcome], talk_moves: bool) -> Advice:
    if outcomes["right"] + outcomes["asked"] < _ENOUGH * outcomes.total():
        return "other_ways"
    return "group" if outcomes["wrong"] else "wake" if talk_moves else "open"
