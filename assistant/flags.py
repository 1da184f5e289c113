"""The flags that every spoken command shares, whether the command is a game's or the program's."""

import contextlib
import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Protocol

import click

from assistant.dialogue import Dialogue, Problem
from assistant.stage import Stage
from assistant.store import paths
from assistant.store.home import Home
from assistant.store.outputs import keep_apart, unless_it_fails
from assistant.words import LANGUAGES, Words, language_named, system_language

_A_FILE = re.compile(r"^\.*[/\\]|\.(mp3|m4a|ogg|flac|aiff?|txt|recording)$", re.IGNORECASE)

lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), help="The language. Default: the one in the settings, else the system's."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
record_option = click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help="Keep all that a replay needs in this new file."
)

_DEVICE_OPTIONS = (
    lang_option,
    click.option("--seed", type=int, help="The same seed gives the same cards, dice and rumbles."),
    click.option("--mic", metavar="NAME|WAV|off"),
    click.option("--speaker", metavar="NAME|WAV|off"),
    click.option("--camera", metavar="INDEX|NAME|VIDEO"),
    click.option("--screen", is_flag=True, help="Also show the game on a page in the browser."),
    click.option("--join", is_flag=False, flag_value="", metavar="[ADDRESS]", help="Let phones at home join."),
    click.option("--screen-reader", is_flag=True, help="Print plain lines, and speak only the countdown."),
    click.option("--switches", type=click.IntRange(1, 2), help="Scan the choices for one switch or two."),
    click.option("--listening", type=click.Choice(["open", "wake", "push"]), help="Wake word or push-to-talk."),
    click.option("--group", is_flag=True, help="Only the leader's key commits, undoes or quits."),
    click.option("--voice", type=click.Choice(["system", "piper"])),
    click.option("--engine", type=click.Choice(["vosk", "pocketsphinx", "none"])),
    json_option,
)


@dataclass(frozen=True)
class Devices:
    lang: str | None = None
    seed: int | None = None
    mic: str | None = None
    speaker: str | None = None
    camera: str | None = None
    screen: bool = False
    screen_reader: bool = False
    switches: int | None = None
    listening: str | None = None
    group: bool = False
    voice: str | None = None
    engine: str | None = None
    as_json: bool = False
    record: Path | None = None  # only where a command has `record_option`
    asleep: bool = False  # only for the menu
    join: str | None = None  # "" finds the address by itself


class Runner(Protocol):
    """Opens the devices and hosts a dialogue. A command gets it through `click.pass_obj`."""

    def __call__(self, devices: Devices, make: Callable[[Stage], Dialogue[object]]) -> None: ...


def device_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command receives them as `devices`."""

    @functools.wraps(command)
    def with_devices(*args: Any, **flags: Any) -> None:
        devices = Devices(**{field.name: flags.pop(field.name) for field in fields(Devices) if field.name in flags})
        for name in (devices.mic, devices.speaker):
            if name and not is_wav(name) and _A_FILE.search(name):
                raise Problem("cli.only_wav", name=name)
        tape = Path(devices.speaker or "") if is_wav(devices.speaker) else None
        keep_apart((tape, devices.record), (devices.mic, devices.camera, *flags.values()))
        with contextlib.ExitStack() as outputs:
            if tape:
                draft = outputs.enter_context(unless_it_fails(tape, Problem("audio.unwritable", file=tape)))
                devices = replace(devices, speaker=str(draft))
            command(*args, devices=devices, **flags)

    decorated: Callable[..., None] = with_devices
    for option in reversed(_DEVICE_OPTIONS):
        decorated = option(decorated)
    return decorated


def is_wav(name: str | None) -> bool:
    return (name or "").lower().endswith(".wav")


def words_for(lang: str | None, home: Home | None = None) -> Words:
    """The flag wins over the setting, and that over the system's language."""
    home = home or Home(paths.home())
    wanted = lang or home.settings.lang
    known = language_named(wanted or "")
    if wanted and not known:
        home.warn(home.bad_value(None, "lang"))
    return Words(known or system_language())
