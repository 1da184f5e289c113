"""tableghost sheet: check, enter and print sheets of Geschenkebringer."""

import secrets
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from assistant.dialogue import Dialogue, Problem, ToMenu
from assistant.flags import Devices, Runner, device_options, lang_option, words_for
from assistant.games.base import Activity
from assistant.games.gifts.sheets import Sheet, SheetFaults, island_names, load_sheet, stored_sheets
from assistant.games.gifts.sheets.fields import MAX_FAULTS
from assistant.games.gifts.sheets.files import file_stem
from assistant.games.gifts.sheets.summary import summary
from assistant.stage import Stage
from assistant.store import paths
from assistant.store.files import write_atomically
from assistant.store.home import Home
from assistant.store.outputs import keep_apart


@click.group(no_args_is_help=False)
def command() -> None:
    """Check, enter and print sheets of Geschenkebringer."""


@command.command()
@click.argument("sheet", metavar="FILE|ISLAND|CODE")
@click.option("--all", "every_fault", is_flag=True, help="Name every fault, not only the first.")
@lang_option
def check(sheet: str, every_fault: bool, lang: str | None) -> None:
    """Sum a sheet up, or name its fault and where it is."""
    words = words_for(lang)
    try:
        click.echo("\n".join(summary(words, _sheet(sheet))))
    except SheetFaults as wrong:
        if not every_fault and len(wrong.faults) > 1:
            raise Problem("sheet.summary.first_of_several", fault=words.explain(wrong).removesuffix(".")) from None
        for fault in wrong.faults:
            click.echo(words.explain(fault), err=True)
        if len(wrong.faults) >= MAX_FAULTS:
            click.echo(words("sheet.summary.stopped", most=MAX_FAULTS), err=True)
        sys.exit(1)


@command.command("list")
@lang_option
def list_(lang: str | None) -> None:
    """Name the islands, and your own sheets with their files."""
    words, home = words_for(lang), Home(paths.home())
    for island in island_names():
        click.echo(f"{load_sheet(island).called(words.lang)}: {island}")
    for name, path in stored_sheets(home).items():
        click.echo(f"{name}: {path}")
    for warning in home.take_warnings():
        click.echo(words.explain(warning), err=True)


@command.command()
@device_options
@click.pass_obj
def new(run: Runner, devices: Devices) -> None:
    """Enter a sheet by answering questions."""
    from assistant.games.gifts.sheets.entry.draft import enter_sheet

    _host(run, devices, enter_sheet)


@command.command()
@click.argument("name", required=False)
@device_options
@click.pass_obj
def change(run: Runner, name: str | None, devices: Devices) -> None:
    """Change a stored sheet by answering questions."""
    from assistant.games.gifts.sheets.entry.draft import change_sheet

    _host(run, devices, partial(change_sheet, name=name))


def _host(run: Runner, devices: Devices, questions: Activity) -> None:
    def entering(stage: Stage) -> Dialogue[None]:
        if (yield from questions(stage)) and devices.screen:
            raise ToMenu  # whoever sits at the page has no command line to start a game from

    run(devices, entering)


@command.command("print")
@click.argument("source", metavar="[FILE|ISLAND|CODE]", default="standard")
@click.option(
    "--out", type=click.Path(path_type=Path), help="The PDF or its folder. Default: here, named as the sheet."
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--large", is_flag=True, help="Large print.")
@lang_option
def print_(source: str, out: Path | None, paper: str, large: bool, lang: str | None) -> None:
    """Write a PDF with all that is needed to play on paper."""
    from assistant.games.gifts.printing.pages import missing_letters, render

    words, sheet = words_for(lang), _sheet(source)
    try:
        if out is None or out.is_dir():
            out = (out or Path()) / f"{file_stem(sheet.called(words.lang))}{'-large' * large}.pdf"
        keep_apart([out], [source])
        if out.exists() and not _may_replace(out):
            raise Problem("sheet.print.not_a_pdf", file=out)
        write_atomically(out, render(sheet, words, paper, large))
    except OSError:
        raise Problem("sheet.print.unwritable", file=out) from None
    if letters := missing_letters(sheet, words.lang):
        click.echo(words("sheet.print.unprintable", letters=" ".join(letters[:10])), err=True)
    click.echo(words("sheet.print.written", file=out))


def _sheet(source: str) -> Sheet:
    """A generated island carries its code in its name, so that whoever holds the paper can ask for it."""
    from assistant.games.gifts.deal import sheet_and_code

    sheet, code = sheet_and_code(source, Home(paths.home()), secrets.randbits(32))
    if not code:
        return sheet
    translations = tuple((lang, f"{name} {code}") for lang, name in sheet.translations)
    return replace(sheet, name=f"{sheet.name} {code}", translations=translations)


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"%PDF", b"")
