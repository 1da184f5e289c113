"""The steps of the spoken set-up that each need a picture. Only a step that fails is repeated, or skipped."""

import contextlib
from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar, cast

from assistant.dialogue import Dialogue, Problem, Say
from assistant.games.ghost.setup.ball_count import ASKED, OwnersCount, counted
from assistant.games.ghost.setup.viewfinder import Again, GaveUp, OneByOne, Skip, Viewfinder
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.framing import judge
from assistant.games.ghost.vision.layout import PARTS, Part
from assistant.games.ghost.vision.learn.all_parts import carried_over, learn_clock, numbered
from assistant.games.ghost.vision.learn.box import Box
from assistant.games.ghost.vision.learn.doors import learn_doors
from assistant.games.ghost.vision.learn.figure import learn_ghost
from assistant.games.ghost.vision.learn.holes import Holes, learn_holes
from assistant.games.ghost.vision.learn.lifted import Lifted
from assistant.games.ghost.vision.learn.ring import STEPS, Mishap
from assistant.games.ghost.vision.learn.ring_step import check_hour
from assistant.games.ghost.vision.learn.stored import assemble, box_of, lid_of
from assistant.games.ghost.vision.learn.trial import check_closed, try_doors, try_lid, try_magnet
from assistant.vision.pictures import Image

T = TypeVar("T")

_MOST_MENDS = 3  # then the whole round is quicker
_LEFT_ALONE = 6.0  # seconds


def photograph(
    finder: Viewfinder,
    closed: Image,
    parts: Collection[Part] = PARTS,
    before: Calibration | None = None,
    tally: OwnersCount = ASKED,
) -> Dialogue[Calibration]:
    """Every other part, and one that is skipped, stays as it was `before`."""
    return _Steps(finder, closed, before, tally).run(parts)


def _why(problem: Problem) -> str:
    return problem.key.rpartition(".")[2]


