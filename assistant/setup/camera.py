"""The spoken set-up: one person, no screen, and a live camera."""

from collections.abc import Callable
from dataclasses import replace

from assistant.dialogue import Ask, Chosen, Dialogue, Event, Look, Problem, Say, Seen, Wait
from assistant.host.asking import choice
from assistant.host.stage import Stage
from assistant.setup import bearings, exchange
from assistant.setup.aiming import aim
from assistant.setup.labels import write_labels
from assistant.setup.photographing import photograph
from assistant.setup.viewfinder import GaveUp, Viewfinder
from assistant.vision.calibration import Calibration
from assistant.vision.sighting import Sighting
from assistant.vision.tracker import Tracker

FACING_TWELVE = 180.0  # the seat from which the clock reads upright
FINDING_SECONDS = 40.0
_HOVERING = 1.5  # door widths a second


def calibrate(stage: Stage, on_settled: Callable[[bool], None] = lambda saved: None) -> Dialogue[bool]:
    """True if a calibration was saved; until then the one before stays as it is.

    `on_settled` learns the same at once, since the player may leave before the last words.
    """
    exchange.current()  # a calibration that must not be replaced is better mentioned now than at the end
    with stage.camera() as missing:
        if missing:
            raise Problem("setup.no_camera", why=missing)
        yield Say(stage.words("setup.welcome"))
        finder = Viewfinder(stage)
        try:
            closed, view = yield from aim(finder)
            yield finder.watch(closed, view.outlines)
            calibration = exchange.install((yield from photograph(finder, closed)))
        except GaveUp:
            on_settled(False)
            yield Look(None)
            yield Say(stage.words("setup.told"))
            return False
        on_settled(True)
        yield from _conclude(stage, calibration, bearings.seat(calibration, finder.arms, finder.outlines))
    return True


def _conclude(stage: Stage, calibration: Calibration, seat: float | None) -> Dialogue[None]:
    words = stage.words
    stage.home.change_settings(seat=FACING_TWELVE if seat is None else seat)
    yield Event("calibrated", {"doors": len(calibration.doors), "holes": calibration.holes, "seat": seat})
    yield Say(words("setup.saved"))
    if not exchange.named_motifs(calibration):
        yield Say(words("setup.unnamed"))
    yield from _mark_door_one(stage, calibration, seat)


def _print_labels(stage: Stage) -> Dialogue[None]:
    yield Say(write_labels(stage.words, stage.home.path / "door-numbers.pdf"))


def _mark_door_one(stage: Stage, calibration: Calibration, seat: float | None) -> Dialogue[None]:
    words = stage.words
    if seat is None:
        seat = FACING_TWELVE
        yield Say(words("setup.dot.take_seat"))
    place = words.data("setup.dot.places")[bearings.eighth(calibration.doors[1], seat)]
    yield Say(words("setup.dot.mark", place=place))
    yield Look(Tracker(calibration))
    labels = replace(choice(words, "labels", "setup.choice.labels"), then=lambda: _print_labels(stage))
    ask = Ask("camera", words("setup.dot.find"), (choice(words, "done", "setup.choice.done"), labels))
    yield Wait(quiet=0)
    told, deadline = None, stage.now() + FINDING_SECONDS
    while told != 1 and stage.now() < deadline:
        answer = yield Wait(ask, watch=True, until=deadline)
        if isinstance(answer, Chosen):
            break
        ghost = answer.sight.ghost if isinstance(answer, Seen) and isinstance(answer.sight, Sighting) else None
        if ghost and ghost.door not in (None, told) and ghost.speed < _HOVERING:
            told, deadline = ghost.door, stage.now() + FINDING_SECONDS
            yield Say(words("setup.dot.found") if told == 1 else words("setup.dot.other", door=told), passing=told != 1)
    yield Look(None)
    yield Say(words("setup.finished"))
