"""What the page shows of a game. It holds no card that is hidden."""

from collections.abc import Callable, Mapping
from typing import Literal, TypedDict

from assistant.games.ghost.rules.moves import Motif, Open
from assistant.games.ghost.rules.state import State


class MotifView(TypedDict):
    name: str
    id: str | None  # of the virtual box's motifs, such as "owl": the page has the picture
    index: int | None  # 0 to 12 in a calibrated box, by which it can be named
    picture: str | None  # a calibrated card, as a data: URL


class DoorView(TypedDict):
    number: int
    open: bool
    motif: MotifView | None  # None behind a closed door, and where nobody told it
    right: bool | None


class TryView(TypedDict):
    door: int | None
    motif: MotifView | None
    right: bool


class PlayerView(TypedDict):
    name: str
    balls: int
    goal: int
    computer: bool


class GhostView(TypedDict):
    kind: Literal["ghost"]
    table: str  # "camera", "told" or "virtual"
    phase: str  # "search", "rumble", "count" or "over"
    round: int
    players: list[PlayerView]
    current: str
    found: int  # right doors in this turn
    tries: int  # in the whole game
    hand: int  # the hour on the clock, 1 to 12
    target: MotifView | None  # in the clock's window
    doors: list[DoorView]
    last: TryView | None  # the latest try; a miss passes the turn at once, so this is where its card is seen
    rumbled: int
    lid: Mapping[str, object] | None  # the virtual lid, while it is rumbled
    winners: list[str]
    night: int | None  # turns in all, if the table plays together
    to_dawn: int | None


def build(
    state: State,
    table: str,
    picture: Callable[[Motif], MotifView],
    computer: str | None = None,
    target_shown: bool = True,
    lid: Mapping[str, object] | None = None,
    face_up: Mapping[int, int] | None = None,
) -> GhostView:
    """`face_up` holds the cards that everyone may look at now, by door."""

    def motif(which: Motif | None) -> MotifView | None:
        return None if which is None else picture(which)

    lying_open = {door: Open(door, card) for door, card in (face_up or {}).items()}
    lying_open |= {attempt.door: attempt for attempt in state.hour.tries if attempt.door}
    doors = [(door, lying_open.get(door, Open())) for door in state.doors]
    tries = state.hour.tries or (state.past[-1].tries if state.past else ())
    seeking = target_shown and state.phase == "search"
    return GhostView(
        kind="ghost",
        table=table,
        phase=state.phase,
        round=state.hour.round,
        players=[
            PlayerView(name=p.name, balls=p.balls, goal=p.goal, computer=p.name == computer) for p in state.players
        ],
        current=state.hour.player,
        found=state.hour.found,
        tries=state.past.tries + len(state.hour.tries),
        hand=len(state.hour.tries) + seeking or 12,
        target=motif(state.sought) if seeking else None,
        doors=[DoorView(number=n, open=bool(d.door), motif=motif(d.motif), right=d.right) for n, d in doors],
        last=TryView(door=tries[-1].door, motif=motif(tries[-1].motif), right=bool(tries[-1].right)) if tries else None,
        rumbled=state.hour.rumbled,
        lid=lid,
        winners=list(state.winners),
        night=state.night,
        to_dawn=state.turns_to_dawn,
    )


def at_the_clock(shown: GhostView, before: State, picture: Callable[[Motif], MotifView]) -> GhostView:
    """With the clock as it stood for the try that followed `before`."""
    target = None if before.sought is None else picture(before.sought)
    return {**shown, "target": target, "hand": len(before.hour.tries) + 1}
