"""The real box with no camera: the players judge and count."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from assistant.dialogue import Ask, Chosen, Countdown, Dialogue, Typed, Wait
from assistant.games.ghost import asks, moves, telling
from assistant.games.ghost.moves import Note, Open
from assistant.games.ghost.table import Table
from assistant.vision.sighting import CHEST

AFTER_ZERO = 0.6  # seconds for the last word of the countdown


class ToldTable(Table):
    def search(self) -> Dialogue[None]:
        match, noted = self.match, self.match.state.noted
        if not match.aimed:
            yield from match.teach("aim")
            yield from match.aim("target.kept" if match.needs.clock_kept or match.by_computer else "target.next")
            if noted != Note():
                yield from self._recall(noted)
            elif not (match.by_computer or (match.needs.clock_kept and match.state.target is not None)):
                yield match.line(self._clock_line())
        if noted.right is not None:
            yield from self._ask_for_the_rest(noted)
        elif noted.door is None and match.by_computer:
            yield from self.name_door(self.computers_door())
        elif noted.door is None and (match.house.name_first or match.needs.names_doors):
            command = yield from self.answer(self.door_ask(match.text("ask.name_door")))
            yield from self.name_door(asks.number_in(command))
        else:
            prompt = match.text(
                "ask.verdict" if noted.door or noted.motif else match.explained_once("ask.open_and_tell")
            )
            yield from self._take((yield from self.answer(self.verdict_ask(prompt))))

    def _recall(self, noted: Note) -> Dialogue[None]:
        """After a resume or an undo: what was told of this try already."""
        match = self.match
        if noted.sought:
            yield match.line("target.shown", noted.sought)
        if noted.right is None and (card := match.card_text(noted.door, noted.motif)):
            yield match.say(card)

    def _clock_line(self) -> str:
        if self.match.clock_doubt:
            return f"clock.{self.match.clock_doubt}"
        if self.match.needs.clock_kept:
            return "clock.by_helper"
        unheard = self._someone_is_blind and self.match.state.target is None
        return self.match.explained_once("clock.read_aloud" if unheard else "clock.turn")

    @property
    def _someone_is_blind(self) -> bool:
        return any(self.match.stage.needs(name).blind for name in self.match.people)

    def name_door(self, door: int) -> Dialogue[None]:
        match = self.match
        match.ledger.commit(Note(door, sought=match.state.noted.sought), by_itself=match.by_computer)
        for_other = (match.by_computer or match.needs.names_doors) and match.helper != match.player
        yield match.line("named.for_other" if for_other else "named.own", door=door, helper=match.helper)

    def verdict_ask(self, prompt: str) -> Ask:
        match = self.match
        pictures = match.motifs.tellable()
        return telling.verdict_ask(self.words, self.asked, prompt, match.state.closed_doors, pictures, self.extras())

    def _ask_for_the_rest(self, noted: Note) -> Dialogue[None]:
        match = self.match
        if noted.door is None:
            yield from self._take((yield from self.answer(self.door_ask(match.text("ask.which_door")))))
            return
        prompt = match.text("ask.picture", door=noted.door)
        ask = telling.picture_ask(self.words, self.asked, prompt, match.motifs.tellable(), self.extras())
        while True:
            answer = yield from self.wait(ask)
            if answer == Chosen("skip"):
                return (yield from self.judge(noted))
            if isinstance(answer, Chosen):
                return (yield from self._take(answer.command))
            if isinstance(answer, Typed):
                if name := telling.picture_name(answer.text):
                    return (yield from self._take(f"picture {name}"))
                yield from match.refuse("picture_name", most=telling.MAX_PICTURE)

    def _take(self, command: str) -> Dialogue[None]:
        match, before = self.match, self.match.state.noted
        noted = telling.noted(command, before, match.motifs.tellable())
        if noted.right and noted.motif == CHEST:
            yield from match.refuse("chest")
            return
        if noted.right and noted.motif is None:
            noted = replace(noted, motif=match.state.sought)
        complete = noted.door is not None and noted.motif is not None
        if noted.right is not None and (complete or not self._someone_is_blind):
            yield from self.judge(noted)
            return
        match.ledger.commit(noted)
        if noted.right is None:
            told_clock = noted.sought != before.sought
            yield (
                match.line("target.shown", noted.sought)
                if told_clock
                else match.say(match.card_text(noted.door, noted.motif))
            )
            yield match.show()

    def judge(self, noted: Note) -> Dialogue[None]:
        yield from self.match.open_door(Open(noted.door, noted.motif, noted.right))

    def rumble(self) -> Dialogue[None]:
        match = self.match
        if match.state.phase == "count":
            yield from self.ask_count("count.ask")
        elif match.by_computer or match.needs.lid == "steered" or match.state.hour.steered:
            yield from super().rumble()
        else:
            yield from match.teach("rumble")
            if match.needs.lid == "helper":
                yield match.line("rumble.by_helper")
            yield from self.rumble_real_lid()

    def rumble_real_lid(self) -> Dialogue[None]:
        match = self.match
        if not match.countdown:
            yield from self.ask_count("count.ask_untimed")
            return
        yield from self.answer(self.go_ask(match.explained_once("rumble.go_told")))
        with self.counting_down():
            first = yield Countdown(match.countdown)
            yield Wait(until=first + len(match.countdown) - 1 + AFTER_ZERO)

    @contextmanager
    def counting_down(self) -> Iterator[None]:
        """No undo while the real lid is rumbled. The rumble is saved if the count runs to its end."""
        self.match.real_lid_rolls = True
        try:
            yield
        finally:
            self.match.real_lid_rolls = False
        self.match.ledger.commit(moves.Rumbled())

    def balls_ask(self, prompt: str) -> Ask:
        return asks.balls_ask(self.words, self.match.player, prompt, self.match.state.hour.rumbled, self.extras())

    def ask_count(self, key: str) -> Dialogue[None]:
        command = yield from self.answer(self.balls_ask(self.match.text(key)))
        yield from self.match.score(moves.Sink(asks.number_in(command), "player"))

    def preview(self) -> Dialogue[None]:
        yield self.match.line("preview.told_aloud" if self._someone_is_blind else "preview.told")

    def open_chest(self) -> Dialogue[None]:
        yield self.match.line("end.open_last_door")
