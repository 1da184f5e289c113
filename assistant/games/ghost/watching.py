"""What the camera table does while it waits for anything: it feeds the witness, and says what needs mending."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.dialogue import Answer, Ask, DeviceNews, Dialogue, Event, Frame, Look, Say, Seen, Wait
from assistant.games.ghost import moves
from assistant.games.ghost.faults import Fault
from assistant.games.ghost.guide import Guide
from assistant.games.ghost.match import Match
from assistant.games.ghost.witness import Lift, Witness
from assistant.vision.calibration import Calibration
from assistant.vision.sighting import Sighting

if TYPE_CHECKING:
    from assistant.vision.pictures import Image

TOGETHER = 1.5  # seconds within which two doors count as lifted at once
_NAMED_AT_ONCE = 4


class Watch:
    def __init__(self, match: Match, calibration: Calibration) -> None:
        self.match, self.witness, self.guide = match, Witness(), Guide(match.stage, calibration)
        self.seeking = False  # a door is sought, so the magnet and the finger matter
        self.judged: Lift | None = None  # the latest try, until the clock is turned for the next
        self._calibration = calibration
        self._advised: set[Fault] = set()

    def look(self) -> Look:
        """The reader is built by the first frame, which keeps that work off the narrator's thread."""

        @functools.cache
        def tracker() -> Callable[[Frame], Sighting]:
            from assistant.vision.tracker import Tracker

            return Tracker(self._calibration)

        def draw(frame: Frame, sighting: Sighting) -> "Image":
            from assistant.vision import report

            return report.draw(frame.image, sighting)

        return Look(self.guide.reader(lambda frame: tracker()(frame)), draw)

    def wait(self, ask: Ask | None = None, until: float | None = None) -> Dialogue[Answer]:
        answer: Answer = yield Wait(ask, until, watch=True)
        if isinstance(answer, DeviceNews):
            self.witness = Witness()
            self.guide.stop()
        elif isinstance(answer, Seen) and isinstance(answer.sight, Sighting):
            self.witness.see(answer.t, answer.sight)
            if self.seeking:
                yield from self._name_hovered_door()
            yield from self.guide.follow(answer.t, answer.sight)
        return answer

    @property
    def arrived(self) -> int | None:
        """The door over which the magnet has just come to rest, unless it is only lifting that door off."""
        door, last = self.witness.arrived, self.judged
        lifting = door in self.witness.lifts or (last and last.door == door and self.witness.t - last.t < TOGETHER)
        return None if lifting else door

    def _name_hovered_door(self) -> Dialogue[None]:
        if (door := self.arrived) is None:
            return
        yield Event("hover", {"door": door})
        if not self.guide.steering:
            key = "hover.open" if door in self.match.state.open_doors else "hover.closed"
            yield Say(self.match.text(key, door=door), passing=True)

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
            doors = self.match.text("mend.and_others", doors=", ".join(map(str, fault.doors[: _NAMED_AT_ONCE - 1])))
        yield self.match.line(f"mend.{fault.key}", doors=doors, door=doors, n=fault.n or len(fault.doors))

    def came_along(self, lift: Lift) -> bool:
        """Whether it came off with the door that was judged last, and was only seen later."""
        last = self.judged
        if last is None or lift.hovered == lift.door or lift.clock != last.clock:
            return False
        return lift.closed_at <= last.t or lift.t - last.t < TOGETHER

    def put_back(self, lift: Lift, named: int | None = None) -> Dialogue[None]:
        """A door that does not count. Whoever can see has seen its card, so it is read out, if the house allows."""
        match, unread = self.match, self.match.house.name_first
        if lift.motif is None and not unread and self.witness.t - lift.t < TOGETHER:
            return
        self.witness.settle(lift.door)
        self._advised.add(Fault("left_open", (lift.door,)))
        parts = [match.text("mend.not_named" if named else "mend.stray", door=lift.door, named=named)]
        if lift.motif is not None and not unread:
            match.ledger.commit(moves.Reveal(((lift.door, lift.motif),)), by_itself=True)
            parts.append(match.text("mend.stray_card", lift.motif))
        yield match.say(" ".join((*parts, match.text("mend.put_back"))))

    def put_back_strays(self) -> Dialogue[None]:
        """While no door is sought. The next player's try is kept, if they have turned the clock for it."""
        for lift in list(self.witness.lifts.values()):
            if lift.fumbled and lift.clock != self.match.state.target:
                self.witness.settle(lift.door)
            elif self.came_along(lift) or lift.clock != self.match.state.target:
                yield from self.put_back(lift)
