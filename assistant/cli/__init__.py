"""The command line: the only place where devices, dialogues and the host are wired together."""

import os


def main() -> None:
    # Before NumPy loads: idle BLAS threads spin, and would double the CPU of a live game.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from assistant.cli.entry import run

    run()
