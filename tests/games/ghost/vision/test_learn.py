import functools
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.vision.learn.all_parts import PHOTOS, learn, study
from assistant.games.ghost.vision.learn.doors import learn_doors
from assistant.games.ghost.vision.learn.figure import learn_ghost
from assistant.games.ghost.vision.learn.folder import photos_in
from assistant.games.ghost.vision.learn.holes import learn_holes
from assistant.games.ghost.vision.learn.ring import STEPS, learn_ring
from assistant.games.ghost.vision.learn.stored import assemble, box_of
from assistant.games.ghost.vision.learn.trial import try_lid
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.vision.picture_files import write_picture
from assistant.words import LANGUAGES, Words
from tests.support.scenes import Ghost, Scene
from tests.support.sightings import Tally, plain_box

MISSING = "ghost_vision.learn.missing"


@functools.cache
def doors_alone():
    return learn_doors(plain_box()[1]["closed"], plain_box()[1]["open"])


def refusal(step, *arguments):
    """Why the step failed, and the photos that it names in every language."""
    with pytest.raises(Problem) as caught:
        step(*arguments)
    photos = caught.value.values["photos"]
    assert all(", ".join(photos) in Words(lang).explain(caught.value) for lang in LANGUAGES)
    return caught.value.key.removeprefix("ghost_vision.learn."), *photos


def lid_of_scene(scene, **how):
    photos = scene.setup_photos(**how)
    lids = photos["lid-empty"], photos["lid-full"]
    return try_lid(learn_holes(learn_doors(photos["closed"], photos["open"]), *lids), *lids)


def hand_held(photo, rng):
    height, width = photo.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    shaken = cv2.getPerspectiveTransform(corners, corners + rng.uniform(-14, 14, (4, 2)).astype(np.float32))
    return cv2.convertScaleAbs(cv2.warpPerspective(photo, shaken, (width, height)), alpha=rng.uniform(0.8, 1.1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "view", "shaky"),
    [
        (7, {"size": (1280, 720), "tilt": 42, "mirrored": True, "layout": "ring", "marble": "light"}, False),
        (5, {"size": (854, 480), "tilt": 15, "layout": "square", "marble": "green"}, False),
        (1, {"size": (960, 540), "tilt": 25, "layout": "irregular", "marble": "dark"}, True),
    ],
)
def test_any_edition_is_learned_and_read(seed, view, shaky):
    scene, rng = Scene.random(seed, **view), np.random.default_rng(seed)
    calibration = learn({name: hand_held(p, rng) if shaky else p for name, p in scene.setup_photos().items()})
    assert calibration.holes == scene.edition.hole_count
    read, tally = PhotoReader(calibration), Tally()
    for shot in map(scene.still, range(4)):
        sighting = read(shot.image)
        tally.add(sighting, shot.truth, scene.edition.motifs)
        for door, truth in zip(sighting.doors, shot.truth["doors"], strict=True):
            assert math.dist(door.centre, (truth["x"], truth["y"])) < sighting.door_width / 4
    assert tally.wrong() == 0, tally
    assert min(tally.share("doors"), tally.share("cards")) > 0.9, tally
    assert min(tally.share("clock"), tally.share("lid")) > 0.6, tally


@pytest.mark.slow
def test_missing_photos_are_named_whatever_the_suffixes_of_the_others(tmp_path):
    names = [*STEPS, "closed", "open", "lid-empty"]
    for name, suffix in zip(names, [".JPG", ".jpeg", ".png"] * 5, strict=True):
        write_picture(tmp_path / f"{name}{suffix}", plain_box()[1][name])
    lesson = study(photos_in(tmp_path, PHOTOS))
    missing = {part: (why.key, *why.values["photos"]) for part, why in lesson.failed.items()}
    assert missing == {"magnet": (MISSING, "ghost"), "lid": (MISSING, "lid-full")}
    assert lesson.learned == ("doors", "clock")


