"""Follows the real clock through one try, until the players have heard what is sought."""

from assistant.dialogue import Dialogue
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import RING
from assistant.games.ghost.tables.camera import faults
from assistant.games.ghost.tables.camera.observer import Observer

# All in seconds.
FIRST_LOOK = 2.0
_CLOCK_AT_REST = 0.8
_HIDDEN_CLOCK = 6.0  # then the narrator says what it should show
_DAWDLING = 15.0  # then the players are reminded


class ClockFollower:
    def __init__(self, referee: Referee, observer: Observer) -> None:
        self._referee, self._match, self._observer, self._witness = referee, referee.match, observer, observer.witness
        self._began = self._match.stage.now()
        self._clock_before = self._witness.clock.known
        self.kept = self._match.needs.clock_kept or self._match.by_computer  # by the narrator

    @property
    def turned(self) -> bool:
        return self._witness.clock.value != self._clock_before

    @property
    def _age(self) -> float:
        return self._match.stage.now() - self._began

    @property
    def overdue(self) -> bool:
        """Whether the player has gone on to the doors, or has done nothing for a long time."""
        return self._observer.arrived is not None or self._age > _DAWDLING * self._match.needs.pace

    def follow(self) -> Dialogue[None]:
        match, clock = self._match, self._witness.clock
        if self._clock_before is None:
            self._clock_before = self._witness.clock.known
        if self._referee.aimed:
            return
        if match.state.target is None and (target := self._first_target()) is not None:
            match.ledger.commit(moves.SetClock(target), by_itself=True)
        target = match.state.target
        if target is None:
            if self.overdue and clock.agreed() is not None and match.lines.first_time("unturned"):
                yield match.lines.line("mend.unturned", clock.value)
        elif self.kept:
            yield from self._referee.aim("target.kept")
        elif clock.agreed() == target:
            self._observer.note_clock_turned()
            yield from self._referee.aim()
        elif match.state.noted.door:
            yield from self._referee.aim("target.next")
        elif clock.value is None and min(clock.seconds, self._age) > _HIDDEN_CLOCK:
            yield from self._referee.aim("target.unseen")

    def _first_target(self) -> int | None:
        """The ring may stand anywhere when a game begins, so its first turn decides."""
        before, clock = self._clock_before, self._witness.clock
        if self.kept:
            return (before + 1) % RING if before is not None else 0 if self._age > FIRST_LOOK else None
        if before is None or clock.agreed() in (None, before):
            return None
        return clock.value if clock.value == (before + 1) % RING else clock.agreed(seconds=_CLOCK_AT_REST)

    def prompt(self) -> str:
        match, target = self._match, self._match.state.target
        if self.kept:
            return ""
        if self._referee.clock_doubt and self._clock_before is None:
            return match.lines.text(f"clock.{self._referee.clock_doubt}")
        steps = 1 if target is None or self._clock_before is None else faults.clock_steps(self._clock_before, target)
        if steps == 1:
            return match.lines.text(match.lines.explained_once("clock.turn"))
        key = "clock.on" if steps > 0 else "clock.back" if steps else "clock.show"
        return match.lines.text(key, n=abs(steps))
