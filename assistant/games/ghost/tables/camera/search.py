"""One try at the camera table, from turning the clock to the verdict. Players may act in any order."""

from enum import Enum, auto

from assistant.dialogue import Ask, Chosen, Dialogue
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import CHEST
from assistant.games.ghost.rules.moves import Note, Open
from assistant.games.ghost.tables.camera import faults
from assistant.games.ghost.tables.camera.clock_follower import ClockFollower
from assistant.games.ghost.tables.camera.inspection import Inspection
from assistant.games.ghost.tables.camera.observer import TOGETHER, Observer
from assistant.games.ghost.tables.camera.witness import Lift
from assistant.games.ghost.tables.told import ToldTable
from assistant.games.ghost.talk import asides, picture_names, verdicts

# All in seconds.
_SECOND_DOOR = 0.15
HIDDEN_CARD = 2.5  # then the players are asked


class Step(Enum):
    """What the try waits for. It follows from what is saved and what is seen, so a lifted door may skip any step.

    TURN_CLOCK ── the target is told ──> CHOOSE_DOOR ── one door is lifted, and its card is read ──> the verdict
    CHOOSE_DOOR ── a door is named ──> LIFT_NAMED_DOOR ── its card is read ──> the verdict
    CHOOSE_DOOR ── two doors at once ──> WHICH_OF_SEVERAL ── one is named ──> LIFT_NAMED_DOOR
    a card that cannot be judged ──> ASK_THE_PLAYERS ── right or wrong ──> the verdict
    """

    TURN_CLOCK = auto()
    CHOOSE_DOOR = auto()
    LIFT_NAMED_DOOR = auto()
    WHICH_OF_SEVERAL = auto()
    ASK_THE_PLAYERS = auto()


