"""tableghost motifs"""

import json

import click

from assistant.dialogue import Dialogue
from assistant.flags import Devices, Runner, device_options, words_for
from assistant.games.ghost.rules.box import DOORS
from assistant.stage import Stage
from assistant.store import models, paths


@click.command("motifs")
@click.option("--suggest", is_flag=True, help="Print a guess for each picture, and change nothing.")
@device_options
@click.pass_obj
def command(run: Runner, devices: Devices, suggest: bool) -> None:
    """Name the pictures on your cards: guessed, typed, or recorded as spoken."""
    if suggest:
        _suggest(devices)
    else:
        run(devices, _dialogue)


def _dialogue(stage: Stage) -> Dialogue[None]:
    from assistant.games.ghost.setup.motif_names import name_motifs

    return name_motifs(stage)


def _suggest(devices: Devices) -> None:
    from assistant.games.ghost.naming.guesses import guess
    from assistant.games.ghost.stand_ins import bare
    from assistant.games.ghost.vision.calibration import Calibration

    words, calibration = words_for(devices.lang), Calibration.of(paths.home())
    nouns = guess(calibration, models.ensure(models.name_for("naming")))
    for motif in range(DOORS):
        now = calibration.motif_name(words, motif)
        name = words(f"ghost_nouns.{nouns[motif]}") if motif in nouns else None
        if devices.as_json:
            click.echo(json.dumps({"motif": now, "suggestion": name and bare(name), "name": name}))
        else:
            click.echo(
                words("ghost_naming.suggest.line" if name else "ghost_naming.suggest.unsure", motif=now, name=name)
            )
