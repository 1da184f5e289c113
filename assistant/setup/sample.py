"""The sample box that the demo uses."""

import dataclasses
import tomllib
from typing import TYPE_CHECKING

from assistant.store.paths import bundled

if TYPE_CHECKING:
    from assistant.vision.calibration import Calibration

SAMPLE_VIDEO = bundled("calibration/sample/turn.mp4")


def learn_sample(lang: str) -> "Calibration":
    """Learned from its photos like any other box, and named. It is not saved."""
    from assistant.vision.learn import learn_folder  # OpenCV must not delay the demo's first word

    names = tomllib.loads(bundled("calibration/sample/names.toml").read_text("utf-8"))[lang]
    return dataclasses.replace(learn_folder(bundled("calibration/sample")), names=dict(enumerate(names)))
