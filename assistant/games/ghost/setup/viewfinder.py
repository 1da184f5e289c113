"""Takes each picture of the spoken set-up by itself, once the table is still and the hands are gone."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TypeVar

from assistant.dialogue import Ask, Chosen, Dialogue, Frame, Look, Problem, Say, Seen, Sound, Wait, wait
from assistant.games.ghost.vision.framing import covered
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.vision.pictures import Array, Image
from assistant.vision.stillness import Arm, Glance, Watcher, find_arm, shrunk

T = TypeVar("T")

PAUSE = 3.0  # seconds for which a wrong picture may be a step half done
HAND_SECONDS = 5.0  # a resting hand is mentioned after this long
NOT_A_HAND_SECONDS = 15.0  # and then it must be something else, such as a bumped box
REMINDER_SECONDS = 45.0
FAILURES_BEFORE_OFFER = 3
_ARMS_KEPT = 60


class GaveUp(Exception):
    """The player would rather play without the camera."""


class Again(Exception):
    """The player wants to start this step again."""


class GoOn(Exception):
    """The player overrules a check."""


class Skip(Exception):
    """The player would rather tell this part of the game than go on teaching it."""


class OneByOne(Exception):
    """The player will take the doors off one at a time."""


_COMMANDS: dict[object, str] = {
    None: "ready",
    Again: "start again",
    GoOn: "go on",
    OneByOne: "one by one",
    Skip: "skip",
    GaveUp: "no camera",
}
_OFFERS = {OneByOne: "ghost_setup.offer_one_by_one", Skip: "ghost_setup.offer_skip"}
_FINAL = (Again, OneByOne, Skip, GaveUp)


class Viewfinder:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.newest: Image | None = None
        self.insisted = False  # the last picture was taken because the player said so
        self.number: int | None = None  # if what they said was one
        self.arms: list[Arm] = []  # as they were seen to reach in, which tells where the player sits
        self.outlines: tuple[Array, ...] = ()
        self._look = Look(None)
        self._judged: Image | None = None
        self._at_rest: Image | None = None  # the last good picture, shrunk
        self._things: Array | None = None

    def watch(self, picture: Image | None = None, outlines: tuple[Array, ...] = ()) -> Look:
        """Given a picture and the outlines of box and lid in it, only what happens there counts from now on."""
        self._at_rest = self._things = None
        self.arms, self.outlines = [], outlines
        if picture is not None:
            self._at_rest = shrunk(picture)
            self._things = covered(outlines, self._at_rest.shape)
        self._look = Look(Watcher(self._things))
        return self._look

    def work(self, job: Callable[[], T]) -> Dialogue[T]:
        """A check takes seconds, so a live camera's thread does it, and the host goes on hearing "stop"."""
        if not self.stage.live:
            return job()
        outcome: Future[T] = Future()

        def reader(_: Frame) -> None:
            if not outcome.done():
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

        yield Look(reader)
        while not outcome.done():
            yield Wait(watch=True)
        yield self._look
        return outcome.result()

    def ask(self, prompt: str, *ways_out: type[Exception]) -> Ask[object]:
        """Each way out is raised when it is chosen."""
        words = self.stage.words
        choices = (
            replace(
                choice(words, command, f"ghost_setup.choice.{command.replace(' ', '_')}").gives(way),
                final=way in _FINAL,
            )
            for way in (None, *ways_out, GaveUp)
            for command in [_COMMANDS[way]]
        )
        return Ask("camera", prompt, tuple(choices))

    def take(
        self, prompt: str, check: Callable[[Image], T], ways_out: tuple[type[Exception], ...] = (Again,)
    ) -> Dialogue[T]:
        """Checks each picture until one passes. The `Problem` that `check` raises is what the player hears."""
        words, failures = self.stage.words, 0
        ask, complaint = self.ask(prompt, *ways_out), None
        while True:
            picture = yield from self.next_picture(ask, PAUSE if complaint else None)
            if picture is not None:
                try:
                    result = yield from self.work(partial(check, picture))
                except Problem as problem:
                    complaint = problem
                else:
                    if self._things is not None:
                        self._at_rest = shrunk(picture)
                    yield Sound("tick")
                    return result
            if complaint and (picture is None or self.insisted):
                failures += 1
                # Someone who has done all that was asked will not move again, and must hear the way on at once.
                offers = [key for way, key in _OFFERS.items() if way in ways_out][:failures]
                offers += ["ghost_setup.offer_told"] if failures % FAILURES_BEFORE_OFFER == 0 else []
                said = [words.explain(complaint), *map(words, offers)]
                ask, complaint = self.ask(" ".join(said), *ways_out), None

    def next_picture(self, ask: Ask[object], idle: float | None = None) -> Dialogue[Image | None]:
        """The next view that has come to rest, or None once nothing has moved for `idle` seconds."""
        words, now = self.stage.words, self.stage.now
        began = stirred = now()
        said: set[str] = set()
        held: Image | None = None  # a still picture with a hand in it
        while True:
            answer = yield from wait(ask, watch=True)
            self.insisted = isinstance(answer, Chosen)
            self.number = answer.value if isinstance(answer, Chosen) and isinstance(answer.value, int) else None
            if isinstance(answer, Chosen):
                if isinstance(answer.value, type):
                    raise answer.value
                if self.newest is not None:
                    return self.newest
            if not (isinstance(answer, Seen) and isinstance(glance := answer.sight, Glance)):
                continue
            self.newest, remark = glance.image, None
            if glance.still is None:
                stirred = now()
                self._note_arm(glance)
            elif glance.still is self._judged:
                if idle is not None and now() - stirred > idle:
                    return None
            elif glance.still is held and now() - stirred < NOT_A_HAND_SECONDS:
                remark = "hands_away" if now() - stirred > HAND_SECONDS else None
            elif glance.still is not held and self._arm_in(glance):
                held = glance.still
            else:
                self._judged = glance.still
                return glance.still
            if remark is None and now() - began > REMINDER_SECONDS:
                remark = "reminder"
            if remark and remark not in said:
                said.add(remark)
                yield Say(words(f"ghost_setup.{remark}"), passing=True)

    def _arm_in(self, glance: Glance) -> Arm | None:
        if self._at_rest is None or self._things is None or self._at_rest.shape != glance.small.shape:
            return None
        return find_arm(glance.small, self._at_rest, self._things)

    def _note_arm(self, glance: Glance) -> None:
        if len(self.arms) < _ARMS_KEPT and (arm := self._arm_in(glance)):
            self.arms.append(arm)
