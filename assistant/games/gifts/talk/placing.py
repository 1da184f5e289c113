"""A player's questions and moves after a roll, at the table or on their own phone."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.dialogue import Ask, Audience, Dialogue, Event, Floor, Restart, Say, Sound, Step, ask, sentences
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.catalogue import Respond
from assistant.games.gifts.queries.hints import two_ideas
from assistant.games.gifts.rules.board import landings, placements
from assistant.games.gifts.rules.facts import Deed
from assistant.games.gifts.rules.moves import Done, Keep, Move
from assistant.games.gifts.rules.rounds import Seat, State
from assistant.games.gifts.talk import questions
from assistant.games.gifts.talk.own_words import in_own_words
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import phrasebook
from assistant.stage import Stage
from assistant.stage.questions import choice, yes_no

Reply = Move | bool  # a bool answers a warning


@dataclass(frozen=True)
class Surroundings:
    """What differs between the table and a phone."""

    asides: Callable[[], questions.Asides]
    respond: Respond
    moved: Callable[[], Iterable[Step]] = tuple  # after each command is saved, and before it is told
    finished: Callable[[State], Dialogue[None]] | None = None  # after a player's last move; it gets the state before
    floor: Callable[[], Floor | None] = lambda: None
    at_table: Callable[[Dialogue[None]], Dialogue[None]] = lambda deed: deed  # has the table carry it out


class Placing:
    def __init__(self, stage: Stage, history: History, say: Naming, around: Surroundings) -> None:
        self._stage, self._history, self._say, self._around = stage, history, say, around
        self._told_dice: list[tuple[int, str]] = []  # in which round to whom, the latest last
        self._asked: tuple[object, Ask[Reply]] | None = None

    def start_over(self) -> None:
        """The dice are told again, and so is the question."""
        self._told_dice, self._asked = [], None

    def ask_again(self) -> None:
        self._asked = None

    def question(self, player: str) -> Dialogue[Ask[Reply]]:
        """The very same one while this player's sheet is unchanged, so that the others' moves interrupt nothing."""
        say, game = self._say, self._history.game.at(player)
        board, opening = game.current.board, (game.round, player) not in self._told_dice
        if not opening and self._told_dice[-1][1] != player:
            yield Say(f"{player}.", to=Audience.HERE)
        self._told_dice = [
            *(one for one in self._told_dice if one[0] == game.round and one[1] != player),
            (game.round, player),
        ]
        if opening and not (self._stage.on_phone and board.dice == game.dice):  # every phone was told the roll
            dice = say.dice(board.dice, "a")
            yield Say(say.line("gifts.turn.opening", player=player, n=len(board.dice), dice=dice), to=player)
        about = game.round, game.together, player, board, self._history.warning(player)
        if self._asked is None or self._asked[0] != about:
            self._asked = about, replace(self._new_question(game, opening), floor=self._around.floor())
        return self._asked[1]

    def _new_question(self, game: State, opening: bool) -> Ask[Reply]:
        say, seat, asides = self._say, game.current, self._around.asides()
        if (move := self._history.warning(seat.name)) and (warning := commentary.warning(say, seat.board, move)):
            return replace(yes_no(say.words, warning, seat.name), asides=self._instead_of(move, seat))
        asides = (*self._after_a_hint(seat.name), *asides)
        if seat.board.on_offer:
            return questions.thanks_ask(say, game, asides)
        question = questions.placement_ask(say, game, asides, functools.partial(self._in_one_go, seat.name), opening)
        offer = functools.partial(self._offer, seat.name)
        question = in_own_words(say, question, self._around.respond, tuple(game.scores), offer)
        needs = self._stage.needs(seat.name)
        if needs.child and needs.hints:
            return replace(question, prompt=two_ideas(say, game, self._stage.live))
        return question

    def _after_a_hint(self, player: str) -> questions.Asides:
        """A hint asks nothing, so a bare yes may be meant for anyone, and only has its move offered."""
        follow, agree = (
            replace(choice(self._say.words, f"{name} hint", f"gifts_phrases.{name}_hint"), said_only=True)
            for name in ("follow", "approve")
        )
        return (
            replace(follow, final=True).runs(functools.partial(self._follow_hint, player), moves=True),
            agree.runs(functools.partial(self._follow_hint, player, ask_first=True), moves=True),
        )

    def _instead_of(self, warned: Move | None, seat: Seat) -> questions.Asides:
        """Another move answers a question with no. As asides, they do not crowd yes and no out of the grammar."""
        book, moves = phrasebook(self._say.lang, self._say.sheet), (*landings(seat.board), *placements(seat.board))
        found = []
        for one in (book.choice(move) for move in moves if move != warned):
            phrases = tuple(way for way in one.phrases if " " in way)  # a bare name is no move: "yes, even Astrid"
            run = functools.partial(self._in_one_go, seat.name, [one.value])
            found.append(replace(one, phrases=phrases, said_only=True, final=True).runs(run, moves=True))
        return tuple(found)

    def carry_out(self, player: str, reply: Reply) -> Dialogue[None]:
        warned = self._history.warning(player)
        if not isinstance(reply, bool):
            yield from self._attempt(player, reply)
        elif reply and warned:
            yield from self.move(player, warned)
        else:
            self._history.warn(player, None)
            yield from self._around.moved()

    def _follow_hint(self, player: str, ask_first: bool = False) -> Dialogue[None]:
        say, seat = self._say, self._history.game.seat(player)
        board, move = self._history.hinted.pop(player, (None, None))
        if not move or board != seat.board:
            yield Say(say.line("gifts_answers.hint.do_what"), to=Audience.HERE)
        elif ask_first:
            yield from self._offer(player, move)
        else:
            yield from self._in_one_go(player, [move])

    def _offer(self, player: str, move: Move) -> Dialogue[None]:
        say, seat = self._say, self._history.game.seat(player)
        offer = say.line("host.question", text=phrasebook(say.lang, say.sheet).choice(move).label)
        if (yield from ask(replace(yes_no(say.words, offer, player), asides=self._instead_of(None, seat)))):
            yield from self._in_one_go(player, [move])

    def _in_one_go(self, player: str, moves: Sequence[Move]) -> Dialogue[None]:
        yield from self._around.at_table(self._attempt(player, *moves))
        raise Restart

    def _attempt(self, player: str, *moves: Move) -> Dialogue[None]:
        """Carries out one command. Only the last of its moves can finish a house, and so earn a warning."""
        for at, move in enumerate(moves):
            if commentary.warning(self._say, self._history.game.seat(player).board, move):
                self._history.warn(player, move)
                yield from self._around.moved()
            else:
                yield from self.move(player, move, same_breath=at > 0, more_follow=at < len(moves) - 1)

    def move(self, player: str, move: Move, same_breath: bool = False, more_follow: bool = False) -> Dialogue[None]:
        say, before = self._say, self._history.game
        seat = before.seat(player)
        deed, to = Deed(player, move, seat.board), None if seat.is_computer else player
        self._history.drop_warnings(player)
        self._history.ledger.commit(deed, by_itself=same_breath or seat.is_computer)
        if not isinstance(move, Done | Keep):
            yield Event("move", {"player": player, "command": move.command})
        if more_follow:
            yield Say(commentary.in_passing(say, move), to=to)
            return
        yield from self._around.moved()
        if deed.finishes and not seat.is_computer:
            yield Sound("right")
        if told := (commentary.report if seat.is_computer else commentary.outcome)(say, deed):
            yield Say(told, to=to)
        if player not in self._history.game.placing:
            yield Say(self._summed_up(deed), to=to)
            if self._around.finished:
                yield from self._around.finished(before)

    def _summed_up(self, last: Deed) -> str:
        say, seat = self._say, self._history.game.seat(last.player)
        if seat.is_computer:
            return commentary.total(say, seat)
        unusable = () if isinstance(last.move, Done) else last.after.dice
        stuck = say.line("gifts.turn.stuck", n=len(unusable), dice=say.dice(unusable)) if unusable else ""
        points = say.count("point", seat.tally.points)
        return sentences(stuck, say.line("gifts.turn.over", player=seat.name, points=points))
