"""tableghost box"""

from pathlib import Path

import click

from assistant.flags import lang_option, words_for
from assistant.store import paths


@click.command("box")
@click.option("--out", type=click.Path(path_type=Path), help="The PDF or its folder. Default: here.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@lang_option
def command(out: Path | None, paper: str, lang: str | None) -> None:
    """Write a box for the ghost game, to print and cut out. The camera knows it with no set-up."""
    from assistant.games.ghost.kit.building import write_box

    words = words_for(lang)
    if out is None or out.is_dir():
        out = (out or Path()) / words("ghost_kit.file")
    click.echo(write_box(words, paths.home(), out, paper))
