"""One try at the camera table, from turning the clock to the verdict. Players may act in any order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.dialogue import Ask, Chosen, Dialogue
from assistant.games.ghost import asks, faults, moves, telling
from assistant.games.ghost.faults import Fault
from assistant.games.ghost.moves import Open
from assistant.games.ghost.rules import RING
from assistant.games.ghost.watching import TOGETHER
from assistant.games.ghost.witness import Lift
from assistant.vision.sighting import CHEST

if TYPE_CHECKING:
    from assistant.games.ghost.camera import CameraTable

# All in seconds.
_CLOCK_AT_REST = 0.8
_SECOND_DOOR = 0.15
_FIRST_LOOK = 2.0
_HIDDEN_CARD = 2.5  # then the players are asked
_HIDDEN_CLOCK = 6.0  # then the narrator says what it should show
GROPING = 2.0  # then the player hears that the ghost does not show
_DAWDLING = 15.0  # then the players are reminded


class Search:
    def __init__(self, table: CameraTable) -> None:
        self._table, self._match, self._watch = table, table.match, table.watch
        self._witness = table.watch.witness
        self._began = self._match.stage.now()
        self._clock_before = self._witness.last_clock
        self._kept = self._match.needs.clock_kept or self._match.by_computer
        self._groping_since: float | None = None
        self._asks: dict[object, Ask] = {}

    def run(self) -> Dialogue[None]:
        match = self._match
        while True:
            yield from self._follow_clock()
            if match.by_computer and match.aimed and not match.state.noted.door and self._tidy:
                yield from self._table.name_door(self._table.computers_door())
            lifts = yield from self._sort_lifts()
            if len(lifts) == 1 and (yield from self._judge(lifts[0])):
                return
            if not lifts:
                yield from self._mend()
            answer = yield from self._table.wait(self._ask(lifts))
            if isinstance(answer, Chosen) and (yield from self._take(answer.command, lifts)):
                return

    @property
    def _age(self) -> float:
        return self._match.stage.now() - self._began

    @property
    def _tidy(self) -> bool:
        return all(self._witness.doors[door].value != "open" for door in self._match.state.closed_doors)

    @property
    def _impatient(self) -> bool:
        """Whether the player has gone on to the doors, or has done nothing for a long time."""
        return self._watch.arrived is not None or self._age > _DAWDLING * self._match.needs.pace

    def _ghost_missed(self) -> bool:
        """Edge-on or behind the hand, the ghost tells no door. Only its holder can change that."""
        if not (self._match.aimed and self._witness.groping and self._tidy):
            self._groping_since = None
            return False
        if self._groping_since is None:
            self._groping_since = self._witness.t
        return self._witness.t - self._groping_since > GROPING and not self._watch.guide.leads

    def _follow_clock(self) -> Dialogue[None]:
        match, clock = self._match, self._witness.clock
        if self._clock_before is None:
            self._clock_before = self._witness.last_clock
        if match.aimed:
            return
        if match.state.target is None and (target := self._first_target()) is not None:
            match.ledger.commit(moves.SetClock(target), by_itself=True)
        target = match.state.target
        if target is None:
            if self._impatient and clock.agreed() is not None and match.first_time("unturned"):
                yield match.line("mend.unturned", clock.value)
        elif self._kept:
            yield from match.aim("target.kept")
        elif clock.agreed() == target:
            self._watch.judged = None
            yield from match.aim()
        elif match.state.noted.door:
            yield from match.aim("target.next")
        elif clock.value is None and min(clock.seconds, self._age) > _HIDDEN_CLOCK:
            yield from match.aim("target.unseen")

    def _first_target(self) -> int | None:
        """The ring may stand anywhere when a game begins, so its first turn decides."""
        before, clock = self._clock_before, self._witness.clock
        if self._kept:
            return (before + 1) % RING if before is not None else 0 if self._age > _FIRST_LOOK else None
        if before is None or clock.agreed() in (None, before):
            return None
        return clock.value if clock.value == (before + 1) % RING else clock.agreed(seconds=_CLOCK_AT_REST)

    def _sort_lifts(self) -> Dialogue[list[Lift]]:
        """Has the doors that do not count put back. What is left is one try, or several doors to choose from."""
        match, watch, witness = self._match, self._watch, self._witness
        named, lifts = match.state.noted.door, []
        for lift in list(witness.lifts.values()):
            if lift.door in match.state.open_doors or (lift.fumbled and not match.aimed):
                witness.settle(lift.door)
            elif named == lift.door:
                lifts.append(lift)
            elif named and named in witness.lifts and lift.t > witness.lifts[named].t + TOGETHER:
                continue  # the next try, made while this one is in question
            elif named or match.house.name_first or watch.came_along(lift):
                yield from watch.put_back(lift, named)
            else:
                lifts.append(lift)
        together = [lift for lift in lifts if lift.t - lifts[0].t < TOGETHER]
        return [lift for lift in together if lift.door == together[0].hovered] or together

    def _judge(self, lift: Lift) -> Dialogue[bool]:
        match, witness = self._match, self._witness
        waited, named = witness.t - lift.t, match.state.noted.door
        if not named and lift.hovered != lift.door:
            # Another door may have come off too, above all the one under the magnet.
            hidden = lift.hovered in match.state.closed_doors and witness.doors[lift.hovered].agreed() != "closed"
            if waited < (TOGETHER if hidden else _SECOND_DOOR):
                return False
        if match.state.target is None and witness.clock.agreed() is not None:
            match.ledger.commit(moves.SetClock(witness.clock.value or 0), by_itself=True)
        target = match.state.target
        if lift.motif is None or target is None or self._matches_wrong_clock(lift):
            if not named and (waited > _HIDDEN_CARD or self._matches_wrong_clock(lift)):
                match.ledger.commit(moves.Note(lift.door), by_itself=True)
            return False
        yield from self._open(Open(lift.door, lift.motif, lift.motif == target))
        return True

    def _matches_wrong_clock(self, lift: Lift) -> bool:
        return not self._kept and lift.motif == lift.clock != self._match.state.target

    def _open(self, attempt: Open) -> Dialogue[None]:
        match, watch = self._match, self._watch
        yield from match.aim("target.next")
        seen = self._witness.settle(attempt.door) if attempt.door else None
        moved = faults.moved_card(match.state, seen.door, seen.motif) if seen and seen.motif is not None else None
        watch.judged = seen
        watch.guide.stop()
        watch.forget_advice()
        yield from match.open_door(attempt)
        yield from watch.advise(moved)

    def _mend(self) -> Dialogue[None]:
        match, watch, witness, state = self._match, self._watch, self._witness, self._match.state
        checking = self._table.checks_box and bool(witness.box.agreed())
        if self._table.checks_box and witness.seconds <= _FIRST_LOOK:
            return
        found = list(faults.door_faults(witness, state))
        while witness.fell_back:
            found.append(Fault("fell_back", (witness.fell_back.pop(),)))
        if (checking or (match.aimed and not self._kept) or self._impatient) and (
            fault := faults.left_open(witness, state)
        ):
            found.append(fault)
        if state.target is not None and not self._kept and (fault := faults.clock_fault(witness, state.target)):
            turned = witness.clock.value != self._clock_before
            if turned or match.aimed or self._impatient or (checking and fault != Fault("not_turned", n=1)):
                found.append(fault)
        if self._ghost_missed() and match.first_time(f"no_ghost {len(state.past)}"):
            found.append(Fault("no_ghost"))
        if checking:
            self._table.checks_box = False
            seen_all = witness.clock.value is not None and all(door.value for door in witness.doors.values())
            yield match.line("check.differs" if found else "check.matches" if seen_all else "check.partly")
        for fault in found:
            yield from watch.advise(fault)

    def _ask(self, lifts: list[Lift]) -> Ask:
        """The same object for as long as the question is the same."""
        match, named = self._match, self._match.state.noted.door
        unsure = bool(named and lifts and self._witness.t - lifts[0].t > _HIDDEN_CARD)
        unsure = unsure or bool(named and lifts and self._matches_wrong_clock(lifts[0]))
        several = tuple(lift.door for lift in lifts) if len(lifts) > 1 else ()
        key = (named, unsure, several, match.aimed and not named)
        if key not in self._asks:
            self._asks[key] = self._new_ask(lifts, named, unsure, several)
        return self._asks[key]

    def _new_ask(self, lifts: list[Lift], named: int | None, unsure: bool, several: tuple[int, ...]) -> Ask:
        match, table, target = self._match, self._table, self._match.state.target
        if several:
            prompt = match.text("ask.which_of", doors=match.words.join(several))
            return asks.door_ask(match.words, table.asked, prompt, match.state.closed_doors, table.extras())
        if unsure:
            lift = lifts[0]
            why = "card" if lift.motif is None else "clock" if target is None else "wrong_clock"
            return table.verdict_ask(match.text(f"unsure.{why}", lift.motif, door=lift.door))
        if named:
            return table.verdict_ask(match.text("ask.waiting_for", door=named))
        if match.by_computer:
            return table.door_ask(match.text("ask.tidy_first") if match.aimed else "")
        if match.aimed:
            naming = match.house.name_first or match.needs.names_doors
            return table.door_ask(match.text("ask.name_door" if naming else match.explained_once("ask.open"), target))
        if self._kept:
            return table.door_ask("")
        if match.clock_doubt and self._clock_before is None:
            return table.door_ask(match.text(f"clock.{match.clock_doubt}"))
        steps = 1 if target is None or self._clock_before is None else faults.clock_steps(self._clock_before, target)
        if steps == 1:
            return table.door_ask(match.text(match.explained_once("clock.turn")))
        key = "clock.on" if steps > 0 else "clock.back" if steps else "clock.show"
        return table.door_ask(match.text(key, n=abs(steps)))

    def _take(self, command: str, lifts: list[Lift]) -> Dialogue[bool]:
        """A player's word overrules the camera."""
        match = self._match
        told = telling.noted(command, match.state.noted, match.motifs.tellable())
        if told.right is None:
            if told.door and told.motif is None and told.door not in self._witness.lifts:
                yield from self._table.name_door(told.door)
            else:
                match.ledger.commit(told)
            return False
        seen = next((lift.motif for lift in lifts if lift.door == told.door), None)
        motif = next((m for m in (told.motif, seen, match.state.target if told.right else None) if m is not None), None)
        if told.right and motif == CHEST:
            yield from match.refuse("chest")
            return False
        yield from self._open(Open(told.door, motif, told.right))
        return True
