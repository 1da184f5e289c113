"""What the three forms of the table share, and the virtual one. Each method plays on until one new fact is saved."""

import dataclasses

from assistant.dialogue import Answer, Ask, Choice, Chosen, Dialogue, Event, Sound, Wait
from assistant.games.ghost import asides, asks, computer, moves
from assistant.games.ghost.match import Match
from assistant.games.ghost.steering import Steering
from assistant.vision.sighting import CHEST

_BREATH = 0.6  # seconds between two acts of the little ghost, so that listeners can follow


class Table:
    def __init__(self, match: Match) -> None:
        self.match, self.words = match, match.words

    def search(self) -> Dialogue[None]:
        raise NotImplementedError

    def preview(self) -> Dialogue[None]:
        """Lets everyone see or hear the cards before the first turn."""
        raise NotImplementedError

    def ready(self) -> None:
        """A step of the opening is done. No door that moved during it was a try."""

    def open_chest(self) -> Dialogue[None]:
        """The reward for twelve doors."""
        raise NotImplementedError

    def rumble(self) -> Dialogue[None]:
        """With the virtual lid, which serves at any table."""
        match = self.match
        hour = match.state.hour
        if match.by_computer or (match.needs.lid == "helper" and not hour.steered):
            yield from self.breathe() if match.by_computer else self.answer(self.go_ask("rumble.go_ghost"))
            sunk = computer.rumble(hour.rumbled, match.chance("rumble"))
        else:
            yield from match.teach("rumble")
            if match.countdown or not hour.steered:
                yield from self.answer(self.go_ask("rumble.go"))
            sunk = yield from Steering(match).run()
        yield from match.score(moves.Sink(sunk, "virtual"), by_itself=match.by_computer)

    def handlers(self) -> asides.Handlers:
        return asides.handlers(self.match)

    def extras(self) -> tuple[Choice, ...]:
        return asks.asides(self.words, self.handlers())

    def wait(self, ask: Ask | None = None, until: float | None = None) -> Dialogue[Answer]:
        answer: Answer = yield Wait(ask, until)
        return answer

    def answer(self, ask: Ask) -> Dialogue[str]:
        while not isinstance(answer := (yield from self.wait(ask)), Chosen):
            pass
        return answer.command

    def breathe(self) -> Dialogue[None]:
        yield Wait(quiet=_BREATH)

    @property
    def asked(self) -> str:
        """Someone else moves the real pieces for the little ghost."""
        return self.match.helper if self.match.by_computer else self.match.player

    def door_ask(self, prompt: str, final: bool = False) -> Ask:
        match = self.match
        ask = asks.door_ask(self.words, self.asked, prompt, match.state.closed_doors, self.extras(), final)
        return dataclasses.replace(ask, recordings=match.motifs.recordings(prompt))

    def go_ask(self, key: str) -> Ask:
        match = self.match
        return asks.go_ask(self.words, match.player, match.text(key, n=match.state.hour.rumbled), self.extras())

    def computers_door(self) -> int:
        match, state = self.match, self.match.state
        memory = match.house.computer or 0
        return computer.choose_door(state.shown, memory, state.target, state.closed_doors, match.chance("door"))

    def read_out(self, cards: dict[int, int]) -> Dialogue[None]:
        match = self.match
        match.ledger.commit(moves.Reveal(tuple(sorted(cards.items()))), by_itself=True)
        yield match.show(face_up=cards)
        for door, motif in sorted(cards.items()):
            yield match.line("card.door_motif", motif, door=door)
            yield from match.motif_sound(motif)

    def tell_chest(self, door: int) -> Dialogue[None]:
        match = self.match
        yield Event("door", {"door": door, "motif": match.motifs.name(CHEST), "right": True})
        yield match.show(face_up={door: CHEST})
        yield Sound("door")
        yield match.line("card.door_motif", CHEST, door=door)


class VirtualTable(Table):
    def search(self) -> Dialogue[None]:
        match = self.match
        yield from match.teach("aim")
        yield from match.aim()
        if match.by_computer:
            yield from self.breathe()
            yield from match.open_door(moves.Open(self.computers_door()), by_itself=True)
            return
        prompt = match.text(match.explained_once("ask.door"), match.state.target)
        command = yield from self.answer(self.door_ask(prompt, final=True))
        yield from match.open_door(moves.Open(asks.number_in(command)))

    def preview(self) -> Dialogue[None]:
        yield self.match.line("preview.listen")
        yield from self.read_out(dict(enumerate(self.match.state.cards or (), 1)))
        yield from self.breathe()
        yield self.match.line("preview.closed")

    def open_chest(self) -> Dialogue[None]:
        yield self.match.line("end.last_door")
        yield from self.tell_chest(self.match.state.closed_doors[0])
