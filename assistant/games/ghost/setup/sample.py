"""The sample box that the demo uses."""

import dataclasses

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import learn_folder
from assistant.store.paths import bundled
from assistant.words import Words


def learn_sample(lang: str) -> Calibration:
    """Learned from its photos like any other box, and named. It is not saved."""
    names = Words(lang).data("ghost_setup.sample_names")
    return dataclasses.replace(learn_folder(bundled("calibration/sample")), names=dict(enumerate(names)))
