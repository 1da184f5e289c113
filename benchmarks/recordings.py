"""Records and replays a filmed turn, clean and with a webcam's noise: python -m benchmarks.recordings [EDITION...]

An edition is a folder with `setup/` and `turn.mp4`. With none, the sample box is used.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from assistant.games.ghost.game import GAME as GHOST
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import learn_folder
from assistant.vision.eyes import video_frames
from tests.support.sample import named_sample

NOISE = 5  # grey levels


def filmed(video, noise, path):
    """Gives its minutes."""
    film, rng = None, np.random.default_rng(0)
    for frame in video_frames(video):
        film = film or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, frame.image.shape[1::-1])
        grain = rng.standard_normal(frame.image.shape, np.float32) * noise if noise else 0
        film.write(np.uint8(np.clip(frame.image + grain, 0, 255)))
    film.release()
    return frame.t / 60


def run(*words):
    """Whether it ended well, and its seconds of CPU."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run([sys.executable, "-m", "assistant", *words, "--json"], input="", capture_output=True)
    return not done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main():
    editions = [(learn_folder(Path(name) / "setup"), Path(name) / "turn.mp4") for name in sys.argv[1:]]
    for calibration, video in editions or [(named_sample(), GHOST.demo_video)]:
        for noise in (0, NOISE):
            with tempfile.TemporaryDirectory() as os.environ["TABLEGHOST_HOME"]:
                home = Path(os.environ["TABLEGHOST_HOME"])
                calibration.save(Calibration.path(home))
                minutes, kept = filmed(video, noise, home / "turn.avi"), home / "turn.recording"
                play = ("play", "ghost", "--players", "Ada,Ben", "--table", "camera", "--camera", home / "turn.avi")
                _, cpu = run(*play, "--mic", "off", "--speaker", "off", "--record", kept)
                megabytes = (kept.stat().st_size - Calibration.path(home).stat().st_size) / 1e6
                verdict = "agrees" if run("replay", kept)[0] else "DIFFERS"
                print(
                    f"{video.parent.name}, noise {noise}: {megabytes / minutes:.1f} MB a minute (target 15), "
                    f"{cpu / minutes / 60:.0%} of a core; the replay {verdict}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
