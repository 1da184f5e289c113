"""What the camera table does while it waits for anything: it feeds the witness, and says what needs mending."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from assistant.dialogue import Answer, Ask, DeviceNews, Dialogue, Event, Frame, Look, Say, Seen, sentences, wait
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.moves import Motif
from assistant.games.ghost.tables.camera.faults import Fault
from assistant.games.ghost.tables.camera.guide.guide import Guide
from assistant.games.ghost.tables.camera.view_check import SETTLED, ViewCheck
from assistant.games.ghost.tables.camera.witness import Lift, Witness
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.sighting import PRINTED_INSTEAD, Sighting

if TYPE_CHECKING:
    from assistant.vision.pictures import Image

T = TypeVar("T")
TOGETHER = 1.5  # seconds within which two doors count as lifted at once
_NAMED_AT_ONCE = 4
_COLOURLESS_SECONDS = 1.0  # a camera that has just been switched on may need a moment


class Observer:
    def __init__(self, match: Match, calibration: Calibration) -> None:
        self.match, self.witness, self.guide = match, Witness(), Guide(match.stage, calibration)
        self._view = ViewCheck(match.words, calibration)
        self._checks_view = self.sees_printed_box = False  # in place of this one
        self._seeking = False
        self._judged: Lift | None = None  # the latest try, until the clock is turned for the next
        self._owes_check = match.state.begun
        self._calibration, self.parts = calibration, calibration.parts
        self._advised: set[Fault] = set()

    def card(self, motif: int) -> Motif:
        """The rules take a number for a place on the ring. Where that is not known, a card goes by its name."""
        return motif if "clock" in self.parts else self.match.motifs.name(motif)

    def look(self) -> Look:
        """The reader is built by the first frame, which keeps that work off the narrator's thread."""

        @functools.cache
        def tracker() -> Callable[[Frame], Sighting]:
            from assistant.games.ghost.vision.track.tracker import Tracker

            return Tracker(self._calibration)

        def draw(frame: Frame, sighting: object) -> "Image":
            from assistant.games.ghost.vision import report

            return report.draw(frame.image, sighting) if isinstance(sighting, Sighting) else frame.image

        return Look(self.guide.reader(lambda frame: self._view.judged(frame, tracker()(frame))), draw)

    def wait(self, question: Ask[T] | None, until: float | None = None) -> Dialogue[Answer[T]]:
        answer = yield from wait(question, until, watch=True)
        if isinstance(answer, DeviceNews):
            self.witness = Witness()
            self.guide.stop()
        elif isinstance(answer, Seen) and isinstance(answer.sight, Sighting):
            self.witness.see(answer.t, answer.sight)
            self.sees_printed_box = answer.sight.flaw == PRINTED_INSTEAD
            if self.witness.colourless.agreed(seconds=_COLOURLESS_SECONDS) and self.match.lines.first_time("no colour"):
                yield Say(self.match.words("camera.colourless"))
            if self._checks_view:
                yield from self._view.follow(answer.t, answer.sight)
            if self._seeking:
                yield from self._name_hovered_door()
            yield from self.guide.follow(answer.t, answer.sight)
        return answer

    def check_view(self) -> Dialogue[None]:
        """A new game waits for the first verdict. Advice goes on beside the game, for those who begin all the same."""
        stage, self._checks_view = self.match.stage, True
        until = stage.now() + (0 if self.match.state.begun else 2 * SETTLED)
        while stage.has_camera and not (self._view.settled or self.sees_printed_box) and stage.now() < until:
            yield from self.wait(None, until)

    @property
    def arrived(self) -> int | None:
        """The door over which the magnet has just come to rest, unless it is only lifting that door off."""
        door, last = self.witness.hand.arrived, self._judged
        lifting = door in self.witness.doors.lifts or (
            last and last.door == door and self.witness.t - last.t < TOGETHER
        )
        return None if lifting else door

    def _name_hovered_door(self) -> Dialogue[None]:
        if (door := self.arrived) is None:
            return
        yield Event("hover", {"door": door})
        if not self.guide.steering:
            key = "hover.open" if door in self.match.state.open_doors else "hover.closed"
            yield Say(self.match.lines.text(key, door=door), passing=True)

    @contextmanager
    def seeking(self) -> Iterator[None]:
        """While a door is sought, the magnet and the finger matter."""
        self._seeking = True
        try:
            yield
        finally:
            self._seeking = False

    def note_verdict(self, lift: Lift | None) -> None:
        self._judged = lift
        self.guide.stop()
        self.forget_advice()

    def note_clock_turned(self) -> None:
        self._judged = None

    @property
    def owes_check(self) -> bool:
        """Whether the box is still to be held against the saved game."""
        return self._owes_check

    def owe_check(self, owed: bool) -> None:
        self._owes_check = owed

    def forget_advice(self) -> None:
        self._advised.clear()

    def advise(self, fault: Fault | None) -> Dialogue[None]:
        """Each fault is told once a try."""
        if fault is None or fault in self._advised:
            return
        if fault.key in ("left_open", "covered"):  # these shrink or grow door by door, which is no news
            told = {door for other in self._advised if other.key == fault.key for door in other.doors}
            if told.issuperset(fault.doors):
                return
        self._advised.add(fault)
        doors = self.match.words.join(fault.doors)
        if len(fault.doors) > _NAMED_AT_ONCE:
            doors = self.match.lines.text(
                "mend.and_others", doors=", ".join(map(str, fault.doors[: _NAMED_AT_ONCE - 1]))
            )
        yield self.match.lines.line(f"mend.{fault.key}", doors=doors, door=doors, n=fault.n or len(fault.doors))

    def came_along(self, lift: Lift) -> bool:
        """Whether it came off with the door that was judged last, and was only seen later."""
        last = self._judged
        if last is None or lift.hovered == lift.door or lift.clock != last.clock:
            return False
        return lift.closed_at <= last.t or lift.t - last.t < TOGETHER

    def put_back(self, lift: Lift, named: int | None = None) -> Dialogue[None]:
        """A door that does not count. Whoever can see has seen its card, so it is read out, if the house allows."""
        match, unread = self.match, self.match.house.name_first
        if lift.motif is None and not unread and self.witness.t - lift.t < TOGETHER:
            return
        self.witness.doors.settle(lift.door)
        self._advised.add(Fault("left_open", (lift.door,)))
        parts = [match.lines.text("mend.not_named" if named else "mend.stray", door=lift.door, named=named)]
        if lift.motif is not None and not unread:
            if "clock" in self.parts:
                match.ledger.commit(moves.Reveal(((lift.door, lift.motif),)), by_itself=True)
            parts.append(match.lines.text("mend.stray_card", lift.motif))
        yield match.lines.say(sentences(*parts, match.lines.text("mend.put_back")))

    def put_back_strays(self) -> Dialogue[None]:
        """While no door is sought. The next player's try is kept, if they have turned the clock for it."""
        if "clock" not in self.parts:  # nothing tells the next player's try from a stray
            return
        for lift in list(self.witness.doors.lifts.values()):
            if lift.fumbled and lift.clock != self.match.state.target:
                self.witness.doors.settle(lift.door)
            elif self.came_along(lift) or lift.clock != self.match.state.target:
                yield from self.put_back(lift)
