"""The sample box that the demo uses."""

import dataclasses
import tomllib

from assistant.store.paths import bundled
from assistant.vision.calibration import Calibration
from assistant.vision.learn import learn_folder

SAMPLE_VIDEO = bundled("calibration/sample/turn.mp4")


def learn_sample(lang: str) -> Calibration:
    """Learned from its photos like any other box, and named. It is not saved."""
    names = tomllib.loads(bundled("calibration/sample/names.toml").read_text("utf-8"))[lang]
    return dataclasses.replace(learn_folder(bundled("calibration/sample")), names=dict(enumerate(names)))
