"""A question that waits for its answer, and how the tries at it have gone."""

from assistant.dialogue import Ask, Choice
from assistant.stage import Stage
from assistant.stage.standing import vocabulary_for


class OpenQuestion:
    def __init__(self, stage: Stage, ask: Ask[object] | None) -> None:
        self.ask = ask
        self.vocabulary = vocabulary_for(stage.words.lang, ask, stage.recording)
        self.misses = 0  # in a row, of words that were not understood
        self.refusals = 0  # in a row, of any words
        self._asked_back = ""

    @property
    def prompt(self) -> str:
        """While a command is incomplete, the question for the rest of it."""
        return self._asked_back or (self.ask.prompt if self.ask else "")

    @property
    def candidates(self) -> tuple[Choice[object], ...]:
        """What an incomplete command could still become."""
        return self.vocabulary.candidates

    def narrow(self, candidates: tuple[Choice[object], ...], asked_back: str = "") -> None:
        self._asked_back = asked_back
        if candidates != self.candidates:
            self.vocabulary = self.vocabulary.among(candidates)

    def refuse(self, understood: bool) -> None:
        self.refusals += 1
        self.misses = 0 if understood else self.misses + 1

    def start_over(self, keep_candidates: bool = False) -> None:
        self.misses = self.refusals = 0
        if not keep_candidates:
            self.narrow(())
