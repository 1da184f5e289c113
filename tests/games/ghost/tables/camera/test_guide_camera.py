"""Guidance in a real game: rendered frames through the tracker, MediaPipe and the host."""

import importlib.util

import pytest

from assistant.store import models
from tests.support.filming import FilmEyes, play_on
from tests.support.ghost import Game
from tests.support.scenes import Hand


def begin(rendered_box):
    film = rendered_box[0].film(fps=8).wait(1)
    game = Game(table="camera", eyes=FilmEyes(film))
    play_on(game, film.turn_clock().wait(0.5))
    return game, film


@pytest.mark.slow
def test_the_magnet_is_guided_to_a_door(rendered_box, calibration):
    game, film = begin(rendered_box)
    play_on(game, film.move_ghost(4))
    game.send("guide me to door eleven")
    assert "Left." in play_on(game, film.move_ghost(4, seconds=0.2))
    assert play_on(game, film.move_ghost(11, seconds=2, hover=1)).endswith("That is door 11.")
    assert not game.of("door")


@pytest.mark.slow
def test_a_finger_explores_doors_an_open_card_and_the_lid(rendered_box, calibration):
    if not importlib.util.find_spec("mediapipe") or not models.find(models.name_for("pointing")):
        pytest.skip("MediaPipe or its hand model is missing")

    def point_at(place):
        return play_on(game, film.cut(hands=(Hand(*place[:2], z=15, grip="point"),)).wait(1))

    game, film = begin(rendered_box)
    cards = list(film.table.cards)
    cards[film.door_of(0) - 1], cards[8] = cards[8], 0
    play_on(game, film.cut(cards=tuple(cards)).open_door(9).wait(0.5))
    assert "Door 5" not in point_at(film.door_place(5))
    game.send("pointing on")
    assert point_at(film.door_place(5)) == "Door 5."
    assert point_at(film.door_place(9)) == "Door 9 is open: picture Alpha."
    assert point_at(film.table.lid.place(-50, 30)) == "The lid."
    assert len(game.of("door")) == 1
