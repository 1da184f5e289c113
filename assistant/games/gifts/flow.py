"""The conversation of one game. Each step looks at the saved game, so a resumed or undone one needs no other path."""

import functools
import random
from dataclasses import replace

from assistant.dialogue import (
    Aside,
    Ask,
    Audience,
    Choice,
    Chosen,
    Dialogue,
    Event,
    Floor,
    Look,
    Names,
    Offer,
    Restart,
    Say,
    Show,
    Sound,
    TimeUp,
    Turn,
    ask,
    sentences,
    told_to,
    wait_shared,
)
from assistant.games.gifts.computer.simple import gentle_turn, middling_turn
from assistant.games.gifts.desk import PlayerDesk
from assistant.games.gifts.history import History
from assistant.games.gifts.performance import performances
from assistant.games.gifts.queries.hints import best_plan
from assistant.games.gifts.queries.responder import Responder
from assistant.games.gifts.rules import ROUNDS
from assistant.games.gifts.rules.board import Dice
from assistant.games.gifts.rules.facts import Deed, Gathered, Rolled, TimeOver, Total
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.sheets.generator import RANDOM
from assistant.games.gifts.talk import questions
from assistant.games.gifts.talk.lesson import teach
from assistant.games.gifts.talk.newcomers import who_joins, who_leaves
from assistant.games.gifts.talk.own_words import in_own_words
from assistant.games.gifts.talk.placing import Placing, Surroundings
from assistant.games.gifts.talk.real_dice import DiceCamera, one_die_corrected, told_rolls
from assistant.games.gifts.talk.together import Reminders, TableFloor, take_back_own
from assistant.games.gifts.view import show
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Commentator, Naming
from assistant.games.gifts.wording.overview import overview
from assistant.games.gifts.wording.phrases import heading_of, phrasebook
from assistant.games.ledger import step_by_step, undo
from assistant.games.record import new_bests
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.store.journal import Journal


