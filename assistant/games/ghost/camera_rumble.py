"""A rumble of the real lid under the camera, from putting the balls in to their count."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from assistant.dialogue import Ask, Chosen, Countdown, DeviceNews, Dialogue, Seen, Sound
from assistant.games.ghost import asks, faults, moves
from assistant.games.ghost.faults import Fault
from assistant.games.ghost.lid_referee import GRACE, Count, LidReferee
from assistant.games.ghost.told import AFTER_ZERO

if TYPE_CHECKING:
    from assistant.games.ghost.camera import CameraTable

# All in seconds.
_LIFTED = 0.8  # a shove is over sooner
_BALLS_AT_REST = 1.5
_LID_MISSING = 5.0
_SETTLING = 1.5  # after the grace, before the players are asked


class Rumble:
    def __init__(self, table: CameraTable) -> None:
        self._table, self._match, self._watch = table, table.match, table.watch
        self._balls = self._match.state.hour.rumbled

    def run(self) -> Dialogue[None]:
        match = self._match
        doubt = yield from self._await_lift()
        if numbers := match.countdown:
            with self._table.counting_down():
                zero = (yield Countdown(numbers)) + len(numbers) - 1
                deadline = zero + GRACE * max(match.needs.pace, 1)
                referee = LidReferee(self._balls, deadline, doubt)
                while match.stage.now() < zero + AFTER_ZERO:
                    yield from self._observe(referee, until=zero + AFTER_ZERO)
            while not referee.count and match.stage.has_camera and match.stage.now() < deadline + _SETTLING:
                yield from self._observe(referee, until=deadline + _SETTLING)
        else:
            referee = LidReferee(self._balls, math.inf, doubt)
        yield from self._count(referee, timed=bool(numbers))

    def _await_lift(self) -> Dialogue[str | None]:
        """Gives back what was wrong with the balls at the start, if anything."""
        match, witness = self._match, self._watch.witness
        began, ask = match.stage.now(), self._table.go_ask(match.explained_once("rumble.go_camera"))
        while (yield from self._table.wait(ask)) != Chosen("go"):
            yield from self._watch.put_back_strays()
            if witness.lid_lifted_at is not None and witness.t - witness.lid_lifted_at >= _LIFTED:
                in_holes, loose = witness.lid_balls or (0, None)
                if in_holes:
                    yield from self._watch.advise(Fault("holes_full", n=in_holes))
                elif loose == 0 and witness.reached_at < began:
                    yield from self._watch.advise(Fault("lid_empty", n=self._balls))
                else:
                    break
            elif balls := witness.balls.agreed(seconds=_BALLS_AT_REST):
                yield from self._watch.advise(faults.ball_fault(balls, self._balls))
                if balls == (0, self._balls):
                    yield from self._watch.advise(Fault("balls_ready", n=self._balls))
            elif (not witness.lid or witness.lid.pose == "gone") and match.stage.now() - began > _LID_MISSING:
                yield from self._watch.advise(Fault("no_lid"))
        in_holes, loose = witness.lid_balls or (0, None)
        return "holes_full" if in_holes else "extra_balls" if (loose or 0) > self._balls else None

    def _observe(self, referee: LidReferee, ask: Ask | None = None, until: float | None = None) -> Dialogue[int | None]:
        """Gives back a count that a player told."""
        answer = yield from self._watch.wait(ask, until)
        if isinstance(answer, Seen) and referee.see(answer.t, self._watch.witness.lid):
            yield Sound("ball", at_once=True)
        if isinstance(answer, DeviceNews):
            referee.lose_sight()
        return asks.number_in(answer.command) if isinstance(answer, Chosen) else None

    def _count(self, referee: LidReferee, timed: bool) -> Dialogue[None]:
        match, ask, prompt, told = self._match, None, None, None
        while told is None:
            count = referee.count if timed or referee.put_down else None
            # A doubtful count must not end the game, for then it could not be corrected.
            if count and count.plausible and not (count.doubt and count.balls == match.state.player.balls):
                remark = match.text(f"doubt.{count.doubt}") if count.doubt else ""
                self._keep(count)
                return (yield from match.score(moves.Sink(count.balls, "camera", not count.doubt), remark))
            if prompt != (prompt := self._why_ask(count, timed)):
                ask = self._table.balls_ask(match.text(prompt, n=count.balls if count else 0))
            told = yield from self._observe(referee, ask)
        self._keep(referee.count)
        return (yield from match.score(moves.Sink(told, "player")))

    def _why_ask(self, count: Count | None, timed: bool) -> str:
        if count:
            return (
                "unsure.winning" if count.plausible else "unsure.many" if count.balls > self._balls else "unsure.taken"
            )
        if not self._match.stage.has_camera:
            return "count.ask"
        return "unsure.lid" if timed else "count.put_down"

    def _keep(self, count: Count | None) -> None:
        if count and count.crop:
            self._match.journal.keep(f"lid-{len(self._match.state.past) + 1:03}.jpg", count.crop())
