"""One player's side of the game on their own phone: the table's questions in their language, and private answers."""

from functools import partial

from assistant.dialogue import Ask, AtTable, Dialogue, Offer, Say
from assistant.games.ghost.match import Match
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.talk import asides, recap
from assistant.stage import Stage
from assistant.stage.relay import Question, follow_the_table, relayed
from assistant.stage.standing import Command, standing_choice


class _Onlooker(Referee):
    """Knows what the table's referee has announced, and tells it in other words."""

    def __init__(self, at_table: Referee, stage: Stage) -> None:
        super().__init__(at_table.match.seen_from(stage))
        self.at_table = at_table

    @property
    def aimed(self) -> bool:
        return self.at_table.aimed


def desk(at_table: Referee, stage: Stage, player: str) -> Dialogue[None]:
    referee = _Onlooker(at_table, stage)
    yield Offer(partial(recap.status, referee), partial(_undo, referee.match, player), recap=partial(_recap, referee))
    yield from follow_the_table(partial(_question, referee, player))


def _question(referee: _Onlooker, player: str, at_table: Ask[object] | None) -> Question:
    match = referee.match
    private = asides.answers(referee, player) + (
        asides.search_aids(referee) if at_table and player == match.player else []
    )
    return relayed(at_table, match.words.lang, private)


def _recap(referee: Referee) -> Dialogue[None]:
    if past := referee.match.state.past:
        yield recap.tell_hour(referee.match, past[-1], "recap.last_turn")
    yield from recap.status(referee)


def _undo(match: Match, player: str) -> Dialogue[None]:
    """The table carries it out, since another player may have to agree."""
    last = match.ledger.last_command()
    if last and isinstance(last[0].move, moves.Open | moves.Sink) and last[0].before.hour.player == player:
        yield AtTable(standing_choice(match.words, Command.UNDO))
    else:
        yield Say(match.words("phones.not_your_move" if last else "host.nothing_to_undo"))