class Flow:
    def __init__(self, stage: Stage, journal: Journal) -> None:
        self.stage, self.journal, self.history = stage, journal, History(journal, stage.now)
        self.ledger = self.history.ledger
        self.say = Commentator(stage.words, self.game.sheet, lambda: self.game.round)
        self.book = phrasebook(stage.words.lang, self.game.sheet)
        self.floor, self._reminders = TableFloor(stage, self.history), Reminders(stage)
        naming = Naming(stage.words, self.game.sheet, self.say.learned)
        self.responder = Responder(stage, self.history, naming, self._between_rounds, self._asker)
        around = Surroundings(self._extra, self.responder.respond, self._moved, self._pass_on, self._shared_floor)
        self.placing = Placing(stage, self.history, self.say, around)
        blind = self.history.source == "camera" and not stage.has_camera
        self.source = "told" if blind else self.history.source
        self.camera = DiceCamera(stage) if self.source == "camera" else None
        self._adapted_to: str | None = None
        self._nobody_asked = functools.lru_cache(maxsize=1)(self._question_for_nobody)
        self._asides = functools.lru_cache(maxsize=1)(
            lambda players: questions.asides(self.say, players, self.responder.respond, self._join, self._leave)
        )

    @property
    def game(self) -> State:
        return self.history.game

    def play(self) -> Dialogue[None]:
        leader = self.game.current.name
        yield Turn(leader, announce=False)
        if self.history.has_lesson:
            yield from teach(
                self.stage, leader, self.history.lesson_step, lambda step: self.ledger.bookmark(lesson=step)
            )
        yield Offer(self.responder.status, self._undo, lambda: self.floor.names, self._desk)
        yield from self._welcome()
        yield from step_by_step(self._step, lambda: self.game.phase == "over")
        yield from self._finish()

    def _welcome(self) -> Dialogue[None]:
        say, game = self.say, self.game
        island = game.sheet.called(say.lang)
        if self.journal.resumed:
            yield Say(say.line("gifts.welcome.back", island=island))
            at = say.line("gifts.status.round", n=game.round, rounds=game.last_round)
            yield Say(sentences(at, commentary.standings(say, game) if game.round else ""))
        else:
            yield Say(say.line("gifts.welcome.new", island=island))
            if about := sentences(commentary.island_code(say, self.history.code), overview(say)):
                yield Say(about)
            for seat in game.seats:
                if seat.kind != "speaking":
                    yield Say(say.line(f"gifts.welcome.{seat.kind}", player=seat.name))
        if self.source != self.history.source:
            yield Say(say.line("gifts.camera.none"))
        numbers = {seat.name: say.words("host.player_number", n=n) for n, seat in enumerate(game.seats, 1)}
        yield Names(self.book.fallbacks | numbers)

    def _step(self) -> Dialogue[None]:
        yield from self._gather()
        game = self.game
        yield self._show()
        if self._time_is_up():
            self.ledger.commit(TimeOver(), by_itself=True)
            yield Say(self.say.line("gifts.time.last_round" if game.phase == "placement" else "gifts.time.over"))
        elif game.phase == "roll":
            yield from self._roll()
        elif game.phase == "totals":
            yield from self._total()
        elif computer := next((name for name in game.placing if game.seat(name).is_computer), None):
            yield from self._computer_turn(computer)
        elif player := self._asked:
            yield from self._place(player)
        else:
            yield from self._wait_for_phones()

    def _gather(self) -> Dialogue[None]:
        if not self.game.together and self.floor.at_the_table != self.floor.names:
            self.ledger.commit(Gathered(), by_itself=True)
            yield Say(self.say.line("gifts.together.begins"))

    @property
    def _asked(self) -> str | None:
        return self.floor.asked if self.game.together else next(iter(self.game.placing), None)

    def _asker(self) -> str | None:
        return self.floor.speaker or self._asked

    def _shared_floor(self) -> Floor | None:
        return self.floor if self.game.together else None

    def _desk(self, stage: Stage, player: str) -> Dialogue[None]:
        return PlayerDesk(stage, self.history, player, self._corrections).serve()

    def _adapt_to(self, player: str | None, announce: bool = False) -> Turn:
        self._adapted_to = player
        return Turn(player, announce)

    def _time_is_up(self) -> bool:
        game, limit = self.game, self.history.minutes * 60
        return 0 < game.round < game.last_round and 0 < limit <= self.ledger.seconds

    def _roll(self) -> Dialogue[None]:
        game = self.game
        yield self._adapt_to(game.current.name)
        question = replace(questions.roll_ask(self.say, game, self.source, self._extra()), floor=self._shared_floor())
        question = in_own_words(self.say, question, self.responder.respond, tuple(game.scores))
        if self.camera:
            rolled = yield from self.camera.throw_or_answer(question, (game.dice, self.history.undone_dice))
        else:
            rolled = self._thrown((yield from ask(question)))
        yield from self._rolled(rolled)

    def _thrown(self, told: Dice) -> Rolled:
        return Rolled(told, "told") if told else Rolled(self.history.rolls[self.game.round], "virtual")

    def _between_rounds(self) -> list[Choice[Aside]]:
        def roll(told: Dice) -> Dialogue[None]:
            yield from told_to(Audience.EVERYONE, self._rolled(self._thrown(told)))
            raise Restart

        question = questions.roll_ask(self.say, self.game, self.source, self._extra())
        return [*(one.runs(functools.partial(roll, one.value)) for one in question.moves), *question.asides]

    def _rolled(self, rolled: Rolled) -> Dialogue[None]:
        yield from self._gather()
        self.history.drop_warnings(*self.game.scores)
        self.ledger.commit(rolled)
        self.placing.start_over()
        say, game = self.say, self.game
        yield Event("roll", {"round": game.round, "dice": list(game.dice)})
        if rolled.by == "virtual":
            yield Sound("dice")
        lines = [say.line("gifts.roll.last" if game.round == game.last_round else "gifts.roll.round", n=game.round)]
        dice, for_phones = say.line("gifts.roll.dice", dice=say.dice(game.dice)), ""
        if rolled.by == "camera":
            lines.append(say.line("gifts.camera.seen", dice=say.dice(game.dice)))
            lines.append(say.line("gifts.camera.correct") if game.round == 1 else "")
        elif self._opens_with_the_dice():
            for_phones = dice
        else:
            lines.append(dice)
        yield Say(sentences(*lines))
        yield Say(for_phones, to=Audience.PHONES)
        yield from self._pass_dice(0)

    def _opens_with_the_dice(self) -> bool:
        """Whether the first question tells them, at once and to all who need them."""
        game = self.game
        waits = any(seat.kind == "paper" or (seat.is_computer and seat.name in game.placing) for seat in game.seats)
        return not waits and (self._asked is not None if game.together else game.turn == 0)

    def _pass_dice(self, first: int) -> Dialogue[None]:
        """Tells of anyone from this seat on who got the dice and could do nothing, and begins the next turn."""
        game = self.game
        for seat in game.seats[first : None if game.together else game.turn]:
            if seat.kind != "paper" and seat.name not in game.placing:
                yield self._adapt_to(seat.name, announce=not game.together)
                yield Say(self.say.line("gifts.turn.nothing_fits", player=seat.name), to=seat.name)
        if game.placing and not game.together:
            yield self._adapt_to(game.current.name, announce=True)

    def _pass_on(self, before: State) -> Dialogue[None]:
        game = self.game
        if not game.together:
            self.placing.start_over()
            yield from self._pass_dice(before.index(before.current.name) + 1)
        elif self._adapted_to in set(before.placing) - set(game.placing) and game.placing and not self._asked:
            yield Say(
                self.say.line("gifts.together.placing", n=len(game.placing), player=self.say.words.join(game.placing))
            )

    def _place(self, player: str) -> Dialogue[None]:
        if player != self._adapted_to:
            yield self._adapt_to(player)
        answer = yield from wait_shared((yield from self.placing.question(player)))
        if isinstance(answer, Chosen):
            yield from self.placing.carry_out(player, answer.value)

    def _wait_for_phones(self) -> Dialogue[None]:
        game = self.game
        yield self._adapt_to(None)
        self.placing.start_over()
        question = self._nobody_asked(game.round, tuple(game.scores))
        if isinstance((yield from wait_shared(question, self._reminders.due(game.round, game.placing))), TimeUp):
            yield self._reminders.give(self.say, game.placing)

    def _question_for_nobody(self, *_: object) -> Ask[None]:
        return Ask(
            "together", "", (), asides=self._extra(), help=self.say.line("gifts.together.help"), floor=self.floor
        )

    def _computer_turn(self, name: str) -> Dialogue[None]:
        game = self.game.at(name)
        self.placing.start_over()
        if game.current.kind == "strong":
            plan = best_plan(game, self.stage.live)
        elif game.current.kind == "middling":
            plan = middling_turn(game.current.board)
        else:
            plan = gentle_turn(game.current.board, random.Random(f"{game.round} {self.history.rolls}"))
        if len(plan) == 1:
            yield Say(self.say.line("gifts.turn.passes", player=name))
        for move in plan:
            if name in self.game.placing:
                yield from self.placing.move(name, move)

    def _moved(self) -> Dialogue[None]:
        yield self._show()

    def _total(self) -> Dialogue[None]:
        seat = self.game.current
        yield self._adapt_to(seat.name)
        back = choice(self.say.words, "back", "host.go_back").runs(self._undo)
        question = questions.total_ask(self.say, self.game)
        count = yield from ask(replace(question, asides=(back,) if seat.told else (), floor=self._shared_floor()))
        self.ledger.commit(Total(seat.name, count))
        things = self.say.count(seat.tally._fields[len(seat.told)], count)
        yield Say(self.say.line("gifts.score.noted", things=things), to=seat.name)

    def _finish(self) -> Dialogue[None]:
        game = self.game
        result: dict[str, object] = {"winners": game.winners, "scores": game.scores}
        on_paper = [seat.name for seat in game.seats if seat.kind == "paper"]
        options = {"paper": on_paper} | ({"sheet": RANDOM} if self.history.code else {})  # its dice are known now
        next_time = {"players": [seat.name for seat in game.people], "options": options}
        self.journal.finish(result | next_time)
        yield Offer()
        if self.camera:
            yield Look(None)
        yield self._show()
        yield Say(self.say.line("gifts.score.final" if game.round == ROUNDS else "gifts.score.early", n=game.round))
        for seat in sorted(game.seats, key=lambda seat: seat.tally.points):
            yield Say(commentary.itemised(self.say, seat))
        yield Sound("win")
        yield Say(commentary.verdict(self.say, game))
        yield from new_bests(self.stage, self.journal, performances)
        yield Event("end", result)

    def _extra(self) -> questions.Asides:
        game = self.game
        speaking = {seat.name: n for n, seat in enumerate(game.seats, 1) if seat.kind == "speaking"}
        names = questions.name_asides(self.say, speaking, self._call) if game.together and game.placing else ()
        return self._asides(tuple(game.scores)) + self._corrections() + names

    def _call(self, name: str) -> Dialogue[None]:
        self.floor.call(name)
        self.placing.start_over()
        if name not in self.game.placing:
            yield Say(self.say.line("gifts.together.finished", player=name), to=Audience.HERE)
        raise Restart

    def _corrections(self) -> questions.Asides:
        """Until someone has used them, real dice can be called wrong, or simply told again."""
        if not self._dice_are_unused():
            return ()
        words = self.say.words
        wrong = choice(words, "wrong dice", "gifts_phrases.wrong_dice")
        found = [replace(wrong.runs(functools.partial(self._correct, None)), group=(heading_of(words, "table"),))]
        if self.game.phase == "placement":
            found += [
                replace(told.runs(functools.partial(self._correct, told.value)), said_only=True)
                for told in (*told_rolls(words.lang), *one_die_corrected(words, self.game.dice))
            ]
        return tuple(found)

    def _dice_are_unused(self) -> bool:
        last = self.ledger.last_command()
        return bool(last and isinstance(last[0].move, Rolled) and last[0].move.by != "virtual")

    def _correct(self, told: Dice | None) -> Dialogue[None]:
        if not self._dice_are_unused():  # someone on a phone was quicker
            yield Say(self.say.line("gifts.together.dice_used"), to=Audience.HERE)
        elif told is None:
            yield from self.take_back_the_last()
        else:
            self.ledger.take_back()
            yield from self._rolled(Rolled(told, "told"))
            raise Restart

    def _join(self) -> Dialogue[None]:
        if joined := (yield from who_joins(self.stage, self.game)):
            self.ledger.commit(joined)
            yield Say(self.say.line("gifts.seating.join", player=joined.player))
            self.placing.ask_again()
            raise Restart

    def _leave(self) -> Dialogue[None]:
        before = self.game
        if left := (yield from who_leaves(self.stage, before)):
            self.ledger.commit(left)
            yield Say(self.say.line("gifts.seating.leave", player=left.player))
            self.placing.ask_again()
            if not before.together and left.player in before.placing:
                yield from self._pass_dice(before.index(left.player))
            raise Restart

    def _undo(self) -> Dialogue[None]:
        """Together, a name takes back that player's own move, and no name never touches a phone's."""
        last, speaker = self.ledger.last_command(), self.floor.speaker
        if not self.game.together or not (speaker or (last and isinstance(last[0].move, Deed | Total))):
            yield from self.take_back_the_last()
        elif player := (
            yield from take_back_own(self.say, self.history, [speaker] if speaker else self.floor.at_the_table)
        ):
            self.floor.call(player)
            raise Restart

    def take_back_the_last(self) -> Dialogue[None]:
        self.placing.ask_again()
        return undo(
            self.say.words, self.ledger, lambda gone: commentary.taken_back(self.say, [one.move for one in gone])
        )

    def _show(self) -> Show:
        return show(self.game, self.say.lang, self._asked)
