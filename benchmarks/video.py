"""The CPU that reading a 720p turn takes, against decoding it alone and against fixed regions with Hough circles.

It reads the labelled H.264 videos in ../shared where they are present, and otherwise renders a turn of its own.
"""

import json
import math
import statistics
import tempfile
import time
from pathlib import Path

import cv2

from assistant.games.ghost.vision.learn.all_parts import PHOTOS, learn
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.vision.eyes import video_frames
from assistant.vision.picture_files import read_picture
from benchmarks.boxes_naive import FixedRegions
from tests.support.scenes import Scene
from tests.support.sightings import tally_video

TABLES = Path(__file__).resolve().parents[2] / "shared" / "data" / "table"
TARGET, ROUNDS = 4, 3


def labels(folder, opened):
    """The video's truths with their doors in our order, and the labels' name for each of our motifs."""
    first, *rows = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    places = [(door["x"], door["y"]) for door in first["doors"]]
    slots = [min(range(13), key=lambda slot: math.dist(places[slot], door.centre)) for door in opened.doors]
    motifs = {door.motif: first["doors"][slot]["motif"] for door, slot in zip(opened.doors, slots, strict=True)}
    return [
        row | {"doors": [row["doors"][slot] for slot in slots]} for row in rows if row["file"] == "turn.mp4"
    ], motifs


def timed(video, read):
    start = time.process_time()
    results = [read(frame) for frame in video_frames(video)]
    return results, (time.process_time() - start) / len(results) * 1000


def plain_decoding(video):
    capture, start, frames = cv2.VideoCapture(str(video)), time.process_time(), 0
    while capture.read()[0]:
        frames += 1
    return (time.process_time() - start) / frames * 1000


def measure(folder):
    photos = {name: read_picture(folder / "setup" / f"{name}.jpg") for name in PHOTOS}
    calibration, video = learn(photos), folder / "turn.mp4"
    truths, motifs = labels(folder, PhotoReader(calibration)(photos["open"]))
    baseline = FixedRegions(calibration, photos)
    baseline.move_to(PhotoReader(calibration)(next(video_frames(video)).image))
    costs = []
    for _ in range(ROUNDS):
        ours, reading = timed(video, Tracker(calibration))
        costs.append((reading, plain_decoding(video), timed(video, lambda frame: None)[1]))
    reading, decoding, in_one_thread = map(statistics.median, zip(*costs, strict=True))
    naive, naive_reading = timed(video, lambda frame: baseline(frame.image))
    print(f"{folder.name} (rendered, {len(truths)} frames): plain decoding takes {decoding:.2f} ms of CPU a frame")
    print(f"  in one thread, as we decode: {in_one_thread:.2f} ms; ours is {reading / in_one_thread:.1f} times that")
    for name, cost, sightings in (("ours", reading, ours), ("fixed regions", naive_reading, naive)):
        target = f" (target: at most {TARGET})" if name == "ours" else ""
        print(f"  {name}, decoding included: {cost:.1f} ms, {cost / decoding:.1f} times{target}")
        print(f"    {tally_video(sightings, truths, motifs)}")


def main():
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in sorted(TABLES.glob("box-*")) or [Scene.plain(3).write_folder(Path(scratch) / "own", stills=0)]:
            measure(folder)


if __name__ == "__main__":
    main()
