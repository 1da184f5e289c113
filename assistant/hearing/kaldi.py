"""Vosk. It gets whole utterances, so a grammar never has to change in the middle of one."""

import ctypes
import functools
import json
import sys
from pathlib import Path

import numpy as np

from assistant.audio.wav import RATE, Samples
from assistant.dialogue import Problem
from assistant.hearing.engine import UNKNOWN, Guess, pcm
from assistant.hearing.lean_model import lean_copy
from assistant.hearing.libvosk import Model, Recogniser, VoskError
from assistant.hearing.shaping import levelled

_ALTERNATIVES = 6
_RECOGNISERS_KEPT = 4
# A recogniser remembers every path that it has explored, which speeds it up and takes ever more memory. So it is
# replaced after so many seconds of sound. With no grammar there is far more to explore.
_LIFE, _LIFE_UNGUIDED = 240.0, 30.0
# In a pause, the one with no grammar is replaced much sooner. Its readings count by the square of their seconds, since
# two sentences explore as much as eight single words.
_WORN = 8.0
_WARM_UP = RATE // 3  # samples of hiss, which explore what every reading needs


@functools.cache
def _model(folder: Path) -> Model:
    try:
        with lean_copy(folder) as lean:
            return Model(lean)
    except VoskError as error:
        raise Problem("hearing.damaged_model", path=folder) from error


def _reset_dither() -> None:
    """Kaldi adds noise from C's `rand`. Seeded anew, the same sound always gives the same words."""
    if sys.platform != "win32":
        ctypes.CDLL(None).srand(1)


class Vosk:
    def __init__(self, folder: Path) -> None:
        self._model = _model(folder)
        self._kept: dict[tuple[str, ...] | None, tuple[Recogniser, float]] = {}
        self._wear = 0.0

    def knows(self, word: str) -> bool:
        return self._model.knows(word)

    def decode(self, samples: Samples, grammar: tuple[str, ...]) -> list[Guess]:
        return self._run(samples, grammar)

    def transcribe(self, samples: Samples) -> list[Guess]:
        self._wear = (self._wear if None in self._kept else 0) + (len(samples) / RATE) ** 2
        return self._run(samples, None)

    def rest(self) -> None:
        if self._wear > _WORN:
            self._kept.pop(None, None)
        if None not in self._kept:
            self.transcribe(levelled(np.zeros(_WARM_UP, np.float32)))

    def close(self) -> None:
        self._kept.clear()

    def _run(self, samples: Samples, grammar: tuple[str, ...] | None) -> list[Guess]:
        recogniser, age = self._kept.pop(grammar) if grammar in self._kept else (self._recogniser(grammar), 0.0)
        if (age := age + len(samples) / RATE) < (_LIFE_UNGUIDED if grammar is None else _LIFE):
            self._kept[grammar] = (recogniser, age)
        if len(self._kept) > _RECOGNISERS_KEPT:
            del self._kept[next(kept for kept in self._kept if kept is not None)]
        _reset_dither()
        found = json.loads(recogniser.read(pcm(samples))).get("alternatives") or [{"text": "", "confidence": 0.0}]
        return [Guess(" ".join(entry["text"].split()), entry["confidence"]) for entry in found]

    def _recogniser(self, grammar: tuple[str, ...] | None) -> Recogniser:
        phrases = None if grammar is None else json.dumps([*grammar, UNKNOWN], ensure_ascii=False)
        return Recogniser(self._model, RATE, _ALTERNATIVES, phrases)
