"""The real box under the camera. For a part that it has not learned, and while it is lost, it is a told table."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from assistant.dialogue import Answer, Aside, Ask, Choice, Chosen, DeviceNews, Dialogue, Restart
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import ALL_DOORS, CHEST
from assistant.games.ghost.rules.moves import Open
from assistant.games.ghost.tables.camera import half_told
from assistant.games.ghost.tables.camera.clock_follower import ClockFollower
from assistant.games.ghost.tables.camera.observer import Observer
from assistant.games.ghost.tables.camera.rumble import Rumble
from assistant.games.ghost.tables.camera.search import Search
from assistant.games.ghost.tables.camera.witness import Balls
from assistant.games.ghost.tables.told import ToldTable
from assistant.games.ghost.talk import asides, picture_names, questions, recap
from assistant.games.ghost.vision.layout import Part

T = TypeVar("T")
_CHEST_SECONDS = 20.0


class CameraTable(ToldTable):
    def __init__(self, referee: Referee, observer: Observer) -> None:
        super().__init__(referee)
        self.observer = observer
        self._seeing = True
        self._reads_cards = False  # while the players judge a try
        if door := self.match.state.noted.door:
            observer.witness.doors.expect(door)

    @property
    def in_view(self) -> bool:
        witness = self.observer.witness
        return bool(witness.lid.sight if self.observer.parts == ("lid",) else witness.box.agreed())

    def wait(self, question: Ask[T]) -> Dialogue[Answer[T]]:
        answer = yield from self.observer.wait(question)
        if isinstance(answer, DeviceNews):
            raise Restart
        if self._reads_cards and not isinstance(answer, Chosen):
            yield from half_told.read_out_card(self.referee, self.observer)
        return answer

    def breathe(self) -> Dialogue[None]:
        """Real hands set the pace here."""
        yield from ()

    def _sees(self, *parts: Part) -> Dialogue[bool]:
        """Whether the camera works, and has learned one of these."""
        seeing = self.match.stage.has_camera
        if seeing != self._seeing:
            self._seeing = seeing
            self.observer.owe_check(seeing)
            yield self.match.lines.line("camera.back" if seeing else "camera.lost")
        return seeing and any(part in self.observer.parts for part in parts)

    def search(self) -> Dialogue[None]:
        if not (yield from self._sees("doors", "clock")):
            yield from super().search()
            return
        yield from self.referee.teach("aim")
        with self.observer.seeking():
            if "clock" not in self.observer.parts:
                yield from self._search_by_doors()
            elif "doors" not in self.observer.parts:
                yield from self._search_by_clock()
            else:
                yield from Search(self, self.observer).run()

    def _search_by_doors(self) -> Dialogue[None]:
        self._reads_cards = True
        try:
            yield from super().search()
        finally:
            self._reads_cards = False

    def _search_by_clock(self) -> Dialogue[None]:
        clock, ask = ClockFollower(self.referee, self.observer), None
        while self.match.state.noted == moves.Note():
            yield from half_told.read_out_clock(self.referee, self.observer, clock)
            if self.referee.aimed:
                break
            ask = ask or self.verdict_ask(clock.prompt())
            if isinstance(answer := (yield from self.wait(ask)), Chosen):  # the players were quicker
                yield from self._take(answer.value)
                return
        yield from super().search()

    def rumble_real_lid(self) -> Dialogue[None]:
        yield from Rumble(self, self.observer).run() if (yield from self._sees("lid")) else super().rumble_real_lid()
        self.observer.forget_advice()

    def ready(self) -> None:
        self.observer.witness.doors.forget_acts()

    def preview(self) -> Dialogue[None]:
        match = self.match
        cards: dict[int, int] = {}
        if not (yield from self._sees("doors")):
            yield from super().preview()
            return
        ask = Ask("ready", match.lines.text("preview.take_off"), (questions.named(self.words, "ready"),))
        while len(cards) < len(ALL_DOORS) and not isinstance((yield from self.wait(ask)), Chosen):
            cards |= {
                n: card for n, seen in self.observer.witness.doors.cards.items() if (card := seen.agreed()) is not None
            }
        if "clock" in self.observer.parts:
            yield from self.read_out(cards)
        else:
            yield from (match.lines.line("card.door_motif", cards[door], door=door) for door in sorted(cards))
        if unread := len(ALL_DOORS) - len(cards):
            yield match.lines.line("preview.unread", n=unread)
        ask = Ask("ready", match.lines.text("preview.put_on"), ask.moves)
        while any(door.agreed() != "closed" for door in self.observer.witness.doors.states.values()):
            if isinstance((yield from self.wait(ask)), Chosen):
                break

    def open_chest(self) -> Dialogue[None]:
        match, until = self.match, self.match.stage.now() + _CHEST_SECONDS
        yield from super().open_chest()
        while match.stage.has_camera and {"doors", "clock"} <= set(self.observer.parts) and match.stage.now() < until:
            yield from self.observer.wait(None, until)
            if doors := [door for door, card in self.observer.witness.doors.cards.items() if card.agreed() == CHEST]:
                yield from self.tell_chest(doors[0])
                return

    def asides(self) -> list[Choice[Aside]]:
        match = self.match
        found = asides.offered(self.referee, self._recount)
        found.append(
            replace(questions.aside(self.words, "verified", partial(recap.latest_count, match)), said_only=True)
        )

        def offer(command: str, run: questions.Run) -> None:
            found.append(questions.aside(self.words, command, run, "corrections"))

        entries = match.ledger.last_command()
        if entries and isinstance(tried := entries[0].move, Open) and tried.door:
            offer("overrule wrong" if tried.right else "overrule right", partial(self._overrule, tried))
        if match.state.phase == "search" and not match.by_computer and "clock" in self.observer.parts:
            offer("clock mine" if match.needs.clock_kept else "clock kept", self._swap_clock_keeper)
            offer("clock right", self._trust_clock)
        if picture_names.in_view(self.referee) is not None:
            offer("name picture", partial(picture_names.name_picture, self.referee))
        guided = match.stage.has_camera and "doors" in self.observer.parts
        return [*found, *(self.observer.guide.choices() if guided else ())]

    def _recount(self, rumbled: int) -> int | None:
        """Only while the rumbled balls are all in the lid still."""
        lid = self.observer.witness.lid
        balls = Balls.of(lid.sight)
        all_there = balls and (balls.in_holes + balls.shown == rumbled or (balls.may_be(rumbled) and not lid.touched))
        return balls.in_holes if balls and all_there else None

    def _overrule(self, tried: Open) -> Dialogue[None]:
        match = self.match
        player = match.ledger.last_command()[0].before.hour.player
        if (yield from asides.agreed(match, player, "was_wrong" if tried.right else "was_right", door=tried.door)):
            self.referee.take_back()
            yield from self.referee.open_door(
                Open(tried.door, None if tried.right else match.state.target, not tried.right)
            )
            raise Restart

    def _swap_clock_keeper(self) -> Dialogue[None]:
        kept = not self.match.needs.clock_kept
        self.match.stage.home.change_needs(self.match.player, clock_kept=kept)
        yield self.match.lines.line("clock.i_keep" if kept else "clock.you_keep")
        raise Restart

    def _trust_clock(self) -> Dialogue[None]:
        match, shown = self.match, self.observer.witness.clock.agreed()
        if shown is None:
            yield from match.lines.refuse("clock_unseen")
        elif any(shown == found.motif for found in match.state.hour.tries):
            yield from match.lines.refuse("clock_found")
        else:
            match.ledger.commit(moves.SetClock(shown))
            yield from self.referee.aim()
            raise Restart
