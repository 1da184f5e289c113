import cv2
import numpy as np
import pytest

from assistant.dialogue import Frame
from assistant.vision.dice import watcher
from assistant.vision.dice.reader import find_dice
from assistant.vision.dice.watcher import DiceWatcher
from assistant.vision.eyes import video_frames
from tests.support.dice import FPS, SHAPE, dice_picture, write_throws
from tests.support.dice_clips import AT_REST, SKIN, TROUBLES, Clip, watched


@pytest.fixture
def reads(monkeypatch):
    pictures = []
    monkeypatch.setattr(watcher, "find_dice", lambda image: pictures.append(image) or find_dice(image))
    return pictures


class Watching:
    def __init__(self):
        self._watcher, self._frames, self._rng = DiceWatcher(), 0, np.random.default_rng(0)
        self._grain = [self._rng.integers(0, 8, (*SHAPE, 3), np.uint8) for _ in range(3)]

    def __call__(self, seconds, *pictures):
        """Shows the pictures in turn, with a sensor's noise. Gives each frame's values and number."""
        throws = []
        for n in range(round(seconds * FPS)):
            self._frames += 1
            noisy = cv2.add(pictures[n % len(pictures)], self._grain[n % 3])
            throw = self._watcher(Frame(self._frames / FPS, noisy))
            throws.append(throw and (throw, throw.number))
        return throws


def covered(picture, dice):
    picture = picture.copy()
    for die in dice:
        cv2.circle(picture, (int(die.spot.x), int(die.spot.y)), int(die.spot.width * 0.7), (120, 150, 210), -1)
    return picture


@pytest.mark.slow
def test_dice_are_reported_once_they_lie_still_and_then_cost_no_reading(reads):
    watch = Watching()
    assert not any(watch(3, *(dice_picture((1, 2, 5, 5), seed) for seed in range(1, 8))))
    reads.clear()
    throws = watch(10, dice_picture((1, 3, 3, 6)))
    assert not any(throws[:6]) and set(throws[FPS:]) == {((1, 3, 3, 6), 1)} and len(reads) <= 4


@pytest.mark.slow
def test_a_hand_makes_no_new_throw_but_equal_values_elsewhere_do():
    watch, picture = Watching(), dice_picture((1, 3, 3, 6))
    dice = find_dice(picture)
    watch(1.5, picture)
    assert not any(watch(1.5, covered(picture, dice)))
    watch(1.5, covered(picture, dice[1:]))
    assert watch(1.5, picture)[-1] == ((1, 3, 3, 6), 1)
    assert watch(1.5, dice_picture((1, 3, 3, 6), seed=2))[-1] == ((1, 3, 3, 6), 2)


def test_someone_who_fidgets_at_the_edge_does_not_delay_it():
    picture = dice_picture((2, 2, 4, 5))
    fidgeting = [cv2.circle(picture.copy(), (0, 30 * n), 14, (120, 150, 210), -1) for n in range(4)]
    assert Watching()(1, *fidgeting)[-1] == ((2, 2, 4, 5), 1)


@pytest.mark.slow
def test_throws_in_a_video(tmp_path):
    watcher, thrown = DiceWatcher(), [(1, 3, 3, 6), (2, 2, 4, 5)]
    throws = [watcher(frame) for frame in video_frames(write_throws(tmp_path / "dice.mp4", thrown))]
    assert {(throw.number, throw) for throw in throws if throw} == set(enumerate(thrown, 1))


def clip_of(values, troubles):
    picture = dice_picture(values, seed=3, edge=30, shape=(240, 426))
    return Clip(picture, [die.spot for die in find_dice(picture)], TROUBLES[troubles])


@pytest.mark.slow
@pytest.mark.parametrize("troubles", TROUBLES)
def test_a_throw_is_given_within_a_second_and_never_too_soon(troubles, reads):
    """Each reading takes 0.13 s on the frames' clock, and the frames that come meanwhile are lost."""
    frames = clip_of((2, 3, 5, 6), troubles).frames(0.4, AT_REST + 1.3)
    given = [(t - AT_REST, throw) for t, throw in watched(frames, DiceWatcher(), lambda: 0.13 * len(reads)) if throw]
    assert 0.3 < given[0][0] < 1 < given[-1][0]
    assert {(throw, throw.number) for _, throw in given} == {((2, 3, 5, 6), 1)}


@pytest.mark.slow
@pytest.mark.parametrize("troubles", ["exposure and focus that hunt", "a trembling camera"])
def test_a_restless_camera_neither_drops_a_throw_nor_has_it_read_again(troubles, reads):
    watch = DiceWatcher()
    throws = [watch(frame) for frame in clip_of((2, 3, 5, 6), troubles).frames(AT_REST, AT_REST + 3.5)]
    assert all(throws[FPS:]) and len(reads) <= 4


def test_a_bare_table_is_read_twice_and_then_left_alone(reads):
    assert not any(Watching()(5, dice_picture(()))) and len(reads) == 2


@pytest.mark.parametrize("y", [SHAPE[0] // 2, 40], ids=["in the middle", "at the rim"])
def test_no_throw_while_one_die_still_rolls(y):
    picture = dice_picture((2, 4, 5))
    rolling = [
        cv2.ellipse(picture.copy(), (200 + 9 * n, y), (18, 14), 50 * n, 0, 360, (225,) * 3, -1) for n in range(22)
    ]
    assert not any(Watching()(1.5, *rolling))


def test_no_throw_while_a_hand_hovers_over_one_die():
    picture = dice_picture((1, 3, 3, 6))
    x, y = min(
        ((int(die.spot.x), int(die.spot.y)) for die in find_dice(picture)), key=lambda at: abs(at[1] - SHAPE[0] / 2)
    )
    hovering = [cv2.line(picture.copy(), (x + sway, y), (x, SHAPE[0]), SKIN, 80) for sway in (-8, 0, 8, 0)]
    assert not any(Watching()(2, *hovering))


@pytest.mark.parametrize(("script", "given"), [("+?++", True), ("+0++", True), ("++??+?", False), ("++-+-+", False)])
def test_one_frame_that_shows_nothing_is_passed_over_but_not_two_or_another_count(monkeypatch, script, given):
    picture = dice_picture((1, 3, 3, 6))
    dice = find_dice(picture)
    readings = iter({"+": dice, "?": None, "0": [], "-": dice[1:]}[sign] for sign in script)
    monkeypatch.setattr(watcher, "find_dice", lambda image: next(readings))
    assert any(Watching()(1.5, picture)) == given
