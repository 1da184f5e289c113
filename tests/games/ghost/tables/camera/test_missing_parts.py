"""Whole games through the real tracker, with each part of the calibration missing in turn."""

import pytest

from assistant.games.ghost.vision.calibration import Calibration
from assistant.store import paths
from tests.support.filming import FilmEyes, play_on
from tests.support.ghost import Game
from tests.support.sightings import plain_box, plain_box_without


class Evening:
    """Ada finds a door, misses one and sinks her ball. Then Ben finds two, and wins."""

    def __init__(self, missing):
        plain_box_without(missing).save(Calibration.path(paths.home()))
        self.film = plain_box()[0].film(fps=4)
        self.game = Game(table="camera", eyes=FilmEyes(self.film), countdown="5", doors=2)
        self.opening = " ".join(self.game.said) + play_on(self.game, self.film.wait(1))

    def turn_clock(self):
        return play_on(self.game, self.film.cut(ring=(self.film.table.ring + 1) % 12).wait(1.25))

    def lift(self, right):
        self.door = self.film.door_of(self.film.table.ring + (0 if right else 5))
        return play_on(self.game, self.film.cut(open_doors=self.film.table.open_doors | {self.door}).wait(2.25))

    def rumble(self):
        balls = self.film.scene.balls(self.film.scene.edition.rng("ball"), seated=0, loose=1)
        play_on(self.game, self.film.cut(open_doors=frozenset(), balls=balls).wait(1))
        self.game.send("go")
        return play_on(self.game, self.film.rumble(sunk=1, seconds=3).wait(5))

    def play(self, tell=lambda evening, right: None, count=None):
        for right in (True, False, None, True, True):
            if right is None:
                self.rumble()
                self.game.send(*[count] if count else [])
            else:
                self.turn_clock()
                self.lift(right)
                tell(self, right)
        assert [right for *_, right in self.game.facts("door")] == [True, False, True, True]
        assert self.game.of("end")[0]["winners"] == ["Ben"]
        assert not self.game.of("refused")
        return self.game


@pytest.mark.slow
def test_without_the_lid_the_players_count():
    evening = Evening("lid")
    assert "You tell me how many balls lie in holes." in evening.opening
    assert evening.play(count="balls 1").facts("sunk") == [(1, 7, "player", False)]


@pytest.mark.slow
def test_without_the_magnet_nobody_is_promised_it_or_asked_to_show_it():
    game = Evening("magnet").play()
    assert game.facts("sunk") == [(1, 7, "camera", True)]
    assert "under the magnet" not in game.transcript
    assert "Tip its face" not in game.transcript


@pytest.mark.slow
def test_without_the_clock_each_card_is_read_out_and_the_players_judge():
    def tell(evening, right):
        assert evening.game.question[1] == "verdict"
        assert evening.game.said[-1] == "Right or wrong?"
        assert evening.game.said[-2].startswith("Door ")
        evening.game.send("right" if right else "wrong")

    game = Evening("clock").play(tell)
    assert all(door and motif for door, motif, _ in game.facts("door"))
    assert {motif for (motif,) in game.facts("target")} == {None}
    assert game.facts("sunk") == [(1, 7, "camera", True)]
    assert "the chest" not in {plain_box_without("clock").motif_name(game.stage.words, n) for n in range(13)}


@pytest.mark.slow
def test_without_the_doors_the_clock_is_read_out_and_the_players_judge():
    game = Evening("doors").play(lambda evening, right: evening.game.send("right" if right else "wrong"))
    names = [plain_box_without("doors").motif_name(game.stage.words, motif) for motif in range(4)]
    assert [motif for (motif,) in game.facts("target")] == names
    assert game.facts("sunk") == [(1, 7, "camera", True)]
