"""A speech engine in a child process, which is replaced when it hangs."""

from __future__ import annotations

import importlib.util
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.audio.processes.child import Child
from assistant.dialogue import DeviceNews, Input, Problem
from assistant.voice.rendering import SCRATCH
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.audio.wav import Samples

_STARTING, _PIPER_LOADING = 10.0, 30.0  # seconds, which do not count against a sentence
# Only eSpeak is known to serve one sentence after another. Elsewhere each gets a process that was started ahead.
REUSABLE = sys.platform == "linux"


def choose_synthesiser(lang: str, voice: str, put: Callable[[Input], None]) -> Synthesiser:
    model = None
    if voice == "piper":
        from assistant.store import models

        model = models.find(models.name_for("voice", lang)) if importlib.util.find_spec("piper") else None
        if not model:
            put(DeviceNews("voice", Problem("audio.voice.no_piper_voice")))
    return Synthesiser(lang, model, put)


class Synthesiser:
    """`model` is a Piper voice, or None for the system's."""

    def __init__(self, lang: str, model: Path | None, put: Callable[[Input], None]) -> None:
        self.lang, self._model, self._put = lang, model, put
        self._lock = threading.Lock()
        self._closed = self._accent_told = False
        self._start()

    def render(self, text: str, rate: float, patience: float) -> Samples:
        """Raises a Problem if there is no sound within `patience` seconds of the engine's being ready."""
        from assistant.audio import wav
        from assistant.audio.mixing.clip import CLIP_RATE

        try:
            self._await_ready()
            with tempfile.TemporaryDirectory(prefix="tableghost-", dir=SCRATCH, ignore_cleanup_errors=True) as folder:
                file = Path(folder, "speech.wav")
                self._child.send((text, rate, str(file)))
                if self._child.receive(patience) != "done":
                    raise Problem("audio.voice.stuck")
                samples = wav.read(file, CLIP_RATE)
        except (Problem, OSError) as error:
            self._restart()
            missing = isinstance(error, Problem) and error.key == "audio.voice.missing"
            raise Problem("audio.voice.missing" if missing else "audio.voice.stuck") from error
        if not (REUSABLE or self._model):
            self._restart()
        return samples

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._child.close()

    def _start(self) -> None:
        self._child = Child("assistant.voice.rendering")
        self._child.send((self.lang, Words(self.lang).data("language.voices"), self._model and str(self._model)))
        self._ready = False

    def _restart(self) -> None:
        with self._lock:
            if not self._closed:
                self._child.close()
                self._start()

    def _await_ready(self) -> None:
        while not self._ready:
            answer = self._child.receive(_PIPER_LOADING if self._model else _STARTING)
            if answer == "foreign" and not self._accent_told:
                self._accent_told = True
                self._put(DeviceNews("voice", Problem("audio.voice.no_language")))
            if answer in ("ready", "foreign"):
                self._ready = True
            elif self._model and not self._closed:
                self._put(DeviceNews("voice", Problem("audio.voice.piper_failed", file=self._model)))
                self._model = None
                self._restart()
            else:
                raise Problem("audio.voice.missing" if answer == "missing" else "audio.voice.stuck")
