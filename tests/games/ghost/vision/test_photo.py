import functools
import json
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.games.ghost.vision.learn.all_parts import learn, learn_folder
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.vision.picture_files import read_picture
from tests.support.scenes import LIGHTS, Ghost, Hand, Pose, Scene
from tests.support.sightings import plain_box


@functools.cache
def reader():
    return PhotoReader(plain_box()[2])


def balls(**kinds):
    return plain_box()[0].balls(np.random.default_rng(1), **kinds)


def cards_in(sighting):
    return {door.number: door.motif for door in sighting.doors if door.state != "closed"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        np.rot90,
        np.fliplr,
        lambda image: cv2.resize(image, (4608, 2592)),
        lambda image: cv2.convertScaleAbs(image * np.float32([0.4, 0.55, 0.7])),
    ],
    ids=["turned", "mirrored", "12 megapixels", "dim and warm"],
)
def test_another_camera_or_light_needs_no_new_calibration(change):
    scene = plain_box()[0]
    shot = scene.shoot(open_doors=frozenset({2, 9}), ring=4, balls=balls(seated=3, loose=1))
    sighting = reader()(np.ascontiguousarray(change(shot.image)))
    assert cards_in(sighting) == {door: scene.table.cards[door - 1] for door in (2, 9)}
    assert (sighting.clock, sighting.lid.in_holes, sighting.lid.loose, sighting.ghost) == (4, 3, 1, None)


def test_a_box_turned_by_exactly_one_door_keeps_its_numbers():
    scene = plain_box()[0]
    shot = scene.shoot(box=scene.table.box.moved(turn=360 / 13), open_doors=frozenset({5}))
    assert cards_in(reader()(shot.image)) == {5: scene.table.cards[4]}


@pytest.mark.parametrize("light", ["day", "dim"])
def test_neither_painted_balls_nor_those_beside_a_hole_count(light):
    scene = plain_box()[0]
    assert scene.edition.painted_balls
    shot = scene.shoot(
        balls=balls(seated=1, loose=0, beside=3), lid=scene.table.lid.moved(turn=180), light=LIGHTS[light]
    )
    lid = reader()(shot.image).lid
    assert (lid.in_holes, lid.shown) == (1, 3)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "stills"), [(7036, (4, 10)), (7057, (1, 4))])
def test_clear_glass_seen_from_low_down_is_never_miscounted(seed, stills):
    scene = Scene.wide(seed)
    photos = scene.setup_photos(untidy=True)
    read = PhotoReader(learn({name: photos[name] for name in ("closed", "open", "lid-empty", "lid-full")}))
    for shot in map(scene.still, stills):
        lid, truth = read(shot.image).lid, shot.truth["lid"]
        assert lid.in_holes in (None, truth["in_holes"])
        assert lid.seated >= truth["in_holes"] - 1


@pytest.mark.slow
def test_a_ball_at_the_edge_of_a_hole_is_not_counted_on_a_plain_lid_behind_a_bent_lens():
    scene = Scene.wide(9085)
    box = scene.table.box.moved(turn=scene.edition.rng("turn 3").uniform(0, 360))
    shot = scene.still(3, box=box, ghost=None, loose_doors=())
    assert shot.truth["lid"] == {"in_holes": 0, "loose": 1, "covered": False}
    assert PhotoReader(learn(scene.setup_photos(untidy=True)))(shot.image).lid.seated == 0


@pytest.mark.slow
def test_a_lid_with_a_hand_in_it_is_not_counted():
    lid = plain_box()[0].table.lid
    sight = reader()(plain_box()[0].shoot(balls=balls(seated=2, loose=0), hands=(Hand(lid.x, lid.y),)).image).lid
    assert (sight.in_holes, sight.reached_into) == (None, True)


@pytest.mark.parametrize(("turn", "pitch"), [(0, 50), (180, 130)], ids=["from the front", "from behind"])
def test_an_upright_ghosts_arm_tells_the_door_under_its_hidden_magnet(turn, pitch):
    scene = Scene(replace(plain_box()[0].edition, ghost="hidden"), plain_box()[0].table)
    ghost = Ghost(*scene.film().door_place(7), turn=turn, pitch=pitch)
    assert reader()(scene.shoot(ghost=ghost).image).ghost.door == 7


@pytest.mark.slow
def test_a_magnet_that_sticks_out_over_a_door_of_its_own_colour_is_not_given_to_the_door_under_the_hand():
    scene = Scene.plain(1, layout="square", door_colour="#b5362c", door_size=39, ghost="upright", stalk=18)
    read, named = PhotoReader(learn(scene.setup_photos())), {}
    for door in range(1, 14):
        x, y, z = scene.film().door_place(door)
        named[door] = read(scene.shoot(ghost=Ghost(x - 17, y, z, pitch=50, dangles=False)).image).ghost.door
    assert all(given in (None, door) for door, given in named.items()), named
    assert any(named.values())


def test_a_door_on_the_clock_is_a_stray_and_those_beside_the_box_are_not():
    scene = plain_box()[0]
    assert reader()(scene.shoot(open_doors=frozenset({7}), loose_doors=scene.laid_aside(3)).image).stray_near is None
    x, y, z = scene.table.box.place(*np.multiply(scene.edition.doors[6][:2], 0.5), 39)
    assert reader()(scene.shoot(loose_doors=(Pose(x, y, 35, z),)).image).stray_near == 7


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (360, 640, 3)])
def test_a_picture_of_nothing_shows_nothing(shape):
    sighting = reader()(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8))
    assert {door.state for door in sighting.doors} == {None}
    assert (sighting.clock, sighting.lid, sighting.ghost) == (None, None, None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["box-a", "box-b"])
def test_boxes_from_another_renderer_are_read_turned_mirrored_and_recoloured(shared, name):
    folder = shared / "table" / name
    read = PhotoReader(learn_folder(folder / "setup"))
    opened, *rows = map(json.loads, (folder / "truth.jsonl").read_text().splitlines()[:4])
    doors = read(read_picture(folder / opened["file"])).doors
    doors = [min(doors, key=lambda door: math.dist(door.centre, (slot["x"], slot["y"]))) for slot in opened["doors"]]
    motifs = {slot["motif"]: door.motif for slot, door in zip(opened["doors"], doors, strict=True)}
    changes = (np.rot90, np.fliplr, lambda image: cv2.convertScaleAbs(image * np.float32([1.2, 1, 0.8])))
    for row, change in zip(rows, changes, strict=True):
        sighting = read(np.ascontiguousarray(change(read_picture(folder / row["file"]))))
        assert (sighting.clock, sighting.lid.in_holes) == (motifs[row["clock"]["motif"]], row["lid"]["in_holes"])
        for slot, door in zip(row["doors"], doors, strict=True):
            assert slot["covered"] or sighting.doors[door.number - 1].motif == motifs.get(slot["motif"])
