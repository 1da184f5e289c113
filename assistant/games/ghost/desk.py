"""One player's side of the game on their own phone: the table's questions in their language, and private answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.dialogue import Ask, AtTable, Dialogue, Offer, Say
from assistant.games.ghost.match import Match
from assistant.games.ghost.referee import Referee
from assistant.games.ghost.rules import moves
from assistant.games.ghost.talk import asides, questions, recap, verdicts
from assistant.games.ghost.virtual_lid.rumble import steering_ask
from assistant.stage import Stage
from assistant.stage.questions import yes_no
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
    yield Offer(partial(recap.status, referee), partial(_undo, referee.match, player))
    yield from follow_the_table(partial(_question, referee, player))


def _question(referee: _Onlooker, player: str, at_table: Ask[object] | None) -> Question:
    match = referee.match
    private = asides.answers(referee, player) + (
        asides.search_aids(match) if at_table and player == match.player else []
    )
    foreign = at_table and match.words.lang != referee.at_table.match.words.lang
    return relayed(at_table, _translated(referee, at_table) if at_table and foreign else None, private)


def _translated(referee: Referee, asked: Ask[object]) -> Ask[object]:
    match, player = referee.match, asked.player or ""
    words, state, text = match.words, match.state, match.lines.text
    sought = recap.sought(match, referee.aimed)
    known: dict[str, Callable[[], Ask[object]]] = {
        "door": lambda: questions.door_ask(words, player, f"{sought} {text('ask.door')}", state.closed_doors, ()),
        "verdict": lambda: verdicts.verdict_ask(
            words, player, text("ask.open_and_tell"), state.closed_doors, match.motifs.tellable(), ()
        ),
        "go": lambda: questions.go_ask(words, player, f"{sought} {text('rumble.go')}", ()),
        "balls": lambda: questions.balls_ask(words, player, text("count.ask"), state.hour.rumbled),
        "steer": lambda: replace(steering_ask(words, player), prompt=asked.prompt),
        "yes-no": lambda: yes_no(words, asked.prompt),
    }
    return known[asked.expect]() if asked.expect in known else asked


def _undo(match: Match, player: str) -> Dialogue[None]:
    """The table carries it out, since another player may have to agree."""
    last = match.ledger.last_command()
    if last and isinstance(last[0].move, moves.Open | moves.Sink) and last[0].before.hour.player == player:
        yield AtTable(standing_choice(match.words, Command.UNDO), None)
    else:
        yield Say(match.words("phones.not_your_move" if last else "host.nothing_to_undo"))
