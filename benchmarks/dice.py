"""Whole throws read by the nets, beside counting round blobs."""

import csv
import time
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from assistant.dialogue import Frame
from assistant.vision.dice.reader import read_dice
from assistant.vision.dice.watcher import DiceWatcher
from assistant.vision.eyes import video_frames
from assistant.vision.picture_files import read_picture
from models.training.drawn import draw_dice, draw_throw, photograph
from models.training.huddles import draw_huddle
from tests.support.dice import dice_picture

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "data" / "dice"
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


def watching():
    image, watcher = dice_picture((1, 3, 3, 6), shape=(720, 1280)), DiceWatcher()
    read_dice(image)
    times = [time.process_time()]
    for n in range(150):
        watcher(Frame(n / 15, image))
        times.append(time.process_time())
    spent = np.diff(times) * 1000
    print(f"CPU at 720p: {np.median(spent):.1f} ms for a frame of still dice, {spent.max():.0f} ms for a reading")


def main():
    cv2.setNumThreads(1)
    print("Target: at least 85% of throws right and at most 3% wrong. The rest are unsure.")
    if PHOTOS.is_dir():
        compare("Real photos of small dice", photos(PHOTOS))
        compare("Real photos of large dice", photos(PHOTOS.with_name("dice-large")))
        compare("Drawn dice among real chess pieces", among_chess_pieces())
    compare("Drawn small dice", drawn((22, 45), (0, 30), 11))
    compare("Drawn large dice", drawn((60, 140), (0, 30), 12))
    compare("Drawn dice from a low angle", drawn((35, 120), (30, 50), 13))
    compare("Drawn dice that touch", touching())
    watching()


if __name__ == "__main__":
    main()
