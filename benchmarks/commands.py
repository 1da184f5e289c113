"""Times every command through the command line, and the page's first drawing, on a small input and ten times as much.

python -m benchmarks.commands [WORD...] runs only the rows that hold one of the words. It needs Linux or macOS.
"""

import contextlib
import functools
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import cv2
import psutil

from assistant.audio import wav
from assistant.games.gifts.sheets.writer import to_toml
from assistant.store.paths import bundled
from tests.support import speech
from tests.support.dice import dice_picture
from tests.support.page import chromium, visiting
from tests.support.program import COMMAND, NO_DEVICES, Conversation
from tests.support.sample import named_sample, unnamed_sample
from tests.support.sheets import made_up_sheet

ROOT, SAMPLE = Path(__file__).parents[1], bundled("calibration/sample")
QUIET = (*NO_DEVICES, "--json")
GHOST = ("play", "ghost", "--players", "Ada,Ben", "--seed", "7")
GIFTS = ("play", "gifts", "--players", "Ada,Ben", "--seed", "7")
# A process inherits its parent's peak of memory, so a small one stands between.
METER = """import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
unit = 1 if sys.platform == "darwin" else 1024
print(used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""
ROWS = []


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def row(command, unit="", small=None):
    """The function runs in a new folder with a home of its own. It gets the size, and gives the `Cost`."""

    def add(measure):
        ROWS.append((command, unit, small, measure))
        return measure

    return add


def started(*words):
    line = [sys.executable, "-S", "-c", METER, *COMMAND, *map(str, words)]
    return subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def ended(process, lines=(), prints=""):
    """CPU seconds and megabytes. A command that fails or refuses a line has not done its work."""
    out, errors = process.communicate("".join(f"{line}\n" for line in lines))
    assert process.returncode == 0 and '"event": "refused"' not in out and prints in out, (out[-1500:], errors)
    return map(float, errors.split()[-2:])


def timed(*words, lines=(), prints=""):
    began = time.perf_counter()
    cpu, megabytes = ended(started(*words), lines, prints)
    return Cost(cpu, time.perf_counter() - began, megabytes)


def drawn(*words, selector):
    """From the launch until that is on the page. The CPU time includes the browser's."""

    def browsers_cpu():
        others = set(psutil.Process().children(recursive=True)) - {meter, *meter.children(recursive=True)}
        return sum(sum(process.cpu_times()[:4]) for process in others)

    with chromium() as browser:
        began, program = time.perf_counter(), started(*words, *QUIET, "--screen")
        meter = psutil.Process(program.pid)
        before = browsers_cpu()
        url = next(event["url"] for event in map(json.loads, program.stdout) if event["event"] == "screen")
        with visiting(browser, url) as page:
            page.wait_for_selector(selector)
            page.evaluate("new Promise(requestAnimationFrame)")
            wall, browsing = time.perf_counter() - began, browsers_cpu() - before
        cpu, megabytes = ended(program, ["quit"])
    return Cost(cpu + browsing, wall, megabytes)


def home():
    return Path(os.environ["TABLEGHOST_HOME"])


def first_options(*words):
    """The lines of a whole game, which is played in a home apart."""
    lines = []
    with (
        tempfile.TemporaryDirectory() as other,
        Conversation(*words, env=os.environ | {"TABLEGHOST_HOME": other}) as game,
    ):
        while game.ask:
            lines.append(game.ask["options"][0])
            game.send(lines[-1])
        return lines, next(Path(other, "games").glob("*.jsonl")).read_bytes()


@functools.cache
def whole_game():
    return first_options(*GIFTS)[1]


