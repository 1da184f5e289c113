"""All the set-up that the printed box needs: a glance to know it by, and one step for the family's balls."""

from functools import partial

from assistant.dialogue import Answer, Dialogue, Frame, Look, Say, Seen, wait
from assistant.games.ghost.setup.ball_count import OwnersCount
from assistant.games.ghost.setup.photos import photograph
from assistant.games.ghost.setup.viewfinder import GaveUp, Skip, Viewfinder
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.kit_measures import HOLES
from assistant.games.ghost.vision.layout import Part
from assistant.games.ghost.vision.learn.printed import with_empty_lid
from assistant.games.ghost.vision.parts.marks import shows_printed_box
from assistant.stage import Stage
from assistant.vision.pictures import Array, Image

_ONLY_THE_LID: tuple[Part, ...] = ("lid",)


def sees_printed_box(stage: Stage, seconds: float) -> Dialogue[bool]:
    def reader(frame: Frame) -> bool:
        return shows_printed_box(frame.image)

    seen, until = False, stage.now() + seconds
    yield Look(reader if stage.has_camera else None)
    while stage.has_camera and not seen and stage.now() < until:
        answer: Answer[None] = yield from wait(None, until, watch=True)
        seen = isinstance(answer, Seen) and answer.sight is True
    yield Look(None)
    return seen


def learn_balls(stage: Stage) -> Dialogue[bool]:
    """If it is skipped, a lid that was learned before stays."""
    words, finder, home = stage.words, Viewfinder(stage), stage.home.path
    Calibration.expect_printed(home)
    yield Say(words("ghost_kit.balls.why"))
    yield finder.watch()
    try:
        check = partial(_ready_for_balls, Calibration.of_printed(home))
        empty, box, outlines = yield from finder.take(words("ghost_kit.balls.empty"), check, (Skip,))
        yield finder.watch(empty, outlines)
        box = yield from photograph(finder, empty, _ONLY_THE_LID, box, OwnersCount(len(HOLES)))
    except (Skip, GaveUp):
        box = None
    yield Look(None)
    if not (box and box.holes):
        yield Say(words("ghost_kit.balls.skipped"))
        return False
    box.save(Calibration.printed_path(home))
    return True


def _ready_for_balls(box: Calibration, picture: Image) -> tuple[Image, Calibration, tuple[Array, Array]]:
    return picture, *with_empty_lid(box, picture)
