"""What a dialogue, which is a generator, may yield to the host."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Say:
    """Speaks and prints. It is a fact that is never dropped, unless it is `passing`."""

    text: str
    passing: bool = False  # dropped, even in mid-word, as soon as there is something newer to say
    recordings: Mapping[str, Path] = field(default_factory=dict)  # parts of the text to play from a file


@dataclass(frozen=True)
class Sound:
    """Plays a short sound, in its place among the speech or else at once and on top of it."""

    name: str
    at_once: bool = False
    pan: float = 0.0  # -1 is left, 1 is right
    pitch: float = 1.0  # 2 is an octave up
    gain: float = 1.0


@dataclass(frozen=True)
class Choice:
    """One thing that a player can say, type, scan to or click."""

    command: str  # the same in every language, and always understood when typed
    label: str  # how the narrator and the page name it; understood too, if it is offered
    phrases: tuple[str, ...] = ()  # natural ways to say it; choices that share a phrase lead to a question
    group: tuple[str, ...] = ()  # spoken headings under which scanning and the page sort it, outermost first
    listed: bool = True  # False keeps a move out of `options`, as for told rolls
    said_only: bool = False  # understood, but never scanned, shown as a button or given as an example
    final: bool = False  # cannot be taken back, so scanning confirms it
    then: Callable[[], Dialogue[None]] | None = None  # makes it an aside: this runs, then the same question follows


@dataclass(frozen=True, eq=False)
class Ask:
    """A question. Yielded bare, it gives back a `Chosen`, or `Typed` if it takes free text.

    Yielding the same object again does not repeat the prompt, and leaves a scan or a confirmation running.
    """

    expect: str
    prompt: str
    choices: tuple[Choice, ...]
    player: str | None = None
    near_misses: tuple[Choice, ...] = ()  # well-formed commands that may be illegal now; `choices` come first
    why_not: Callable[[str], str] | None = None  # the refusal for a near miss, by its command
    reads: Callable[[str], str | None] | None = None  # a last try at typed words that no choice holds
    chain: bool = False  # several commands may come in one breath
    free_text: bool = False
    help: str = ""  # what "help" says, in place of a list of the choices
    brisk: bool = False  # against the clock: no confirmation, no nudge, and a switch gives `switch` at once
    switch: str | None = None  # the command that any press of a switch gives, with no scanning
    recordings: Mapping[str, Path] = field(default_factory=dict)  # for the prompt, as in `Say`

    @property
    def offered(self) -> tuple[Choice, ...]:
        return tuple(choice for choice in self.choices if not choice.said_only)


@dataclass(frozen=True)
class Wait:
    """Waits for whichever comes first, and gives it back as an `Answer`. With no `ask`, no typed line is read."""

    ask: Ask | None = None
    until: float | None = None  # a time on the host's clock: `TimeUp`
    quiet: float | None = None  # seconds after the narrator has finished: `TimeUp`
    watch: bool = False  # every `Seen`, and `DeviceNews` of the camera
    record: bool = False  # the next utterance, as `Recorded`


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
    draw: Callable[[Frame, Any], NDArray[np.uint8]] | None = None  # marks a result on its frame, for the page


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


@dataclass(frozen=True)
class Names:
    """Has the narrator say how to speak each name that the recogniser does not know."""

    fallbacks: Mapping[str, str]  # a name, and another way to mean it, such as "Viking two"


@dataclass(frozen=True)
class Offer:
    """Gives the standing commands `status` and `undo` their meaning, until the next `Offer`."""

    status: Callable[[], Dialogue[None]] | None = None
    undo: Callable[[], Dialogue[None]] | None = None


class Restart(Exception):
    """Raised by an aside, or by the host, into the game's dialogue, which then carries on from its journal."""


class Quit(Exception):
    """Ends every dialogue and the program."""


Step = Say | Sound | Ask | Wait | Countdown | Look | Event | Turn | Show | Names | Offer
T = TypeVar("T")
Dialogue = Generator[Step, Any, T]