class Search:
    def __init__(self, table: ToldTable, observer: Observer) -> None:
        self._table, self._match, self._observer = table, table.match, observer
        self._referee = table.referee
        self._witness = observer.witness
        self._clock = ClockFollower(table.referee, observer)
        self._inspection = Inspection(table.referee, observer, self._clock)
        self._questions: dict[object, Ask[Note | int | str]] = {}

    def run(self) -> Dialogue[None]:
        match = self._match
        while True:
            yield from self._clock.follow()
            if match.by_computer and self._referee.aimed and not match.state.noted.door and self._inspection.tidy:
                yield from self._table.name_door(self._table.computers_door())
            lifts = yield from self._sort_lifts()
            if len(lifts) == 1 and (yield from self._judge(lifts[0])):
                return
            if not lifts:
                yield from self._inspection.run()
            answer = yield from self._table.wait(self._question(lifts))
            if isinstance(answer, Chosen) and (yield from self._take(answer.value, lifts)):
                return

    def _sort_lifts(self) -> Dialogue[list[Lift]]:
        """Has the doors that do not count put back. What is left is one try, or several doors to choose from."""
        match, observer, witness = self._match, self._observer, self._witness
        named, lifts = match.state.noted.door, []
        for lift in list(witness.doors.lifts.values()):
            if lift.door in match.state.open_doors or (lift.fumbled and not self._referee.aimed):
                witness.doors.settle(lift.door)
            elif named == lift.door:
                lifts.append(lift)
            elif named and named in witness.doors.lifts and lift.t > witness.doors.lifts[named].t + TOGETHER:
                continue  # the next try, made while this one is in question
            elif named or match.house.name_first or observer.came_along(lift):
                yield from observer.put_back(lift, named)
            else:
                lifts.append(lift)
        together = [lift for lift in lifts if lift.t - lifts[0].t < TOGETHER]
        return [lift for lift in together if lift.door == together[0].hovered] or together

    def _judge(self, lift: Lift) -> Dialogue[bool]:
        match, witness = self._match, self._witness
        waited, named = witness.t - lift.t, match.state.noted.door
        if not named and lift.hovered != lift.door:
            # Another door may have come off too, above all the one under the magnet.
            hidden = (
                lift.hovered in match.state.closed_doors and witness.doors.states[lift.hovered].agreed() != "closed"
            )
            if waited < (TOGETHER if hidden else _SECOND_DOOR):
                return False
        if match.state.target is None and witness.clock.agreed() is not None:
            match.ledger.commit(moves.SetClock(witness.clock.value or 0), by_itself=True)
        target = match.state.target
        if lift.motif is None or target is None or self._matches_wrong_clock(lift):
            if not named and (waited > HIDDEN_CARD or self._matches_wrong_clock(lift)):
                match.ledger.commit(moves.Note(lift.door), by_itself=True)
            return False
        yield from self._open(Open(lift.door, lift.motif, lift.motif == target))
        return True

    def _matches_wrong_clock(self, lift: Lift) -> bool:
        return not self._clock.kept and lift.motif == lift.clock != self._match.state.target

    def _open(self, attempt: Open) -> Dialogue[None]:
        match, observer = self._match, self._observer
        yield from self._referee.aim("target.next")
        seen = self._witness.doors.settle(attempt.door) if attempt.door else None
        moved = faults.moved_card(match.state, seen.door, seen.motif) if seen and seen.motif is not None else None
        observer.note_verdict(seen)
        yield from self._referee.open_door(attempt)
        yield from observer.advise(moved)

    def _step(self, lifts: list[Lift]) -> Step:
        named = self._match.state.noted.door
        if len(lifts) > 1:
            return Step.WHICH_OF_SEVERAL
        if named and lifts and (self._witness.t - lifts[0].t > HIDDEN_CARD or self._matches_wrong_clock(lifts[0])):
            return Step.ASK_THE_PLAYERS
        if named:
            return Step.LIFT_NAMED_DOOR
        return Step.CHOOSE_DOOR if self._referee.aimed else Step.TURN_CLOCK

    def _question(self, lifts: list[Lift]) -> Ask[Note | int | str]:
        """The same object for as long as the question is the same."""
        step = self._step(lifts)
        doors = tuple(lift.door for lift in lifts) if step is Step.WHICH_OF_SEVERAL else ()
        key = (step, self._match.state.noted.door, doors)
        if key not in self._questions:
            self._questions[key] = self._new_question(step, lifts)
        return self._questions[key]

    def _new_question(self, step: Step, lifts: list[Lift]) -> Ask[Note | int | str]:
        match, table, lines, target = self._match, self._table, self._match.lines, self._match.state.target
        match step:
            case Step.WHICH_OF_SEVERAL:
                return table.door_ask(lines.text("ask.which_of", doors=match.words.join(lift.door for lift in lifts)))
            case Step.ASK_THE_PLAYERS:
                why = "card" if lifts[0].motif is None else "clock" if target is None else "wrong_clock"
                return table.verdict_ask(lines.text(f"unsure.{why}", lifts[0].motif, door=lifts[0].door))
            case Step.LIFT_NAMED_DOOR:
                return table.verdict_ask(lines.text("ask.waiting_for", door=match.state.noted.door))
            case Step.CHOOSE_DOOR if match.by_computer:
                return table.door_ask(lines.text("ask.tidy_first"))
            case Step.CHOOSE_DOOR:
                naming = match.house.name_first or match.needs.names_doors
                how = lines.explained_once("ask.open") if "magnet" in self._observer.parts else "ask.open"
                question = table.door_ask(lines.text("ask.name_door" if naming else how, target))
                return picture_names.asking_a_child(self._referee, question)
            case Step.TURN_CLOCK:
                return table.door_ask(self._clock.prompt())

    def _take(self, said: Note | int | str, lifts: list[Lift]) -> Dialogue[bool]:
        """A player's word overrules the camera. A text is a name for the clock's picture."""
        if isinstance(said, str):
            yield from picture_names.take_name(self._referee, said)
            return False
        match = self._match
        told = verdicts.merged(match.state.noted, said)
        if told.right is None:
            if told.door and told.motif is None and told.door not in self._witness.doors.lifts:
                yield from self._table.name_door(told.door)
            else:
                match.ledger.commit(told)
            return False
        seen = next((lift.motif for lift in lifts if lift.door == told.door), None)
        motif = next((m for m in (told.motif, seen, match.state.target if told.right else None) if m is not None), None)
        if told.right and motif == CHEST:
            yield from match.lines.refuse("chest")
            return False
        unseen = told.right and not lifts and self._doubts(told.door, motif)
        if unseen and not (yield from asides.agreed(match, match.player, "unseen")):
            return False
        yield from self._open(Open(told.door, motif, told.right))
        return True

    def _doubts(self, door: int | None, motif: int | str | None) -> bool:
        """A right door that is seen closed: where another card lay, or wherever a referee is wanted."""
        state, doors = self._match.state, self._witness.doors.states
        closed = all(doors[each].agreed() == "closed" for each in ([door] if door else state.closed_doors))
        other_card = door is not None and dict(state.shown).get(door, motif) != motif
        return closed and (other_card or self._match.settings.referee)
