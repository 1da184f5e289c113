"""tableghost calibrate"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.wiring import device_options, run_dialogue, words_for
from assistant.dialogue import Dialogue, Problem
from assistant.host.stage import Stage
from assistant.host.terminal import printable
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.vision.calibration import Calibration

_PATH = click.Path(path_type=Path, readable=False)


@click.command("calibrate")
@click.option("--photos", type=_PATH, metavar="DIR", help="Learn the box from photos, and ask nothing.")
@click.option("--export", "target", type=_PATH, metavar="FILE", help="Write the calibration and its names to a file.")
@click.option("--import", "source", type=_PATH, metavar="FILE", help="Use an exported calibration.")
@click.option("--names-only", is_flag=True, help="With --import: keep your box, and take only the motifs' names.")
@click.option("--labels", type=_PATH, metavar="FILE.pdf", help="Write door numbers to print.")
@device_options
def command(
    photos: Path | None, target: Path | None, source: Path | None, names_only: bool, labels: Path | None, **devices: Any
) -> None:
    """Set the camera up by ear, or from photos."""
    words = words_for(devices["lang"])
    if sum(job is not None for job in (photos, target, source, labels, devices["camera"])) > 1:
        raise Problem("setup.files.one_job")
    if names_only and not source:
        raise Problem("setup.files.names_need_import")
    if photos:
        lines = _learn(words, photos)
    elif target:
        lines = _export(words, target)
    elif source:
        lines = _take_names(words, source) if names_only else _import(words, source)
    elif labels:
        lines = _print_labels(words, labels)
    else:
        return _by_ear(devices)
    for line in lines:
        click.echo(json.dumps({"event": "say", "t": 0, "text": line}) if devices["as_json"] else printable(line))
    return None


def _by_ear(devices: dict[str, Any]) -> None:
    camera = devices["camera"]
    from_video = bool(camera) and Path(camera).is_file()
    settled = False

    def note(stage: Stage, saved: bool) -> None:
        nonlocal settled
        settled = True
        if saved and camera and not from_video:
            stage.home.change_settings(camera=camera)

    def dialogue(stage: Stage) -> Dialogue[bool]:
        from assistant.setup.camera import calibrate

        return calibrate(stage, lambda saved: note(stage, saved))

    run_dialogue(devices, dialogue)
    if from_video and not settled:
        raise Problem("setup.files.unfinished")


def _learn(words: Words, folder: Path) -> list[str]:
    from assistant.setup.exchange import install
    from assistant.vision.learn import learn_folder
    from assistant.vision.lid import Lid

    calibration = install(learn_folder(folder))
    learned = words("setup.files.learned", holes=calibration.holes)
    doubts = [words(f"setup.files.{kind}", n=n) for kind, n in Lid(calibration).doubts.found.items()]
    return [learned, *doubts, words("setup.files.door_one"), _names(words, calibration)]


def _export(words: Words, target: Path) -> list[str]:
    from assistant.setup.exchange import export

    export(target)
    return [words("setup.files.exported", file=target)]


def _import(words: Words, source: Path) -> list[str]:
    from assistant.setup.exchange import install
    from assistant.vision.calibration import Calibration

    calibration = install(Calibration.load(source))
    return [words("setup.files.imported", file=source), _names(words, calibration)]


def _take_names(words: Words, source: Path) -> list[str]:
    from assistant.setup.exchange import install, with_names
    from assistant.vision.calibration import Calibration

    calibration, taken = with_names(Calibration.load(), Calibration.load(source))
    if not taken:
        raise Problem("setup.files.no_names", file=source)
    return [words("setup.files.names_taken", n=taken, file=source), _names(words, install(calibration))]


def _names(words: Words, calibration: "Calibration") -> str:
    from assistant.setup.exchange import named_motifs

    return words("setup.files.names", n=len(named_motifs(calibration)))


def _print_labels(words: Words, target: Path) -> list[str]:
    from assistant.setup.labels import write_labels

    return [write_labels(words, target)]
