"""Where everyone places at once: whom the table asks, whom it waits for, and whose move undo takes back."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast

from assistant.dialogue import Aside, Audience, Choice, Dialogue, Event, Say, Waiting
from assistant.games.gifts.history import History
from assistant.games.gifts.rules.board import legal_moves
from assistant.games.gifts.rules.facts import Deed, Total
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.games.illegal_move import IllegalMove
from assistant.stage import Stage
from assistant.stage.standing import Command

_FIRST_REMINDER = 25.0  # seconds without anyone finishing; each further wait is three times as long


class TableFloor:
    """The game's `Floor`. Players with no phone are asked one after another, unless someone gives their name."""

    def __init__(self, stage: Stage, history: History) -> None:
        self._stage, self._history = stage, history
        self._called: tuple[int, str] | None = None  # the round, and who spoke up in it
        self.speaker: str | None = None  # who began the latest line with their name

    @property
    def names(self) -> Sequence[str]:
        return [seat.name for seat in self._history.game.people]

    @property
    def at_the_table(self) -> list[str]:
        return [name for name in self.names if not self._stage.phones.has(name)]

    @property
    def asked(self) -> str | None:
        game = self._history.game
        if self._called and self._called[0] == game.round and self._called[1] in game.placing:
            return self._called[1]
        return next((name for name in self.at_the_table if name in game.placing), None)

    @property
    def waiting(self) -> Mapping[str, Waiting]:
        return {name: self._waits_at(name) for name in self._history.game.placing}

    def _waits_at(self, player: str) -> Waiting:
        board = self._history.game.seat(player).board
        if self._history.warning(player):
            return Waiting("yes-no", ["yes", "no"])
        return Waiting("thanks" if board.on_offer else "placement", [move.command for move in legal_moves(board)])

    def hear(self, name: str | None) -> None:
        self.speaker = name
        if name:
            self.call(name)

    def call(self, name: str) -> None:
        if name in self._history.game.placing:
            self._called = self._history.game.round, name

    def objection(self, choice: Choice[object] | None, is_move: bool, typed: bool) -> str:
        game, words = self._history.game, self._stage.words
        places = choice is None or is_move or (isinstance(choice.value, Aside) and choice.value.moves)
        if self.speaker:
            may = game.phase == "roll" or self.speaker in (game.placing or [game.current.name])
            return words("gifts.together.finished", player=self.speaker) if places and not may else ""
        if choice and choice.value is Command.UNDO:
            could_be = [name for name in self.at_the_table if self._history.entries_since([name]) is not None]
        else:
            could_be = [name for name in self.at_the_table if name in game.placing and places]
        unclear = (typed and len(could_be) > 1) or (places and game.placing and not self.asked)
        return words("gifts.together.name_first", player=(could_be or game.placing)[0]) if unclear else ""


class Reminders:
    """Says whom the table waits for, ever more rarely."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._awaited: object = None
        self._since, self._pause = 0.0, _FIRST_REMINDER

    def due(self, in_round: int, players: Sequence[str]) -> float:
        if (in_round, players) != self._awaited:
            pace = max(self._stage.needs(name).pace for name in players) * self._stage.home.settings.patience
            self._awaited, self._since, self._pause = (in_round, players), self._stage.now(), _FIRST_REMINDER * pace
        return self._since + self._pause

    def give(self, say: Naming, players: Sequence[str]) -> Say:
        self._since, self._pause = self._stage.now(), 3 * self._pause
        return Say(say.line("gifts.together.reminder", n=len(players), player=say.words.join(players)))


def take_back_own(say: Naming, history: History, players: Collection[str]) -> Dialogue[str | None]:
    """Undoes the latest command of one of these players since the roll, and gives back whose it was, if any."""
    try:
        if (kept := history.entries_since(players)) is None:
            raise IllegalMove(players)
        gone = [entry.move for entry in history.ledger.take_back(kept)]
    except IllegalMove:
        why = say.line("gifts.together.nothing_to_undo")
        yield Event("refused", {"why": why})
        yield Say(why, to=Audience.HERE)
        return None
    player = cast(Deed | Total, gone[0]).player
    history.drop_warnings(player)
    yield Say(commentary.taken_back(say, gone), to=player)
    return player
