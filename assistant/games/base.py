"""What a game declares. Its module is loaded at every start, so its methods import the rest when they are called."""

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

import click

from assistant.dialogue import Aside, Ask, Choice, Dialogue, Event, Needs, Say
from assistant.games.ledger import NOTES_HINTS
from assistant.games.record import Performance
from assistant.stage import Stage
from assistant.stage.names import checked_players
from assistant.stage.questions import choice, yes_no
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.store.settings import Settings
from assistant.words import Words
from assistant.words.spelling import number_words

if TYPE_CHECKING:
    from assistant.vision.reports import Reporter

Options = Mapping[str, object]
Changes = Mapping[str, object]
Activity = Callable[[Stage], Dialogue[object]]

TABLE_FLAGS = (
    click.Option(["--minutes"], type=click.IntRange(min=1), help="End after this long, on a full round."),
    click.Option(["--lesson"], is_flag=True, help="Learn the game by playing."),
    click.Option(["--hints/--no-hints"], default=None, help="Whether everyone may ask for hints."),
)
DEMO_PLAYERS = ("Ada", "Ben")
COMPUTER = "menu.variant.computer"
DIGITS_SAID = "digits_said"  # an option that `arrange` takes away: what stood for the "0000" in a wish's cue
_MOST_MINUTES = 180


@dataclass(frozen=True)
class Topic:
    """A question of a profile, of the settings, or of how a table plays.

    The table of an answer has its `label` and `phrases`. It may have `cues`, by which any sentence gives that answer,
    and `told`, which says it back. A table `any` serves for answers that have none, with the answer as `n`.
    The topic's `unmet` is said if a game has no use for the wish.
    """

    key: str  # a table in the word files with a `label` and a `prompt`, and a table for each answer
    answers: Mapping[str, Changes]  # what each answer stores, the usual one first; "yes" and "no" need no table
    asked: bool = False  # no game begins without it. At its `question`, no is the first answer and yes the second
    offered: str = ""  # this answer has a button when a table is asked for its needs
    heading: str = ""  # a line in the word files. What few need stands under one, and is left out of spoken lists
    icons: Mapping[str, str] = field(default_factory=dict)  # for the buttons of its answers
    listed: Sequence[str] = ()  # if its question offers only these, and the rest must be wished for in a sentence

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]

    def opposite(self, answer: str) -> str:
        return next(other for other in self.answers if other != answer)

    def choices(self, words: Words) -> list[Choice[str]]:
        if "yes" in self.answers:
            return [one.gives(one.command) for one in yes_no(words, "").moves]
        names = self.listed or self.answers
        plain = (choice(words, name, self._table(words, name), n=_number(name)) for name in names)
        return [replace(one.gives(one.command), icon=self.icons.get(one.command, "")) for one in plain]

    def cues(self, words: Words, answer: str) -> tuple[str, ...]:
        spoken = (answer, number_words(words.lang, int(answer))) if answer.isdecimal() else answer
        return words.phrases(key, n=spoken) if (key := self._entry(words, answer, "cues")) else ()

    def told(self, words: Words, answer: str, **names: object) -> str:
        return words(key, n=_number(answer), **names) if (key := self._entry(words, answer, "told")) else ""

    def _table(self, words: Words, answer: str) -> str:
        return f"{self.key}.{answer if isinstance(words.data(self.key).get(answer), dict) else 'any'}"

    def _entry(self, words: Words, answer: str, name: str) -> str | None:
        table = self._table(words, answer)
        return f"{table}.{name}" if name in words.data(self.key).get(table.rpartition(".")[2], ()) else None


def _number(answer: str) -> int | str:
    return int(answer) if answer.isdecimal() else answer


def yes_or_no(name: str) -> Mapping[str, Changes]:
    return {"yes": {name: True}, "no": {name: False}}


def computer_topic(*strengths: str) -> Topic:
    return Topic(COMPUTER, {"none": {"computer": None}} | {name: {"computer": name} for name in strengths})


def minutes_topic() -> Topic:
    limits = {str(n): {"minutes": n} for n in range(1, _MOST_MINUTES + 1)}
    usual = ("none", "10", "15", "20", "30", "45", "60")
    return Topic("menu.variant.minutes", {"none": {"minutes": None}, **limits}, listed=usual)


def time_left(words: Words, minutes: float | None, seconds_played: float) -> str:
    if not minutes:
        return words("host.time.no_limit")
    return words("host.time.minutes", n=max(0, math.ceil(minutes - seconds_played / 60)))


