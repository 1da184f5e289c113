"""Saves each act and tells it, and knows what the players have heard of the try that is under way."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.dialogue import Dialogue, Event, Say, Show, Sound, Turn, sentences
from assistant.games.ghost import view
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.moves import Open
from assistant.games.ghost.rules.state import State

LESSON_SKIPPED = "lesson skipped"
EASY_GOAL, _PATIENT_ROUNDS = 3, 3
_REMEMBERING = 3.0  # seconds for which the page keeps a wrong door open, though the turn has passed
_FOR_A_CHILD, _FOR_THE_LID = 1.5, 0.6
_ACTS = (Open, moves.Sink, moves.Steer, moves.Pass)
_CHEERED = 2  # doors in a row
_TOLD_BEFORE_DAWN = (10, 5, 3, 2, 1)  # turns


class Referee:
    def __init__(self, match: Match) -> None:
        self.match, self._lines = match, match.lines
        self._clock_doubt = "resumed" if match.state.begun and match.state.phase == "search" else None
        self._real_lid_rolls = False
        self._greeted: object = None
        self._aimed: object = None
        self._lid: Mapping[str, object] | None = None  # as it was shown last
        self._result: Mapping[str, object] | None = None
        self._result_of: object = None
        self.result_shown_until = 0.0

    @property
    def clock_doubt(self) -> str | None:
        """Why the real ring may have been turned for this try already."""
        return self._clock_doubt

    @property
    def real_lid_rolls(self) -> bool:
        return self._real_lid_rolls

    @contextmanager
    def counting_down(self) -> Iterator[None]:
        """No undo while the real lid is rumbled. The rumble is saved if the count runs to its end."""
        self._real_lid_rolls = True
        try:
            yield
        finally:
            self._real_lid_rolls = False
        self.match.ledger.commit(moves.Rumbled())

    @property
    def teaching(self) -> bool:
        return self.match.house.lesson and LESSON_SKIPPED not in self.match.state.prepared

    def teach(self, topic: str) -> Dialogue[None]:
        step = f"lesson {topic}"
        if (
            self.teaching
            and not self.match.by_computer
            and step not in self.match.state.prepared
            and self.match.state.phase != "over"
        ):
            self.match.ledger.commit(moves.Prepare(step), by_itself=True)
            yield self._lines.say(self.match.lesson(topic))

    def show(
        self,
        lid: Mapping[str, object] | None = None,
        face_up: Mapping[int, int] | None = None,
        lit: Sequence[int] = (),
    ) -> Show:
        self._lid = lid or self._lid
        shown = self._view(self.match.state, lid, face_up)
        result = self._result if self._result_of is self._latest_act else None
        return Show({**shown, "lit": list(lit), "result": result})

    def _view(
        self, state: State, lid: Mapping[str, object] | None = None, face_up: Mapping[int, int] | None = None
    ) -> view.GhostView:
        match = self.match
        return view.build(state, match.form, match.motifs.view, match.computer, self.aimed, lid, face_up)

    @property
    def _latest_act(self) -> object:
        return next((entry for entry in reversed(self.match.ledger.entries) if isinstance(entry.move, _ACTS)), None)

    def _show_result(self, moment: view.GhostView, seconds: float) -> Show:
        """The rules have handed over already. The page stays at this moment for a while, unless play goes on."""
        self._result_of, self.result_shown_until = self._latest_act, self.match.stage.now() + seconds
        self._result = {"id": len(self.match.journal.records), "seconds": seconds, "view": moment}
        return replace(self.show(), lingers=seconds)

    @property
    def _remembering(self) -> float:
        """As long as the slower needs of the player who missed and the one who is next."""
        state = self.match.state
        needs = [
            self.match.company.needs(hour.player) for hour in (state.hour, *([state.past[-1]] if state.past else []))
        ]
        return _REMEMBERING * max(one.pace * (_FOR_A_CHILD if one.child else 1) for one in needs)

    def take_back(self) -> None:
        left = self._attempt
        self.match.ledger.take_back()
        if self._attempt != left:
            self._aimed, self._clock_doubt = None, "undone" if self.match.state.phase == "search" else "resumed"

    def pass_turn(self) -> None:
        self.match.ledger.commit(moves.Pass())
        self._greeted, self._aimed, self._clock_doubt = None, None, "resumed"

    def greet(self) -> Dialogue[None]:
        """Names the player, if the turn has changed."""
        state, turn = self.match.state, (len(self.match.state.past), self.match.player)
        if turn == self._greeted:
            return
        self._greeted = turn
        self.match.motifs.refresh()
        yield Turn(self.match.player, announce=not state.hour.tries)
        yield self.show()
        if not state.hour.tries:
            yield self._lines.line("turn.computer" if self.match.by_computer else "turn.begins")
            if state.turns_to_dawn in _TOLD_BEFORE_DAWN:
                yield self._lines.line("together.to_dawn", n=state.turns_to_dawn)
            struggles = self.match.needs.child and state.hour.round >= _PATIENT_ROUNDS and state.player.goal > EASY_GOAL
            if struggles and not state.night and self._lines.first_time("easier"):
                yield self._lines.line("players.could_be_easier")

    @property
    def _attempt(self) -> object:
        return len(self.match.state.past), self.match.player, len(self.match.state.hour.tries), self.match.state.target

    @property
    def aimed(self) -> bool:
        """Whether the players have heard what is sought now."""
        return self._aimed == self._attempt

    def aim(self, key: str = "target.shown") -> Dialogue[None]:
        if self.aimed:
            return
        self._aimed, target = self._attempt, self.match.state.target
        self.match.motifs.refresh()
        yield Event("target", {"motif": None if target is None else self.match.motifs.name(target)})
        yield self.show()
        if target is not None:
            yield self._lines.line(key, target)
            yield from self._lines.motif_sound(target)
            if (
                self.match.form == "virtual"
                and self.match.words.manner == "detailed"
                and self._lines.first_time(f"motif {target}")
            ):
                yield Say(self.match.motifs.description(target))

    def open_door(self, attempt: Open, by_itself: bool = False) -> Dialogue[None]:
        """Saves a try, gives the verdict, and says what follows from it."""
        before, mine = self.match.state, not self.match.by_computer
        self.match.ledger.commit(attempt, by_itself)
        self._clock_doubt = None
        state, player = self.match.state, before.hour.player
        hour = state.past[-1] if len(state.past) > len(before.past) else state.hour
        tried = hour.tries[-1]
        name = None if tried.motif is None else self.match.motifs.name(tried.motif)
        yield Event("door", {"door": tried.door, "motif": name, "right": tried.right})
        if tried.door and not tried.right and not hour.rumbled:
            moment = self._view(replace(before, hour=hour))
            yield self._show_result(view.at_the_clock(moment, before, self.match.motifs.view), self._remembering)
        else:
            yield self.show()
        yield Sound("door", at_once=True)
        verdict = "right" if tried.right else "wrong"
        forgot = before.seen_behind and not tried.right
        of_the_ghost = "character.forgets" if forgot else f"verdict.computer_{verdict}"
        judged = self._lines.text(f"verdict.{verdict}" if mine else of_the_ghost, player=player)
        yield self._lines.say(sentences(self._lines.card_text(tried.door, tried.motif, tried.place), judged))
        if not tried.right:  # the sought picture has had its sound already
            yield from self._lines.motif_sound(tried.motif)
        yield Sound(verdict)
        if state.won_by == "doors":
            return
        if tried.right and not hour.rumbled:
            if mine and hour.found == before.player.goal - 1 and not state.night:
                yield self._lines.line("verdict.one_more")
            elif mine and hour.found == _CHEERED and self.match.computer in state.names:
                yield self._lines.line("character.cheers")
            yield from self.teach("right")
            return
        if tried.right:
            yield self._lines.line("together.full_row", n=hour.found)
        elif mine:
            yield from self.teach("miss")
        if not hour.rumbled:
            yield self._lines.line(self._lines.explained_once("rumble.none"))
        if self.match.form != "virtual":
            yield self._lines.line("turn.close" if self.match.house.ring else self._lines.explained_once("turn.tidy"))
        if hour.rumbled:
            yield self._lines.line("rumble.earned" if mine else "rumble.computer", n=hour.rumbled, player=player)

    def score(self, sink: moves.Sink, remark: str = "", by_itself: bool = False) -> Dialogue[None]:
        """Saves the count of a rumble and tells it."""
        player, before, lid = self.match.player, self.match.state, self._lid
        self._lid = None
        if self.match.state.phase == "rumble" and sink.by != "virtual":
            self.match.ledger.commit(moves.Rumbled())
        self.match.ledger.commit(sink, by_itself)
        if lid and sink.by == "virtual":
            moment = self._view(replace(before, players=self.match.state.players), lid)
            yield self._show_result(moment, self._remembering * _FOR_THE_LID)
        yield from self.tell_count(player, sink.balls, sink.by, sink.verified, remark)

    def tell_count(self, player: str, balls: int, by: str, verified: bool, remark: str = "") -> Dialogue[None]:
        left = self.match.state.named(player).balls
        yield Event("sunk", {"balls": balls, "left": left, "by": by, "verified": verified})
        yield replace(self.show(), ends_count=True)
        sunk = self._lines.text(
            "count.computer" if player == self.match.computer else "count.sunk", n=balls, player=player
        )
        yield Say(sentences(sunk, remark, self.match.balls_of(player)))
        if by != "virtual" and left and self._lines.first_time("put away"):
            yield self._lines.line("count.put_away")
