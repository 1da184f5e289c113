"""The questions that the game itself asks."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from assistant.dialogue import Aside, Ask, Audience, Choice, Dialogue, NearMisses, Say, sentences
from assistant.games.gifts.queries.catalogue import Respond, as_asides, queries
from assistant.games.gifts.rules.board import Dice, landings, legal_moves
from assistant.games.gifts.rules.moves import Done, Keep, Move
from assistant.games.gifts.rules.prospects import prospects
from assistant.games.gifts.rules.rounds import State
from assistant.games.gifts.rules.scoring import Tally
from assistant.games.gifts.sheets import THANKS
from assistant.games.gifts.talk.real_dice import told_rolls, typed_roll
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.games.gifts.wording.phrases import Attempt, Phrasebook, heading_of, phrasebook
from assistant.games.gifts.wording.refusals import why_not
from assistant.stage.choice_tree import MOST_LIKELY
from assistant.stage.names import name_choice
from assistant.stage.questions import choice, choices_for

_MOST_TOLD = 99
_TOTALS_A_GROUP = 5


Asides = tuple[Choice[Aside], ...]
Run = Callable[[], Dialogue[None]]


def asides(say: Naming, players: Sequence[str], respond: Respond, join: Run, leave: Run) -> Asides:
    table = (heading_of(say.words, "table"),)
    changes = choices_for(say.words, "gifts_phrases", {"join": Aside(join), "leave": Aside(leave)})
    # At a game's first question, the menu puts its own command of this name in its place.
    wish = choice(say.words, "change the table", "gifts_phrases.change", who=tuple(players))
    fixed = _only_says(wish, say.line("gifts.seating.fixed"))
    return (*query_asides(say, players, respond), *(replace(change, group=table) for change in changes), fixed)


def _only_says(said: Choice[None], answer: str) -> Choice[Aside]:
    def tell() -> Dialogue[None]:
        yield Say(answer, to=Audience.HERE)

    return replace(said.runs(tell), said_only=True)


def query_asides(say: Naming, players: Sequence[str], respond: Respond) -> Asides:
    return as_asides(queries(phrasebook(say.lang, say.sheet), players), respond)


def name_asides(say: Naming, players: Mapping[str, int], call: Callable[[str], Dialogue[None]]) -> Asides:
    """With these, the table places for someone out of turn. `players` gives each one's number."""
    group = (heading_of(say.words, "sheets"),)
    named = (name_choice(say.words, name, n) for name, n in players.items())
    return tuple(replace(one.runs(functools.partial(call, one.value)), group=group) for one in named)


def roll_ask(say: Naming, game: State, source: str, extra: Asides) -> Ask[Dice]:
    """Virtual dice are thrown with no dice told."""
    leader = game.current.name
    on_paper = [seat.name for seat in game.seats if seat.kind == "paper"] if game.round else []
    waiting = say.line("gifts.ask.paper", n=len(on_paper), player=say.words.join(on_paper)) if on_paper else ""
    prompt = sentences(waiting, say.line(f"gifts.ask.roll_{source}", player=leader))
    done = phrasebook(say.lang, say.sheet).choice(Done())
    rolls: tuple[Choice[Dice], ...]
    wrong: list[Choice[str]] = [done.gives("no_turn")]
    if source == "virtual":
        rolls = (replace(choice(say.words, "roll", "gifts_phrases.throw").gives(()), icon="die-5"),)
        wrong += [told.gives("virtual_dice") for told in _roll_commands(say.lang)]
    else:
        rolls = told_rolls(say.lang)
    return Ask(
        "roll",
        prompt,
        rolls,
        leader,
        extra,
        near_misses=NearMisses(wrong, lambda why: say.line(f"gifts.refusal.{why}")),
        help=say.line(f"gifts.help.roll_{source}"),
        reads=None if source == "virtual" else typed_roll,
    )