LESSON = Topic("menu.variant.lesson", yes_or_no("lesson"))


@dataclass(frozen=True)
class Suggestion:
    """Other ways to play, which are added to a question that is asked anyway."""

    line: str
    choices: Sequence[Choice[Options]]  # each gives the options that change
    wished: Mapping[tuple[str, str], Options] = field(default_factory=dict)  # for a topic's answer that means one
    asides: Sequence[Choice[Aside]] = ()  # questions about the game that has ended
    status: Callable[[], Dialogue[None]] | None = None  # how it ended


def table_event(stage: Stage, game: str, people: Sequence[str], computer: str | None, **more: object) -> Event:
    """For when a game starts or resumes."""
    players = [{"name": name, "child": stage.needs(name).child, "blind": stage.needs(name).blind} for name in people]
    return Event("table", {"game": game, "players": players, "computer": computer, **more})


class Game(ABC):
    """Its folder also holds `words/<language>/<name>.toml` with a table `menu`, and optionally `page/`.

    The subclass's docstring is the help of `tableghost play <name>`.
    """

    max_players: int
    flags: Sequence[click.Option] = ()  # of `play`: each becomes an option, or a setting if `settings` has its name
    commands: Mapping[str, str] = MappingProxyType({})  # of the command line: the module that has each as `command`
    tools: Mapping[str, Activity] = MappingProxyType({})  # of the menu: each has a table under `<name>.menu`
    review: Callable[[Stage, Journal], Dialogue[None]] | None = None  # tells what could have been played better
    needs: type[Needs] = Needs
    profile_topics: Sequence[Topic] = ()
    settings: type[Settings] = Settings
    setting_topics: Sequence[Topic] = ()
    listens_for: Sequence[str] = ()  # the kinds of `sample_question`
    ear_check: Sequence[tuple[str, str]] = ()  # such a kind, and a command at it for the player to say
    home_files: Sequence[str] = ()  # that play depends on, so a recording keeps them
    demo_video: Path | None = None  # what the camera shows during `demo`

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @property
    def name(self) -> str:
        return self.folder.name

    def begin(self, stage: Stage, players: Sequence[str], seed: int, options: Options) -> Journal:
        people = checked_players(players, self.max_players)
        common = {"players": people, "lang": stage.words.lang, "options": dict(options), NOTES_HINTS: True}
        return stage.home.games.begin(self.name, common | self.deal(stage, people, seed, options))

    def deal(self, stage: Stage, players: tuple[str, ...], seed: int, options: Options) -> dict[str, object]:
        """What the saved game must hold from its first line on. Raises a `Problem` for options that cannot be."""
        return {"seed": seed}

    @abstractmethod
    def play(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        """Leads a new or a resumed game to its end."""

    def variants(self, home: Home) -> Sequence[Topic]:
        """What a table may wish for when it is set. Each answer gives options."""
        return ()

    def without_effect(self, options: Options) -> Collection[str]:
        """The options that the others leave no room for."""
        return ()

    def arrange(self, stage: Stage, players: tuple[str, ...], options: Options) -> Dialogue[Options]:
        """Adds the defaults that suit these players to the options that they wished for."""
        yield from ()
        return options

    def suggest_at_first(self, stage: Stage, journal: Journal) -> Suggestion | None:
        """At the first question of a game from the menu. Taking it up begins the game anew."""
        return None

    def suggest_next(self, stage: Stage, journal: Journal) -> Suggestion | None:
        """When the players are asked whether to play again."""
        return None

    def uses_camera(self, home: Home, options: Options) -> bool:
        return False

    def retell(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        yield Say(stage.words("menu.history.nothing_more"))

    def performances(self, words: Words, journal: Journal) -> Mapping[str, Performance]:
        """What a saved game adds to the record of each person at its table."""
        return {}

    def take_back_the_end(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        """The command `undo` for a game that is over. It raises `Restart` once something has been taken back."""
        yield Say(stage.words("host.nothing_to_undo"))

    def demo(self, stage: Stage, seed: int) -> Dialogue[None]:
        """Shows itself with nobody at the table, in a home that is thrown away."""
        yield from ()

    def sample_question(self, words: Words, expect: str) -> Ask[object]:
        """A question just as a live game asks it, for `listen`."""
        raise KeyError(expect)

    def reporter(self, words: Words, home: Home) -> "Reporter | None":
        """What `look` says of a picture of this game."""
        return None
