"""The view is checked before each game, on rendered frames."""

from dataclasses import replace

import pytest

from tests.support.filming import FilmEyes, play_on
from tests.support.ghost import Game
from tests.support.scenes import Light


def begun(scene, lang="en", by=(0, 0), **changes):
    """With box and lid shifted together."""
    box, lid = (thing.moved(x=by[0], y=by[1]) for thing in (scene.table.box, scene.table.lid))
    film = scene.film(fps=4, **{"box": box, "lid": lid} | changes).wait(3)
    game = Game(table="camera", lang=lang, eyes=FilmEyes(film))
    play_on(game, film)
    return game, film


def outwards(thing, distance):
    return (distance if thing.x > 0 else -distance, 0)


@pytest.mark.slow
def test_nothing_is_said_of_a_good_view_and_the_game_does_not_wait(rendered_box, calibration):
    game, _ = begun(rendered_box[0])
    assert "view" not in game.transcript and "cut off" not in game.transcript
    assert game.of("turn")[0]["t"] < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(("thing", "other"), [("lid", "box"), ("box", "lid")])
def test_it_says_before_the_first_turn_which_way_to_move_what_is_cut_off(
    rendered_box, calibration, thing, other, mirrored
):
    scene = rendered_box[0]
    camera = replace(scene.table.camera, mirrored=mirrored)
    game, film = begun(scene, by=outwards(getattr(scene.table, thing), 190), camera=camera)
    advice = (
        f"The {thing} is cut off at its outer side. Slide box and lid a hand's width towards the side where the {other}"
    )
    assert game.transcript.index(advice) < game.transcript.index("your turn")
    assert "The view is good." in play_on(game, film.cut(box=scene.table.box, lid=scene.table.lid).wait(5))


@pytest.mark.slow
@pytest.mark.parametrize(("by", "advice"), [(-130, "width away from the camera"), (170, "width towards the camera")])
def test_near_and_far_go_by_the_camera(rendered_box, calibration, by, advice):
    assert advice in begun(rendered_box[0], by=(0, by))[0].transcript


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "changes", "advice"),
    [("de", {"lid": None}, "Der Deckel ist nicht im Bild"), ("en", {"light": Light(0.03)}, "too dark")],
)
def test_other_flaws_are_named(rendered_box, calibration, lang, changes, advice):
    assert advice in begun(rendered_box[0], lang, **changes)[0].transcript


@pytest.mark.slow
def test_players_who_begin_all_the_same_lose_no_try_and_are_not_nagged(rendered_box, calibration):
    game, film = begun(rendered_box[0], lid=None)
    door = film.door_of(0)
    play_on(game, film.cut(ring=0).wait(1).cut(open_doors=frozenset({door})).wait(65))
    assert [(number, right) for number, _, right in game.facts("door")] == [(door, True)]
    assert game.transcript.count("The lid is not in view") == 3
