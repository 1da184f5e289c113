"""One player's side of the game on their own phone, in their own language and at their own pace."""

import functools

from assistant.dialogue import Ask, AtTable, Changed, Chosen, Dialogue, Offer, Restart, Touch, wait_shared
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.responder import Responder
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.talk import questions
from assistant.games.gifts.talk.placing import Audience, Placing
from assistant.games.gifts.talk.together import take_back_own
from assistant.games.gifts.view import show
from assistant.games.gifts.wording.names import Commentator, Naming
from assistant.stage import Stage
from assistant.stage.relay import Question, relayed


class PlayerDesk:
    def __init__(self, stage: Stage, history: History, player: str) -> None:
        self._history, self._player = history, player
        self._say = Commentator(stage.words, history.game.sheet, lambda: history.game.round)
        self._responder = Responder(stage, history, Naming(stage.words, history.game.sheet), tuple, lambda: player)
        self._placing = Placing(stage, history, self._say, Audience(self._asides, self._moved))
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
                yield from self._placing.carry_out(self._player, own.value)
            self._at_table = None
            return
        self._placing.start_over()
        answer = yield from wait_shared(self._relayed(self._at_table))
        if isinstance(answer, Chosen):
            yield AtTable(answer.value, self._at_table)
        elif isinstance(answer, Changed):
            self._at_table = answer.question

    def _new_relayed(self, at_table: Ask[object] | None) -> Question:
        """The roll and the totals are the table's questions."""
        return relayed(at_table, self._say.lang, self._asides())

    def _asides(self) -> questions.Asides:
        return self._queries(tuple(self._history.game.scores))

    def _new_queries(self, players: tuple[str, ...]) -> questions.Asides:
        return questions.query_asides(self._say, players, self._responder.respond)

    def _show(self) -> Dialogue[None]:
        if self._shown is not self._history.game:
            self._shown = self._history.game
            yield show(self._shown, self._say.lang, self._player)

    def _moved(self) -> Dialogue[None]:
        yield Touch()
        yield from self._show()

    def _undo(self) -> Dialogue[None]:
        if (yield from take_back_own(self._say, self._history, [self._player])):
            yield Touch()
            raise Restart
