"""How much steering the virtual lid helps, for a simulated player who only listens."""

import os
import tempfile

from tests.support.steerer import balls_sunk

RUMBLES = 60


def share(balls, by, listens=True):
    return sum(balls_sunk(balls, seed, by, listens) for seed in range(RUMBLES)) / (RUMBLES * balls)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEGHOST_HOME"] = home
        print(f"Balls sunk in ten seconds, over {RUMBLES} rumbles each. Target: twice as many as doing nothing.")
        for balls in (1, 3, 5):
            steered = (
                f"{by} {share(balls, by):.0%} (at random {share(balls, by, listens=False):.0%})"
                for by in ("voice", "keys", "one-switch")
            )
            print(f"Of {balls}: doing nothing {share(balls, 'nothing'):.0%}, {', '.join(steered)}")


if __name__ == "__main__":
    main()
