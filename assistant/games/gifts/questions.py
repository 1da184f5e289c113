"""Questions about the game. Each is an aside: it is answered, and the open question follows again."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from assistant.dialogue import Ask, Choice, Dialogue, Say
from assistant.games.gifts import telling
from assistant.games.gifts.answers import Answers
from assistant.games.gifts.hints import hint
from assistant.games.gifts.history import History
from assistant.games.gifts.naming import Naming, Thing, sentences
from assistant.games.gifts.phrases import Phrasebook, heading_of, phrasebook
from assistant.games.gifts.rules import Seat
from assistant.games.gifts.sheets import Harbour, Place
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.walking import walk
from assistant.host.asking import name_choices
from assistant.host.stage import Stage

# Takes a topic, and what the question is about, if anything.
Respond = Callable[..., Dialogue[None]]
_AT_A_TIME = 4
_MOST_RANGES = 4
_ON_A_WALK = {"about", "survey", "neighbours", "way", "nearest", "harbours", "dice", "gifts", "more"}


def question_choices(book: Phrasebook, players: Sequence[str], respond: Respond) -> list[Choice]:
    words, sheet, naming = book.words, book.sheet, book.naming
    heading = functools.partial(heading_of, words)
    found = []

    def add(group: tuple[str, ...], topic: str, *subject: Any, key: str = "", **slots: tuple[str, ...]) -> None:
        """The first way to say each slot goes into the label. With no group, a switch gets the answer elsewhere."""
        entry = f"gifts_phrases.ask.{key or topic}"
        label = words(f"{entry}.label", **{slot: ways[0] for slot, ways in slots.items()})
        command = " ".join(["ask", topic, *map(_spelling, subject)])
        then = functools.partial(respond, topic, *subject)
        found.append(
            Choice(command, label, words.phrases(f"{entry}.phrases", **slots), group, said_only=not group, then=then)
        )

    def add_about(group: tuple[str, ...], topic: str, thing: Thing) -> None:
        add(group, topic, thing, it=(naming.thing(thing), *book.ways_to_mean(thing)))

    questions, island = heading("questions"), heading("island")
    for topic in ("hint", "moves", "more"):
        add((questions,), topic)
    for die in FACES:
        add((questions, heading("one_die")), "moves", die, key="die", die=(str(die),))
    for topic in ("dice", "gifts", "jokers", "holdings", "bonus"):
        add((questions, heading("my_sheet")), topic)
    add((questions, heading("vikings")), "vikings")
    for viking in sheet.vikings:
        add_about((questions, heading("vikings")), "about", viking)
        add_about((), "survey", viking)
    for topic in ("score", "happened"):
        add((questions, heading("players")), topic)
    add((), "turn")
    for n, name in enumerate(players, 1):
        add((questions, heading("players")), "happened", name, key="did", who=(name, words("host.player_number", n=n)))
    for topic in ("position", "walk"):
        add((island,), topic)
    for item in ("muffin", "cookie", "milk", "joy"):
        add((island, heading("nearest")), "nearest", item, key=f"nearest_{item}")
    add((island, heading("harbour_questions")), "harbours")
    for harbour in sheet.harbours:
        add_about((island, heading("harbour_questions")), "survey", harbour)
        add_about((), "neighbours", harbour)
    size = max(5, math.ceil(len(sheet.places) / _MOST_RANGES))
    for start in range(0, len(sheet.places), size):
        places = sheet.places[start : start + size]
        span = heading("places", first=places[0].number, last=places[-1].number)
        for place in places:
            add_about((island, span), "survey", place)
            for topic in ("about", "neighbours", "way"):
                add_about((), topic, place)
    return found


def _spelling(subject: object) -> str:
    if isinstance(subject, Place):
        return f"place {subject.number}"
    if isinstance(subject, Harbour):
        return f"harbour {subject.name}"
    return str(getattr(subject, "name", subject))


class Questions:
    def __init__(self, stage: Stage, history: History, say: Naming, instead: Callable[[], Sequence[Choice]]) -> None:
        """`instead` gives all that can be said between two rounds, each as an aside."""
        self._stage, self._history, self._say, self._instead = stage, history, say, instead
        self._untold: list[str] = []
        self._untold_of = history.game

    def respond(self, topic: str, *subject: Any) -> Dialogue[None]:
        say, game = self._say, self._history.game
        if topic == "more":
            # What was true before a move may be false after it.
            items = self._untold if self._untold_of is game else []
            yield from self._tell(items or [say.line("gifts_answers.no_more")])
        elif topic == "score":
            yield Say(telling.standings(say, game))
        elif topic == "turn":
            yield from self.status()
        elif topic == "happened":
            yield Say(self._happened(*subject))
        elif topic == "hint":
            yield Say(self._hint())
        elif seat := (yield from self._whose_sheet(topic, *subject)):
            yield from self._about_sheet(seat, topic, *subject)

    def status(self) -> Dialogue[None]:
        say, game = self._say, self._history.game
        lines = [say.line("gifts.status.round", n=game.round, rounds=game.last_round)]
        if game.phase == "placement":
            answers = Answers(say, game.current.board)
            lines += [say.line("gifts.status.turn", player=game.current.name), *answers.dice(), *answers.gifts()]
        yield Say(sentences(*lines, telling.standings(say, game)))

    def may_have_hints(self, player: str) -> bool:
        needs = self._stage.needs(player)
        return self._history.hints_for_all or needs.hints or needs.child

    def _tell(self, items: list[str]) -> Dialogue[None]:
        self._untold, self._untold_of = items[_AT_A_TIME:], self._history.game
        more = self._say.line("gifts_answers.more", n=len(self._untold)) if self._untold else ""
        yield Say(sentences(*items[:_AT_A_TIME], more))

    def _hint(self) -> str:
        game = self._history.game
        if not self.may_have_hints(game.current.name):
            return self._say.line("gifts_answers.hint.not_for_you")
        if game.phase != "placement":
            return self._say.line("gifts_answers.hint.roll_first")
        return hint(self._say, game, self._stage.live)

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
        told = sentences(*(telling.report(say, deed) for deed in deeds))
        passed = say.line("gifts_answers.passed", player=deeds[0].player)
        return sentences(say.line("gifts_answers.in_round", n=in_round), told or passed)

    def _answer(self, seat: Seat, topic: str, *subject: Any) -> list[str]:
        return list(getattr(Answers(self._say, seat.board), topic)(*subject))

    def _about_sheet(self, seat: Seat, topic: str, *subject: Any) -> Dialogue[None]:
        if topic == "walk":
            yield from walk(self._say, seat.board, seat.name, self._while_walking(seat))
        elif topic == "more":
            yield from self.respond(topic)
        else:
            yield from self._tell(self._answer(seat, topic, *subject))

    def _while_walking(self, seat: Seat) -> tuple[Choice, ...]:
        book = phrasebook(self._say.lang, self._say.sheet)
        questions = question_choices(book, (), functools.partial(self._about_sheet, seat))
        return tuple(replace(one, said_only=True) for one in questions if one.command.split()[1] in _ON_A_WALK)

    def _whose_sheet(self, topic: str, *subject: Any) -> Dialogue[Seat | None]:
        """Between rounds anyone may have asked. It matters who only if the answers differ."""
        game, words = self._history.game, self._say.words
        if game.phase == "placement":
            return game.current
        seats = [seat for seat in game.seats if seat.kind == "speaking"]
        if not seats:
            yield Say(words("gifts_answers.all_on_paper"))
            return None
        views = [seat.board if topic == "walk" else self._answer(seat, topic, *subject) for seat in seats]
        if all(view == views[0] for view in views):
            return seats[0]
        names = [seat.name for seat in seats]
        choices = yield from name_choices(words, names)
        # Whoever goes on with the game instead of answering has dropped the question.
        instead = {one.command: one for one in self._instead()}
        choices += tuple(replace(one, listed=False, said_only=True, then=None) for one in instead.values())
        prompt, hint = (words(f"gifts_answers.{key}", names=words.join(names, "or")) for key in ("whose", "whose_help"))
        answer = yield Ask("player", prompt, choices, help=hint)
        if answer.command not in instead:
            return game.seat(answer.command.partition(" ")[2])
        if then := instead[answer.command].then:
            yield from then()
        return None
