"""A ghost whose face does not tell where its magnet is."""

from dataclasses import replace

import pytest

from assistant.dialogue import Frame
from assistant.games.ghost.tables.camera.witness import HOVER_SPEED, Witness
from assistant.games.ghost.vision.learn.all_parts import NEEDED, learn
from assistant.games.ghost.vision.track.tracker import Tracker
from tests.support.scenes import Scene
from tests.support.sightings import plain_box


def film_of(**edition):
    scene = plain_box()[0]
    return Scene(replace(scene.edition, **edition), scene.table).film(10).wait(0.6)


def box_of(scene):
    return learn({name: photo for name, photo in scene.setup_photos().items() if name not in NEEDED["lid"]})


def watched(frames, calibration=None):
    """The doors that are named, and whether a ghost was seen at all."""
    tracker, witness, named = Tracker(calibration or plain_box()[2]), Witness(), []
    for t, image in frames:
        witness.see(t, tracker(Frame(t, image)))
        named += filter(None, [witness.hand.arrived])
    return named, witness.hand.ghost_at > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("turn", "pitch"),
    [(180, 130), (-60, 60), (170, 55), (20, 125)],
    ids=["blank back", "arm under the hand", "nearly edge-on", "a sliver"],
)
def test_the_outline_that_shows_beside_the_hand_tells_the_door(turn, pitch):
    film = film_of(ghost="hidden", blank_back=True).hold(turn, pitch).move_ghost(2, 0.5, 1.6)
    assert watched(film.frames())[0] == [2]


@pytest.mark.slow
def test_a_ghost_that_rests_over_the_clock_names_no_door_though_its_hand_is_over_one():
    film = film_of(ghost="hidden", blank_back=True).hold(170, 55).move_ghost_to(-40, 30, 0.5, 1)
    assert watched(film.frames()) == ([], True)


@pytest.mark.slow
def test_a_line_that_may_end_at_either_of_two_doors_names_neither():
    assert watched(film_of(ghost="hidden").hold(-90, 90).move_ghost(4, 0.5, 1).frames())[0] == []


@pytest.mark.slow
def test_a_white_sleeve_and_a_card_that_a_hand_lays_bare_are_no_ghost():
    film = film_of(sleeve="#e4e4e0", skin="#e9b996").turn_clock()
    film.reach(film.door_place(1), 1.2, "fist", open_doors=frozenset({1}))
    assert watched(film.frames()) == ([], False)


@pytest.mark.slow
def test_a_ghost_whose_face_a_slow_zoom_pushes_out_of_the_picture_still_names_its_door():
    assert watched(film_of().wait(1.5).move_ghost(10, 0.5, 1).drift(zoom=0.14).frames())[0] == [10]


@pytest.mark.slow
def test_a_faint_magnet_that_shows_only_now_and_then_has_not_moved():
    film = film_of(ghost="upright", stalk=16).hold(0, 20, dangles=False).move_ghost(2, 0.5, 1)
    scenes, tracker = (film.scene, film_of(ghost="hidden", stalk=16).scene), Tracker(box_of(film.scene))
    images = (scenes[n // 2 % 2].shoot(table, n).image for n, table in enumerate(film.tables))
    ghosts = [tracker(Frame(n / film.fps, image)).ghost for n, image in enumerate(images)]
    assert all(ghost.door == 2 and ghost.speed < HOVER_SPEED for ghost in ghosts[-7:])


@pytest.mark.slow
def test_the_other_arm_of_a_ghost_that_is_nearly_the_same_on_both_sides_names_no_door():
    scene = Scene.random(537, size=(960, 540), ghost="hidden", two_arms=True)
    film = scene.film(10).hold(-30, 53).wait(1).move_ghost(9, 0.7, 2.5)
    assert watched(film.frames(), box_of(scene))[0] in ([], [9])
