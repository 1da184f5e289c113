"""The questions that the game itself asks."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue import Ask, Choice
from assistant.games.gifts import telling
from assistant.games.gifts.board import legal_moves
from assistant.games.gifts.moves import Done, Keep
from assistant.games.gifts.naming import Naming, sentences
from assistant.games.gifts.phrases import Phrasebook, heading_of, phrasebook
from assistant.games.gifts.prospects import prospects
from assistant.games.gifts.questions import Respond, question_choices
from assistant.games.gifts.refusals import why_not
from assistant.games.gifts.rolls import told_rolls, typed_roll
from assistant.games.gifts.rules import Game
from assistant.games.gifts.scoring import Tally
from assistant.games.gifts.sheets import THANKS
from assistant.host.asking import choice

_MOST_TOLD = 99
_TOTALS_A_GROUP = 5


def asides(say: Naming, players: Sequence[str], respond: Respond) -> tuple[Choice, ...]:
    book = phrasebook(say.lang, say.sheet)
    table = (heading_of(say.words, "table"),)
    changes = (
        replace(choice(say.words, topic, f"gifts_phrases.{topic}"), group=table, then=functools.partial(respond, topic))
        for topic in ("join", "leave")
    )
    return (*question_choices(book, players, respond), *changes)


def roll_ask(say: Naming, game: Game, source: str, extra: tuple[Choice, ...]) -> Ask:
    leader = game.current.name
    on_paper = [seat.name for seat in game.seats if seat.kind == "paper"] if game.round else []
    waiting = say.line("gifts.ask.paper", n=len(on_paper), player=say.words.join(on_paper)) if on_paper else ""
    prompt = sentences(waiting, say.line(f"gifts.ask.roll_{source}", player=leader))
    done = phrasebook(say.lang, say.sheet).choice(Done())
    if source == "virtual":
        rolls: tuple[Choice, ...] = (choice(say.words, "roll", "gifts_phrases.throw"),)
        wrong = (done, *_roll_commands(say.lang))
    else:
        rolls, wrong = told_rolls(say.lang), (done,)
    return Ask(
        "roll",
        prompt,
        rolls + extra,
        leader,
        near_misses=wrong,
        why_not=lambda command: say.line(f"gifts.refusal.{'no_turn' if command == 'done' else 'virtual_dice'}"),
        help=say.line(f"gifts.help.roll_{source}"),
        reads=None if source == "virtual" else typed_roll,
    )


def _roll_commands(lang: str) -> tuple[Choice, ...]:
    """Known when typed, but no part of the speech grammar."""
    return tuple(Choice(told.command, "") for told in told_rolls(lang))


@functools.lru_cache(maxsize=4)
def _near_misses(book: Phrasebook) -> tuple[Choice, ...]:
    return book.near_misses + _roll_commands(book.words.lang)


def placement_ask(say: Naming, game: Game, extra: tuple[Choice, ...], respond: Respond, dice_just_said: bool) -> Ask:
    board, book = game.current.board, phrasebook(say.lang, say.sheet)
    left = "" if dice_just_said else say.line("gifts.ask.left", n=len(board.dice), dice=say.dice(board.dice))
    lack = telling.shortage(say, board) if dice_just_said else ""
    moves = legal_moves(board)
    # These are asides so that they stay out of `options`, and so that the ears do not wait for a second die.
    together = tuple(
        replace(book.together(one.target, one.moves), then=functools.partial(respond, "together", *one.moves))
        for one in prospects(board)
        if len(one.fitting) > 1
    )
    return Ask(
        "placement",
        sentences(left, lack, telling.outlook(say, board)) or say.line("gifts.ask.move"),
        book.choices(moves) + together + extra,
        game.current.name,
        near_misses=_near_misses(book),
        why_not=lambda command: why_not(say, board, book.attempts.get(command)),
        chain=True,
        help=say.line("gifts.help.placement", move=book.choice(moves[0]).label),
    )


def thanks_ask(say: Naming, game: Game, extra: tuple[Choice, ...]) -> Ask:
    board, book = game.current.board, phrasebook(say.lang, say.sheet)
    kinds = say.words.join((say.words(f"gifts.name.{kind}") for kind in dict.fromkeys(board.on_offer)), "or")
    return Ask(
        "thanks",
        say.line("gifts.ask.thanks", n=board.slots, kinds=kinds),
        book.choices(legal_moves(board)) + extra,
        game.current.name,
        near_misses=(*(book.choice(Keep(kind)) for kind in THANKS), book.choice(Done())),
        why_not=lambda command: say.line("gifts.refusal.choose_thanks", kinds=kinds),
        help=say.line("gifts.help.thanks"),
    )


def total_ask(say: Naming, game: Game) -> Ask:
    words, seat = say.words, game.current
    item = Tally._fields[len(seat.told)]
    most = sum(place.joy if item == "joy" else place.thanks.count(item) for place in game.sheet.places)

    def count(n: int) -> Choice:
        first = n - n % _TOTALS_A_GROUP
        span = heading_of(words, "range", first=first, last=min(most, first + _TOTALS_A_GROUP - 1))
        phrases = (say.count(item, n), *(words.phrases("gifts_phrases.none") if n == 0 else ()))
        return Choice(f"total {n}", str(n), phrases, (span,))

    return Ask(
        "total",
        say.line(f"gifts.ask.total_{item}", player=seat.name),
        tuple(count(n) for n in range(most + 1)),
        seat.name,
        near_misses=tuple(count(n) for n in range(most + 1, _MOST_TOLD + 1)),
        why_not=lambda command: say.line("gifts.refusal.too_many", things=say.count(item, most)),
        help=say.line("gifts.help.total"),
    )
