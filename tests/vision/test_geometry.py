import numpy as np
import pytest

from assistant.vision import geometry as geo


@pytest.mark.parametrize("kind", [np.uint8, np.float32, float])
@pytest.mark.parametrize(("shape", "axis"), [((1,), 0), ((60,), 0), ((61, 3), 0), ((2, 1, 64, 3), 2)])
def test_the_quick_median_is_numpys(kind, shape, axis):
    values = np.random.default_rng(0).uniform(100, 256, shape).astype(kind)
    assert geo.median(values, axis) == pytest.approx(np.median(values, axis))


def test_a_pose_and_a_stack_of_them_are_inverted_and_a_flat_one_is_refused():
    pose = geo.shift(300, -20) @ geo.turn(40, 0.2) @ np.array([[1, 0, 0], [0, 1, 0], [1e-4, -2e-4, 1]])
    assert geo.inverse(pose) @ pose == pytest.approx(np.eye(3), abs=1e-9)
    assert geo.inverse(np.array([pose] * 3))[2] == pytest.approx(geo.inverse(pose))
    with pytest.raises(np.linalg.LinAlgError):
        geo.inverse(np.diag([1, 0, 1]))
