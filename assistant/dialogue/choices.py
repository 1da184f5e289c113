"""A question, and the choices that answer it. Words become a value here, once; a command is only their spelling."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar, cast

if TYPE_CHECKING:
    from assistant.dialogue.steps import Dialogue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Aside:
    """Runs, and then the same question follows."""

    run: Callable[[], Dialogue[None]]
    moves: bool = False  # it changes the game, and does not just tell


@dataclass(frozen=True)
class Choice(Generic[T_co]):
    """One thing that a player can say, type, scan to or click."""

    value: T_co  # what the dialogue gets
    command: str  # the same in every language, and always understood when typed
    label: str  # how the narrator and the page name it; understood too, if it is offered
    phrases: tuple[str, ...] = ()  # natural ways to say it; choices that share a phrase lead to a question
    group: tuple[str, ...] = ()  # spoken headings under which scanning and the page sort it, outermost first
    listed: bool = True  # False keeps a move out of `options`, as for told rolls
    said_only: bool = False  # understood, but never scanned, shown as a button or given as an example
    final: bool = False  # cannot be taken back, so scanning confirms it
    icon: str = ""  # a drawing on its button, for players who cannot read
    note: str = ""  # shown under its label, such as a setting's value
    likely: bool = False  # a scan offers it first, outside its group. That must give no secret away

    def gives(self, value: T) -> Choice[T]:
        return replace(cast(Choice[T], self), value=value)

    def runs(self, dialogue: Callable[[], Dialogue[None]], moves: bool = False) -> Choice[Aside]:
        return self.gives(Aside(dialogue, moves))

    @property
    def is_aside(self) -> bool:
        return isinstance(self.value, Aside)


@dataclass(frozen=True)
class Scanned:
    """An item of a scan, with the commands that it leads to. Going back leads to none."""

    label: str
    commands: tuple[str, ...] = ()


class Refusals(Protocol):
    """Well-formed commands that may be illegal now. A question's own choices come first."""

    @property
    def choices(self) -> Sequence[Choice[object]]: ...

    def why_not(self, choice: Choice[object]) -> str: ...


@dataclass(frozen=True)
class NearMisses(Generic[T]):
    choices: Sequence[Choice[T]] = ()
    reason: Callable[[T], str] = lambda _: ""

    def why_not(self, choice: Choice[object]) -> str:
        return self.reason(cast(T, choice.value))


class Waiting(NamedTuple):
    expect: str
    options: list[str]


class Floor(Protocol):
    """For a game in which several players answer at once, and a line may begin with a name."""

    @property
    def names(self) -> Sequence[str]: ...

    @property
    def waiting(self) -> Mapping[str, Waiting]:
        """Each player's own question. Empty while one question is asked of the whole table."""

    def hear(self, name: str | None) -> None:
        """Who gave the line that comes now. The dialogue is then woken, and may put that player's question."""

    def objection(self, choice: Choice[object] | None, is_move: bool, typed: bool) -> str:
        """Why that line cannot count, if so. It has no `choice` if it is no legal command."""


@dataclass(frozen=True, eq=False)
class Ask(Generic[T_co]):
    """Asking the same object again does not repeat the prompt, and leaves a scan or a confirmation running."""

    expect: str
    prompt: str
    moves: tuple[Choice[T_co], ...]
    player: str | None = None
    asides: tuple[Choice[Aside], ...] = ()
    near_misses: Refusals = field(default_factory=NearMisses[object])
    reads: Callable[[str], T_co | None] | None = None  # a last try at typed words; it may raise a `Problem`
    # A first try at words that are no aside, since they may be about something else: "sorry, I meant three".
    intercepts: Callable[[str], Choice[object] | None] | None = None
    chain: bool = False  # several commands may come in one breath
    free_text: bool = False  # `reads` is the usual way to answer, as for a name
    dictation: bool = False  # spoken words reach `reads` too, and the dialogue reads them back
    among_talk: bool = False  # a move that typed or dictated talk only mentions is asked about
    meanwhile: str = ""  # the players are meant to talk, so other words are no miss; typed ones get this answer
    help: str = ""  # what "help" says, in place of a list of the choices
    brisk: bool = False  # against the clock: no confirmation, no nudge, and a switch gives `switch` at once
    switch: Choice[T_co] | None = None  # what any press of a switch gives, with no scanning
    recordings: Mapping[str, Path] = field(default_factory=dict)  # for the prompt, as in `Say`
    floor: Floor | None = None
    to_record: str = ""  # words that it asks to hear, which are no command here

    @cached_property
    def choices(self) -> tuple[Choice[object], ...]:
        return (*self.moves, *self.asides)

    @property
    def offered(self) -> tuple[Choice[object], ...]:
        return tuple(choice for choice in self.choices if not choice.said_only)

    @property
    def options(self) -> list[str]:
        return [move.command for move in self.moves if move.listed]
