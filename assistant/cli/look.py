"""`tableghost look`: says what photos and videos show."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.dialogue import Problem
from assistant.flags import json_option, lang_option, words_for
from assistant.games import all_games
from assistant.store import paths
from assistant.store.home import Home
from assistant.store.outputs import keep_apart
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.vision.reports import Reporter


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--draw", type=click.Path(path_type=Path), help="Write a marked picture; of a video, its last frame.")
@click.option("--dice", is_flag=True, help="Read dice instead of the box.")
@lang_option
@json_option
def command(files: tuple[Path, ...], draw: Path | None, dice: bool, lang: str | None, as_json: bool) -> None:
    """Describe what photos or videos show."""
    from assistant.vision.picture_files import write_picture
    from assistant.vision.reports import reports

    if draw and len(files) > 1:
        raise Problem("vision.see.draw_one")
    keep_apart([draw], files)
    words = words_for(lang)
    reporter = _reporter(words, dice)
    for file in files:
        last = None
        for report in reports(reporter, file):
            if as_json:
                click.echo(json.dumps(report.data))
            elif report.t is None:
                click.echo(words("vision.see.photo", file=file.name, seen=report.text) if files[1:] else report.text)
            elif last is None or report.text != last.text:
                click.echo(words("vision.see.frame", file=file.name, seconds=round(report.t), seen=report.text))
            last = report
        if draw and last:
            write_picture(draw, last.marked())


def _reporter(words: Words, dice: bool) -> "Reporter":
    if dice:
        from assistant.vision.dice.report import DiceReporter

        return DiceReporter(words)
    home = Home(paths.home())
    return next(filter(None, (game.reporter(words, home) for game in all_games().values())))
