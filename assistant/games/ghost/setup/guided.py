"""The spoken set-up: one person, no screen, and a live camera."""

from collections.abc import Callable, Collection

from assistant.dialogue import Ask, Chosen, Dialogue, Event, Look, Problem, Say, Seen, Wait, wait
from assistant.games.ghost.setup import bearings, exchange
from assistant.games.ghost.setup.ball_count import ASKED, OwnersCount
from assistant.games.ghost.setup.camera_position import aim
from assistant.games.ghost.setup.labels import write_labels
from assistant.games.ghost.setup.motif_names import offer_names
from assistant.games.ghost.setup.photos import photograph
from assistant.games.ghost.setup.printed_box import learn_balls, sees_printed_box
from assistant.games.ghost.setup.viewfinder import GaveUp, Viewfinder
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import PARTS, Part
from assistant.games.ghost.vision.sighting import Sighting
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.games.ghost.vision.who_reads import who_reads
from assistant.stage import Stage
from assistant.stage.questions import choice, choices_for, choose

FACING_TWELVE = 180.0  # the bearing from which the clock reads upright
FINDING_SECONDS = 40.0
_A_GLANCE = 0.5  # seconds
_HOVERING = 1.5  # door widths a second


def calibrate(
    stage: Stage,
    on_settled: Callable[[bool], None] = lambda saved: None,
    parts: Collection[Part] = (),
    tally: OwnersCount = ASKED,
) -> Dialogue[bool]:
    """True if a calibration was saved; until then the one before stays as it is.

    `on_settled` learns the same at once, since the player may leave before the last words. Without `parts`, the
    owner of a box that is known already is asked for them.
    """
    before = exchange.current(stage.home.path)  # one that must not be replaced is better mentioned now than at the end
    with stage.camera.switched_on() as missing:
        if missing:
            raise Problem("ghost_setup.no_camera", why=missing)
        may_be_printed = Calibration.printed_path(stage.home.path).exists() and set(parts) <= {"lid"}
        if may_be_printed and (yield from sees_printed_box(stage, _A_GLANCE)):
            on_settled(learned := (yield from learn_balls(stage)))
            return learned
        parts = parts or ((yield from _which_parts(stage, before)) if before else PARTS)
        if set(parts) == {"magnet"} and not (before and before.doors):
            raise Problem("ghost_vision.learn.needs_doors")
        yield Say(stage.words("ghost_setup.welcome"))
        finder = Viewfinder(stage)
        try:
            closed, view = yield from aim(finder)
            yield finder.watch(closed, view.outlines)
            calibration = exchange.install(
                stage.home.path, (yield from photograph(finder, closed, parts, before, tally))
            )
        except GaveUp:
            on_settled(False)
            yield Look(None)
            yield Say(stage.words("ghost_setup.told"))
            return False
        on_settled(True)
        renumbered = bool({"doors", "clock"} & set(parts))
        yield from _conclude(
            stage, calibration, bearings.bearing(calibration, finder.arms, finder.outlines), renumbered
        )
    return True


def _which_parts(stage: Stage, before: Calibration) -> Dialogue[tuple[Part, ...]]:
    words = stage.words
    choices = choices_for(words, "ghost_setup.choice", {"everything": PARTS, **{part: (part,) for part in PARTS}})
    return choose("parts", f"{who_reads(words, before)} {words('ghost_setup.which_parts')}", choices)


def _conclude(stage: Stage, calibration: Calibration, bearing: float | None, renumbered: bool) -> Dialogue[None]:
    words = stage.words
    if renumbered:
        stage.home.change_settings(seat=FACING_TWELVE if bearing is None else bearing)
    learned = {"doors": len(calibration.doors), "holes": calibration.holes, "parts": list(calibration.parts)}
    yield Event("calibrated", learned | {"seat": bearing})
    yield Say(f"{words('ghost_setup.saved')} {who_reads(words, calibration)}")
    if renumbered and calibration.doors:
        yield from _mark_door_one(stage, calibration, bearing)
    yield Look(None)
    yield Say(words("ghost_setup.finished"))
    yield from offer_names(stage)


def _print_labels(stage: Stage) -> Dialogue[None]:
    yield Say(write_labels(stage.words, stage.home.path / "door-numbers.pdf"))


def _mark_door_one(stage: Stage, calibration: Calibration, bearing: float | None) -> Dialogue[None]:
    words, box = stage.words, calibration.layout.box
    if bearing is None:
        bearing = FACING_TWELVE
        yield Say(words("ghost_setup.dot.take_seat" if box and box.upright else "ghost_setup.dot.behind_camera"))
    place = words.data("ghost_setup.dot.places")[bearings.eighth(calibration.doors[1], bearing)]
    yield Say(words("ghost_setup.dot.mark", place=place))
    yield Look(Tracker(calibration))
    labels = choice(words, "labels", "ghost_setup.choice.labels").runs(lambda: _print_labels(stage))
    how = words("ghost_setup.dot.by_magnet" if "magnet" in calibration.parts else "ghost_setup.dot.by_lifting")
    ask = Ask(
        "camera",
        f"{how} {words('ghost_setup.dot.find')}",
        (choice(words, "done", "ghost_setup.choice.done"),),
        asides=(labels,),
    )
    yield Wait(quiet=0)
    told, deadline = None, stage.now() + FINDING_SECONDS
    while told != 1 and stage.now() < deadline:
        answer = yield from wait(ask, watch=True, until=deadline)
        if isinstance(answer, Chosen):
            break
        door = _door_shown(answer.sight) if isinstance(answer, Seen) and isinstance(answer.sight, Sighting) else None
        if door not in (None, told):
            told, deadline = door, stage.now() + FINDING_SECONDS
            yield Say(
                words("ghost_setup.dot.found") if told == 1 else words("ghost_setup.dot.other", door=told),
                passing=told != 1,
            )


def _door_shown(sighting: Sighting) -> int | None:
    """Under the magnet, or else the only one that is off."""
    if sighting.ghost:
        return sighting.ghost.door if sighting.ghost.speed < _HOVERING else None
    opened = [door.number for door in sighting.doors if door.state == "open"]
    return opened[0] if len(opened) == 1 else None
