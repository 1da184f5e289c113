"""Finds the command, and turns every failure into one sentence."""

import importlib
import io
import os
import sys
from typing import Any, NoReturn

import click

from assistant.cli.wiring import device_options
from assistant.dialogue import Problem
from assistant.host.terminal import printable
from assistant.words import LANGUAGES, Words, system_language

# Each is a module of this package, imported only when it is called.
_COMMANDS = (
    *("play", "resume", "games", "profile", "demo"),
    *("calibrate", "motifs", "look", "sheet"),
    *("doctor", "teach", "listen", "models"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"assistant.cli.{cmd_name}").command if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(package_name="tableghost")
@device_options
@click.pass_context
def _tableghost(context: click.Context, /, **devices: Any) -> None:
    """Hosts Das kleine Gespenst and Geschenkebringer. With no command, it starts the spoken menu."""
    if context.invoked_subcommand is None:
        from assistant.cli.menu import start_menu

        start_menu(devices)
    elif any(devices.values()):
        raise Problem("cli.flags_first", command=context.invoked_subcommand)


def _fail(problem: Problem, status: int = 1) -> NoReturn:
    line = " ".join(sys.argv).replace("=", " ") + " "
    lang = next((lang for lang in LANGUAGES if f"--lang {lang} " in line), system_language())
    print(printable(Words(lang).explain(problem)), file=sys.stderr)
    sys.exit(status)


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(_tableghost.main(prog_name="tableghost", standalone_mode=False))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(0)  # every move is on disk already
    except Problem as problem:
        _fail(problem)
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        why = " ".join(error.format_message().split())[:300].rstrip(".?").replace(". ", "; ")
        _fail(Problem("cli.usage", why=why, command=context.command_path if context else "tableghost"), 2)
    except Exception as error:
        if os.environ.get("TABLEGHOST_DEBUG"):
            raise
        _fail(Problem("cli.fault", why=repr(error)[:200]))
