"""Questions as a live game asks them, to listen with. Their asides do nothing."""

from assistant.dialogue import Ask, Dialogue
from assistant.games.gifts.history import legal_move
from assistant.games.gifts.rules import rounds
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.sheets import load_sheet
from assistant.games.gifts.talk import questions
from assistant.games.gifts.wording.names import Naming
from assistant.words import Words


def sample_question(words: Words, expect: str) -> Ask[object]:
    """What a live game on the standard island asks in its third round, with told dice."""
    say = Naming(words, load_sheet("standard"))
    players = ("Ada", "Ben")
    game = rounds.join(State(say.sheet), players[0], "speaking")
    for dice, commands in (
        ((2, 3, 4, 5), ("recruit Astrid 5", "harbour North", "visit 1 3", "recruit Leif 2", "recruit Leif 4", "done")),
        ((2, 2, 5, 6), ("recruit Magnus 2", "recruit Helga 5", "done")),
    ):
        game = rounds.roll(game, dice)
        for command in commands:
            game = rounds.play(game, legal_move(game.current.board, command))
    extra = questions.asides(say, players, _unanswered, _unanswered, _unanswered)
    if expect == "roll":
        return questions.roll_ask(say, game, "told", extra)
    return questions.placement_ask(say, rounds.roll(game, (1, 3, 4, 6)), extra, _unanswered, dice_just_said=True)


def _unanswered(*question: object) -> Dialogue[None]:
    yield from ()
