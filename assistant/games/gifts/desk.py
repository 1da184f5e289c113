"""One player's side of the game on their own phone, in their own language and at their own pace."""

import functools
from collections.abc import Callable

from assistant.dialogue import Ask, AtTable, Changed, Choice, Chosen, Dialogue, Offer, Restart, wait_shared
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.responder import Responder
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.talk import questions
from assistant.games.gifts.talk.placing import Placing, Surroundings
from assistant.games.gifts.talk.together import take_back_own
from assistant.games.gifts.view import show
from assistant.games.gifts.wording.names import Commentator, Naming
from assistant.stage import Stage
from assistant.stage.relay import Question, relayed, reworded


class PlayerDesk:
    def __init__(
        self, stage: Stage, history: History, player: str, corrections: Callable[[], questions.Asides]
    ) -> None:
        self._history, self._player, self._of_the_table = history, player, corrections
        self._say = Commentator(stage.words, history.game.sheet, lambda: history.game.round)
        naming = Naming(stage.words, history.game.sheet, self._say.learned)
        self._responder = Responder(stage, history, naming, tuple, lambda: player)
        around = Surroundings(self._asides, self._responder.respond, at_table=_at_table)
        self._placing = Placing(stage, history, self._say, around)
        self._at_table: Ask[object] | None = None
        self._shown: State | None = None
        self._queries = functools.lru_cache(maxsize=1)(self._new_queries)
        self._relayed = functools.lru_cache(maxsize=1)(self._new_relayed)

    def serve(self) -> Dialogue[None]:
        yield Offer(self._responder.status, self._undo)
        while True:
            try:
                yield from self._step()
            except Restart:
                continue

    def _step(self) -> Dialogue[None]:
        game = self._history.game
        yield from self._show()
        if game.together and self._player in game.placing:
            own = yield from wait_shared((yield from self._placing.question(self._player)))
            if isinstance(own, Chosen):
                yield AtTable(self._placing.carry_out(self._player, own.value))
            self._notice(own)
            return
        self._placing.start_over()
        answer = yield from wait_shared(self._relayed(self._at_table, self._waiting(), bool(self._corrections())))
        if isinstance(answer, Chosen):
            yield AtTable(answer.value, self._at_table)
        self._notice(answer)

    def _notice(self, answer: object) -> None:
        if isinstance(answer, Changed):
            self._at_table = answer.question

    def _waiting(self) -> str:
        game = self._history.game
        others_roll = game.phase == "roll" and game.current.name != self._player
        return self._say.line("gifts.together.rolls", player=game.current.name) if others_roll else ""

    def _new_relayed(self, at_table: Ask[object] | None, waiting: str, *_: object) -> Question:
        """The roll and the totals are the table's questions."""
        return relayed(at_table, self._say.lang, self._asides(), waiting)

    def _corrections(self) -> questions.Asides:
        """Of the dice, for the player who told them."""
        return self._of_the_table() if self._history.game.people[0].name == self._player else ()

    def _asides(self) -> questions.Asides:
        lang = self._say.lang
        mends = (reworded(one, lang).runs(functools.partial(_at_table, one)) for one in self._corrections())
        return (*self._queries(tuple(self._history.game.scores)), *mends)

    def _new_queries(self, players: tuple[str, ...]) -> questions.Asides:
        return questions.query_asides(self._say, players, self._responder.respond)

    def _show(self) -> Dialogue[None]:
        if self._shown is not self._history.game:
            self._shown = self._history.game
            yield show(self._shown, self._say.lang, self._player)

    def _undo(self) -> Dialogue[None]:
        """Until a die is placed, that is the roll."""
        mend = next(iter(self._corrections()), None)
        return _at_table(mend or take_back_own(self._say, self._history, [self._player]))


def _at_table(deed: Choice[object] | Dialogue[object]) -> Dialogue[None]:
    yield AtTable(deed)
