"""A lesson from recordings: a folder for each word, with two or more takes."""

from pathlib import Path

import numpy as np

from assistant.audio import wav
from assistant.audio.wav import BLOCK, RATE, Samples
from assistant.dialogue import Problem
from assistant.hearing.sound import cuts
from assistant.hearing.sound.bursts import BurstFinder, loudest
from assistant.hearing.taught.likeness import LONGEST_SECONDS
from assistant.hearing.taught.teachable import TEACHABLE

_LEAST_TAKES, _MOST_TAKES = 2, 10
_LONGEST_FILE = 30  # seconds
_ONE_WORD = 0.5  # seconds: a sound further from the loudest is no part of it


def takes_in(folder: Path) -> dict[str, list[Samples]]:
    try:
        words = {one.name.strip().lower(): _takes(one) for one in _visible(folder) if one.is_dir()}
    except OSError as error:
        raise Problem("teach.no_lesson", folder=folder) from error
    if not words:
        raise Problem("teach.no_lesson", folder=folder)
    return words


def take_in(samples: Samples) -> Samples:
    """Without the quiet around it, just as the listener would cut it. Empty if nothing stands out."""
    finder = BurstFinder()
    # The finder needs some of the room before the word, which a file that was cut closely lacks.
    padded = np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK)
    room = np.tile(min(padded, key=wav.power), (RATE // BLOCK // 2, 1))
    found = [burst for block in (*room, *padded) if (burst := finder.feed(block))]
    if not (bursts := [burst for burst in (*found, finder.finish()) if burst and burst.stands_out]):
        return wav.NOTHING
    peak = loudest(bursts)
    near = (one for one in bursts if one.start < peak.end + _ONE_WORD and one.end > peak.start - _ONE_WORD)
    return cuts.trimmed(finder, tuple(one for one in near if not one.drowned_by(peak)))


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def _takes(folder: Path) -> list[Samples]:
    if folder.name.strip().lower() not in TEACHABLE:
        raise Problem("teach.no_such_word", folder=folder, words=", ".join(w for w in TEACHABLE if not w.isdecimal()))
    files = [path for path in _visible(folder) if path.suffix.lower() == ".wav"]
    if not _LEAST_TAKES <= len(files) <= _MOST_TAKES:
        raise Problem("teach.number_of_takes", folder=folder, least=_LEAST_TAKES, most=_MOST_TAKES)
    return [_take(file) for file in files]


def _take(file: Path) -> Samples:
    samples = wav.read(file)
    take = take_in(samples) if 0 < len(samples) <= _LONGEST_FILE * RATE else wav.NOTHING
    if not 0 < len(take) <= LONGEST_SECONDS * RATE:
        raise Problem("teach.bad_take", file=file, seconds=round(LONGEST_SECONDS))
    return take
