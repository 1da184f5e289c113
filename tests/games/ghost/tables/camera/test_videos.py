"""Rendered frames through the real tracker, referee and host."""

from dataclasses import replace

import pytest

from tests.support.filming import FilmEyes
from tests.support.ghost import Game
from tests.support.scenes import Light, Scene

FPS = 10


def refereed(film, **options):
    game = Game(table="camera", eyes=FilmEyes(film), **options)
    game.wait(film.seconds)
    return game


@pytest.mark.slow
def test_a_turn_with_the_doors_closed_after_the_rumble(rendered_box, calibration):
    film = rendered_box[0].film(fps=FPS).wait(1)
    doors = [film.door_of(0), film.door_of(1), film.door_of(7)]
    for door in doors:
        film.turn_clock().wait(0.3).open_door(door)
    film.put_balls(2).wait(0.5).rumble(sunk=1, beside=1, seconds=6).wait(2).close_doors().wait(0.5)
    game = refereed(film, countdown="5")
    assert [(door, right) for door, _, right in game.facts("door")] == list(
        zip(doors, (True, True, False), strict=True)
    )
    assert {door for (door,) in game.facts("hover")} == set(doors)
    assert game.facts("sunk") == [(1, 7, "camera", True)]
    assert game.facts("turn") == [("Ada",), ("Ben",)]
    assert "Please" not in game.transcript
    (crop,) = game.home.path.rglob("*.jpg")
    assert crop.read_bytes().startswith(b"\xff\xd8")


@pytest.mark.slow
def test_a_clumsy_turn(rendered_box, calibration):
    film = rendered_box[0].film(fps=FPS).wait(1)
    first, second = film.door_of(0), film.door_of(5)
    neighbour = next(door for door in (first % 13 + 1, (first - 2) % 13 + 1) if door != second)
    film.turn_clock().open_door(first, neighbour).wait(1).close_doors(neighbour)
    film.turn_clock(2).wait(1.5).turn_clock(-1).open_door(second).close_doors()
    film.put_balls(2).wait(2.5).put_balls(1).wait(0.5).rumble(sunk=1, seconds=6, away=True).wait(4)
    game = refereed(film, countdown="5")
    assert [(door, right) for door, _, right in game.facts("door")] == [(first, True), (second, False)]
    for advice in (f"Door {neighbour} came up", "one step too far", "too many balls", "unverified"):
        assert advice in game.transcript
    assert game.facts("sunk") == [(1, 7, "camera", False)]


@pytest.mark.slow
def test_a_ghost_that_shows_only_its_edge_and_a_door_dropped_on_the_clock(rendered_box, calibration):
    scene = Scene(replace(rendered_box[0].edition, ghost="hidden"), rendered_box[0].table)
    film = scene.film(fps=FPS).wait(1).turn_clock().wait(0.5)
    door = film.door_of(0)
    film.hold(turn=0, pitch=100).move_ghost(door, hover=2.5).hold(turn=0, pitch=55).drop_door(door).wait(3)
    game = refereed(film)
    story = ["Tip its face up", f"Door {door}.", "It may be a dropped door"]
    assert [part for line in game.said for part in story if part in line] == story
    assert game.facts("hover") == [(door,)]


@pytest.mark.slow
def test_a_finger_that_darts_into_the_moving_lid_leaves_the_count_unverified(rendered_box, calibration):
    film = rendered_box[0].film(fps=FPS).wait(1)
    for motif in (0, 7):
        film.turn_clock().wait(0.3).open_door(film.door_of(motif))
    film.put_balls(1).wait(0.5).rumble(sunk=1, seconds=6).dip_finger(film.seconds - 2.7, 0.4).wait(3)
    assert refereed(film, countdown="5").facts("sunk") == [(1, 7, "camera", False)]


@pytest.mark.slow
def test_a_camera_that_zooms_and_pans_by_itself_neither_starts_the_countdown_nor_spoils_the_count(
    rendered_box, calibration
):
    film = rendered_box[0].film(fps=6).wait(1)
    for motif in (0, 7):
        film.cut(ring=motif and 1).wait(1).cut(open_doors=film.table.open_doors | {film.door_of(motif)}).wait(2)
    lifted = film.put_balls(1).wait(4).seconds
    game = refereed(
        film.rumble(sunk=1, seconds=5).wait(4).drift(zoom=0.1, pan=(12, -8), start=lifted - 5), countdown="5"
    )
    assert game.of("count")[0]["t"] > lifted
    assert game.facts("sunk") == [(1, 7, "camera", True)]


@pytest.mark.slow
def test_a_picture_with_no_colour_is_named_as_the_cause(rendered_box, calibration):
    film = rendered_box[0].film(fps=2, light=Light(colour=False, noise=0)).wait(7)
    game = refereed(film)
    assert game.transcript.count("The picture has no colour") == 1
    assert "I can't see the box" not in game.transcript
