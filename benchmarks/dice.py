"""Whole throws read by the nets, beside counting round blobs, and how soon a video gives them."""

import csv
import math
import tempfile
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from assistant.dialogue import Frame
from assistant.vision.dice.reader import find_dice, read_dice
from assistant.vision.dice.watcher import DiceWatcher
from assistant.vision.eyes import video_frames
from assistant.vision.picture_files import read_picture
from models.training.drawn import draw_dice, draw_throw, photograph
from models.training.huddles import draw_huddle
from tests.support.dice import dice_picture
from tests.support.dice_clips import AT_REST, TROUBLES, Clip, watched
from tests.support.other_cameras import altered

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "data" / "dice"
LARGE = PHOTOS.with_name("dice-large")
CHESS = PHOTOS.parent / "hands" / "chess" / "scholarsmate.avi"
THROWS = 200


def count_blobs(image):
    """The usual way: pips are round blobs, dark or light, and those that lie close together make a die."""
    options = cv2.SimpleBlobDetector.Params()
    options.filterByColor, options.filterByCircularity = False, True
    options.minArea, options.minCircularity, options.minInertiaRatio, options.minDistBetweenBlobs = 6, 0.7, 0.4, 3
    dice = []
    for pip in cv2.SimpleBlobDetector.create(options).detect(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)):
        near = [die for die in dice if any(np.hypot(*np.subtract(pip.pt, at)) < 4 * pip.size for at in die)]
        dice = [die for die in dice if die not in near] + [[pip.pt, *(at for die in near for at in die)]]
    return tuple(sorted(map(len, dice))) if dice and max(map(len, dice)) <= 6 else None


def photos(folder):
    for row in csv.DictReader((folder / "labels.csv").read_text().splitlines()):
        if len(values := tuple(sorted(map(int, row["label"].split())))) <= 6:
            yield read_picture(folder / row["file"]), values


def by_other_cameras(folder, times):
    for n, (image, values) in enumerate(list(photos(folder)) * times):
        yield altered(np.random.default_rng([16, n]), image), values


def drawn(edges, tilts, seed):
    for n in range(THROWS):
        rng = np.random.default_rng([seed, n])
        image, rows = draw_throw(rng, rng.integers(1, 7, 4), (480, 640), rng.uniform(*edges), tilt=rng.uniform(*tilts))
        yield image, tuple(sorted(int(value) for value in rows[:, 3]))


def touching():
    for n in range(THROWS):
        rng = np.random.default_rng([15, n])
        values = tuple(sorted(rng.integers(1, 7, 4).tolist()))
        yield draw_huddle(rng, values, (480, 640), rng.uniform(25, 110), rng.uniform(0, 35))[0], values


def among_chess_pieces():
    """Real clutter, from a video that no net has learned from."""
    frames = [frame.image for frame in islice(video_frames(CHESS), 0, None, 10)]
    for n in range(THROWS):
        rng = np.random.default_rng([14, n])
        table = frames[rng.integers(len(frames))] / np.float32(255)
        rows = draw_dice(rng, table, rng.integers(1, 7, 4), rng.uniform(25, 80), rng.uniform(0, 30))
        yield photograph(rng, table, 0.5), tuple(sorted(int(value) for value in rows[:, 3]))


def compare(name, throws):
    readings = [(values, read_dice(image), count_blobs(image)) for image, values in throws]

    def tally(reader):
        right = sum(row[reader] == row[0] for row in readings)
        wrong = [row for row in readings if row[reader] not in (None, row[0])]
        misread = sum(len(row[reader]) == len(row[0]) for row in wrong)  # a game refuses a die too many or too few
        return f"{right} right, {len(wrong)} wrong, {misread} of those with the right number of dice"

    print(f"{name}, of {len(readings)}: {tally(1)} (blob counting: {tally(2)})", flush=True)


def compressed(frames, fps):
    with tempfile.TemporaryDirectory() as folder:
        path, video, times = Path(folder) / "clip.mp4", None, []
        for frame in frames:
            video = video or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, frame.image.shape[1::-1])
            video.write(frame.image)
            times.append(frame.t)
        video.release()
        return [Frame(t, frame.image) for t, frame in zip(times, video_frames(path), strict=True)]


def delays(throws):
    """From the dice coming to rest until the throw is given. Only pictures that are read right make a clip."""
    readable = [(image, values, find_dice(image)) for image, values in throws if read_dice(image) == values]
    for name, troubles in TROUBLES.items():
        waits, wrong = [], 0
        for seed, (image, values, dice) in enumerate(readable):
            frames = compressed(Clip(image, [die.spot for die in dice], troubles, seed).frames(), troubles.fps)
            given = [(t - AT_REST, throw) for t, throw in watched(frames, DiceWatcher(), time.process_time) if throw]
            waits.append(min((wait for wait, throw in given if throw == values), default=math.inf))
            wrong += any(wait < 0 or throw != values for wait, throw in given)
        in_time = f"{sum(wait < 1 for wait in waits)} of {len(waits)} within a second, {wrong} wrong"
        print(f"Video with {name}: {in_time}; median {np.median(waits):.2f} s, most {max(waits):.2f} s", flush=True)


def idling():
    """The CPU for each second in which nobody throws, once the first two are over."""
    for values, table in (((1, 3, 3, 6), "dice at rest"), ((), "an empty table")):
        image = dice_picture(values, seed=2, shape=(720, 1280))  # no die lies within the player's reach
        for name in ("a steady camera", "exposure and focus that hunt", "a hand-held camera", "a player at the edge"):
            watcher, spent = DiceWatcher(), 0.0
            for frame in Clip(image, [], replace(TROUBLES[name], fps=15)).frames(AT_REST, AT_REST + 12):
                start = time.process_time()
                watcher(frame)
                spent += (time.process_time() - start) * (frame.t > AT_REST + 2)
            print(f"CPU at 720p for {table}, with {name}: {spent * 100:.0f} ms a second", flush=True)


def main():
    cv2.setNumThreads(1)
    print("Target: at least 85% of throws right and at most 3% wrong. The rest are unsure.")
    if PHOTOS.is_dir():
        compare("Real photos of small dice", photos(PHOTOS))
        compare("Real photos of large dice", photos(LARGE))
        compare("The small dice, altered as by other cameras", by_other_cameras(PHOTOS, 1))
        compare("The large dice, altered as by other cameras", by_other_cameras(LARGE, 4))
        compare("Drawn dice among real chess pieces", among_chess_pieces())
    compare("Drawn small dice", drawn((22, 45), (0, 30), 11))
    compare("Drawn large dice", drawn((60, 140), (0, 30), 12))
    compare("Drawn dice from a low angle", drawn((35, 120), (30, 50), 13))
    compare("Drawn dice that touch", touching())
    print("Target: a video gives the throw within a second of the dice coming to rest.")
    if PHOTOS.is_dir():
        delays([*islice(photos(PHOTOS), 0, None, 19), *islice(photos(LARGE), 0, None, 5)])
    else:
        delays(islice(drawn((25, 90), (0, 30), 17), 16))
    idling()


if __name__ == "__main__":
    main()
