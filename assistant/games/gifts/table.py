"""The conversation of one game. Each step looks at the saved game, so a resumed or undone one needs no other path."""

import functools
import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from assistant.dialogue import Choice, Chosen, Dialogue, Event, Look, Names, Offer, Restart, Say, Show, Sound, Turn
from assistant.games.gifts import asks, telling
from assistant.games.gifts.board import Dice
from assistant.games.gifts.computer import gentle_turn
from assistant.games.gifts.hints import best_plan, hint
from assistant.games.gifts.history import History, legal_move
from assistant.games.gifts.lesson import teach
from assistant.games.gifts.moves import Done, Keep, Move
from assistant.games.gifts.naming import Naming, sentences
from assistant.games.gifts.phrases import heading_of, phrasebook
from assistant.games.gifts.questions import Questions
from assistant.games.gifts.rolls import DiceCamera, told_dice, told_rolls
from assistant.games.gifts.rules import ROUNDS, Game
from assistant.games.gifts.seating import who_joins, who_leaves
from assistant.games.gifts.view import view
from assistant.host.asking import choice, confirm
from assistant.host.stage import Stage
from assistant.store.journal import Journal


class Table:
    def __init__(self, stage: Stage, journal: Journal) -> None:
        self.stage, self.history = stage, History(journal)
        self.say = Naming(stage.words, self.game.sheet)
        self.book = phrasebook(stage.words.lang, self.game.sheet)
        self.questions = Questions(stage, self.history, self.say, self._between_rounds)
        blind = self.history.source == "camera" and not stage.has_camera
        self.source = "told" if blind else self.history.source
        self.camera = DiceCamera(stage) if self.source == "camera" else None
        self._began = stage.now() - self.history.seconds
        self._addressed: tuple[int, str] | None = None  # the turn whose dice have been told
        self._asides = functools.lru_cache(maxsize=1)(lambda players: asks.asides(self.say, players, self._respond))

    @property
    def game(self) -> Game:
        return self.history.game

    def play(self) -> Dialogue[None]:
        leader = self.game.current.name
        yield Turn(leader, announce=False)
        if self.history.has_lesson:
            yield from teach(self.stage, leader, self.history.lesson_step, lambda step: self._record({"lesson": step}))
        yield Offer(self.questions.status, self._undo)
        yield from self._welcome()
        while self.game.phase != "over":
            try:
                yield from self._step()
            except Restart:
                continue
        yield from self._finish()

    def _welcome(self) -> Dialogue[None]:
        say, game = self.say, self.game
        island = game.sheet.called(say.lang)
        if self.history.journal.resumed:
            yield Say(say.line("gifts.welcome.back", island=island))
            at = say.line("gifts.status.round", n=game.round, rounds=game.last_round)
            yield Say(sentences(at, telling.standings(say, game) if game.round else ""))
        else:
            yield Say(say.line("gifts.welcome.new", island=island))
            for seat in game.seats:
                if seat.kind != "speaking":
                    yield Say(say.line(f"gifts.welcome.{seat.kind}", player=seat.name))
        if self.source != self.history.source:
            yield Say(say.line("gifts.camera.none"))
        numbers = {seat.name: say.words("host.player_number", n=n) for n, seat in enumerate(game.seats, 1)}
        yield Names(self.book.fallbacks | numbers)

    def _step(self) -> Dialogue[None]:
        game = self.game
        yield self._show()
        if self._time_is_up():
            self._record({"time_up": True})
            yield Say(self.say.line("gifts.time.last_round" if game.phase == "placement" else "gifts.time.over"))
        elif game.phase == "roll":
            yield from self._roll()
        elif game.phase == "totals":
            yield from self._total()
        elif game.current.is_computer:
            yield from self._computer_turn()
        else:
            yield from self._place()

    def _time_is_up(self) -> bool:
        game, limit = self.game, self.history.minutes * 60
        return 0 < game.round < game.last_round and 0 < limit <= self.stage.now() - self._began

    def _roll(self) -> Dialogue[None]:
        game = self.game
        self._addressed = None
        yield Turn(game.current.name, announce=False)
        ask = asks.roll_ask(self.say, game, self.source, self._extra())
        if self.camera:
            answer = yield from self.camera.throw_or_answer(ask, (game.dice, self.history.undone_dice))
        else:
            answer = yield ask
        yield from self._roll_by(answer.command) if isinstance(answer, Chosen) else self._rolled(answer, "camera")

    def _roll_by(self, command: str) -> Dialogue[None]:
        if self.source == "virtual":
            return self._rolled(self.history.rolls[self.game.round], "virtual")
        return self._rolled(told_dice(command), "told")

    def _between_rounds(self) -> list[Choice]:
        def roll(command: str) -> Dialogue[None]:
            yield from self._roll_by(command)
            raise Restart

        choices = asks.roll_ask(self.say, self.game, self.source, self._extra()).choices
        return [one if one.then else replace(one, then=functools.partial(roll, one.command)) for one in choices]

    def _rolled(self, dice: Dice, source: str) -> Dialogue[None]:
        self._record({"roll": list(dice), "by": source})
        say, game = self.say, self.game
        yield Event("roll", {"round": game.round, "dice": list(game.dice)})
        if source == "virtual":
            yield Sound("dice")
        lines = [say.line("gifts.roll.last" if game.round == game.last_round else "gifts.roll.round", n=game.round)]
        if source == "camera":
            lines.append(say.line("gifts.camera.seen", dice=say.dice(game.dice)))
            lines.append(say.line("gifts.camera.correct") if game.round == 1 else "")
        elif game.turn != 0 or any(seat.kind == "paper" for seat in game.seats) or game.current.is_computer:
            lines.append(say.line("gifts.roll.dice", dice=say.dice(game.dice)))  # else the first turn opens with them
        yield Say(sentences(*lines))
        yield from self._pass_dice(0)

    def _pass_dice(self, first: int) -> Dialogue[None]:
        """Begins the next turn, and tells of anyone before it who could do nothing."""
        game = self.game
        for seat in game.seats[first : game.turn]:
            if seat.kind != "paper":
                yield Turn(seat.name)
                yield Say(self.say.line("gifts.turn.nothing_fits", player=seat.name))
        if game.turn is not None:
            yield Turn(game.current.name)

    def _place(self) -> Dialogue[None]:
        say, game = self.say, self.game
        seat = game.current
        opening = self._addressed != (game.round, seat.name)
        if opening:
            self._addressed = (game.round, seat.name)
            yield Turn(seat.name, announce=False)
            dice = seat.board.dice
            yield Say(say.line("gifts.turn.opening", player=seat.name, n=len(dice), dice=say.dice(dice, "a")))
        if self.history.warning:
            move = legal_move(seat.board, self.history.warning)
            question = telling.warning(say, seat.board, move)
            if question and not (yield from confirm(say.words, question, seat.name)):
                self._record({"warning": None})
            else:
                yield from self._move(move)
            return
        if seat.board.on_offer:
            ask = asks.thanks_ask(say, game, self._extra())
        else:
            ask = asks.placement_ask(say, game, self._extra(), self._respond, opening)
            needs = self.stage.needs(seat.name)
            if needs.child and needs.hints:
                ask = replace(ask, prompt=hint(say, game, self.stage.live))
        yield from self._attempt(legal_move(seat.board, (yield ask).command))

    def _attempt(self, *moves: Move) -> Dialogue[None]:
        """Carries out one command. Only the last of its moves can finish a house, and so earn a warning."""
        for at, move in enumerate(moves):
            if telling.warning(self.say, self.game.current.board, move):
                self._record({"warning": move.command})
            else:
                yield from self._move(move, same_breath=at > 0, more_follow=at < len(moves) - 1)

    def _computer_turn(self) -> Dialogue[None]:
        game = self.game
        seat = game.current
        self._addressed = None
        if seat.kind == "strong":
            plan = best_plan(game, self.stage.live)
        else:
            plan = gentle_turn(seat.board, random.Random(f"{game.round} {self.history.rolls}"))
        if len(plan) == 1:
            yield Say(self.say.line("gifts.turn.passes", player=seat.name))
        for move in plan:
            if self.game.turn == game.turn:
                yield from self._move(move)

    def _move(self, move: Move, same_breath: bool = False, more_follow: bool = False) -> Dialogue[None]:
        before = self.game
        seat = before.current
        self._record({"player": seat.name, "move": move.command} | ({"same_breath": True} if same_breath else {}))
        deed = self.history.entries[-1].deed
        assert deed and before.turn is not None
        if not isinstance(move, Done | Keep):
            yield Event("move", {"player": seat.name, "command": move.command})
        if more_follow:
            yield Say(telling.in_passing(self.say, move))
            return
        yield self._show()
        if deed.finishes and not seat.is_computer:
            yield Sound("right")
        if told := (telling.report if seat.is_computer else telling.outcome)(self.say, deed):
            yield Say(told)
        if self.game.turn != before.turn:
            if not seat.is_computer:
                yield Say(self._turn_over(seat.name, () if isinstance(move, Done) else deed.after.dice))
            else:
                yield Say(telling.total(self.say, self.game.seat(seat.name)))
            yield from self._pass_dice(before.turn + 1)

    def _turn_over(self, player: str, unusable: Dice) -> str:
        say = self.say
        stuck = say.line("gifts.turn.stuck", n=len(unusable), dice=say.dice(unusable)) if unusable else ""
        points = say.count("point", self.game.seat(player).tally.points)
        return sentences(stuck, say.line("gifts.turn.over", player=player, points=points))

    def _total(self) -> Dialogue[None]:
        seat = self.game.current
        yield Turn(seat.name, announce=False)
        answer = yield asks.total_ask(self.say, self.game)
        count = int(answer.command.split()[1])
        self._record({"player": seat.name, "total": count})
        yield Say(self.say.line("gifts.score.noted", things=self.say.count(seat.tally._fields[len(seat.told)], count)))

    def _finish(self) -> Dialogue[None]:
        game = self.game
        result: dict[str, object] = {"winners": game.winners, "scores": game.scores}
        on_paper = [seat.name for seat in game.seats if seat.kind == "paper"]
        next_time = {"players": [seat.name for seat in game.people], "options": {"paper": on_paper}}
        self.history.journal.finish(result | next_time)
        yield Offer()
        if self.camera:
            yield Look(None)
        yield self._show()
        yield Say(self.say.line("gifts.score.final" if game.round == ROUNDS else "gifts.score.early", n=game.round))
        for seat in sorted(game.seats, key=lambda seat: seat.tally.points):
            yield Say(telling.itemised(self.say, seat))
        yield Sound("win")
        yield Say(telling.verdict(self.say, game))
        yield Event("end", result)

    def _extra(self) -> tuple[Choice, ...]:
        return self._asides(tuple(seat.name for seat in self.game.seats)) + self._corrections()

    def _corrections(self) -> tuple[Choice, ...]:
        """Until someone has used them, dice that the camera read can be called wrong, or simply told."""
        last = self.history.undoable
        if not last or last[0].record.get("by") != "camera":
            return ()
        words = self.say.words
        wrong = choice(words, "wrong dice", "gifts_phrases.wrong_dice")
        found = [replace(wrong, group=(heading_of(words, "table"),), then=self._undo)]
        if self.game.phase == "placement":
            found += [
                replace(told, said_only=True, then=functools.partial(self._correct, told))
                for told in told_rolls(words.lang)
            ]
        return tuple(found)

    def _correct(self, told: Choice) -> Dialogue[None]:
        self._record({"undo": True})
        self._addressed = None
        yield from self._rolled(told_dice(told.command), "told")
        raise Restart

    def _respond(self, topic: str, *subject: Any) -> Dialogue[None]:
        if topic == "together":
            yield from self._attempt(*subject)
            raise Restart
        if topic in ("join", "leave"):
            yield from self._change_seats(topic)
        else:
            yield from self.questions.respond(topic, *subject)

    def _change_seats(self, topic: str) -> Dialogue[None]:
        before = self.game
        if change := (yield from (who_joins if topic == "join" else who_leaves)(self.stage, before)):
            self._record(change)
            yield Say(self.say.line(f"gifts.seating.{topic}", player=change[topic]))
            if before.turn is not None and change[topic] == before.current.name:
                yield from self._pass_dice(before.turn)
            raise Restart

    def _undo(self) -> Dialogue[None]:
        gone = self.history.undoable
        if not gone:
            yield Say(self.say.line("gifts.undo.nothing"))
            return
        self._record({"undo": True})
        yield Say(telling.taken_back(self.say, gone))
        raise Restart

    def _record(self, record: Mapping[str, object]) -> None:
        self.history.add(record, self.stage.now() - self._began)

    def _show(self) -> Show:
        return Show(view(self.game, self.say.lang))
