"""What a recogniser must do."""

from typing import NamedTuple, Protocol

from assistant.audio.wav import Samples

UNKNOWN = "[unk]"


class Guess(NamedTuple):
    text: str
    score: float  # a log likelihood, comparable between passes over the same sound


class Engine(Protocol):
    def knows(self, word: str) -> bool: ...

    def decode(self, samples: Samples, grammar: tuple[str, ...]) -> list[Guess]:
        """The likeliest runs of the grammar's words, best first. The words of different phrases may mix."""

    def transcribe(self, samples: Samples) -> list[Guess]:
        """The likeliest runs of any words, best first; none if this engine cannot tell."""

    def close(self) -> None: ...
