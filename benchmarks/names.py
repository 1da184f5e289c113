"""Guessed names of cards, on the labelled editions."""

import dataclasses
import json
import math
import time
from pathlib import Path

import numpy as np

from assistant.dialogue import Problem
from assistant.games.ghost.naming.guesses import guess
from assistant.games.ghost.rules.box import CHEST
from assistant.games.ghost.vision.learn.all_parts import learn_folder
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import models
from assistant.vision.picture_files import read_picture
from assistant.vision.pictures import decode, encode

EDITIONS = Path(__file__).resolve().parents[2] / "shared" / "data" / "table"
OUR_WORD = {"swords": "sword", "portrait": "painting"}


def labels(folder, calibration):
    truth = json.loads((folder / "truth.jsonl").read_text().splitlines()[0])
    doors = PhotoReader(calibration)(read_picture(folder / truth["file"])).doors
    return {
        min(doors, key=lambda door: math.dist(door.centre, (each["x"], each["y"]))).motif: each["motif"]
        for each in truth["doors"]
    }


def on_their_sides(calibration):
    cards = {f"card-{n:02}.png": encode(np.rot90(decode(calibration.card(n))), ".png") for n in range(CHEST)}
    return dataclasses.replace(calibration, pictures={**calibration.pictures, **cards})


def measure(name, calibration, truth, model):
    began, nouns = time.process_time(), guess(calibration, model)
    del nouns[CHEST]  # the rules name it
    wrong = [f"{truth[n]} as {noun}" for n, noun in nouns.items() if noun != OUR_WORD.get(truth[n], truth[n])]
    spent = time.process_time() - began
    print(f"{name}: {len(nouns) - len(wrong)} of {CHEST} right, wrong: {wrong}, {spent:.0f} s of CPU", flush=True)


def main():
    print("Target: at least 60% of cards named and at most 6% wrongly, within a minute.")
    for folder in sorted(EDITIONS.glob("*/")):
        try:
            calibration = learn_folder(folder / "setup")
        except Problem as problem:
            print(f"{folder.name}: not learned, {problem.key}")
            continue
        truth, model = labels(folder, calibration), models.ensure(models.name_for("naming"))
        measure(folder.name, calibration, truth, model)
        if folder.name.startswith("box"):
            measure(f"{folder.name}, cards on their sides", on_their_sides(calibration), truth, model)


if __name__ == "__main__":
    main()
