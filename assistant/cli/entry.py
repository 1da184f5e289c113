"""Finds the command, and turns every failure into one sentence."""

import importlib
import logging
import os
import sys
from typing import NoReturn

import click

from assistant import __version__
from assistant.cli.hosting import run_dialogue
from assistant.dialogue import Problem
from assistant.flags import Devices, device_options, record_option, words_for
from assistant.games import all_games
from assistant.host.console.streams import guarded_output
from assistant.store import log, paths
from assistant.words import LANGUAGES
from assistant.words.printable import printable
from assistant.words.program import PROGRAM

_OWN_COMMANDS = ("play", "resume", "games", "profile", "demo", "replay", "look", "doctor", "teach", "listen", "models")


def _modules() -> dict[str, str]:
    of_games = {name: module for game in all_games().values() for name, module in game.commands.items()}
    return {name: f"assistant.cli.{name}" for name in _OWN_COMMANDS} | of_games


class _LazyGroup(click.Group):
    """A command's module is imported only when it is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(module).command if (module := _modules().get(cmd_name)) else None


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(__version__, prog_name="tableghost")
@record_option
@click.option("--asleep", is_flag=True, help="Stay silent until someone says: start listening.")
@device_options
@click.pass_context
def _tableghost(context: click.Context, /, devices: Devices) -> None:
    """Hosts Das kleine Gespenst and Geschenkebringer. With no command, it starts the spoken menu."""
    if context.invoked_subcommand is None:
        from assistant.cli.menu import start_menu

        start_menu(devices)
    elif any(vars(devices).values()):
        raise Problem("cli.flags_first", command=context.invoked_subcommand)


def _fail(problem: Problem, status: int = 1) -> NoReturn:
    line = " ".join(sys.argv).replace("=", " ") + " "
    lang = next((lang for lang in LANGUAGES if f"--lang {lang} " in line), None)
    print(printable(words_for(lang).explain(problem)), file=sys.stderr)
    sys.exit(status)


def run() -> None:
    log.keep_log(paths.home())
    try:
        with guarded_output():
            _tableghost.main(prog_name=PROGRAM, standalone_mode=False, obj=run_dialogue)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(0)  # every move is on disk already
    except Problem as problem:
        _fail(problem)
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        why = " ".join(error.format_message().split())[:300].rstrip(".?").replace(". ", "; ")
        _fail(Problem("cli.usage", why=why, command=context.command_path if context else PROGRAM), 2)
    except Exception as error:
        logging.getLogger(__name__).exception("The program stopped")
        if os.environ.get("TABLEGHOST_DEBUG"):
            raise
        _fail(Problem("cli.fault", why=repr(error)[:200], file=paths.home() / log.NAME))
