"""tableghost replay"""

import json
import sys
from pathlib import Path

import click

from assistant.cli.demo import demo
from assistant.cli.replaying import replay
from assistant.dialogue import Problem
from assistant.flags import json_option, lang_option, words_for


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@lang_option
@json_option
def command(file: Path, lang: str | None, as_json: bool) -> None:
    """Run a recording again, print its events as JSON, and show where they differ from those recorded."""
    words, differences = words_for(lang), []
    notes: dict[str, str] = {}
    for game in replay(file, demo):
        differences += game.differences
        notes |= {note: words(f"replay.{note}") for note in ("cut_off", "unheard") if getattr(game, note)}
        for difference in game.differences:
            print(json.dumps({"event": "differs", **vars(difference)}))
    if differences:
        raise Problem("replay.differs", n=len(differences), seconds=round(differences[0].t))
    for line in (*notes.values(), *(() if as_json else (words("replay.same"),))):
        print(line, file=sys.stderr)