def save_games(games, unfinished=False):
    (home() / "games").mkdir()
    lines = whole_game().splitlines(keepends=True)
    Path("game").write_bytes(b"".join(lines[: len(lines) // 2] if unfinished else lines))
    for n in range(games):
        (home() / "games" / f"20260101-120000-{n:06}-gifts-0000.jsonl").hardlink_to("game")


def long_ghost_game(turns, *flags):
    """Every other turn has a right door and a rumble, and no ball ever drops."""
    lines = ["wrong", "right", "wrong", "go", "balls 0"] * (turns // 2)
    return timed(*GHOST, "--table", "told", *QUIET, *flags, lines=lines)


@functools.cache
def ghost_save(turns):
    long_ghost_game(turns)
    (saved,) = (home() / "games").glob("*.jsonl")
    played = saved.read_bytes()
    saved.unlink()
    return played


def save_ghost_game(turns):
    (home() / "games").mkdir(exist_ok=True)
    played = ghost_save(turns)
    (home() / "games" / "20260101-120000-000000-ghost-0000.jsonl").write_bytes(played)


def sheet_file(places, path=Path("sheet.toml"), name="Far Island"):
    sheet = made_up_sheet(places, "grid", seed=7) | {"name": name}
    for place in sheet["place"]:
        place.pop("name", None)  # which questions cannot change
    path.parent.mkdir(exist_ok=True)
    path.write_text(to_toml(sheet), "utf-8")
    return path


def calibrated(box=named_sample):
    box().save(home() / "calibration.zip")


def enlarged(photo, times, target):
    cv2.imwrite(str(target), cv2.resize(cv2.imread(str(photo)), None, fx=times**0.5, fy=times**0.5))
    return target


def talk(seconds, text="door seven"):
    said = speech.speak(text)
    wav.write(Path("talk.wav"), speech.track(*[said, speech.quiet(3 - len(said) / wav.RATE)] * (seconds // 3)))
    return "talk.wav"


@row("`--help`")
def _(_):
    return timed("--help")


@row("The menu", "saved games", 1000)
def _(games):
    save_games(games)
    return timed(*QUIET, prints='"expect": "menu"')


@row("`games`", "saved games", 1000)
def _(games):
    save_games(games)
    return timed("games", prints=f"\n{games}. ")


@row("`games --delete`, the last", "saved games", 300)
def _(games):
    save_games(games)
    return timed("games", "--delete", games)


@row("`resume`", "unfinished games", 1000)
def _(games):
    save_games(games, unfinished=True)
    return timed("resume", *QUIET)


row("`play ghost`", "turns", 300)(long_ghost_game)


@row("`resume`, ghost", "turns", 150)
def _(turns):
    save_ghost_game(turns)
    return timed("resume", *QUIET)


@row("`games --retell`", "turns", 150)
def _(turns):
    save_ghost_game(turns)
    return timed("games", "--retell", 1, *QUIET)


@row("`play ghost --record`", "turns", 40)
def _(turns):
    return long_ghost_game(turns, "--record", "game.recording")


@row("`replay`", "turns", 40)
def _(turns):
    long_ghost_game(turns, "--record", "game.recording")
    return timed("replay", "game.recording", "--json")


@row("`play ghost --speaker FILE`", "turns", 4)
def _(turns):
    return long_ghost_game(turns, "--speaker", "game.wav")


@row("`play gifts`, a whole game", "places", 50)
def _(places):
    game = (*GIFTS, "--sheet", sheet_file(places))
    return timed(*game, *QUIET, lines=first_options(*game)[0], prints='"event": "end"')


@row("`play gifts --computer strong`", "places", 50)
def _(places):
    game = (*GIFTS, "--sheet", sheet_file(places), "--computer", "strong")
    return timed(*game, *QUIET, lines=first_options(*game)[0], prints='"event": "end"')


@row("`demo`")
def _(_):
    return timed("demo", *QUIET)


@row("`profile`", "players", 100)
def _(players):
    profiles = {f"Player {n}": {"blind": True, "pace": 2} for n in range(players)}
    (home() / "profiles.json").write_text(json.dumps({"format": 1, "players": profiles}))
    return timed("profile", "Player 1", *QUIET, lines=["forget this player", "yes"])


@row("`teach`", "s of sound", 6)
def _(seconds):
    return timed("teach", "Ada", *QUIET, "--mic", talk(seconds, "hello"))


@row("`listen`", "s of sound", 12)
def _(seconds):
    return timed("listen", "--expect", "door", talk(seconds), prints="door 7")


@row("`doctor`")
def _(_):
    return timed("doctor", *QUIET, "--camera", SAMPLE / "turn.mp4")


@row("`models`, none missing")
def _(_):
    return timed("models")


@row("`calibrate --photos`", "times the sample's pixels", 1)
def _(times):
    Path("photos").mkdir()
    for photo in SAMPLE.glob("*.jpg"):
        enlarged(photo, times, Path("photos", photo.name))
    return timed("calibrate", "--photos", "photos")


@row("`calibrate --export`")
def _(_):
    calibrated()
    return timed("calibrate", "--export", "box.zip")


@row("`calibrate --import`")
def _(_):
    calibrated()
    return timed("calibrate", "--import", shutil.copy(home() / "calibration.zip", "box.zip"))


@row("`calibrate --labels`")
def _(_):
    return timed("calibrate", "--labels", "labels.pdf")


@row("`motifs`", "names", 1)
def _(names):
    calibrated(unnamed_sample)
    return timed("motifs", *QUIET, lines=[f"thing {letter}x" for letter in "abcdefghij"[:names]], prints="Saved")


@row("`motifs --suggest`")
def _(_):
    calibrated(unnamed_sample)
    return timed("motifs", "--suggest")


@row("`look`", "photos", 3)
def _(photos):
    calibrated()
    return timed("look", *itertools.islice(itertools.cycle(sorted(SAMPLE.glob("*.jpg"))), photos))


@row("`look --draw`", "times the sample's pixels", 3)
def _(times):
    calibrated()
    return timed("look", enlarged(SAMPLE / "open.jpg", times, "photo.jpg"), "--draw", "marked.jpg")


@row("`look`, a video", "frames", 60)
def _(frames):
    calibrated()
    source = cv2.VideoCapture(str(SAMPLE / "turn.mp4"))
    some = [source.read()[1] for _ in range(60)]
    video = cv2.VideoWriter("video.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 15, some[0].shape[1::-1])
    for frame in itertools.islice(itertools.cycle(some + some[::-1]), frames):
        video.write(frame)
    video.release()
    return timed("look", "video.mp4")


@row("`look --dice`", "photos", 3)
def _(photos):
    for n in range(photos):
        cv2.imwrite(f"{n}.jpg", dice_picture((1, 3, 4, 6), seed=n))
    return timed("look", "--dice", *(f"{n}.jpg" for n in range(photos)))


@row("`sheet check`", "places", 50)
def _(places):
    return timed("sheet", "check", sheet_file(places))


@row("`sheet print`, with a map", "places", 6)
@row("`sheet print`", "places", 50)
def _(places):
    return timed("sheet", "print", sheet_file(places))


@row("`sheet list`", "sheets", 50)
def _(sheets):
    for n in range(sheets):
        sheet_file(30, home() / "sheets" / f"{n}.toml", f"Island {n}")
    return timed("sheet", "list")


@row("`sheet new`", "places", 10)
def _(places):
    roads = [line for n in range(1, places) for line in ("road", "3", str(n + 1), "done")]
    start = ["Far Island", "1", "Leif", "3", "2", "2", str(places)]
    end = ["road", "3", "done", "1", "Bay", "1", "done", "none", "save"]
    return timed("sheet", "new", *QUIET, lines=[*start, *roads, *end], prints='"event": "sheet"')


@row("`sheet change`", "places", 50)
def _(places):
    sheet_file(places, home() / "sheets" / "far.toml")
    lines = ["change", "a place", "1", "road", "3", "2", "done", "save"]
    return timed("sheet", "change", "Far Island", *QUIET, lines=lines, prints='"event": "sheet"')


@row("The page's first drawing, ghost", "turns resumed", 150)
def _(turns):
    save_ghost_game(turns)
    return drawn("resume", selector='[data-command="right"]')


@row("The page's first drawing, gifts", "places", 50)
def _(places):
    return drawn(*GIFTS, "--sheet", sheet_file(places), selector=".gifts .viking")


def measured(measure, size):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ |= {"TABLEGHOST_HOME": str(Path(folder, "home")), "LANGUAGE": "en", "PYTHONPATH": str(ROOT)}
        home().mkdir()
        return measure(size)


def main():
    print("| Command | Input, small / large | CPU, s | Wall, s | Peak memory, MB | CPU, large to small |")
    print("|---|---|---|---|---|---|")
    for command, unit, small, measure in ROWS:
        if sys.argv[1:] and not any(word in command for word in sys.argv[1:]):
            continue
        sizes = (small, 10 * small) if small else (None,)
        cpu, wall, megabytes = zip(*(measured(measure, size) for size in sizes), strict=True)
        cells = (
            command,
            f"{small:,} / {10 * small:,} {unit}" if small else "",
            *(" / ".join(f"{seconds:.1f}" for seconds in both) for both in (cpu, wall)),
            " / ".join(f"{size:.0f}" for size in megabytes),
            f"{cpu[1] / cpu[0]:.1f}" if small else "",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
