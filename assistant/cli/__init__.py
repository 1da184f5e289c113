"""The command line: the only place where devices, dialogues and the host are wired together."""

import gc
import os


def main() -> None:
    # Before NumPy loads: idle BLAS threads spin, and would double the CPU of a live game.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Before OpenCV loads, or Windows takes 20 s to open a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    gc.set_threshold(20_000)  # loading makes many objects and no garbage
    from assistant.cli.entry import run

    run()
