"""Draws the sample box of calibration/sample/ again: python -m tests.support.scenes.sample

It needs ffmpeg, because OpenCV cannot write a video that is small enough.
"""

import subprocess
from pathlib import Path

import tomli_w

from tests.support.scenes.scene import Scene
from tests.support.scenes.table import Light

FOLDER = Path(__file__).resolve().parents[3] / "calibration" / "sample"
GERMAN = {
    "owl": "die Eule",
    "bell": "die Glocke",
    "key": "der Schlüssel",
    "moon": "der Mond",
    "candle": "die Kerze",
    "tower": "der Turm",
    "crown": "die Krone",
    "bat": "die Fledermaus",
    "cat": "die Katze",
    "tree": "der Baum",
    "drum": "die Trommel",
    "shield": "der Schild",
    "chest": "die Truhe",
}


def sample_scene():
    scene = Scene.plain(
        5,
        motifs=tuple(GERMAN),
        size=(960, 540),
        margin=0.1,
        lid_side=1,
        layout="ring",
        door_size=39,
        door_colour="#b5362c",
        door_look="planks",
        insert_colour="#26262a",
        card_colour="#7fa7c4",
        card_ghost=False,
        face_colour="#22356b",
        window="square",
        floor="tiles",
        floor_colour="#c2ad84",
        hole_colour="#55524e",
        hole_count=9,
        painted_balls=3,
        ball_radius=7.0,
        surface="wood",
        skin="#c68a5e",
        sleeve="#2c7a3c",
    )
    scene.table = scene.table.but(light=Light(1.05, noise=0.5))
    return scene


def main(folder=FOLDER):
    scene = sample_scene()
    scene.write_setup(folder, quality=80)
    names = {"en": [f"the {name}" for name in GERMAN], "de": list(GERMAN.values())}
    heading = "# The motifs in the order of the clock photos, and then the chest.\n"
    (folder / "names.toml").write_text(heading + tomli_w.dumps(names), "utf-8")
    film = scene.film()
    film.play_turn(right=2, sunk=1, pause=3)  # time for the narrator to speak
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", "{}x{}".format(*film.table.camera.size), "-r", str(film.fps)]
    small = ["-c:v", "libx264", "-crf", "24", "-pix_fmt", "yuv420p", "-map_metadata", "-1"]
    command = ["ffmpeg", "-y", "-v", "error", *raw, "-i", "-", *small, folder / "turn.mp4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        for _, image in film.frames():
            ffmpeg.stdin.write(image.tobytes())
    if ffmpeg.returncode:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)


if __name__ == "__main__":
    main()
