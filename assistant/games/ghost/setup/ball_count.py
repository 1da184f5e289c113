"""The camera can overlook a hole, and would then miss its ball in a score. So the owner counts as well."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from assistant.dialogue import Dialogue, Say
from assistant.games.ghost.setup.viewfinder import Again, Skip, Viewfinder
from assistant.games.ghost.vision.learn.holes import Holes
from assistant.stage.questions import choice
from assistant.vision.pictures import Image

_NUMBERS = range(2, 41)  # the box has 40 balls
_PATIENCE, _IN_A_VIDEO = 90.0, 12.0  # seconds for which nothing moves and nobody answers


@dataclass(frozen=True)
class OwnersCount:
    """How the owner's number is to be had."""

    given: int | None = None
    unattended: bool = False  # as with photos, nobody is there to tell it


ASKED = OwnersCount()


def counted(finder: Viewfinder, holes: Holes, learn: Callable[[Image], Holes], tally: OwnersCount) -> Dialogue[Holes]:
    """The holes, once they are as many as the owner says. Balls may be added or taken out meanwhile."""
    words, told = finder.stage.words, tally.given
    numbers = tuple(choice(words, f"balls {n}", "ghost_setup.choice.balls", n=n).gives(n) for n in _NUMBERS)
    while told != (seen := len(holes.layout.holes)):
        said = [words("ghost_setup.step.balls.differ", told=told, n=seen)] if told else []
        said += [words(f"ghost_setup.step.balls.{kind}", n=n) for kind, n in holes.doubts.found.items()]
        ask = finder.ask(" ".join([*said, words("ghost_setup.step.balls.how_many")]), Again, Skip)
        ask = replace(ask, expect="balls", moves=(*numbers, *ask.moves[1:]))
        picture = yield from finder.next_picture(ask, _IN_A_VIDEO if tally.unattended else _PATIENCE)
        if picture is None:
            if tally.unattended and not told:
                return holes
            yield Say(words("ghost_setup.step.balls.uncounted"))
            raise Skip
        told = finder.number or tally.given
        if finder.number != seen:
            holes = yield from finder.work(partial(learn, picture))
    return holes.counted()
