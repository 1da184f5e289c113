"""A told table at which someone cannot see: whoever can is asked by name, for one thing at a time."""

from dataclasses import replace

from assistant.dialogue import Dialogue, sentences
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules.moves import Motif, Note
from assistant.games.ghost.tables.told import ToldTable
from assistant.games.ghost.talk import doubts, verdicts
from assistant.words.names import bare
from assistant.words.usage import usage

_TRIES_TO_LEARN = 3


class GuidedTable(ToldTable):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self._skipped: set[str] = set()  # what nobody could tell of this try

    @property
    def asked(self) -> str:
        company = self.match.company
        return company.looker if company.someone_is_blind and not self._names_a_door else super().asked

    @property
    def _names_a_door(self) -> bool:
        noted = self.match.state.noted
        return (
            (self.match.by_computer or self.names_first)
            and noted == Note(sought=noted.sought)
            and bool(noted.sought or "clock" in self._skipped)
        )

    def search(self) -> Dialogue[None]:
        match, noted = self.match, self.match.state.noted
        if not match.company.someone_is_blind:
            return (yield from super().search())
        if not self.referee.aimed:
            self._skipped.clear()
            yield from self.referee.teach("aim")
            yield from self.referee.aim()
            yield from self._recall(noted)
        if noted.right is not None and noted.located and "card" in self._skipped:
            yield from self.judge(noted)
        elif noted.right is not None:
            yield from self._ask_for_the_rest(noted)
        elif noted == Note() and "clock" not in self._skipped:
            yield from self._ask_about("clock", self._turning())
        elif self._names_a_door and match.by_computer:
            yield from self.name_door(self.computers_door())
        elif self._names_a_door:
            yield from self.name_door((yield from self.answer(self.door_ask(match.lines.text("ask.name_door")))))
        elif noted.motif is None and "card" not in self._skipped:
            yield from self._ask_about("card", "" if noted.door else self._step("open"))
        else:
            told = yield from self.answer(self._judgement_ask(match.lines.text("guided.verdict", who=self.asked)))
            yield from self._take_verdict(told)
        return None

    def _step(self, name: str) -> str:
        """Briefer once the table knows the routine. Whoever acts is named if someone else is to answer."""
        match = self.match
        known = len(match.state.tries) >= (_TRIES_TO_LEARN if match.house.checklist else 1)
        form = "other" if self.asked != match.player else "own"
        return match.lines.text(f"guided.{name}.{form}{'_brief' * known}", who=self.asked)

    def _turning(self) -> str:
        match = self.match
        if self.referee.clock_doubt:
            return match.lines.text(f"clock.{self.referee.clock_doubt}")
        if match.by_computer or match.needs.clock_kept:
            return match.lines.text("guided.turn.helper", who=match.company.helper)
        return self._step("turn")

    def _ask_about(self, part: str, deed: str) -> Dialogue[None]:
        noted = self.match.state.noted
        told = yield from self.answer(self._picture_or_more_ask(sentences(deed, self._step(part))))
        if told == Note():
            self._skipped.add(part)
        elif self.names_first and told.door and told == Note(told.door) and not noted.door:
            yield from self.name_door(told.door)
        elif part == "clock" and verdicts.is_bare(told):
            yield from self._take(Note(sought=str(told.motif)))
        elif told.motif is not None and told.right is None:
            yield from self._take(replace(told, right=self._matches(told, noted)))
        else:
            yield from self._take(told)

    def _matches(self, told: Note, noted: Note) -> bool | None:
        """Two words may be a child's for one picture. They are two pictures once each has been on the clock."""
        if noted.sought is None:
            return None
        if told.motif == noted.sought:
            return True
        if self._may_be_the_same(told.motif, told.door or noted.door, noted.sought):
            return None
        return False if told.motif in (*doubts.sought_before(self.match), self.words("ghost_box.chest.name")) else None

    def _may_be_the_same(self, card: Motif | None, door: int | None, sought: str) -> bool:
        """The door has shown the picture before, or one word holds the other, as in "chest" and "treasure chest"."""
        use = usage(self.words.lang)
        shorter, longer = sorted((bare(use, str(name)).lower() for name in (card, sought)), key=len)
        return (door, sought) in self.match.state.shown or longer.endswith(shorter)

    def _take_verdict(self, told: Note) -> Dialogue[None]:
        """If the player says that it matches, the card's word was another one for the clock's picture."""
        noted = self.match.state.noted
        if told == Note(right=True) and noted.sought:
            is_chest = noted.motif == self.words("ghost_box.chest.name")
            if not is_chest or self._may_be_the_same(noted.motif, noted.door, noted.sought):
                told = replace(told, motif=noted.sought)
        yield from self._take((yield from self._placed(told)))
