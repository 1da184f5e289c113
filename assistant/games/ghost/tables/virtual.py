"""No box: the program holds the cards, the clock and the lid."""

from assistant.dialogue import Dialogue
from assistant.games.ghost.rules import moves
from assistant.games.ghost.tables.base import Table


class VirtualTable(Table):
    def search(self) -> Dialogue[None]:
        match = self.match
        yield from self.referee.teach("aim")
        yield from self.referee.aim()
        if match.by_computer:
            if match.company.children and match.state.hour.found == 0:
                yield match.lines.line("character.wonders")
            yield from self.breathe()
            yield from self.referee.open_door(moves.Open(self.computers_door()), by_itself=True)
            return
        prompt = match.lines.text(match.lines.explained_once("ask.door"), match.state.target)
        door = yield from self.answer(self.door_ask(prompt, final=True))
        yield from self.referee.open_door(moves.Open(door))

    def preview(self) -> Dialogue[None]:
        yield self.match.lines.line("preview.listen")
        yield from self.read_out(dict(enumerate(self.match.state.cards or (), 1)))
        yield from self.breathe()
        yield self.referee.show()
        yield self.match.lines.line("preview.closed")

    def open_chest(self) -> Dialogue[None]:
        yield self.match.lines.line("end.last_door")
        yield from self.tell_chest(self.match.state.closed_doors[0])
