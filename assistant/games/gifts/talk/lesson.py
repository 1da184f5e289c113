"""Two practice rounds on the small island, with set dice, played by the real rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, Choice, Dialogue, Offer, Say, Sound, ask, sentences
from assistant.games.gifts.history import legal_move
from assistant.games.gifts.queries.answers import Answers
from assistant.games.gifts.queries.catalogue import AboutGame, AboutSheet, Query, as_asides, queries
from assistant.games.gifts.rules import rounds
from assistant.games.gifts.rules.facts import Deed
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.sheets import load_sheet
from assistant.games.gifts.talk.own_words import in_own_words
from assistant.games.gifts.view import show
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import phrasebook
from assistant.stage import Stage
from assistant.stage.questions import choice

_ROLLS = ((2, 3, 5, 6), (1, 2, 3, 3))
# Each step's line in the word files, and its command.
_STEPS = (
    ("first_roll", "roll"),
    ("recruit", "recruit Astrid 5"),
    ("harbour", "harbour North"),
    ("road", "visit 1 3"),
    ("house", "visit 2 6"),
    ("part", "recruit Leif 2"),
    ("no_die", "visit 4"),
    ("second_roll", "roll"),
    ("question", "ask moves"),
    ("joker", "joker nudge 3 to 4"),
    ("crew", "recruit Leif 4"),
    ("done", "done"),
)


def teach(stage: Stage, player: str, first: int, reached: Callable[[int], None]) -> Dialogue[None]:
    """Begins at step `first`, and reports each step that is reached so that a resumed lesson can go on there."""
    if first >= len(_STEPS):
        return
    words = stage.words
    say = Naming(words, load_sheet("small"))
    game = rounds.join(State(say.sheet, last_round=len(_ROLLS)), player, "speaking")
    for _, command in _STEPS[:first]:
        game, _ = _carried_out(say, game, command)
    skip = choice(words, "skip", "gifts_lesson.skip")
    asked = [
        replace(one, said_only=True)
        for one in queries(phrasebook(say.lang, say.sheet), ())
        if one.value is AboutGame.RULES or isinstance(one.value, AboutSheet)
    ]
    yield Offer(lambda: _remark(words("gifts_lesson.status")), lambda: _remark(words("gifts_lesson.no_undo")))
    yield Say(words("gifts_lesson.again" if first else "gifts_lesson.begin"))
    for step, (key, command) in enumerate(_STEPS[first:], first + 1):
        yield show(game, words.lang)
        yield Say(words(f"gifts_lesson.step.{key}"))
        wanted = _choice(say, game, command)
        prompt = words("gifts_lesson.prompt", move=wanted.label)
        choices, help = (wanted.gives(True), skip.gives(False)), words("gifts_lesson.help", move=wanted.label)
        respond = partial(_answer, Answers(say, game.current.board))
        asides = as_asides((one for one in asked if one.command != command), respond)
        if not (yield from ask(in_own_words(say, Ask("lesson", prompt, choices, player, asides, help=help), respond))):
            reached(len(_STEPS))
            return
        reached(step)
        game, told = _carried_out(say, game, command)
        yield Sound("dice" if command == "roll" else "right")
        if told:
            yield Say(told)
    yield Say(commentary.itemised(say, game.seats[0]))
    yield Say(words("gifts_lesson.end"))


def _choice(say: Naming, game: State, command: str) -> Choice[object]:
    if command in ("roll", "ask moves"):
        return choice(say.words, command, "gifts_phrases.throw" if command == "roll" else "gifts_phrases.ask.moves")
    return phrasebook(say.lang, say.sheet).choice(legal_move(game.current.board, command))


def _carried_out(say: Naming, game: State, command: str) -> tuple[State, str]:
    board = game.current.board
    if command == "roll":
        dice = _ROLLS[game.round]
        return rounds.roll(game, dice), say.line("gifts.in_hand", n=len(dice), dice=say.dice(dice))
    if command == "ask moves":
        return game, sentences(*Answers(say, board).moves())
    deed = Deed(game.current.name, legal_move(board, command), board)
    return rounds.play(game, deed.move), commentary.outcome(say, deed)


def _answer(answers: Answers, query: Query) -> Dialogue[None]:
    told = query.answer(answers) if isinstance(query, AboutSheet) else [answers.say.line("gifts_answers.rules")]
    yield Say(sentences(*told))


def _remark(text: str) -> Dialogue[None]:
    yield Say(text)
