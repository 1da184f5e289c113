"""tableghost calibrate"""

import json
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.dialogue import Dialogue, Problem
from assistant.flags import Devices, Runner, device_options, words_for
from assistant.games.ghost.vision.layout import PARTS, Part
from assistant.stage import Stage
from assistant.store import paths
from assistant.words import Words
from assistant.words.printable import printable

if TYPE_CHECKING:
    from assistant.games.ghost.vision.calibration import Calibration

_PATH = click.Path(path_type=Path, readable=False)


@click.command("calibrate")
@click.option("--photos", type=_PATH, metavar="DIR", help="Learn the box from photos, and ask nothing.")
@click.option("--only", "parts", type=click.Choice(PARTS), multiple=True, help="Learn this part, and keep the others.")
@click.option("--balls", type=click.IntRange(2, 100), metavar="N", help="How many balls you put into the holes.")
@click.option("--export", "target", type=_PATH, metavar="FILE", help="Write the calibration and its names to a file.")
@click.option("--import", "source", type=_PATH, metavar="FILE", help="Use an exported calibration.")
@click.option("--names-only", is_flag=True, help="With --import: keep your box, and take only the motifs' names.")
@click.option("--labels", type=_PATH, metavar="FILE.pdf", help="Write door numbers to print.")
@device_options
@click.pass_obj
def command(
    run: Runner,
    photos: Path | None,
    parts: tuple[Part, ...],
    balls: int | None,
    target: Path | None,
    source: Path | None,
    names_only: bool,
    labels: Path | None,
    devices: Devices,
) -> None:
    """Set the camera up by ear, or from photos."""
    words = words_for(devices.lang)
    if sum(job is not None for job in (photos, target, source, labels, devices.camera)) > 1:
        raise Problem("ghost_setup.files.one_job")
    if names_only and not source:
        raise Problem("ghost_setup.files.names_need_import")
    if (parts or balls) and (target or source or labels):
        raise Problem("ghost_setup.files.only_learns")
    if photos:
        lines = _learn(words, photos, parts or PARTS, balls)
    elif target:
        lines = _export(words, target)
    elif source:
        lines = _take_names(words, source) if names_only else _import(words, source)
    elif labels:
        lines = _print_labels(words, labels)
    else:
        return _by_ear(run, devices, parts, balls)
    for line in lines:
        click.echo(json.dumps({"event": "say", "t": 0, "text": line}) if devices.as_json else printable(line))
    return None


def _by_ear(run: Runner, devices: Devices, parts: tuple[Part, ...], balls: int | None) -> None:
    camera = devices.camera
    from_video = Path(camera or "").is_file()
    settled = False

    def note(stage: Stage, saved: bool) -> None:
        nonlocal settled
        settled = True
        if saved and camera and not from_video:
            stage.home.change_settings(camera=camera)

    def dialogue(stage: Stage) -> Dialogue[bool]:
        from assistant.games.ghost.setup.ball_count import OwnersCount
        from assistant.games.ghost.setup.guided import calibrate

        wanted = parts or (PARTS if from_video else ())
        return calibrate(stage, lambda saved: note(stage, saved), wanted, OwnersCount(balls, unattended=from_video))

    run(devices, dialogue)
    if from_video and not settled:
        raise Problem("ghost_setup.files.unfinished")


def _learn(words: Words, folder: Path, parts: Collection[Part], balls: int | None) -> list[str]:
    from assistant.games.ghost.setup.exchange import current, install
    from assistant.games.ghost.vision.learn.all_parts import NEEDED, study
    from assistant.games.ghost.vision.learn.folder import photos_in
    from assistant.games.ghost.vision.learn.stored import lid_of
    from assistant.games.ghost.vision.who_reads import who_reads

    before = current(paths.home())
    lesson = study(photos_in(folder, [name for part in parts for name in NEEDED[part]]), before, parts, balls)
    calibration = install(paths.home(), lesson.calibration)
    learned = [words(f"ghost_setup.files.part.{part}", n=calibration.holes) for part in lesson.learned]
    lines = [words("ghost_setup.files.learned", parts=words.join(learned))]
    if "lid" in lesson.learned and (lid := lid_of(calibration)):
        lines += [words(f"ghost_setup.files.{kind}", n=n) for kind, n in lid.doubts.found.items()]
        lines += [] if balls else [words("ghost_setup.files.count_balls", n=calibration.holes)]
    lines += [words.explain(problem) for problem in lesson.failed.values()]
    if kept := [words(f"ghost_vision.part.{part}.name") for part in calibration.parts if part not in lesson.learned]:
        lines.append(words("ghost_setup.files.kept", parts=words.join(kept)))
    lines.append(who_reads(words, calibration))
    if (box := calibration.layout.box) and box.doors and {"doors", "clock"} & set(lesson.learned):
        lines.append(words("ghost_setup.files.door_one" if box.upright else "ghost_setup.files.door_one_on_top"))
    return [*lines, _names(words, calibration)] if calibration.motifs else lines


def _export(words: Words, target: Path) -> list[str]:
    from assistant.games.ghost.setup.exchange import export

    export(paths.home(), target)
    return [words("ghost_setup.files.exported", file=target)]


def _import(words: Words, source: Path) -> list[str]:
    from assistant.games.ghost.setup.exchange import current, install, set_aside
    from assistant.games.ghost.vision.calibration import Calibration
    from assistant.games.ghost.vision.who_reads import who_reads

    theirs, ours = Calibration.load(source), current(paths.home())
    lines = [words("ghost_setup.files.imported", file=source)]
    if spare := set_aside(paths.home()):
        lines.append(words("ghost_setup.files.replaced" if ours else "ghost_setup.files.replaced_damaged", file=spare))
    calibration = install(paths.home(), theirs)
    return [*lines, who_reads(words, calibration), _names(words, calibration)]


def _take_names(words: Words, source: Path) -> list[str]:
    from assistant.games.ghost.setup.exchange import install, with_names
    from assistant.games.ghost.vision.calibration import Calibration

    calibration, taken = with_names(Calibration.of(paths.home()), Calibration.load(source))
    if not taken:
        raise Problem("ghost_setup.files.no_names", file=source)
    return [
        words("ghost_setup.files.names_taken", n=taken, file=source),
        _names(words, install(paths.home(), calibration)),
    ]


def _names(words: Words, calibration: "Calibration") -> str:
    from assistant.games.ghost.setup.exchange import named_motifs

    return words("ghost_setup.files.names", n=len(named_motifs(calibration)))


def _print_labels(words: Words, target: Path) -> list[str]:
    from assistant.games.ghost.setup.labels import write_labels

    return [write_labels(words, target)]
