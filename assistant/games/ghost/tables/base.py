"""What the three forms of the table share. Each method plays on until one new fact is saved."""

import dataclasses
from functools import partial
from typing import TypeVar

from assistant.dialogue import Answer, Aside, Ask, Choice, Chosen, Dialogue, Event, Sound, Wait, wait
from assistant.games.ghost import computer
from assistant.games.ghost.recall import recalls
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import CHEST
from assistant.games.ghost.rules.house import MATCHING, MEMORIES
from assistant.games.ghost.talk import asides, players, questions
from assistant.games.ghost.talk.afterthoughts import Afterthoughts
from assistant.games.ghost.virtual_lid.saved_rumble import SavedRumble

T = TypeVar("T")
_BREATH = 0.6  # seconds between two acts of the little ghost, so that listeners can follow


class Table:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.match, self.words = referee, referee.match, referee.match.words
        self._afterthoughts = Afterthoughts(referee)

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
            matches = match.by_computer and match.house.computer == MATCHING
            sunk = (self._skill().rumble if matches else computer.rumble)(hour.rumbled, match.chance("rumble"))
        else:
            yield from self.referee.teach("rumble")
            if match.countdown or not hour.steered:
                unexplained = not (match.stage.has_screen or self.referee.teaching)
                key = match.lines.explained_once("rumble.go") if unexplained else "rumble.go"
                yield from self.answer(self.go_ask(key))
            sunk = yield from SavedRumble(self.referee).run()
        yield from self.referee.score(moves.Sink(sunk, "virtual"), by_itself=match.by_computer)

    def asides(self) -> list[Choice[Aside]]:
        return asides.offered(self.referee)

    def wait(self, question: Ask[T]) -> Dialogue[Answer[T]]:
        return wait(question)

    def answer(self, question: Ask[T]) -> Dialogue[T]:
        renaming = partial(players.renaming, self.referee)
        return self._afterthoughts.answer(dataclasses.replace(question, intercepts=renaming), self._chosen)

    def _chosen(self, question: Ask[T]) -> Dialogue[T]:
        while not isinstance(answer := (yield from self.wait(question)), Chosen):
            pass
        return answer.value

    def breathe(self) -> Dialogue[None]:
        if self.match.stage.has_screen and self.referee.result_shown_until > self.match.stage.now():
            yield Wait(until=self.referee.result_shown_until)
        yield Wait(quiet=_BREATH)

    @property
    def asked(self) -> str:
        """Someone else moves the real pieces for the little ghost."""
        return self.match.company.helper if self.match.by_computer else self.match.player

    def door_ask(self, prompt: str, final: bool = False) -> Ask[int]:
        match = self.match
        question = questions.door_ask(
            self.words, self.asked, prompt, match.state.closed_doors, self.asides(), final, match.state.doors[-1]
        )
        return dataclasses.replace(question, recordings=match.motifs.recordings(prompt))

    def go_ask(self, key: str) -> Ask[None]:
        match = self.match
        return questions.go_ask(
            self.words, match.player, match.lines.text(key, n=match.state.hour.rumbled), self.asides()
        )

    def computers_door(self) -> int:
        match, state = self.match, self.match.state
        if isinstance(memory := match.house.computer, str):
            return self._skill().choose_door(state, match.chance("door"))
        memory = MEMORIES["gentle"] if memory is None else memory  # it joined in mid-game
        return computer.choose_door(state.shown, memory, state.sought, state.closed_doors, match.chance("door"))

    def _skill(self) -> computer.Skill:
        match = self.match
        names = match.company.children or match.company.people
        hours = [hour for hour in match.state.past if hour.player in names]
        return computer.Skill.like(match.earlier_recall, recalls(match.ledger, names), hours)

    def read_out(self, cards: dict[int, int]) -> Dialogue[None]:
        match = self.match
        match.ledger.commit(moves.Reveal(tuple(sorted(cards.items()))), by_itself=True)
        yield self.referee.show(face_up=cards)
        for door, motif in sorted(cards.items()):
            yield match.lines.line("card.door_motif", motif, door=door)
            yield from match.lines.motif_sound(motif)

    def tell_chest(self, door: int) -> Dialogue[None]:
        match = self.match
        yield Event("door", {"door": door, "motif": match.motifs.name(CHEST), "right": True})
        yield self.referee.show(face_up={door: CHEST})
        yield Sound("door")
        yield match.lines.line("card.door_motif", CHEST, door=door)
