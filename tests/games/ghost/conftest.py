import dataclasses

import pytest

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.learn.all_parts import learn
from assistant.store import paths
from tests.support.scenes import Scene

ALPHABET = ("Alpha", "Bravo", "Delta", "Echo", "Gamma", "Kappa", "Lima", "Omega", "Sierra", "Sigma", "Tango", "Zulu")


@pytest.fixture(scope="session")
def rendered_box():
    """A rendered scene, and the calibration learned from its photos."""
    scene = Scene.plain(3, size=(854, 480))
    return scene, learn(scene.setup_photos())


@pytest.fixture
def calibration(rendered_box):
    """Its names tell each motif's place on the ring, whatever the cards show."""
    named = dataclasses.replace(rendered_box[1], names={n: f"picture {word}" for n, word in enumerate(ALPHABET)})
    named.save(Calibration.path(paths.home()))
    return named
