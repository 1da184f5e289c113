import importlib.util
import math
import subprocess
import sys

import cv2
import numpy as np
import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.vision.places import on_box, on_lid
from assistant.games.ghost.vision.sighting import DoorSight, LidSight, Sighting
from assistant.store import models
from assistant.vision.eyes import video_frames
from assistant.vision.hands import FingerFinder, points
from assistant.vision.picture_files import read_picture
from tests.support.pointing import real_pointing_hand

needs_mediapipe = pytest.mark.skipif(not importlib.util.find_spec("mediapipe"), reason="no MediaPipe for this machine")


@pytest.fixture(scope="module")
def finder():
    if not importlib.util.find_spec("mediapipe") or not models.find(models.name_for("pointing")):
        pytest.skip("MediaPipe or its hand model is missing")
    return FingerFinder()


def skeleton(*stretched):
    """A hand that points up the picture, with the given fingers (1 is the index) stretched and the others curled."""
    joints = [(0, 0)]
    for finger in range(5):
        reaches = (100, 140, 170, 195) if finger in stretched else (100, 125, 105, 85)
        joints += [(20 * finger - 40, -reach) for reach in reaches]
    return np.array(joints, float) + 300


def test_only_a_stretched_index_beside_folded_fingers_points():
    assert all(points(skeleton(*fingers)) for fingers in ((1,), (0, 1), (1, 2)))
    assert not any(points(skeleton(*fingers)) for fingers in ((), (2,), (1, 2, 3, 4)))


@pytest.mark.slow
def test_the_tip_of_a_real_finger_is_found_from_most_sides_and_never_misplaced(finder, shared):
    hand, tip = real_pointing_hand(shared)
    misses = []
    for angle in range(0, 360, 30):
        matrix = cv2.getRotationMatrix2D((150, 100), angle, 1)
        matrix[:, 2] += 170, 140
        if found := finder(cv2.warpAffine(hand, matrix, (640, 480), borderMode=cv2.BORDER_REPLICATE)):
            misses.append(math.dist(found, matrix @ (*tip, 1)))
    assert len(misses) >= 10 and max(misses) < 12  # the finger is 20 pixels wide


@pytest.mark.parametrize(("name", "pointing"), [("paper", False), ("rock", False), ("scissors", True)])
def test_a_real_flat_hand_or_fist_is_seen_but_does_not_point(finder, shared, name, pointing):
    picture = read_picture(shared / "hands" / "green-screen" / f"{name}.png")
    assert len(finder.hands(picture)) == 1 and bool(finder(picture)) == pointing


@pytest.mark.slow
def test_real_hands_that_move_chess_pieces_hardly_ever_point(finder, shared):
    frames = [frame.image for frame in video_frames(shared / "hands" / "chess" / "scholarsmate.avi")][::6]
    hands = [joints for image in frames for joints in finder.hands(image)]
    assert len(hands) >= 10 and sum(points(joints) for joints in hands) <= 1


@pytest.mark.slow
def test_it_loads_and_finds_nothing_in_an_empty_picture_without_printing(finder):
    script = (
        "import numpy; from assistant.vision.hands import *; print(FingerFinder()(numpy.zeros((48, 64, 3), 'uint8')))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None\n", "")


def test_without_mediapipe_pointing_is_declined(monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", None)
    with pytest.raises(Problem, match="unavailable"):
        FingerFinder()


@needs_mediapipe
def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEGHOST_MODELS", str(tmp_path))
    (tmp_path / models.name_for("pointing")).write_bytes(b"no model")
    with pytest.raises(Problem, match="damaged"):
        FingerFinder()


def test_a_point_is_placed_on_the_box_through_a_tilted_and_mirrored_view():
    def seen(place):
        x, y, depth = np.array([[-50, 9, 400], [-7, -42, 300], [0, 0.04, 1]]) @ (*place, 1)
        return x / depth, y / depth

    doors = {n: (3 * np.sin(n / 2.1), 3 * np.cos(n / 2.1)) for n in range(1, 14)}
    sights = tuple(DoorSight(n, seen(place) if n > 4 else None, None, None) for n, place in doors.items())
    lid = LidSight("resting", 0, outline=((700, 0), (900, 0), (900, 200), (700, 200)))
    sighting = Sighting(sights, None, lid, None)
    assert on_box(seen((1, -2)), sighting, doors) == pytest.approx((1, -2), abs=0.01)
    assert on_box(seen((1, -2)), Sighting(sights[:6], None, None, None), doors) is None
    assert on_lid((800, 100), sighting) and not on_lid((600, 100), sighting)
