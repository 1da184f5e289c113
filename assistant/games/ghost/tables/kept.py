"""The real box with no camera, where the narrator keeps the clock and judges from "door five, the owl"."""

from dataclasses import replace

from assistant.dialogue import Ask, Dialogue
from assistant.games.ghost.rules.box import RING
from assistant.games.ghost.rules.moves import Note, SetClock
from assistant.games.ghost.tables.told import ToldTable
from assistant.games.ghost.talk import doubts, verdicts


class KeptTable(ToldTable):
    def search(self) -> Dialogue[None]:
        match, noted = self.match, self.match.state.noted
        if match.state.target is None:
            match.ledger.commit(SetClock(match.chance("clock").randrange(RING)), by_itself=True)
        yield from self.referee.teach("aim")
        yield from self.referee.aim("target.kept")
        if noted == Note() and match.by_computer:
            yield from self.name_door(self.computers_door())
        elif noted == Note() and self.names_first:
            yield from self.name_door((yield from self.answer(self.door_ask(match.lines.text("ask.name_door")))))
        elif not noted.located and noted != Note():
            yield from self._ask_which_door()
        elif noted.right is False:
            yield from self._ask_for_the_rest(noted)
        else:
            key = "ask.picture" if noted.door else match.lines.explained_once("ask.open_and_name")
            yield from self._take((yield from self.answer(self.verdict_ask(match.lines.text(key, door=noted.door)))))

    def verdict_ask(self, prompt: str) -> Ask[Note]:
        return replace(super().verdict_ask(prompt), help=self.words("ghost.help.kept"))

    def _take(self, told: Note | int) -> Dialogue[None]:
        match, before, target = self.match, self.match.state.noted, self.match.state.target
        noted = replace(verdicts.merged(before, told), sought=None)
        if isinstance(noted.motif, str):  # it may be another word for the sought picture
            return (yield from match.lines.refuse("not_on_ring", told=noted.motif))
        if noted.right and noted.motif is None:
            noted = replace(noted, motif=target)
        if not (yield from doubts.believed(match, before, replace(noted, right=None))):
            return None
        if not noted.located or noted.motif is None:
            return match.ledger.commit(noted) if noted != before else None
        return (yield from self.judge(replace(noted, right=noted.motif == target)))