class _Steps:
    def __init__(self, finder: Viewfinder, closed: Image, before: Calibration | None, tally: OwnersCount) -> None:
        self._tally = tally
        self._finder, self._words = finder, finder.stage.words
        self._tidy = closed  # the latest picture with all doors on and the lid empty
        self._box, self._lid = box_of(before), lid_of(before)
        self._news = ""  # how the last step ended, which opens the next prompt

    def run(self, parts: Collection[Part]) -> Dialogue[Calibration]:
        steps = {"doors": self._doors, "clock": self._clock, "magnet": self._ghost, "lid": self._holes}
        for part in (part for part in PARTS if part in parts):
            try:
                yield from steps[part]()
            except Skip:
                self._news = self._words(f"ghost_setup.skipped.{part}")
        yield Say(self._news)
        if not (self._box or self._lid):
            raise GaveUp
        return assemble(self._box, self._lid)

    def _take(
        self, step: str, check: Callable[[Image], T], prompt: str = "", ways_out: tuple[type[Exception], ...] = (Again,)
    ) -> Dialogue[T]:
        """The learners speak of photos and files, so each step has its own words for what went wrong."""

        def reworded(picture: Image) -> T:
            try:
                return check(picture)
            except Problem as problem:
                why = _why(problem) if _why(problem) in self._words.data(f"ghost_setup.step.{step}") else "failed"
                raise Problem(f"ghost_setup.step.{step}.{why}", **problem.values) from problem

        prompt, self._news = f"{self._news} {prompt or self._words(f'ghost_setup.step.{step}.prompt')}".strip(), ""
        return self._finder.take(prompt, reworded, (*ways_out, Skip))

    def _confirmed(self, key: str, **values: object) -> Dialogue[Image]:
        """A picture that nothing can check: the table once it has been left alone, or when the player says so."""
        ask = self._finder.ask(self._words(key, **values), Skip)
        picture = cast(Image, (yield from self._finder.next_picture(ask)))
        while not self._finder.insisted:
            if (newer := (yield from self._finder.next_picture(ask, _LEFT_ALONE))) is None:
                break
            picture = newer
        return picture

    def _doors(self, opened: Image | None = None) -> Dialogue[None]:
        learn = partial(self._all_at_once, opened)
        while True:
            try:
                box = yield from learn()
                self._box = yield from self._finder.work(partial(carried_over, box, self._box))
                return
            except (Again, OneByOne) as wish:
                learn = partial(self._all_at_once, None) if isinstance(wish, Again) else partial(self._one_by_one)
                yield self._finder.watch()  # the camera may be moved
                self._tidy = yield from self._confirmed("ghost_setup.step.open.again")
                yield self._finder.watch(self._tidy, judge(self._tidy).outlines)

    def _all_at_once(self, opened: Image | None) -> Dialogue[Box]:
        if opened is None:
            opened = yield from self._take("open", partial(_opened, self._tidy), ways_out=(Again, OneByOne))
        box, self._tidy = yield from self._take("close", partial(_closed, opened), ways_out=(Again, OneByOne))
        return box

    def _one_by_one(self) -> Dialogue[Box]:
        lifted = Lifted.none(self._tidy)
        while lifted.left:
            prompt = self._words(f"ghost_setup.step.door.{'next' if lifted.outlines else 'first'}", n=lifted.left)
            lifted = yield from self._take("door", lifted.and_the_next, prompt)
        try:
            box = yield from self._finder.work(lambda: try_doors(lifted.box(), lifted.closed.colour, lifted.view))
        except Problem:
            yield Say(self._words("ghost_setup.step.door.in_vain"))
            raise Skip from None
        self._tidy = yield from self._take("close", partial(check_closed, box))
        return box

    def _clock(self) -> Dialogue[None]:
        """The clock as it stands gives the first of the twelve pictures."""
        # After a step that was skipped, the table is not as it was last photographed.
        photos = [(yield from self._confirmed_after_news()) if self._news else self._tidy]
        slips, mends = [0], 0
        while True:
            try:
                while len(photos) < len(STEPS):
                    left = len(STEPS) - len(photos)
                    prompt = self._words(f"ghost_setup.step.hour.{'first' if len(photos) == 1 else 'next'}", n=left)
                    photos.append((yield from self._take("hour", partial(_next_hour, self._box, photos[-1]), prompt)))
                    slips.append(slips[-1])
                self._tidy = photos[-1]
                return (yield from self._learn_clock(photos, slips))
            except Again:
                photos, slips = [(yield from self._confirmed("ghost_setup.step.hour.again"))], [0]
            except Problem as problem:
                if isinstance(mishap := problem.values.get("mishap"), Mishap) and mends < _MOST_MENDS:
                    mends += 1
                    yield from self._mend_hour(mishap, photos, slips)
                    continue
                self._box = numbered(self._box, problem)
                if _why(problem) == "cards_unpaired":
                    yield from self._doors((yield from self._confirmed("ghost_setup.step.hour.cards_unpaired")))
                    with contextlib.suppress(Problem):
                        return (yield from self._learn_clock(photos, slips))
                yield Say(f"{self._words('ghost_setup.step.hour.once_more')} {self._words('ghost_setup.offer_skip')}")
                photos, slips, mends = [cast(Image, self._finder.newest)], [0], 0

    def _confirmed_after_news(self) -> Dialogue[Image]:
        yield Say(self._news)
        self._news = ""
        self._tidy = yield from self._confirmed("ghost_setup.step.open.again")
        return self._tidy

    def _learn_clock(self, photos: list[Image], slips: list[int]) -> Dialogue[None]:
        self._box = yield from self._finder.work(partial(learn_clock, self._box, photos, slips))
        self._news = self._words("ghost_setup.step.hour.done")

    def _mend_hour(self, mishap: Mishap, photos: list[Image], slips: list[int]) -> Dialogue[None]:
        """For what shows only when all twelve pictures are seen together. It costs one more picture."""
        at = mishap.photo
        if mishap.kind == "skipped":  # so the last picture is the first one again
            photos.insert(at, (yield from self._confirmed("ghost_setup.step.hour.one_missing", n=at)))
            slips.insert(at, slips[-1])
            del photos[-1], slips[-1]
            return
        yield Say(self._words("ghost_setup.step.hour.one_twice"))
        slips[at:] = [hours + (mishap.kind == "slipped") for hours in slips[at:]]
        del photos[at - 1], slips[at - 1]

    def _ghost(self) -> Dialogue[None]:
        if (box := self._box) and box.doors:  # it is only followed to name the door beneath it
            self._box = yield from self._take(
                "ghost", lambda seen: try_magnet(learn_ghost(box, seen), seen), ways_out=()
            )
            self._news = self._words("ghost_setup.step.ghost.done")

    def _holes(self) -> Dialogue[None]:
        def learn(full: Image) -> Holes:
            return try_lid(learn_holes(self._box, self._tidy, full), self._tidy, full)

        prompt = self._words("ghost_kit.balls.fill") if self._box and self._box.printed else ""
        while True:
            try:
                holes = yield from self._take("balls", learn, prompt)
                self._lid = yield from counted(self._finder, holes, learn, self._tally)
                self._news = self._words("ghost_setup.step.balls.done", n=len(self._lid.layout.holes))
                return
            except Again:
                self._tidy = yield from self._confirmed("ghost_setup.step.balls.again")
            except Problem:
                yield Say(self._words("ghost_setup.step.balls.lost"))


def _opened(closed: Image, picture: Image) -> Image:
    try_doors(learn_doors(closed, picture), closed, picture)
    return picture


def _closed(opened: Image, picture: Image) -> tuple[Box, Image]:
    return try_doors(learn_doors(picture, opened), picture, opened), picture


def _next_hour(box: Box | None, before: Image, picture: Image) -> Image:
    if box and box.doors:
        check_hour(box, before, picture)
    return picture
