"""The narrator: keeps speech, recordings and sounds in order, and the countdown on its beat."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from assistant.audio import wav
from assistant.audio.mixing.clip import CLIP_RATE, Clip
from assistant.audio.mixing.mixer import Role
from assistant.dialogue import Input, Problem, Say, Sound
from assistant.store.settings import Settings
from assistant.voice import FASTEST, SLOWEST, sounds
from assistant.voice.studio import Studio, Take, crisp, trimmed
from assistant.voice.synthesiser import Synthesiser
from assistant.voice.text import plain, sentences, with_recordings
from assistant.words import Words
from assistant.words.spelling import number_words

_LOUDEST = 2.0
_HANG = 2.5  # seconds without an answer from the engine; a recording can afford to wait longer
_HANG_ON_TAPE = 15.0
_STALE = 10.0  # what a failed engine has owed for this long is no longer worth saying
_SECONDS_A_LETTER = 0.07
_SENTENCE_PAUSE, _PHRASE_PAUSE = 0.25, 0.08
_COUNTING_RATES = (1.0, 1.5)  # slower words overrun their beat, and faster ones are hard to count along with
_RENDERING = 0.4  # allowed for the first beat if it is not ready


class Outlet(Protocol):
    @property
    def live(self) -> bool: ...

    @property
    def lead(self) -> float: ...

    def add(self, clip: Clip) -> None: ...

    def drop(self, *roles: Role) -> None: ...

    def remaining(self) -> float: ...

    def close(self) -> None: ...


@dataclass(frozen=True, eq=False)
class _Owed:
    """Something that the output does not have yet, because it or what comes before it is being rendered."""

    source: Take | Clip
    role: Role
    due: float


class Narrator:
    def __init__(
        self,
        output: Outlet,
        engine: Synthesiser,
        settings: Settings,
        clock: Callable[[], float],
        put: Callable[[Input], None],
    ) -> None:
        self.live = output.live
        self._output, self._clock, self._lang = output, clock, engine.lang
        self._speaks = not settings.screen_reader
        self._stuck_notice = sentences(Words(engine.lang)("audio.voice.stuck"))
        self._state = threading.Condition()
        self._owed: list[_Owed] = []
        self._sounding: list[tuple[_Owed, float]] = []  # in turn at the output, each with the time of its end
        self._studio = Studio(engine, _HANG if self.live else _HANG_ON_TAPE, put, self._hand_over)
        self._keeping = False
        self._rate = self._volume = 1.0
        self.adjust(settings.rate, settings.volume, settings.sound_volume)

    def say(self, say: Say) -> None:
        self.drop_passing()
        role: Role = "passing" if say.passing else "fact"
        self._owe(_Owed(source, role, self._clock()) for source in self._sources(say, role))
        self._keep_at_hand()

    def play(self, sound: Sound) -> None:
        if not self._sound_volume:
            return
        samples = sounds.sound(sound.name, sound.pitch) * (sound.gain * self._sound_volume)
        clip = Clip(samples, "overlay" if sound.at_once else "fact", pan=max(-1, min(sound.pan, 1)))
        if sound.at_once:
            with self._state:
                self._output.add(clip)
        else:
            self._owe([_Owed(clip, clip.role, self._clock())])

    def prepare(self, texts: Iterable[str]) -> None:
        if self.live and self._speaks:
            self._studio.prepare(Take(sentence, self._rate) for text in texts for sentence in sentences(text))

    def count(self, numbers: Sequence[str]) -> float:
        self.stop_counting()
        self.drop_passing()
        takes = [self._beat(number) for number in numbers]
        first = self._clock() + max(self.remaining(), self._output.lead)
        if takes and self._studio.get(takes[0]) is None:
            first += _RENDERING if self.live else self._time_to_render(takes[0])
        self._owe(_Owed(take, "beat", first + n) for n, take in enumerate(takes))
        return first

    def drop_passing(self) -> None:
        self._drop("passing")

    def silence(self) -> None:
        self._drop("fact", "passing", "overlay")

    def stop_counting(self) -> None:
        self._drop("beat")

    def remaining(self) -> float:
        with self._state:
            waiting = [] if self._studio.failing else [owed.source for owed in self._owed if owed.role != "beat"]
            return self._output.remaining() + sum(map(_likely_seconds, waiting))

    def adjust(self, rate: float, volume: float, sound_volume: float) -> None:
        before = (self._rate, self._volume)
        self._rate = round(max(SLOWEST, min(rate, FASTEST)), 2)
        self._volume = max(0, min(volume, _LOUDEST))
        self._sound_volume = max(0, min(sound_volume, _LOUDEST))
        if before != (self._rate, self._volume):
            self._say_the_rest_anew()
        if self._keeping:
            self._keep_at_hand()

    def close(self) -> None:
        self._studio.close()
        with self._state:
            self._owed.clear()
            self._output.close()

    def _say_the_rest_anew(self) -> None:
        """From the start of the sentence that is under way."""
        with self._state:
            rest = [owed for owed, end in self._sounding if end > self._clock()]
            rest += [owed for owed in self._owed if owed.role != "beat"]
            self._drop("fact", "passing")
            self._owe(
                replace(owed, source=Take(owed.source.text, self._rate)) if isinstance(owed.source, Take) else owed
                for owed in rest
            )

    def _keep_at_hand(self) -> None:
        """The countdown cannot wait for its words, and an engine that hangs cannot say so."""
        self._keeping = self.live  # not before the first sentence, which must not wait for these
        if self._keeping:
            notice = [Take(sentence, self._rate) for sentence in self._stuck_notice if self._speaks]
            self._studio.keep(notice + self._countdown())

    def _countdown(self) -> list[Take]:
        return [self._beat(number_words(self._lang, number)) for number in range(10, -1, -1)]

    def _beat(self, number: str) -> Take:
        return Take(plain(number), max(_COUNTING_RATES[0], min(self._rate, _COUNTING_RATES[1])))

    def _time_to_render(self, take: Take) -> float:
        """Renders it now, which takes no time on a simulated clock."""
        began = self._clock()
        with self._state:
            self._studio.need([take])
            self._state.wait(0 if self._studio.failing else _HANG_ON_TAPE)
        return self._clock() - began

    def _sources(self, say: Say, role: Role) -> Iterator[Take | Clip]:
        for part, recording in with_recordings(say.text, say.recordings):
            if recording:
                with contextlib.suppress(Problem):  # a lost recording is spoken as its text
                    yield self._spoken(trimmed(wav.read(recording, CLIP_RATE)), part, role, self._rate)
                    continue
            if self._speaks:
                yield from (Take(sentence, self._rate) for sentence in sentences(part))

    def _spoken(self, samples: wav.Samples, text: str, role: Role, rate: float) -> Clip:
        pause = (_SENTENCE_PAUSE if text.endswith((".", "!", "?")) else _PHRASE_PAUSE) / rate
        return Clip(np.pad(samples * self._volume, (0, round(pause * CLIP_RATE))), role, text)

    def _owe(self, more: Iterable[_Owed]) -> None:
        more = list(more)
        with self._state:
            self._owed += more
            self._hand_over()
            if not self.live:
                self._state.wait_for(lambda: not self._owed or self._studio.failing)

    def _drop(self, *roles: Role) -> None:
        with self._state:
            self._owed = [owed for owed in self._owed if owed.role not in roles]
            self._sounding = [(owed, end) for owed, end in self._sounding if owed.role not in roles]
            self._output.drop(*roles)
            self._hand_over()

    def _hand_over(self) -> None:
        """Gives the output all that is ready. Nothing in turn overtakes, unless the engine has failed."""
        with self._state:
            left: list[_Owed] = []
            held_up = False
            for owed in self._owed:
                clip = None if held_up and owed.role != "beat" else self._clip(owed)
                if clip:
                    self._start(owed, clip)
                elif not (self._studio.failing and self._clock() - owed.due > _STALE):
                    left.append(owed)
                    held_up |= owed.role != "beat" and not self._studio.failing
            self._owed = left
            self._studio.need(owed.source for owed in left if isinstance(owed.source, Take))
            self._state.notify_all()

    def _start(self, owed: _Owed, clip: Clip) -> None:
        self._output.add(clip)
        if clip.in_turn:
            now = self._clock()
            self._sounding = [(earlier, end) for earlier, end in self._sounding if end > now]
            self._sounding.append((owed, (self._sounding[-1][1] if self._sounding else now) + _likely_seconds(clip)))

    def _clip(self, owed: _Owed) -> Clip | None:
        if isinstance(owed.source, Clip):
            return owed.source
        samples = self._studio.get(owed.source)
        if owed.role == "beat":
            if samples is None and self._studio.failing:
                samples = sounds.sound("tick")  # the beat goes on without a voice
            if samples is not None:
                return Clip(crisp(samples) * self._volume, "beat", owed.source.text, owed.due)
        return None if samples is None else self._spoken(samples, owed.source.text, owed.role, owed.source.rate)


def _likely_seconds(source: Take | Clip) -> float:
    if isinstance(source, Clip):
        return len(source.samples) / CLIP_RATE
    return (len(source.text) * _SECONDS_A_LETTER + _SENTENCE_PAUSE) / source.rate
