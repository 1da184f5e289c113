"""Finds what is amiss on the real table. Each fault names a line that says how to mend it."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.games.ghost.rules.box import ALL_DOORS, RING
from assistant.games.ghost.rules.state import State
from assistant.games.ghost.tables.camera.witness import Balls, Witness

# Seconds for which something must be seen, so that nobody is corrected in the middle of an act.
_SETTLED, _BOX_LOST, _COVERED = 1.0, 5.0, 8.0
_MOST_STEPS_BACK = 3


@dataclass(frozen=True)
class Fault:
    key: str
    doors: tuple[int, ...] = ()
    n: int = 0


def clock_steps(shown: int, target: int) -> int:
    """How far the ring must be turned. Backwards is negative."""
    steps = (target - shown) % RING
    return steps - RING if steps >= RING - _MOST_STEPS_BACK else steps


def clock_fault(witness: Witness, target: int) -> Fault | None:
    shown = witness.clock.agreed(seconds=_SETTLED)
    if shown is None or shown == target:
        return None
    steps = clock_steps(shown, target)
    return Fault("too_far" if steps < 0 else "not_turned", n=abs(steps))


def left_open(witness: Witness, state: State) -> Fault | None:
    doors = [door for door in state.closed_doors if door not in witness.doors.lifts and _is(witness, door, "open")]
    return Fault("left_open", tuple(doors)) if doors else None


def door_faults(witness: Witness, state: State) -> Iterator[Fault]:
    if witness.box.agreed(seconds=_BOX_LOST) is False and not witness.colourless.value:  # then that is the cause
        yield Fault("no_box")
    if not witness.box.agreed(seconds=_SETTLED):
        return
    if shut := [door for door in state.open_doors if _is(witness, door, "closed")]:
        yield Fault("shut", tuple(shut))
    hidden = [
        door
        for door in ALL_DOORS
        if witness.doors.states[door].value is None and witness.doors.states[door].seconds > _COVERED
    ]
    if near := witness.stray.agreed(seconds=_SETTLED):
        yield Fault("dropped", (near,))
    elif witness.t - witness.hand.ghost_at > _COVERED / 2 and not witness.hand.stirring:
        if hidden:
            yield Fault("covered", tuple(hidden))
        elif witness.clock.known is not None and witness.clock.value is None and witness.clock.seconds > _COVERED:
            yield Fault("clock_covered")
    for door in state.open_doors:
        card = witness.doors.cards[door].agreed(seconds=_SETTLED)
        if card is not None and (fault := moved_card(state, door, card)):
            yield fault


def moved_card(state: State, door: int, motif: int) -> Fault | None:
    shown = dict(state.shown)
    if elsewhere := [other for other, card in shown.items() if card == motif and other != door]:
        return Fault("card_from", (door,), elsewhere[0])
    return Fault("card_changed", (door,)) if isinstance(shown.get(door), int) and shown[door] != motif else None


def ball_fault(balls: Balls, wanted: int) -> Fault | None:
    """Before a rumble. An empty lid is only not ready yet."""
    if balls.in_holes:
        return Fault("holes_full", n=balls.in_holes)
    if balls.shown == wanted:
        return Fault("balls_ready", n=wanted)
    if not balls.shown or balls.may_be(wanted):
        return None
    return Fault("too_many_balls" if balls.shown > wanted else "too_few_balls", n=wanted)


def _is(witness: Witness, door: int, state: str) -> bool:
    return witness.doors.states[door].agreed(seconds=_SETTLED) == state
