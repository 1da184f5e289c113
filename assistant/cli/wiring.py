"""The flags that every spoken command shares, and the way from them to a running host."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from assistant.dialogue import Dialogue
from assistant.host.stage import Stage
from assistant.words import LANGUAGES, Words, system_language

F = TypeVar("F", bound=Callable[..., Any])

lang_option = click.option("--lang", type=click.Choice(LANGUAGES), help="The language. Default: the system's.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_DEVICE_OPTIONS = (
    lang_option,
    click.option("--seed", type=int, help="The same seed gives the same cards, dice and rumbles."),
    click.option("--mic", metavar="NAME|WAV|off"),
    click.option("--speaker", metavar="NAME|WAV|off"),
    click.option("--camera", metavar="INDEX|NAME|VIDEO"),
    click.option("--screen", is_flag=True, help="Also show the game on a page in the browser."),
    click.option("--screen-reader", is_flag=True, help="Print plain lines, and speak only the countdown."),
    click.option("--switches", type=click.IntRange(1, 2), help="Scan the choices for one switch or two."),
    click.option("--listening", type=click.Choice(["open", "wake", "push"]), help="Wake word or push-to-talk."),
    click.option("--group", is_flag=True, help="Only the leader's key commits, undoes or quits."),
    click.option("--voice", type=click.Choice(["system", "piper"])),
    click.option("--engine", type=click.Choice(["vosk", "pocketsphinx"])),
    json_option,
)


def device_options(function: F) -> F:
    """The command receives them as `**devices`, and hands them to `run_dialogue`."""
    for option in reversed(_DEVICE_OPTIONS):
        function = option(function)
    return function


def words_for(lang: str | None) -> Words:
    return Words(lang or system_language())


def run_dialogue(
    devices: Mapping[str, Any], make: Callable[[Stage], Dialogue[object]], needs_camera: bool = False
) -> None:
    """A missing camera is a failure if `needs_camera`; otherwise the dialogue may ask for it with `stage.camera()`."""
    from assistant.cli.rig import Rig

    with contextlib.ExitStack() as cleanup:
        rig = Rig(devices, cleanup)
        if needs_camera and (problem := cleanup.enter_context(rig.camera())):
            raise problem
        rig.run(make(rig.stage))
