"""Everything that can be asked about a game, and where a switch finds it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from assistant.dialogue import Aside, Audience, Choice, Dialogue, told_to
from assistant.games.gifts.queries.answers import Answers
from assistant.games.gifts.sheets import Harbour, Place
from assistant.games.gifts.sheets.model import FACES
from assistant.games.gifts.wording.names import Thing
from assistant.games.gifts.wording.phrases import Phrasebook, heading_of

_MOST_RANGES = 4
_OTHER_KIND = {"house": "road", "road": "house"}
_ASKED_IN_EVERY_GAME = ("hint", "score", "turn", "time", "happened", "rules")


@dataclass(frozen=True)
class AboutSheet:
    answer: Callable[[Answers], list[str]]
    on_a_walk: bool = True  # it can be asked during a walk over the map


@dataclass(frozen=True)
class LastTurn:
    player: str | None = None


@dataclass(frozen=True)
class Progress:
    player: str


@dataclass(frozen=True)
class Whereabouts:
    die: int


class AboutGame(Enum):
    CODE = auto()
    HINT = auto()
    HINT_SWITCH = auto()
    MORE = auto()
    OTHER_MOVES = auto()
    SCORE = auto()
    TURN = auto()
    TIME = auto()
    ROUNDS = auto()
    RULES = auto()
    WALK = auto()


Query = AboutSheet | LastTurn | Progress | Whereabouts | AboutGame
Respond = Callable[[Query], Dialogue[None]]


def as_asides(asked: Iterable[Choice[Query]], respond: Respond) -> tuple[Choice[Aside], ...]:
    def answer(query: Query) -> Dialogue[None]:
        return told_to(Audience.HERE, respond(query))

    return tuple(one.runs(partial(answer, one.value)) for one in asked)


def queries(book: Phrasebook, players: Sequence[str]) -> list[Choice[Query]]:
    words, sheet, naming = book.words, book.sheet, book.naming
    heading = partial(heading_of, words)
    found: list[Choice[Query]] = []

    def add(group: tuple[str, ...], query: Query, command: str, key: str = "", **slots: tuple[str, ...]) -> None:
        """The first way to say each slot goes into the label. With no group, a switch gets the answer elsewhere."""
        entry = f"{'host.asked' if command in _ASKED_IN_EVERY_GAME else 'gifts_phrases.ask'}.{key or command}"
        label = words(f"{entry}.label", **{slot: ways[0] for slot, ways in slots.items()})
        phrases = words.phrases(f"{entry}.phrases", **slots) if "phrases" in words.data(entry) else ()
        found.append(Choice(query, f"ask {command}", label, phrases, group, said_only=not group))

    def about(group: tuple[str, ...], topic: str, thing: Thing, answer: Callable[[Answers], list[str]]) -> None:
        ways, command = (naming.thing(thing), *book.ways_to_mean(thing)), f"{topic} {_spelling(thing)}"
        if isinstance(thing, Place):
            misnamed = words.phrases(f"gifts_phrases.place.by_kind.{_OTHER_KIND[thing.kind]}", n=thing.number)
            ways = tuple(way for way in ways if way not in misnamed)
            add(
                (),
                AboutSheet(partial(Answers.misnamed, place=thing, answer=answer)),
                f"{command} misnamed",
                topic,
                it=misnamed,
                named=misnamed,
            )
        named = tuple(way for way in ways if way not in map(str, FACES))  # "where is the one" means a die
        add(group, AboutSheet(answer), command, topic, it=ways, named=named)

    questions, island = heading("questions"), heading("island")
    add((questions,), AboutGame.HINT, "hint")
    add((), AboutGame.HINT, "advice")
    add((), AboutGame.HINT_SWITCH, "hint_switch")
    add((questions,), AboutSheet(Answers.moves, on_a_walk=False), "moves")
    add((questions,), AboutGame.MORE, "more")
    add((), AboutGame.OTHER_MOVES, "other_moves")
    for die in FACES:
        with_die = AboutSheet(partial(Answers.moves, die=die), on_a_walk=False)
        add((questions, heading("one_die")), with_die, f"moves {die}", "die", die=(str(die),))
        add((), Whereabouts(die), f"went {die}", "went", die=(str(die),))
    for answer in (
        Answers.dice,
        Answers.gifts,
        Answers.jokers,
        Answers.holdings,
        Answers.bonus,
        Answers.visited,
        Answers.started,
        Answers.numbers,
    ):
        mine = AboutSheet(answer, on_a_walk=answer in (Answers.dice, Answers.gifts))
        add((questions, heading("my_sheet")), mine, answer.__name__)
    add((questions, heading("vikings")), AboutSheet(Answers.vikings, on_a_walk=False), "vikings")
    for viking in sheet.vikings:
        about((questions, heading("vikings")), "about", viking, partial(Answers.about, thing=viking))
        about((), "survey", viking, partial(Answers.survey, thing=viking))
    add((questions, heading("players")), AboutGame.SCORE, "score")
    add((questions, heading("players")), LastTurn(), "happened")
    add((), AboutGame.SCORE, "points")
    add((), AboutGame.TURN, "turn")
    add((), AboutGame.TIME, "time")
    add((), AboutGame.ROUNDS, "rounds")
    for answer in (Answers.slots, Answers.joker_use, Answers.richest, Answers.scoring, Answers.best_harbour):
        add((), AboutSheet(answer, on_a_walk=False), answer.__name__)
    add((questions,), AboutGame.RULES, "rules")
    add((questions, heading("my_sheet")), AboutSheet(Answers.bonuses, on_a_walk=False), "bonuses")
    for n, name in enumerate(players, 1):
        who = (name, words("host.player_number", n=n))
        add((questions, heading("players")), LastTurn(name), f"happened {name}", "did", who=who)
        add((questions, heading("progress")), Progress(name), f"progress {name}", "progress", who=who)
        add((), Progress(name), f"why_bonus {name}", "why_bonus", who=who)
    add((island,), AboutSheet(Answers.island), "island")
    add((island,), AboutSheet(Answers.position, on_a_walk=False), "position")
    add((island,), AboutSheet(Answers.unvisited, on_a_walk=False), "unvisited")
    add((island,), AboutGame.WALK, "walk")
    for item in ("muffin", "cookie", "milk", "joy"):
        nearest = AboutSheet(partial(Answers.nearest, item=item))
        add((island, heading("nearest")), nearest, f"nearest {item}", f"nearest_{item}")
        add(
            (island, heading("nearest")),
            AboutSheet(partial(Answers.stock, item=item)),
            f"stock {item}",
            f"stock_{item}",
        )
    add((island, heading("harbour_questions")), AboutSheet(Answers.harbours), "harbours")
    for harbour in sheet.harbours:
        about((island, heading("harbour_questions")), "survey", harbour, partial(Answers.survey, thing=harbour))
        about((), "neighbours", harbour, partial(Answers.neighbours, spot=harbour))
        about((), "way", harbour, partial(Answers.survey, thing=harbour))
    add((island,), AboutGame.CODE, "code")
    size = max(5, math.ceil(len(sheet.places) / _MOST_RANGES))
    for start in range(0, len(sheet.places), size):
        places = sheet.places[start : start + size]
        span = heading("places", first=places[0].number, last=places[-1].number)
        for place in places:
            about((island, span), "survey", place, partial(Answers.survey, thing=place))
            about((), "about", place, partial(Answers.about, thing=place))
            about((), "neighbours", place, partial(Answers.neighbours, spot=place))
            about((), "way", place, partial(Answers.way, goal=place))
    return found


def _spelling(thing: Thing) -> str:
    if isinstance(thing, Place):
        return f"place {thing.number}"
    return f"harbour {thing.name}" if isinstance(thing, Harbour) else thing.name
