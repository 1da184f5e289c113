"""Connects a listener to a live microphone or to a sound file."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from assistant.audio import wav
from assistant.audio.devices.microphone import Block, Microphone
from assistant.dialogue import Attention, Health, Input, Problem
from assistant.hearing.alike import sound_alike
from assistant.hearing.engines.base import Engine
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.listener import Listener
from assistant.hearing.sound.bursts import FRAME_SECONDS
from assistant.hearing.taught.store import TaughtSounds
from assistant.store.home import Home
from assistant.words.spelling import spoken
from assistant.words.vocabulary import Vocabulary

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 30.0  # seconds before a restart
_STALLED = 20  # reads in a row that brought nothing
_NO_SOUND = Block(np.zeros(wav.BLOCK, np.float32), 0.0, after_a_loss=True)
Tap = Callable[["Ears", Block | None], list[Input]]


class Ears:
    live = False

    def __init__(self, lang: str, home: Home, tap: Tap | None = None) -> None:
        """A recorder's `tap` gets each block in place of `hear`."""
        self._lang, self._tap = lang, tap or Ears.hear
        self.notices: list[Problem] = []
        self.cautious = False
        self._engine: Engine | None = None
        self._taught = TaughtSounds(home.path, self._note)
        try:
            self._engine, caveat = load_engine(home.settings.engine, lang)
        except Problem as problem:
            if problem.key != "hearing.no_model":
                raise
            caveat = problem  # sounds can still be taught, and heard
        if caveat:
            self.notices.append(caveat)
            self.cautious = self._engine is not None
        self.hears_words = self._engine is not None
        self._listener = Listener(lang, self._engine, self._taught)
        self._expected: tuple[Vocabulary, Attention] | None = None

    @property
    def asleep(self) -> bool:
        return bool(self._expected and self._expected[1].mode == "asleep")

    def hear(self, block: Block | None) -> list[Input]:
        """None is the end of the sound."""
        listener = self._listener
        return list(
            listener.feed(block.samples, block.narration, block.echo, block.after_a_loss)
            if block
            else listener.finish()
        )

    def forget_the_room(self) -> None:
        self._listener = Listener(self._lang, self._engine, self._taught)
        if self._expected:
            self._listener.expect(*self._expected)
            self._listener.prepare()

    def expect(self, vocabulary: Vocabulary, attention: Attention) -> None:
        self._expected = vocabulary, attention
        self._tell(lambda: self._listener.expect(vocabulary, attention))

    def push(self) -> None:
        self._tell(lambda: self._listener.push())

    def sound_alike(self, name: str) -> str | None:
        if not self._engine:
            return name  # the notice has said that no words are heard
        words = spoken(self._lang, name).split()
        try:
            alike = [sound_alike(self._lang, word, self._engine.knows) for word in words]
        except Problem:
            return None
        if not words or None in alike:
            return None
        return name if alike == words else " ".join(filter(None, alike))

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def _tell(self, order: Callable[[], None]) -> None:
        order()

    def _note(self, trouble: Problem | OSError) -> None:
        if isinstance(trouble, Problem):
            self.notices.append(trouble)


class FileEars(Ears):
    """The file starts at time 0 of the host's clock."""

    def __init__(self, file: str, lang: str, home: Home, tap: Tap | None) -> None:
        self._blocks = wav.read_blocks(Path(file))
        self._over = False
        super().__init__(lang, home, tap)

    def next_time(self) -> float | None:
        return None if self._over else self._listener.now + FRAME_SECONDS

    def advance(self) -> list[Input]:
        samples = next(self._blocks, None)
        self._over = samples is None
        return self._tap(self, None if samples is None else Block(samples, self._listener.now))


class LiveEars(Ears):
    live = True

    def __init__(
        self, microphone: Microphone, lang: str, home: Home, put: Callable[[Input], None], tap: Tap | None
    ) -> None:
        self._microphone, self._put = microphone, put
        try:
            super().__init__(lang, home, tap)
        except Problem:
            microphone.close()
            raise
        self._health = Health("microphone", microphone.reporter(), time.monotonic, proof=0)
        self._orders: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="hearing", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=1)
        self._microphone.close()
        super().close()

    def _tell(self, order: Callable[[], None]) -> None:
        self._orders.put(order)

    def _listen(self) -> None:
        """After a fault it starts afresh, and ever more slowly while faults keep coming."""
        faults, pause = 0, 0.0
        while not self._closing.wait(pause):
            began = time.monotonic()
            try:
                if faults:
                    self._restart()
                self._hear(trusted=faults < 2)
            except Exception:  # Whatever it is, players must not go on talking to deaf ears
                if self._closing.is_set():
                    return
                logging.getLogger(__name__).exception("Hearing stopped")
                self._health.failed(Problem("hearing.stopped"))
                soon = time.monotonic() - began < 2 * _LONGEST_PAUSE
                faults, pause = (faults + 1, min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)) if soon else (1, 0)

    def _restart(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = load_engine("pocketsphinx" if self.cautious else "vosk", self._lang).engine
        self.forget_the_room()
        while self._microphone.read(timeout=0):
            pass  # what was said meanwhile is stale, and will be said again

    def _hear(self, trusted: bool) -> None:
        """Ears that failed again after a restart are back only once they have understood something."""
        missed = _STALLED
        while not self._closing.is_set():
            block = self._microphone.read(timeout=0.1)
            while not self._orders.empty():
                self._orders.get()()
                if self._orders.empty():
                    self._listener.prepare()
            missed = 0 if block else missed + 1
            if block:
                for result in self._tap(self, block):
                    trusted = True
                    self._put(result)
                if trusted:
                    self._health.worked()
            elif missed == _STALLED:  # a move must not wait for the rest of a breath that never comes
                for result in (*self._tap(self, _NO_SOUND), *self._tap(self, None)):
                    self._put(result)
