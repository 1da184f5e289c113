"""Vosk. It gets whole utterances, so a grammar never has to change in the middle of one."""

import contextlib
import ctypes
import functools
import json
import sys
from pathlib import Path

import vosk

from assistant.audio.wav import RATE, Samples, pcm
from assistant.dialogue import Problem
from assistant.hearing.engines.base import UNKNOWN, Guess

_ALTERNATIVES = 6
_RECOGNISERS_KEPT = 4
# A recogniser remembers every path that it has explored, which speeds it up and takes ever more memory. So it is
# replaced after so many seconds of sound. With no grammar there is far more to explore.
_LIFE, _LIFE_UNGUIDED = 240.0, 30.0
_ERRORS_ONLY = -2


@functools.cache
def _model(folder: Path) -> vosk.Model:
    vosk.SetLogLevel(_ERRORS_ONLY)
    try:
        if str(folder).isascii():
            return vosk.Model(str(folder))
        with contextlib.chdir(folder):  # Vosk reads a path in Windows' code page, and a disk need not keep short names
            return vosk.Model(".")
    except Exception as error:  # it raises nothing narrower
        raise Problem("hearing.damaged_model", path=folder) from error


def _reset_dither() -> None:
    """Kaldi adds noise from C's `rand`. Seeded anew, the same sound always gives the same words."""
    if sys.platform != "win32":
        ctypes.CDLL(None).srand(1)


class Vosk:
    def __init__(self, folder: Path) -> None:
        self._model = _model(folder)
        self._kept: dict[tuple[str, ...] | None, tuple[vosk.KaldiRecognizer, float]] = {}

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decode(self, samples: Samples, grammar: tuple[str, ...]) -> list[Guess]:
        return self._run(samples, grammar)

    def transcribe(self, samples: Samples) -> list[Guess]:
        return self._run(samples, None)

    def close(self) -> None:
        self._kept.clear()

    def _run(self, samples: Samples, grammar: tuple[str, ...] | None) -> list[Guess]:
        recogniser, age = self._kept.pop(grammar) if grammar in self._kept else (self._recogniser(grammar), 0.0)
        if (age := age + len(samples) / RATE) < (_LIFE_UNGUIDED if grammar is None else _LIFE):
            self._kept[grammar] = (recogniser, age)
        if len(self._kept) > _RECOGNISERS_KEPT:
            del self._kept[next(kept for kept in self._kept if kept is not None)]
        _reset_dither()
        recogniser.AcceptWaveform(pcm(samples))
        found = json.loads(recogniser.FinalResult()).get("alternatives") or [{"text": "", "confidence": 0.0}]
        return [Guess(" ".join(entry["text"].split()), entry["confidence"]) for entry in found]

    def _recogniser(self, grammar: tuple[str, ...] | None) -> vosk.KaldiRecognizer:
        phrases = [] if grammar is None else [json.dumps([*grammar, UNKNOWN], ensure_ascii=False)]
        recogniser = vosk.KaldiRecognizer(self._model, RATE, *phrases)
        recogniser.SetMaxAlternatives(_ALTERNATIVES)
        return recogniser
