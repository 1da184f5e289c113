"""A rumble of the real lid under the camera, from putting the balls in to their count."""

import math

from assistant.dialogue import Ask, Chosen, DeviceNews, Dialogue, Seen, Sound, count_down
from assistant.games.ghost.rules import moves
from assistant.games.ghost.tables.camera import faults
from assistant.games.ghost.tables.camera.faults import Fault
from assistant.games.ghost.tables.camera.lid_judge import GRACE, Judged, LidJudge
from assistant.games.ghost.tables.camera.observer import Observer
from assistant.games.ghost.tables.told import AFTER_ZERO, ToldTable

# All in seconds.
_LIFTED = 0.8  # a shove is over sooner
_BALLS_AT_REST = 1.5
_LID_MISSING = 5.0
_SETTLING = 1.5  # after the grace, before the players are asked


class Rumble:
    def __init__(self, table: ToldTable, observer: Observer) -> None:
        self._table, self._match, self._observer = table, table.match, observer
        self._referee = table.referee
        self._balls = self._match.state.hour.rumbled

    def run(self) -> Dialogue[None]:
        match = self._match
        doubt = yield from self._await_lift()
        if numbers := match.countdown:
            with self._referee.counting_down():
                zero = (yield from count_down(numbers)) + len(numbers) - 1
                deadline = zero + GRACE * max(match.needs.pace, 1)
                judge = LidJudge(self._balls, deadline, doubt)
                while match.stage.now() < zero + AFTER_ZERO:
                    yield from self._observe(judge, until=zero + AFTER_ZERO)
            while not judge.count and match.stage.has_camera and match.stage.now() < deadline + _SETTLING:
                yield from self._observe(judge, until=deadline + _SETTLING)
        else:
            judge = LidJudge(self._balls, math.inf, doubt)
        yield from self._count(judge, timed=bool(numbers))

    def _await_lift(self) -> Dialogue[str | None]:
        """Gives back what was wrong with the balls at the start, if anything."""
        match, witness = self._match, self._observer.witness
        began, ask = match.stage.now(), self._table.go_ask(match.lines.explained_once("rumble.go_camera"))
        while not isinstance((yield from self._table.wait(ask)), Chosen):
            yield from self._observer.put_back_strays()
            if witness.lid.lifted_at is not None and witness.t - witness.lid.lifted_at >= _LIFTED:
                balls = witness.lid.balls
                if balls and balls.in_holes:
                    yield from self._observer.advise(Fault("holes_full", n=balls.in_holes))
                elif balls and not balls.shown and witness.lid.reached_at < began:
                    yield from self._observer.advise(Fault("lid_empty", n=self._balls))
                else:
                    break
            elif balls := witness.balls.agreed(seconds=_BALLS_AT_REST):
                yield from self._observer.advise(faults.ball_fault(balls, self._balls))
            elif (
                not witness.lid.sight or witness.lid.sight.pose == "gone"
            ) and match.stage.now() - began > _LID_MISSING:
                yield from self._observer.advise(Fault("no_lid"))
        in_holes, shown, _ = witness.lid.balls or (0, 0, False)
        return "holes_full" if in_holes else "extra_balls" if shown > self._balls else None

    def _observe(
        self, judge: LidJudge, ask: Ask[int] | None = None, until: float | None = None
    ) -> Dialogue[int | None]:
        """Gives back a count that a player told."""
        answer = yield from self._observer.wait(ask, until)
        if isinstance(answer, Seen) and judge.see(answer.t, self._observer.witness.lid.sight):
            yield Sound("ball", at_once=True)
        if isinstance(answer, DeviceNews):
            judge.lose_sight()
        return answer.value if isinstance(answer, Chosen) else None

    def _count(self, judge: LidJudge, timed: bool) -> Dialogue[None]:
        match, ask, prompt, told = self._match, None, None, None
        while told is None:
            count = judge.count if timed or judge.put_down else None
            # A doubtful count must not end the game, for then it could not be corrected.
            if count and not count.query and not (count.doubt and count.balls == match.state.player.balls):
                remark = match.lines.text(f"doubt.{count.doubt}") if count.doubt else ""
                self._keep(count)
                return (yield from self._referee.score(moves.Sink(count.balls, "camera", not count.doubt), remark))
            if prompt != (prompt := self._why_ask(judge, count, timed)):
                ask = self._table.balls_ask(match.lines.text(prompt, n=count.balls if count else 0))
            told = yield from self._observe(judge, ask)
        self._keep(judge.count)
        return (yield from self._referee.score(moves.Sink(told, "player")))

    def _why_ask(self, judge: LidJudge, count: Judged | None, timed: bool) -> str:
        if count:
            return f"unsure.{count.query or 'winning'}"
        if not self._match.stage.has_camera:
            return "count.ask"
        if judge.unclear:
            return "unsure.hole"
        return "unsure.lid" if timed else "count.put_down"

    def _keep(self, count: Judged | None) -> None:
        if count and count.crop:
            self._match.journal.keep(f"lid-{len(self._match.state.past) + 1:03}.jpg", count.crop())
