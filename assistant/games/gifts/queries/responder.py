"""Answers a query, after which the open question follows again."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Say, ask, sentences
from assistant.games.base import time_left
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.answers import Answers
from assistant.games.gifts.queries.catalogue import (
    AboutGame,
    AboutSheet,
    LastTurn,
    Progress,
    Query,
    Whereabouts,
    as_asides,
    queries,
)
from assistant.games.gifts.queries.hints import best_plan, hint
from assistant.games.gifts.queries.walk import walk
from assistant.games.gifts.rules.board import Board
from assistant.games.gifts.rules.rounds import Seat
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import phrasebook
from assistant.stage import Stage
from assistant.stage.names import name_choices

_AT_A_TIME = 4


class Responder:
    def __init__(
        self,
        stage: Stage,
        history: History,
        say: Naming,
        instead: Callable[[], Sequence[Choice[Aside]]],
        asker: Callable[[], str | None],
    ) -> None:
        """`instead` gives all that can be said between two rounds, each as an aside. `asker` gives who is asking."""
        self._stage, self._history, self._say, self._instead, self._asker = stage, history, say, instead, asker
        self._untold: list[str] = []
        self._untold_of: object = None

    @property
    def _seat(self) -> Seat | None:
        return next((seat for seat in self._history.game.seats if seat.name == self._asker()), None)

    @property
    def _subject(self) -> object:
        return self._seat or self._history.game

    def respond(self, query: Query, seat: Seat | None = None) -> Dialogue[None]:
        say, game = self._say, self._history.game
        self._history.hinted.pop(self._asker() or "", None)  # "that" could now mean something in this answer
        match query:
            case AboutGame.MORE:  # what was true before a move may be false after it
                items = self._untold if self._untold_of == self._subject else []
                yield from self._tell(items or [say.line("gifts_answers.no_more")])
            case AboutGame.OTHER_MOVES:
                in_a_list = self._untold and self._untold_of == self._subject
                yield from self.respond(AboutGame.MORE if in_a_list else AboutSheet(Answers.moves))
            case AboutGame.SCORE:
                yield Say(commentary.standings(say, game))
            case AboutGame.TURN:
                yield from self.status()
            case AboutGame.TIME:
                yield Say(time_left(say.words, self._history.minutes, self._history.ledger.seconds))
            case AboutGame.ROUNDS:
                key = "rounds_after_this" if game.placing else "rounds_left"
                yield Say(say.line(f"gifts_answers.{key}", n=game.last_round - game.round))
            case AboutGame.RULES:
                yield Say(say.line("gifts_answers.rules"))
            case AboutGame.HINT:
                yield from self._tell([self._hint()])
            case AboutGame.HINT_SWITCH:
                yield Say(say.line("gifts_answers.hint.no_switch"))
            case AboutGame.CODE:
                yield Say(commentary.island_code(say, self._history.code) or say.line("gifts_answers.no_code"))
            case Progress(player):
                yield Say(commentary.progress(say, game.seat(player)))
            case LastTurn(player):
                yield Say(self._happened(player))
            case Whereabouts(die):
                if seat := (yield from self._whose_sheet(lambda board: board)):
                    yield from self._tell(self._whereabouts(seat, die))
            case AboutSheet(answer):
                if seat := seat or (yield from self._whose_sheet(lambda board: answer(Answers(say, board)))):
                    yield from self._tell(answer(Answers(say, seat.board)))
            case AboutGame.WALK:
                if seat := (yield from self._whose_sheet(lambda board: board)):
                    yield from walk(say, seat.board, seat.name, self._while_walking(seat))

    def status(self) -> Dialogue[None]:
        say, game = self._say, self._history.game
        lines = [say.line("gifts.status.round", n=game.round, rounds=game.last_round)]
        if game.placing:
            key = "gifts.together.placing" if game.together else "gifts.status.turn"
            lines.append(say.line(key, n=len(game.placing), player=say.words.join(game.placing)))
        if (seat := self._seat) and seat.name in game.placing:
            answers = Answers(say, seat.board)
            lines += [*answers.dice(), *answers.gifts()]
        yield Say(sentences(*lines, commentary.standings(say, game)))

    def may_have_hints(self, player: str) -> bool:
        needs = self._stage.needs(player)
        return self._history.hints_for_all or needs.hints or needs.child

    def _tell(self, items: list[str]) -> Dialogue[None]:
        self._untold, self._untold_of = items[_AT_A_TIME:], self._subject
        more = self._say.line("gifts_answers.more", n=len(self._untold)) if self._untold else ""
        yield Say(sentences(*items[:_AT_A_TIME], more))

    def _hint(self) -> str:
        game, player = self._history.game, self._asker()
        if not self.may_have_hints(player or game.current.name):
            return self._say.line("gifts_answers.hint.not_for_you")
        if player not in game.placing:
            return self._say.line("gifts_answers.hint.roll_first")
        self._history.ledger.note_hint(player)
        board, plan = game.seat(player).board, best_plan(game.at(player), self._stage.live)
        self._history.hinted[player] = board, plan[0]
        return hint(self._say, board, plan)

    def _happened(self, player: str | None = None) -> str:
        say, game = self._say, self._history.game
        if player and game.seat(player).kind == "paper":
            return say.line("gifts.score.on_paper", player=player)
        in_round, deeds = self._history.last_turn(player)
        if not deeds:
            return (
                say.line("gifts_answers.did_nothing_yet", player=player)
                if player
                else say.line("gifts_answers.nothing_yet")
            )
        told = sentences(*(commentary.report(say, deed) for deed in deeds))
        passed = say.line("gifts_answers.passed", player=deeds[0].player)
        return sentences(say.line("gifts_answers.in_round", n=in_round), told or passed)

    def _whereabouts(self, seat: Seat, die: int) -> list[str]:
        """What the player's latest turn did with such a die, and what can be done with one that is still in hand."""
        say, answers = self._say, Answers(self._say, seat.board)
        in_round, deeds = self._history.last_turn(seat.name)
        spent = [one for one in deeds if one.after.dice.count(die) < one.before.dice.count(die)]
        told = sentences(*(commentary.report(say, deed) for deed in spent))
        past = [sentences(say.line("gifts_answers.in_round", n=in_round), told)] if told else []
        if die not in seat.board.dice:
            return past or [sentences(say.line("gifts.refusal.no_such_die", die=die), *answers.dice())]
        return [*(past if in_round == self._history.game.round else ()), *answers.dice(), *answers.moves(die)]

    def _while_walking(self, seat: Seat) -> tuple[Choice[Aside], ...]:
        asked = (
            replace(one, said_only=True)
            for one in queries(phrasebook(self._say.lang, self._say.sheet), ())
            if one.value is AboutGame.MORE or (isinstance(one.value, AboutSheet) and one.value.on_a_walk)
        )
        return as_asides(asked, functools.partial(self.respond, seat=seat))

    def _whose_sheet(self, seen_of: Callable[[Board], object]) -> Dialogue[Seat | None]:
        """Between rounds anyone may have asked. It matters who only if the answers differ."""
        game, words = self._history.game, self._say.words
        if (asker := self._seat) and asker.kind == "speaking":
            return asker
        seats = [seat for seat in game.seats if seat.kind == "speaking"]
        if not seats:
            yield Say(words("gifts_answers.all_on_paper"))
            return None
        views = [seen_of(seat.board) for seat in seats]
        if all(view == views[0] for view in views):
            return seats[0]
        names = [seat.name for seat in seats]
        choices: list[Choice[str | Choice[Aside]]] = list((yield from name_choices(words, names)))
        # Whoever goes on with the game instead of answering has dropped the question.
        choices += [replace(one.gives(one), listed=False, said_only=True) for one in self._instead()]
        prompt, hint = (words(f"gifts_answers.{key}", names=words.join(names, "or")) for key in ("whose", "whose_help"))
        answer = yield from ask(Ask("player", prompt, tuple(choices), help=hint))
        if isinstance(answer, str):
            return game.seat(answer)
        yield from answer.value.run()
        return None
