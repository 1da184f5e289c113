"""What a dialogue, which is a generator, may yield to the host."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar, cast

from assistant.dialogue.choices import Ask, Choice
from assistant.dialogue.inputs import Answer, Changed, Chosen, TimeUp

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Audience(Enum):
    EVERYONE = auto()
    HERE = auto()  # whoever asked: at the table, or on their phone
    PHONES = auto()  # all of them, for what the table learns in another way


@dataclass(frozen=True)
class Say:
    """Speaks and prints. It is a fact that is never dropped, unless it is `passing`."""

    text: str
    passing: bool = False  # dropped, even in mid-word, as soon as there is something newer to say
    recordings: Mapping[str, Path] = field(default_factory=dict)  # parts of the text to play from a file
    to: Audience | str | None = None  # or one player. None is everyone, unless `told_to` says otherwise


@dataclass(frozen=True)
class Sound:
    """Plays a short sound, in its place among the speech or else at once and on top of it."""

    name: str
    at_once: bool = False
    pan: float = 0.0  # -1 is left, 1 is right
    pitch: float = 1.0  # 2 is an octave up
    gain: float = 1.0
    to: str | None = None  # this player's phone plays it too


@dataclass(frozen=True)
class Wait:
    """Waits for whichever comes first, and gives it back as an `Answer`. With no `ask`, no typed line is read."""

    ask: Ask[object] | None = None
    until: float | None = None  # a time on the host's clock: `TimeUp`
    quiet: float | None = None  # seconds after the narrator has finished: `TimeUp`
    watch: bool = False  # every `Seen`, and `DeviceNews` of the camera
    record: bool = False  # the next utterance, as `Recorded`
    trial: Literal["all", "moves"] | None = None  # what is heard comes back as `Tried`, and is not acted on
    asleep: bool = False  # as after "stop listening", and until the call to listen again
    shared: bool = False  # `Changed`, whenever the game may have moved on elsewhere


@dataclass(frozen=True)
class Countdown:
    """Lets the narrator finish its facts, starts one number a second, and gives back the time of the first beat.

    The host emits the `count` events while the dialogue waits. A pause stops the count and raises `Restart`.
    """

    numbers: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Frame:
    t: float
    image: NDArray[np.uint8]  # BGR


@dataclass(frozen=True)
class Look:
    """Runs `reader` on the camera's frames from now on, off the host's thread if the camera is live."""

    reader: Callable[[Frame], object] | None
    draw: Callable[[Frame, object], NDArray[np.uint8]] | None = None  # marks a result on its frame, for the page


@dataclass(frozen=True)
class Event:
    """A line of JSON output."""

    name: str
    fields: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Turn:
    """Adapts the table to this player's needs, and emits `turn` unless `announce` is off."""

    player: str | None
    announce: bool = True


@dataclass(frozen=True)
class Show:
    """Replaces what the page shows. The view is plain JSON data and holds no secret."""

    view: Mapping[str, object]
    backdrop: Callable[[], object] | None = None  # a costly part that seldom changes; the page's thread works it out
    ends_count: bool = False  # the countdown's last number goes from the page
    lingers: float = 0.0  # seconds for which the page goes on showing this move, and so takes no next one


@dataclass(frozen=True)
class Names:
    """Has the narrator say how to speak each name that the recogniser does not know."""

    fallbacks: Mapping[str, str]  # a name, and another way to mean it, such as "Viking two"


@dataclass(frozen=True)
class Offer:
    """Gives the standing commands `status` and `undo` their meaning, until the next `Offer`."""

    status: Callable[[], Dialogue[None]] | None = None
    undo: Callable[[], Dialogue[None]] | None = None
    players: Callable[[], Sequence[str]] = tuple  # whose phones may take a seat
    desk: Desk | None = None  # without one, a phone gets its player's questions as the table asks them
    recap: Callable[[], Dialogue[None]] | None = None  # for a phone that comes back, if `status` is too little


class Desk(Protocol):
    def __call__(self, stage: Any, player: str, /) -> Dialogue[None]:
        """One player's side of a game, on their phone. It gets a stage of its own."""


@dataclass(frozen=True)
class AtTable:
    """The only way for a desk to change the game: the table carries the `deed` out.

    A choice answers the table's `question`, or with none is taken like a standing command. A dialogue is the player's
    own affair, such as a move while everyone places: it asks nothing, and all that it says goes to their phone alone.
    """

    deed: Choice[object] | Dialogue[object]
    question: Ask[object] | None = None


class Restart(Exception):
    """Raised by an aside, or by the host, into the game's dialogue, which then carries on from its journal."""


class ToMenu(Exception):
    """Ends whatever runs, a game too, and goes to the first menu."""


class ToSleep(Exception):
    """Ends whatever runs, in a program that was started asleep and so never quits by voice."""


class Quit(Exception):
    """Ends every dialogue and the program."""


Step = Say | Sound | Wait | Countdown | Look | Event | Turn | Show | Names | Offer | AtTable
T = TypeVar("T")
Dialogue = Generator[Step, object, T]


def ask(question: Ask[T]) -> Dialogue[T]:
    """The value of the move that the player chose."""
    return cast(Chosen[T], (yield Wait(question))).value


def wait(
    question: Ask[T] | None,
    until: float | None = None,
    quiet: float | None = None,
    watch: bool = False,
    record: bool = False,
) -> Dialogue[Answer[T]]:
    """`Wait`, with its answer typed by the question."""
    return cast(Answer[T], (yield Wait(question, until, quiet, watch, record)))


def wait_shared(question: Ask[T], until: float | None = None) -> Dialogue[Chosen[T] | Changed | TimeUp]:
    return cast("Chosen[T] | Changed | TimeUp", (yield Wait(question, until, shared=True)))


def told_to(audience: Audience | str, dialogue: Dialogue[T]) -> Dialogue[T]:
    """For an aside: gives this audience to each of its lines that names none."""
    answer: object = None
    with closing(dialogue):
        while True:
            try:
                step = dialogue.send(answer)
            except StopIteration as end:
                return cast(T, end.value)
            answer = yield replace(step, to=step.to or audience) if isinstance(step, Say) else step


def count_down(numbers: tuple[int, ...]) -> Dialogue[float]:
    """Gives back the time of the first beat."""
    return cast(float, (yield Countdown(numbers)))