@pytest.mark.slow
def test_bad_photos_of_the_doors_are_named():
    scene, photos, _ = plain_box()
    assert refusal(learn_doors, photos["open"], photos["closed"]) == ("doors_swapped", "closed", "open")
    assert refusal(learn_doors, photos["closed"], photos["closed"]) == ("doors_none", "closed", "open")
    one_left_on = scene.shoot(open_doors=frozenset(range(1, 13))).image
    assert refusal(learn_doors, photos["closed"], one_left_on) == ("doors_count", "closed", "open")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 1], ("ring_skipped", "clock-10", "clock-11", "clock-12")),
        ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11], ("ring_doubled", "clock-11", "clock-12")),
        ([1, 2, 7, 4, 5, 6, 3, 8, 9, 10, 11, 12], ("ring_order", "clock-03", "clock-07")),
    ],
)
def test_a_wrong_step_of_the_ring_is_named(order, expected):
    photos = plain_box()[1]
    assert refusal(learn_ring, doors_alone(), [photos[STEPS[step - 1]] for step in order]) == expected


def test_a_hand_that_slipped_off_the_ring_is_noticed():
    scene, photos, _ = plain_box()
    steps = [*(photos[name] for name in STEPS[:11]), scene.shoot(ring=10, hour=0).image]
    assert refusal(learn_ring, doors_alone(), steps) == ("ring_slipped", "clock-12")


@pytest.mark.slow
def test_a_pale_lid_beside_a_black_box_and_a_silver_magnet_on_a_cream_clock():
    scene = Scene.random(208, size=(960, 540), face_colour="#e4d7b0", magnet_colour="#b9bcc2", ghost="upright")
    sighting = PhotoReader(learn(scene.setup_photos()))(scene.shoot(ghost=Ghost(*scene.film().door_place(7))).image)
    walls = np.float32(scene.table.camera.project(scene.table.lid.corners()))
    assert all(cv2.pointPolygonTest(walls, corner, True) > -5 for corner in sighting.lid.outline)
    assert sighting.ghost.door == 7


@pytest.mark.slow
@pytest.mark.parametrize("seed", [518, 558])
def test_a_dial_is_not_taken_for_its_mirror_image(seed):
    scene = Scene.random(seed, size=(960, 540))
    photos = {name: photo for name, photo in scene.setup_photos().items() if name in ("closed", "open", *STEPS)}
    read, table = PhotoReader(learn(photos)), scene.still(1).table
    turned = [table.but(box=table.box.moved(turn=turn)) for turn in (86, 126, 200)]
    mirrored = table.but(camera=replace(table.camera, mirrored=not table.camera.mirrored))
    for shot in map(scene.shoot, [*turned, mirrored, scene.setup_tables()["open"]]):
        sighting = read(shot.image)
        for door, truth in zip(sighting.doors, shot.truth["doors"], strict=True):
            assert math.dist(door.centre, (truth["x"], truth["y"])) < sighting.door_width / 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", [529, 3023])
def test_balls_that_look_like_the_empty_holes_are_never_miscounted(seed):
    scene = Scene.random(seed) if seed == 529 else Scene.wide(seed)
    holes = lid_of_scene(scene, untidy=seed != 529)
    assert len(holes.layout.holes) == scene.edition.hole_count
    read = PhotoReader(assemble(None, holes))
    for shot in map(scene.still, (2, 3, 5)):
        assert read(shot.image).lid.in_holes in (None, shot.truth["lid"]["in_holes"])


@pytest.mark.slow
def test_on_a_plain_floor_a_ball_that_touches_a_hole_does_not_pull_the_hole_under_it():
    scene = Scene.wide(5, floor="plain")
    shot = scene.still(4)
    assert (shot.truth["lid"]["in_holes"], shot.truth["lid"]["loose"]) == (3, 1)
    assert PhotoReader(assemble(None, lid_of_scene(scene, untidy=True)))(shot.image).lid.in_holes == 3


@pytest.mark.slow
def test_bad_photos_of_ghost_and_lid_are_named():
    photos, ring = plain_box()[1], box_of(plain_box()[2])
    assert refusal(learn_ghost, ring, photos["closed"]) == ("no_ghost", "ghost")
    assert refusal(learn_ghost, ring, np.zeros_like(photos["closed"])) == ("no_box", "ghost")
    assert refusal(learn_holes, ring, photos["lid-full"], photos["lid-empty"]) == (
        "lid_swapped",
        "lid-empty",
        "lid-full",
    )
    assert refusal(learn_holes, ring, photos["lid-empty"], photos["closed"]) == ("no_balls", "lid-empty", "lid-full")
