"""What the host needs from devices. They are handed the host's clock and its queue's `put`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from assistant.dialogue import Attention, Choice, Controls, Input, Look, Say, Scanned, Show, Sound

if TYPE_CHECKING:
    from assistant.words.vocabulary import Vocabulary


class NarratorPort(Protocol):
    """No method blocks on a live speaker."""

    @property
    def live(self) -> bool:
        """Whether it plays through a real speaker."""

    def say(self, say: Say) -> None:
        """Queues speech, after dropping whatever is `passing`."""

    def play(self, sound: Sound) -> None: ...

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders ahead, when there is nothing more urgent."""

    def count(self, numbers: Sequence[str]) -> float:
        """Starts one word each second, and returns the time of the first. Sounds may play on top."""

    def drop_passing(self) -> None: ...

    def silence(self) -> None:
        """Drops all speech and sound, but not a countdown."""

    def stop_counting(self) -> None: ...

    def remaining(self) -> float:
        """Seconds until all is said, a countdown aside: exact on a simulated clock, and 0 only when quiet."""

    def adjust(self, rate: float, volume: float, sound_volume: float) -> None:
        """Each is a factor, and 1 is normal."""


class EarsPort(Protocol):
    @property
    def cautious(self) -> bool:
        """The recogniser mistakes talk for moves, so it starts with push-to-talk."""

    def expect(self, vocabulary: "Vocabulary", attention: Attention) -> None:
        """Returns at once. An utterance that is under way is not lost."""

    def push(self) -> None:
        """The push-to-talk key: listen for one command."""

    def sound_alike(self, name: str) -> str | None:
        """The name itself if the recogniser knows it, else known words that will be taken for it, else None."""


class EyesPort(Protocol):
    @property
    def live(self) -> bool:
        """If not, it is a `Recording`."""

    def close(self) -> None: ...

    def look(self, look: Look) -> None: ...

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG, with what was recognised marked on it. Any thread may call it."""


class Recording(Protocol):
    """A file that plays on the host's clock, on the host's thread."""

    def next_time(self) -> float | None:
        """When the next frame or block is due; None if there is none, or none yet."""

    def advance(self) -> list[Input]: ...


class Display(Protocol):
    """The terminal, or the page."""

    def event(self, event: Mapping[str, object]) -> None: ...

    def show(self, show: Show) -> None: ...

    def offer(self, choices: Sequence[Choice[object]], standing: Sequence[Choice[object]], free_text: bool) -> None:
        """What can be answered now. Both are empty while nothing is asked."""

    def adapt(self, controls: Controls) -> None: ...

    def scan(self, items: Sequence[Scanned], at: int | None) -> None:
        """The items of a running scan and the one on offer; none when no scan runs."""
