"""Tells the ears what to listen for."""

from collections.abc import Mapping
from typing import Literal

from assistant.dialogue import Attention, Say, Sound, Wait
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.host.ports import EarsPort
from assistant.stage import Stage
from assistant.store.settings import Settings
from assistant.words.vocabulary import Vocabulary


def listening_mode(settings: Settings, ears: EarsPort | None) -> Literal["open", "wake", "push"]:
    if not ears:
        return "open"
    return settings.listening or ("push" if ears.cautious or settings.screen_reader else "open")


class Attender:
    def __init__(self, stage: Stage, output: Output, preferences: Preferences, ears: EarsPort | None) -> None:
        self._stage, self._output, self._preferences, self._ears = stage, output, preferences, ears
        self._expected: tuple[Vocabulary, Attention] | None = None
        self._introduced: set[tuple[str, str]] = set()

    @property
    def mode(self) -> Literal["open", "wake", "push"]:
        return listening_mode(self._stage.home.settings, self._ears)

    def attend(self, vocabulary: Vocabulary, wait: Wait, asleep: bool) -> None:
        attention = Attention(
            mode="asleep" if asleep else "open" if wait.trial else self.mode,
            patience=self._preferences.patience(wait.ask),
            player=self._preferences.asked(wait.ask),
            record=wait.record,
            counting=self._output.counting,
        )
        if self._ears and (vocabulary, attention) != self._expected:
            self._expected = (vocabulary, attention)
            self._ears.expect(vocabulary, attention)

    def push(self) -> None:
        self._output.narrator.silence()
        if self._ears:
            self._output.narrator.play(Sound("listening", at_once=True))
            self._ears.push()

    def introduce(self, fallbacks: Mapping[str, str]) -> None:
        for name, fallback in fallbacks.items():
            if not self._ears or (name, fallback) in self._introduced:
                continue
            self._introduced.add((name, fallback))
            alike = self._ears.sound_alike(name)
            if alike is None:
                self._output.say(Say(self._stage.words("host.name_unknown", name=name, fallback=fallback)))
            elif alike.casefold() != name.casefold():
                self._output.say(Say(self._stage.words("host.name_alike", name=name, alike=alike, fallback=fallback)))