def _roll_commands(lang: str) -> tuple[Choice[None], ...]:
    """Known when typed, but no part of the speech grammar."""
    return tuple(Choice(None, told.command, "") for told in told_rolls(lang))


@functools.lru_cache(maxsize=4)
def _near_misses(book: Phrasebook) -> tuple[Choice[Attempt | None], ...]:
    return book.near_misses + _roll_commands(book.words.lang)


def placement_ask(
    say: Naming, game: State, extra: Asides, place: Callable[[Sequence[Move]], Dialogue[None]], dice_just_said: bool
) -> Ask[Move]:
    board, book = game.current.board, phrasebook(say.lang, say.sheet)
    named_anyway = say.later and any(one.fitting == board.dice for one in prospects(board)[:1])
    left = (
        ""
        if dice_just_said or named_anyway
        else say.line(
            "gifts.ask.left", n=len(board.dice), dice=say.dice(board.dice), numbers=", ".join(map(str, board.dice))
        )
    )
    lack = commentary.shortage(say, board) if dice_just_said else ""
    moves = legal_moves(board)
    # A scan offers first what is nearest to being finished, as the narrator names it first.
    likely = list(dict.fromkeys([*landings(board), *(move for one in prospects(board) for move in one.moves)]))
    offered = tuple(replace(one, likely=one.value in likely[:MOST_LIKELY]) for one in book.choices(moves))
    # These are asides so that they stay out of `options`, and so that the ears do not wait for a second die.
    together = tuple(
        book.together(one).runs(functools.partial(place, one.moves), moves=True)
        for one in prospects(board)
        if len(one.fitting) > 1
    )
    example = book.choice(moves[0]).label
    where = say.line("gifts_answers.which_and_where", move=example)
    return Ask(
        "placement",
        sentences(left, lack, commentary.outlook(say, board, dice_just_said)) or say.line("gifts.ask.move"),
        offered,
        game.current.name,
        (*together, _only_says(choice(say.words, "put it there", "gifts_phrases.there"), where), *extra),
        near_misses=NearMisses(_near_misses(book), functools.partial(why_not, Naming(say.words, say.sheet), board)),
        chain=True,
        help=say.line("gifts.help.placement", move=example),
    )


def thanks_ask(say: Naming, game: State, extra: Asides) -> Ask[Move]:
    board, book = game.current.board, phrasebook(say.lang, say.sheet)
    kinds = say.words.join((say.words(f"gifts.name.{kind}") for kind in dict.fromkeys(board.on_offer)), "or")
    return Ask(
        "thanks",
        say.line("gifts.ask.thanks", n=board.slots, kinds=kinds),
        book.choices(legal_moves(board)),
        game.current.name,
        extra,
        near_misses=NearMisses(
            (*(book.choice(Keep(kind)) for kind in THANKS), book.choice(Done())),
            lambda _: say.line("gifts.refusal.choose_thanks", kinds=kinds),
        ),
        help=say.line("gifts.help.thanks"),
    )


def total_ask(say: Naming, game: State) -> Ask[int]:
    words, seat = say.words, game.current
    item = Tally._fields[len(seat.told)]
    most = sum(place.gives(item) for place in game.sheet.places)

    def count(n: int) -> Choice[int]:
        first = n - n % _TOTALS_A_GROUP
        span = heading_of(words, "range", first=first, last=min(most, first + _TOTALS_A_GROUP - 1))
        phrases = (say.count(item, n), *(words.phrases("gifts_phrases.none") if n == 0 else ()))
        return Choice(n, f"total {n}", str(n), phrases, (span,))

    return Ask(
        "total",
        say.line(f"gifts.ask.total_{item}", player=seat.name),
        tuple(count(n) for n in range(most + 1)),
        seat.name,
        near_misses=NearMisses(
            [count(n) for n in range(most + 1, _MOST_TOLD + 1)],
            lambda _: say.line("gifts.refusal.too_many", things=say.count(item, most)),
        ),
        help=say.line("gifts.help.total"),
    )
