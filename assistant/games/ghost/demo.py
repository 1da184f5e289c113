"""One turn with nobody at the table: the real dialogue, refereeing a video of the sample box."""

import contextlib

from assistant.dialogue import Dialogue, Look, Offer, Say, Turn, Wait
from assistant.games.base import DEMO_PLAYERS, Game
from assistant.games.ghost.setup.sample import learn_sample
from assistant.games.ghost.vision.calibration import Calibration
from assistant.stage import Stage


def one_turn(game: Game, stage: Stage, seed: int) -> Dialogue[None]:
    yield Say(stage.words("ghost.demo.begins"))
    learn_sample(stage.words.lang).save(Calibration.path(stage.home.path))
    yield Wait(quiet=0)
    with stage.camera.switched_on():
        journal = game.begin(stage, DEMO_PLAYERS, seed, {"table": "camera"})
        with contextlib.closing(game.play(stage, journal)) as playing:
            step = next(playing)
            while step != Turn(DEMO_PLAYERS[1]):
                step = playing.send((yield step))
        journal.release()
        yield Look(None)
        yield Offer()
