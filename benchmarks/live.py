"""The load of a live game: virtual sound devices with talk and echo, and the rendered sample video in real time."""

import contextlib
import os
import tempfile
import threading
import time

import numpy as np
import psutil

from assistant.audio import wav
from assistant.games.ghost.game import GAME
from assistant.games.ghost.setup.sample import learn_sample
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.photo import PhotoReader
from assistant.store import models, paths
from assistant.vision.eyes import video_frames
from tests.support.live import GHOST, LiveProgram
from tests.support.pulse import Pulse
from tests.support.speech import track

TALK = (
    "could you pass me the biscuits",
    1.5,
    "grandmother is coming over on sunday",
    2.0,
    "it was behind that one",
    2.5,
)


def family(process):
    return [process, *process.children(recursive=True)]


def cpu_seconds(process):
    total = 0.0
    for member in family(process):
        with contextlib.suppress(psutil.Error):
            total += sum(member.cpu_times()[:4])
    return total


def megabytes(process):
    total = 0
    for member in family(process):
        with contextlib.suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total / 1e6


def ours(talk):
    with contextlib.closing(Pulse()) as pulse:
        pulse.hiss()
        pulse.echo(0.3)
        with LiveProgram(pulse, *GHOST, "--table", "camera", "--camera", GAME.demo_video) as program:
            program.wait("ask")
            threading.Thread(target=pulse.speak, args=(talk,), daemon=True).start()
            process = psutil.Process(program.process.pid)
            began, used, peak = time.perf_counter(), cpu_seconds(process), 0.0
            while not program.of("sunk"):
                assert time.perf_counter() - began < 180, "the turn was not scored"
                peak = max(peak, megabytes(process))
                time.sleep(0.5)
            return (cpu_seconds(process) - used) / (time.perf_counter() - began), peak


def plain(calibration, talk):
    """Every frame read afresh as a photo, and Vosk left running with no grammar."""
    import vosk

    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(models.find(models.name_for("hearing", "en")))), wav.RATE)
    began = time.process_time()
    for block in (talk * 32767).astype("<i2").reshape(-1, wav.BLOCK):
        recogniser.AcceptWaveform(block.tobytes())
    hearing = (time.process_time() - began) / (len(talk) / wav.RATE)
    read, began = PhotoReader(calibration), time.process_time()
    for _, frame in zip(range(15), video_frames(GAME.demo_video), strict=False):
        read(frame.image)
    return hearing + time.process_time() - began


def main():
    talk = np.tile(track(*TALK), 5)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEGHOST_HOME"] = home
        calibration = learn_sample("en")
        calibration.save(Calibration.path(paths.home()))
        load, peak = ours(talk)
    afresh = plain(calibration, talk)
    print(f"CPU: {load:.0%} of one core, child processes included")
    print(f"  each frame as a photo, with Vosk always running: {afresh:.0%}; ratio {load / afresh:.2f} (target 0.2)")
    print(f"memory at its peak, as proportional set size over all processes: {peak:.0f} MB (target 500)")


if __name__ == "__main__":
    main()
