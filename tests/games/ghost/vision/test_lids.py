"""Lids of other shapes, and balls where they really come to lie."""

import csv
import functools
import json

import cv2
import numpy as np
import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.vision.learn.all_parts import NEEDED, learn, learn_folder, study
from assistant.games.ghost.vision.parts.lid_nets import Spots
from assistant.games.ghost.vision.parts.loose import LidView, count_loose
from assistant.games.ghost.vision.parts.walls import Walls
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.vision.picture_files import read_picture
from tests.support.scenes import LIGHTS, Hand, Scene
from tests.support.sightings import plain_box

NEAR_RIGHT, FAR_RIGHT, FAR_LEFT = 1, 2, 3  # corners of the lid


def lid_photos(scene):
    tables = scene.setup_tables()
    return {name: scene.shoot(tables[name], grain).image for grain, name in enumerate(NEEDED["lid"])}


@functools.cache
def seen_from(tilt):
    scene = Scene.plain(3, size=(960, 540), tilt=tilt, marble="steel")
    return scene, PhotoReader(learn(lid_photos(scene)))


def seated(scene, count):
    return scene.balls(np.random.default_rng(1), seated=count)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "floor", "tilt"), [("hexagon", "plain", 5), ("oblong", "boards", 25), ("round", "tiles", 15)]
)
def test_a_lid_of_any_shape_with_holes_near_its_walls_is_learned_without_a_box(shape, floor, tilt):
    odd = {"lid_shape": shape, "floor": floor, "lid_height": 20, "hole_reach": 135, "hole_count": 8}
    scene = Scene.plain(1, size=(960, 540), tilt=tilt, marble="green", painted_balls=0, **odd)
    calibration = learn(lid_photos(scene))
    assert calibration.holes == 8
    lid = scene.table.lid.moved(x=6, turn=8)
    seen = PhotoReader(calibration)(scene.shoot(lid=lid, balls=seated(scene, 3), light=LIGHTS["lamp"]).image).lid
    assert seen.in_holes == 3
    floor = np.float32(scene.table.camera.project(lid.corners(5, scene.edition.lid_outline)))
    shared = cv2.intersectConvexConvex(floor, np.float32(seen.outline))[0]
    assert shared > 0.85 * max(cv2.contourArea(floor), cv2.contourArea(np.float32(seen.outline)))


@pytest.mark.slow
@pytest.mark.parametrize(("corner", "way", "turn"), [(FAR_RIGHT, 1, 0), (FAR_LEFT, 1, 0), (NEAR_RIGHT, -1, 180)])
def test_balls_that_touch_in_a_row_along_a_wall_are_counted(corner, way, turn):
    scene, read = seen_from(5)
    balls = seated(scene, 2) + scene.by_the_wall(5, corner, way)
    lid = read(scene.shoot(balls=balls, lid=scene.table.lid.moved(turn=turn)).image).lid
    assert (lid.in_holes, lid.loose) == (2, 5)


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [0, 3])
def test_where_a_wall_could_hide_a_ball_the_loose_ones_get_no_number(hidden):
    scene, read = seen_from(38)
    balls = seated(scene, 2) + scene.by_the_wall(2, FAR_LEFT, -1) + scene.by_the_wall(hidden, NEAR_RIGHT, -1)
    lid = read(scene.shoot(balls=balls).image).lid
    assert (lid.in_holes, lid.loose, lid.shown) == (2, None, 2)


@pytest.mark.slow
def test_only_the_owners_number_rules_out_a_hole_behind_a_wall():
    (steep, read), (above, read_from_above) = seen_from(38), seen_from(5)
    assert not read(steep.shoot().image).lid.knows_all_holes
    assert read_from_above(above.shoot().image).lid.knows_all_holes
    counted = study(lid_photos(steep), balls=steep.edition.hole_count).calibration
    assert PhotoReader(counted)(steep.shoot().image).lid.knows_all_holes


@pytest.mark.slow
@pytest.mark.parametrize("floor", ["plain", "tiles"])
def test_a_hand_of_the_floors_own_colour_is_seen(floor):
    scene = Scene.plain(3, size=(960, 540), floor=floor, floor_colour="#c2ad84", skin="#c2ad84", sleeve="#c2ad84")
    read, lid = PhotoReader(learn(lid_photos(scene))), scene.table.lid
    for grip in ("flat", "point"):
        seen = read(scene.shoot(hands=(Hand(lid.x, lid.y, grip=grip),)).image).lid
        assert seen is None or seen.reached_into


@pytest.mark.slow
def test_a_part_is_not_promised_if_its_own_photos_cannot_be_read(monkeypatch):
    photos = plain_box()[1]
    monkeypatch.setattr("assistant.games.ghost.vision.parts.floor.Print.search", lambda *_: None)
    with pytest.raises(Problem, match="lid_unsure"):
        study({name: photos[name] for name in NEEDED["lid"]})


@pytest.mark.slow
def test_real_marbles_in_a_grey_tray_are_counted(shared):
    folder = shared / "real-lid"
    read = PhotoReader(learn_folder(folder / "setup"))
    rows = list(csv.DictReader((folder / "labels.csv").read_text().splitlines()))
    assert [read(read_picture(folder / row["file"])).lid.in_holes for row in rows] == [
        int(row["label"]) for row in rows
    ]


@pytest.mark.slow
def test_a_wall_is_told_from_its_shadow_and_its_balls_are_counted_or_doubted(shared):
    folder = shared / "table" / "by-the-wall"
    read = PhotoReader(learn_folder(folder / "setup"))
    rows = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    stills = [row for row in rows if row["file"].endswith(".jpg")]
    loose = [(read(read_picture(folder / row["file"])).lid.loose, row["lid"]["loose"]) for row in stills]
    assert all(seen in (None, truth) for seen, truth in loose)
    assert sum(seen is not None for seen, _ in loose) >= 4


@pytest.mark.slow
def test_a_plain_lid_is_found_on_the_far_side_of_a_box_that_was_turned_round():
    scene = Scene.plain(3, size=(960, 540), floor="plain")
    tables = scene.setup_tables()
    read = PhotoReader(learn({name: scene.shoot(tables[name]).image for name in NEEDED["doors"] + NEEDED["lid"]}))
    assert read(scene.shoot(box=scene.table.box.moved(turn=180), balls=seated(scene, 2)).image).lid.in_holes == 2


@pytest.mark.parametrize(("from_the_wall", "loose"), [(1, 1), (3, None), (6, 1)])
def test_a_ball_that_stops_a_balls_width_from_a_near_wall_may_lean_on_a_hidden_one(from_the_wall, loose):
    square = np.array([(0, 0), (50, 0), (50, 50), (0, 50)])
    walls = Walls(square, 7, np.zeros_like)
    slants = np.where(walls.floor.normals[:, 0] < -0.5, -0.2, 0.3)
    ball = Spots(np.array([(from_the_wall + 0.2, 25)]), np.ones(1), np.ones(1))
    assert count_loose(ball, LidView(walls, slants, (), 1)) == (loose, 1)
