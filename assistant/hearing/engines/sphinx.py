"""PocketSphinx, whose wheel carries an English model. It holds the GIL while it works, so it has its own process."""

import itertools
import os
import threading
from collections import defaultdict
from typing import Any

from assistant.audio.processes.child import Child
from assistant.audio.processes.parent import Parent
from assistant.audio.wav import Samples, pcm
from assistant.dialogue import Problem
from assistant.hearing.engines.base import Guess

_PATIENCE = 60  # seconds


class PocketSphinx:
    def __init__(self) -> None:
        self._child = Child(__name__)
        self._turn = threading.Lock()

    def knows(self, word: str) -> bool:
        return bool(self._ask(word))

    def decode(self, samples: Samples, grammar: tuple[str, ...]) -> list[Guess]:
        return [Guess(self._ask((pcm(samples), grammar)), 0.0)]

    def transcribe(self, samples: Samples) -> list[Guess]:
        return []

    def close(self) -> None:
        self._child.close()

    def _ask(self, question: object) -> Any:
        with self._turn:
            self._child.send(question)
            if (answer := self._child.receive(_PATIENCE)) is None:
                raise Problem("hearing.stopped")
        return answer


def _transitions(grammar: tuple[str, ...]) -> list[tuple[Any, ...]]:
    """State 0 is the start, 1 the end, and each word leads to a state of its own. Phrases may follow each other."""
    followers: dict[str, set[str]] = defaultdict(set)
    for phrase in grammar:
        for word, following in itertools.pairwise(["", *phrase.split(), ""]):
            followers[word].add(following)
    states = {word: n + 1 if word else 0 for n, word in enumerate(sorted(followers))}
    return [(1, 0, 1e-4)] + [
        (states[word], states[following], 1 / len(after), following) if following else (states[word], 1, 1.0)
        for word, after in followers.items()
        for following in sorted(after)
    ]


def _serve(parent: Parent) -> None:
    from pocketsphinx import Decoder, get_model_path

    os.chdir(get_model_path("en-us"))  # on Windows it cannot open a path with an umlaut
    decoder, active = Decoder(hmm="en-us", dict="cmudict-en-us.dict", lm=None, loglevel="FATAL", bestpath=False), None
    while True:
        if isinstance(question := parent.receive(), str):
            parent.send(decoder.lookup_word(question) is not None)
            continue
        sound, grammar = question
        if grammar != active:
            decoder.add_fsg("game", decoder.create_fsg("game", 0, 1, _transitions(active := grammar)))
            decoder.activate_search("game")
        decoder.start_utt()
        decoder.process_raw(sound, full_utt=True)
        decoder.end_utt()
        parent.send(decoder.hyp().hypstr if decoder.hyp() else "")


if __name__ == "__main__":
    _serve(Parent())
