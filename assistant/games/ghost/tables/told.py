"""The real box with no camera: the players judge and count."""

from dataclasses import replace

from assistant.dialogue import Ask, Choice, Dialogue, Wait, count_down, sentences
from assistant.games.ghost.rules import moves
from assistant.games.ghost.rules.box import CHEST
from assistant.games.ghost.rules.moves import Note, Open
from assistant.games.ghost.tables.base import Table
from assistant.games.ghost.talk import doubts, questions, verdicts

AFTER_ZERO = 0.6  # seconds for the last word of the countdown


class ToldTable(Table):
    @property
    def names_first(self) -> bool:
        return self.match.house.name_first or self.match.needs.names_doors

    def search(self) -> Dialogue[None]:
        match, noted = self.match, self.match.state.noted
        if not self.referee.aimed:
            yield from self.referee.teach("aim")
            yield from self.referee.aim("target.kept" if match.needs.clock_kept or match.by_computer else "target.next")
            if noted != Note():
                yield from self._recall(noted)
            elif match.state.target is None or not (match.by_computer or match.needs.clock_kept):
                yield match.lines.line(self._clock_line())
        if noted.right is not None:
            yield from self._ask_for_the_rest(noted)
        elif noted.door is None and match.by_computer:
            if match.state.sought is None:
                yield from self._ask_for_the_clock()
            yield from self.name_door(self.computers_door())
        elif noted.door is None and self.names_first:
            yield from self.name_door((yield from self.answer(self.door_ask(match.lines.text("ask.name_door")))))
        else:
            prompt = match.lines.text(
                "ask.verdict" if noted.located or noted.motif else match.lines.explained_once("ask.open_and_tell")
            )
            told = yield from self.answer(self._judgement_ask(prompt))
            yield from self._take((yield from self._placed(told)))

    def _placed(self, told: Note) -> Dialogue[Note]:
        """A picture belongs to the clock or to a door only if a player says so."""
        match = self.match
        if told.motif is None or not verdicts.is_bare(told) or match.state.target is not None:
            return told
        prompt, name = match.lines.text("ask.clock_or_card", told.motif), match.motifs.name(told.motif)
        answer = yield from self.answer(verdicts.where_ask(self.words, prompt, name, told, self.verdict_ask("")))
        return told if answer is told else (yield from self._placed(answer))  # it may be a picture again

    def _recall(self, noted: Note) -> Dialogue[None]:
        """After a resume or an undo: what was told of this try already."""
        match = self.match
        if noted.sought:
            yield match.lines.line("target.shown", noted.sought)
        if noted.right is None and (card := match.lines.card_text(noted.door, noted.motif, noted.place)):
            yield match.lines.say(card)

    def _ask_for_the_clock(self) -> Dialogue[None]:
        told = yield from self.answer(self._picture_ask(self.match.lines.text("ask.clock")))
        if isinstance(told.motif, str):
            yield from self._take(Note(sought=told.motif))

    def _clock_line(self) -> str:
        if self.referee.clock_doubt:
            return f"clock.{self.referee.clock_doubt}"
        if self.match.by_computer:
            return "clock.for_computer"
        if self.match.needs.clock_kept:
            return "clock.by_helper"
        unheard = self.match.company.someone_is_blind and self.match.state.target is None
        return self.match.lines.explained_once("clock.read_aloud" if unheard else "clock.turn")

    def name_door(self, door: int) -> Dialogue[None]:
        match = self.match
        match.ledger.commit(Note(door, sought=match.state.noted.sought), by_itself=match.by_computer)
        for_other = (match.by_computer or match.needs.names_doors) and match.company.helper != match.player
        yield match.lines.line("named.for_other" if for_other else "named.own", door=door, helper=match.company.helper)

    def verdict_ask(self, prompt: str) -> Ask[Note]:
        match = self.match
        closed, pictures, people = match.state.closed_doors, doubts.pictures(match), match.company.people
        return verdicts.verdict_ask(self.words, self.asked, prompt, closed, pictures, self.asides(), people)

    def _judgement_ask(self, prompt: str) -> Ask[Note]:
        """For a child, who may tell where the door is, or not know what to say."""
        question = self.verdict_ask(prompt)
        unsure = replace(questions.aside(self.words, "cannot tell", self._help_to_compare), said_only=True)
        moves = (*question.moves, *questions.door_by_place(self.words))
        return replace(question, moves=moves, asides=(*question.asides, unsure))

    def _help_to_compare(self) -> Dialogue[None]:
        yield self.match.lines.line("help.compare")

    def _picture_ask(self, prompt: str) -> Ask[Note]:
        pictures, people = doubts.pictures(self.match), self.match.company.people
        return verdicts.picture_ask(self.words, self.asked, prompt, pictures, self.asides(), people)

    def _picture_or_more_ask(self, prompt: str) -> Ask[Note]:
        return verdicts.with_whole_tries(self.words, self._picture_ask(prompt), self.verdict_ask(""))

    def _ask_for_the_rest(self, noted: Note) -> Dialogue[None]:
        match = self.match
        if not noted.located:
            yield from self._ask_which_door()
            return
        prompt = match.lines.text("ask.picture" if noted.door else "ask.card", door=noted.door)
        told = yield from self.answer(self._picture_or_more_ask(prompt))
        yield from self.judge(noted) if told == Note() else self._take(told)

    def _ask_which_door(self) -> Dialogue[None]:
        """A table that has twice had no answer is not asked again."""
        match = self.match
        if [attempt.place for attempt in match.state.tries[-2:]] == ["", ""]:
            return (yield from self._take(Note(place="")))
        prompt = match.lines.text(match.lines.explained_once("ask.which_door"))
        doors = self.door_ask(prompt)
        moves: tuple[Choice[Note | int], ...] = (
            *(questions.opened(self.words, door) for door in doors.moves),
            *questions.whereabouts(self.words),
        )
        question: Ask[Note | int] = doors
        return (yield from self._take((yield from self.answer(replace(question, moves=moves)))))

    def _take(self, told: Note | int) -> Dialogue[None]:
        match, before = self.match, self.match.state.noted
        noted = verdicts.merged(before, told)
        if noted == before:
            return
        if noted.right and noted.motif == CHEST:
            yield from match.lines.refuse("chest")
            return
        if noted.right and noted.motif is None:
            noted = replace(noted, motif=match.state.sought)
        if not (believed := (yield from doubts.believed(match, before, noted))):
            return
        noted = believed
        complete = noted.located and noted.motif is not None
        unseen = match.company.someone_is_blind or (match.form == "told" and match.computer in match.state.names)
        if noted.right is not None and (complete or not unseen):
            yield from self.judge(noted)
            return
        match.ledger.commit(noted)
        if noted.right is None:
            told_clock = noted.sought != before.sought
            if told_clock:
                yield match.lines.line("target.shown", noted.sought)
            elif card := match.lines.card_text(noted.door, noted.motif, noted.place):
                yield match.lines.say(card)
            elif noted.place:
                yield match.lines.line("card.place", place=match.lines.place(noted.place))
            yield self.referee.show()

    def judge(self, noted: Note) -> Dialogue[None]:
        yield from self.referee.open_door(Open(noted.door, noted.motif, noted.right, noted.place))

    def rumble(self) -> Dialogue[None]:
        match = self.match
        if match.state.phase == "count":
            yield from self.ask_count("count.ask")
        elif match.by_computer or match.needs.lid == "steered" or match.state.hour.steered:
            yield from super().rumble()
        else:
            yield from self.referee.teach("rumble")
            if not self.referee.teaching and self.words.manner != "brief" and match.lines.first_time("rumble.how"):
                yield match.lines.line("rumble.how")
            if match.needs.lid == "helper":
                yield match.lines.line("rumble.by_helper")
            yield from self.rumble_real_lid()

    def rumble_real_lid(self) -> Dialogue[None]:
        match = self.match
        if not match.countdown:
            yield from self.ask_count("count.ask_untimed")
            return
        yield from self.answer(self.go_ask(match.lines.explained_once("rumble.go_told")))
        with self.referee.counting_down():
            first = yield from count_down(match.countdown)
            yield Wait(until=first + len(match.countdown) - 1 + AFTER_ZERO)

    def balls_ask(self, prompt: str) -> Ask[int]:
        return questions.balls_ask(self.words, self.match.player, prompt, self.match.state.hour.rumbled, self.asides())

    def ask_count(self, key: str) -> Dialogue[None]:
        balls = yield from self.answer(self.balls_ask(self.match.lines.text(key)))
        yield from self.referee.score(moves.Sink(balls, "player"))

    def preview(self) -> Dialogue[None]:
        match, looker = self.match, self.match.company.looker
        if not match.company.someone_is_blind:
            yield match.lines.line("preview.told")
            return
        text = match.lines.text(
            f"preview.told_{'by_child' if match.company.needs(looker).child else 'aloud'}", who=looker
        )
        if match.house.checklist:
            prompt = sentences(text, match.lines.text("preview.then_ready"))
            ready, meanwhile = questions.named(self.words, "ready"), match.lines.text("preview.meanwhile")
            yield from self.answer(Ask("ready", prompt, (ready,), meanwhile=meanwhile))
        else:
            yield match.lines.say(text)

    def open_chest(self) -> Dialogue[None]:
        yield self.match.lines.line("end.open_last_door")
