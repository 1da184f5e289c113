"""Shows both games with nobody at the table: the real dialogues, cut short and answered by the program."""

import contextlib

from assistant.dialogue import Ask, Choice, Chosen, Dialogue, Event, Look, Offer, Say, Turn, Wait
from assistant.games import load_game
from assistant.host.stage import Stage

_PLAYERS = ("Ada", "Ben")


def one_ghost_turn(stage: Stage, seed: int) -> Dialogue[None]:
    """Whatever the camera shows is refereed until the second player's turn would begin."""
    game = load_game("ghost")
    journal = game.begin(stage, _PLAYERS, seed, {"table": "camera"})
    with contextlib.closing(game.play(stage, journal)) as playing:
        step = next(playing)
        while step != Turn(_PLAYERS[1]):
            step = playing.send((yield step))
    journal.release()
    yield Look(None)
    yield Offer()


def one_gifts_round(stage: Stage, seed: int) -> Dialogue[None]:
    game = load_game("gifts")
    journal = game.begin(stage, _PLAYERS, seed, {"dice": "virtual"})
    rolled = False
    prompted: set[tuple[str | None, str]] = set()
    with contextlib.closing(game.play(stage, journal)) as playing:
        step = next(playing)
        while True:
            ask = step.ask if isinstance(step, Wait) else step
            if not isinstance(ask, Ask):
                rolled |= isinstance(step, Event) and step.name == "roll"
                step = playing.send((yield step))
            elif rolled and ask.expect == "roll":
                break
            else:
                move = _plain_move(ask)
                if (ask.player, ask.expect) not in prompted:  # once is enough to hear how a question sounds
                    prompted.add((ask.player, ask.expect))
                    yield Say(ask.prompt)
                yield Say(stage.words("cli.demo.says", player=ask.player or _PLAYERS[0], move=move.label))
                yield Wait(quiet=0.3)
                step = playing.send(Chosen(move.command))
    journal.release()
    yield Offer()


def _plain_move(ask: Ask) -> Choice:
    """The players pick from opposite ends of the list, so that their turns differ."""
    moves = [choice for choice in ask.offered if not choice.then and not choice.command.startswith("joker")]
    useful = [choice for choice in moves if choice.command not in ("done", "no")] or moves
    return useful[-1 if ask.player == _PLAYERS[1] else 0]
