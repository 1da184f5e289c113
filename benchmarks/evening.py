"""Memory over a simulated three-hour evening in one process.

Both games take turns, played by a synthetic voice through the real recogniser and narrated into a file.
Between them the camera referees the sample video.
"""

import contextlib
import os
import tempfile
from pathlib import Path

import psutil

from assistant.audio.devices.room import Room
from assistant.dialogue import Turn
from assistant.games.ghost.game import GAME as GHOST
from assistant.games.ghost.setup.sample import learn_sample
from assistant.games.ghost.vision.calibration import Calibration
from assistant.menu.sessions import play_new
from assistant.store import paths
from assistant.store.settings import LastTable, Settings
from assistant.vision.eyes import VideoEyes
from assistant.voice import open_narrator
from tests.support.evening import next_move
from tests.support.speech import VoicePlayer, speak

HOURS = 3
THINKING_SECONDS = 10
TABLES = (LastTable("gifts", ("Ada", "Ben"), {}), LastTable("ghost", ("Ada", "Ben"), {"table": "virtual"}))


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def answer(player, command):
    player.wait(THINKING_SECONDS)
    try:
        player.say(command)
    except AssertionError:  # the synthetic voice was not understood; memory is what counts here
        player.send(command)


def main():
    readings, videos = [], []

    def open_video():
        videos[:] = [VideoEyes(GHOST.demo_video, player.clock)]
        return videos[0]

    def evening(stage):
        while stage.now() < HOURS * 3600:
            for table in TABLES:
                yield Turn(None)
                yield from play_new(stage, table, seed=len(readings), again=False)
            yield from GHOST.demo(stage, seed=0)
            player.events.clear()  # the test driver's own memory
            player.ears.heard.clear()
            speak.cache_clear()
            readings.append((stage.now() / 60, megabytes()))
            print("{:.0f} min: {:.0f} MB".format(*readings[-1]), flush=True)

    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEGHOST_HOME"] = home
        learn_sample("en").save(Calibration.path(paths.home()))
        player = None

        def clock():
            return player.clock() if player else 0.0

        tape = str(Path(home) / "evening.wav")
        with contextlib.closing(open_narrator(tape, "en", Settings(), Room(clock, print), clock, print)) as narrator:
            player = VoicePlayer(evening, narrator=narrator, camera=open_video)
            while player.running:
                player.views.clear()
                if (player.stage.has_camera and videos[0].next_time() is not None) or not player.ask:
                    player.wait(1)
                else:
                    answer(player, next_move(player))
    (start, first), (end, last) = readings[0], readings[-1]
    growth = max(size for _, size in readings) / first - 1
    print(f"after the first round of games ({start:.0f} min), the baseline: {first:.0f} MB")
    print(f"after {len(readings)} rounds ({end:.0f} min): {last:.0f} MB, at most {growth:+.1%} (target within 10%)")


if __name__ == "__main__":
    main()
