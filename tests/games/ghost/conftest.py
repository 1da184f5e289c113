import pytest

from assistant.vision.learn import learn
from tests.support.scenes import Scene


@pytest.fixture(scope="session")
def rendered_box():
    """A rendered scene, and the calibration learned from its photos."""
    scene = Scene.plain(3, size=(854, 480))
    return scene, learn(scene.setup_photos())


@pytest.fixture
def calibration(rendered_box):
    rendered_box[1].save()
    return rendered_box[1]
