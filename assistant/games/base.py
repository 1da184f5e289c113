"""What a game declares. Its module is loaded at every start, so its methods import the rest when they are called."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

import click

from assistant.dialogue import Ask, Dialogue, Needs, Say
from assistant.stage import Stage
from assistant.stage.names import checked_players
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.store.settings import Settings
from assistant.words import Words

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


@dataclass(frozen=True)
class Topic:
    """A question of a profile or of the settings."""

    key: str  # a table in the word files with a `label` and a `prompt`, and a table for each answer
    answers: Mapping[str, Changes]  # what each answer stores; "yes" and "no" need no table
    first_asked: Literal["everyone", "child"] | None = None  # who hears it when their profile is made
    prominent: bool = False  # is named in the prompt, before the others
    icons: Mapping[str, str] = field(default_factory=dict)  # for the buttons of its answers

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]


def yes_or_no(name: str) -> Mapping[str, Changes]:
    return {"yes": {name: True}, "no": {name: False}}


class Game(ABC):
    """Its folder also holds `words/<language>/<name>.toml` with a table `menu`, and optionally `page/`.

    The subclass's docstring is the help of `tableghost play <name>`.
    """

    max_players: int
    flags: Sequence[click.Option] = ()  # of `play`: each becomes an option, or a setting if `settings` has its name
    commands: Mapping[str, str] = MappingProxyType({})  # of the command line: the module that has each as `command`
    tools: Mapping[str, Activity] = MappingProxyType({})  # of the menu: each has a table under `<name>.menu`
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
        common = {"players": people, "lang": stage.words.lang, "options": dict(options)}
        return stage.home.games.begin(self.name, common | self.deal(stage, people, seed, options))

    def deal(self, stage: Stage, players: tuple[str, ...], seed: int, options: Options) -> dict[str, object]:
        """What the saved game must hold from its first line on. Raises a `Problem` for options that cannot be."""
        return {"seed": seed}

    @abstractmethod
    def play(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        """Leads a new or a resumed game to its end."""

    def arrange(self, stage: Stage, players: tuple[str, ...]) -> Dialogue[Options]:
        """Asks for the options, in the menu."""
        yield from ()
        return {}

    def uses_camera(self, home: Home, options: Options) -> bool:
        return False

    def retell(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        yield Say(stage.words("menu.history.nothing_more"))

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
