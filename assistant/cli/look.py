"""`tableghost look`: says what photos and videos show."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.wiring import json_option, lang_option, words_for
from assistant.dialogue import Problem
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.dialogue.steps import Frame
    from assistant.vision.pictures import Image


@dataclass(frozen=True)
class _Report:
    data: dict[str, Any]
    text: str
    marked: Callable[[], Image]
    t: float | None = None  # in a video


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--draw", type=click.Path(path_type=Path), help="Write a marked picture; of a video, its last frame.")
@click.option("--dice", is_flag=True, help="Read dice instead of the ghost game.")
@lang_option
@json_option
def command(files: tuple[Path, ...], draw: Path | None, dice: bool, lang: str | None, as_json: bool) -> None:
    """Describe what photos or videos show."""
    from assistant.vision.pictures import write_picture

    if draw and len(files) > 1:
        raise Problem("vision.see.draw_one")
    words = words_for(lang)
    reports = _dice(words) if dice else _ghost_game(words)
    for file in files:
        last = None
        for report in reports(file):
            if as_json:
                click.echo(json.dumps(report.data))
            elif report.t is None:
                click.echo(words("vision.see.photo", file=file.name, seen=report.text) if files[1:] else report.text)
            elif last is None or report.text != last.text:
                click.echo(words("vision.see.frame", file=file.name, seconds=round(report.t), seen=report.text))
            last = report
        if draw and last:
            write_picture(draw, last.marked())


def _frames(file: Path) -> Iterator[Frame] | None:
    """None for a photo."""
    from assistant.vision.camera import video_frames
    from assistant.vision.pictures import SUFFIXES

    return None if file.suffix.lower() in SUFFIXES else video_frames(file)


def _ghost_game(words: Words) -> Callable[[Path], Iterator[_Report]]:
    from assistant.vision import report
    from assistant.vision.calibration import Calibration
    from assistant.vision.pictures import read_picture
    from assistant.vision.reading import PhotoReader
    from assistant.vision.sighting import Sighting
    from assistant.vision.tracker import Tracker

    calibration = Calibration.load()
    read_photo = PhotoReader(calibration)

    def told(image: Image, sighting: Sighting, t: float | None = None) -> _Report:
        data, text = report.as_json(words, calibration, sighting), report.describe(words, calibration, sighting)
        return _Report(data, text, lambda: report.draw(image, sighting), t)

    def reports(file: Path) -> Iterator[_Report]:
        if (frames := _frames(file)) is None:
            image = read_picture(file)
            yield told(image, read_photo(image))
        else:
            tracker = Tracker(calibration)
            yield from (told(frame.image, tracker(frame), frame.t) for frame in frames)

    return reports


def _dice(words: Words) -> Callable[[Path], Iterator[_Report]]:
    from assistant.vision import report
    from assistant.vision.dice import read_dice
    from assistant.vision.dice_watcher import DiceWatcher
    from assistant.vision.pictures import read_picture

    def told(image: Image, dice: tuple[int, ...] | None, t: float | None = None) -> _Report:
        text = words("vision.see.dice", dice=words.join(dice)) if dice else words("vision.see.no_dice")
        return _Report({"dice": dice}, text, lambda: report.caption(image, " ".join(map(str, dice or "?"))), t)

    def reports(file: Path) -> Iterator[_Report]:
        if (frames := _frames(file)) is None:
            image = read_picture(file)
            yield told(image, read_dice(image))
        else:
            watcher = DiceWatcher()
            yield from (told(frame.image, watcher(frame), frame.t) for frame in frames)

    return reports
