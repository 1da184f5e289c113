import pytest

from assistant.dialogue import Problem
from assistant.games.ghost.vision.learn.doors import learn_doors
from assistant.games.ghost.vision.learn.ring_step import check_hour
from tests.support.scenes import Scene


@pytest.fixture(scope="module", params=[{"layout": "irregular", "mirrored": True}, {"layout": "square", "tilt": 40}])
def box(request):
    scene = Scene.random(3, size=(960, 540), **request.param)
    return scene, learn_doors(scene.shoot().image, scene.shoot(scene.setup_tables()["open"]).image)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ring", "hour", "why"),
    [(0, 1, None), (11, 0, "ring_doubled"), (1, 2, "ring_skipped"), (3, 4, "ring_skipped"), (11, 1, "ring_slipped")],
)
def test_one_hour_and_nothing_else_passes(box, ring, hour, why):
    scene, doors = box
    after = scene.shoot(ring=ring, hour=hour, box=scene.table.box.moved(x=4, turn=1), grain=1)
    try:
        found = check_hour(doors, scene.shoot().image, after.image)
    except Problem as problem:
        found = problem.key.rpartition(".")[2]
    assert found == why
