"""One round with nobody at the table: the real dialogue, answered by the program."""

import contextlib

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Event, Offer, Say, Wait
from assistant.games.base import DEMO_PLAYERS, Game
from assistant.games.gifts.rules.moves import Done
from assistant.games.gifts.sheets import JokerUse
from assistant.stage import Stage


def one_round(game: Game, stage: Stage, seed: int) -> Dialogue[None]:
    yield Say(stage.words("gifts.demo.begins"))
    journal = game.begin(stage, DEMO_PLAYERS, seed, {"dice": "virtual"})
    rolled = False
    prompted: set[tuple[str | None, str]] = set()
    with contextlib.closing(game.play(stage, journal)) as playing:
        step = next(playing)
        while True:
            question = step.ask if isinstance(step, Wait) else None
            if question is None:
                rolled |= isinstance(step, Event) and step.name == "roll"
                step = playing.send((yield step))
            elif rolled and question.expect == "roll":
                break
            else:
                move = _plain_move(question)
                if (question.player, question.expect) not in prompted:  # once is enough to hear how it sounds
                    prompted.add((question.player, question.expect))
                    yield Say(question.prompt)
                yield Say(stage.words("gifts.demo.says", player=question.player or DEMO_PLAYERS[0], move=move.label))
                yield Wait(quiet=0.3)
                step = playing.send(Chosen(move.value))
    journal.release()
    yield Offer()


def _plain_move(question: Ask[object]) -> Choice[object]:
    """The players pick from opposite ends of the list, so that their turns differ."""
    moves = [move for move in question.moves if not isinstance(move.value, JokerUse)]
    useful = [move for move in moves if move.value not in (Done(), False)] or moves
    return useful[-1 if question.player == DEMO_PLAYERS[1] else 0]
