"""Turns blocks of sound into what was meant for the game. It has no thread and no clock but the sound itself.

Bursts of sound gather into an utterance, which is read anew after each. It is decided once its wait has passed with no
further burst: a clear command waits for a moment, a doubtful one longer, and a piece of a command for seconds.
"""

import math
import statistics
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from assistant.audio.wav import Samples
from assistant.dialogue import Attention, Heard, Key, Recorded, Switch
from assistant.hearing.bursts import Burst, BurstFinder
from assistant.hearing.engine import Engine
from assistant.hearing.judge import Judge, Reading, Trust
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.narration import Narration
from assistant.hearing.taught import Role, TaughtSounds
from assistant.words import Words
from assistant.words.tokens import tokens
from assistant.words.vocabulary import Meant, Partial, Vocabulary

Result = Heard | Recorded | Switch | Key

# Seconds of quiet after which an utterance is decided.
_WAIT_BRISK, _WAIT_CLEAR, _WAIT_TALK, _WAIT_UNCLEAR, _WAIT_SEQUEL, _WAIT_PIECE = 0.12, 0.22, 0.3, 0.6, 0.9, 3.0
_QUIET_BEFORE = 1.0  # a command follows this many seconds without words
_OPEN_FOR = 6.0  # how long the talk key or the wake word holds
_SHOUTING_ON = 1.2  # children are late with the countdown's last number
_LEAD_IN, _LEAD_OUT = 0.3, 0.2
_LONGEST_UTTERANCE = 14.0
_MOST_FAILURES = 3
_SYLLABLE = 3  # voiced frames


@dataclass(frozen=True)
class _Utterance:
    bursts: tuple[Burst, ...]
    reading: Reading
    lexicon: Lexicon | None = None  # that it was read with
    taught: Role | None = None
    failures: int = 0

    @property
    def start(self) -> float:
        return self.bursts[0].start

    @property
    def end(self) -> float:
        return self.bursts[-1].end

    @property
    def loudest(self) -> Burst:
        return max(self.bursts, key=lambda burst: burst.peak)

    @property
    def promising(self) -> bool:
        return self.reading.trust >= Trust.DOUBTFUL or self.taught is not None


class Listener:
    def __init__(self, engine: Engine | None, taught: TaughtSounds | None = None) -> None:
        self._engine, self._taught = engine, taught
        self._judge = Judge(engine) if engine else None
        self._finder = BurstFinder()
        self._narration = Narration()
        self._lexicon: Lexicon | None = None
        self._attention = Attention()
        self._pending: _Utterance | None = None
        self._due = math.inf
        self._ignored: deque[Burst] = deque(maxlen=12)  # what was no command
        self._open_until = self._shouting_until = self._decided_at = -math.inf

    @property
    def now(self) -> float:
        """Seconds of sound so far."""
        return self._finder.now

    def expect(self, vocabulary: Vocabulary, attention: Attention) -> None:
        if not self._lexicon or self._lexicon.vocabulary is not vocabulary:
            self._lexicon = Lexicon(vocabulary, self._engine.knows if self._engine else lambda _: False)
        if self._attention.counting:
            self._shouting_until = self.now + _SHOUTING_ON
        self._attention = attention
        if self._taught:
            self._taught.refresh()

    def push(self) -> None:
        self._open_until = self.now + _OPEN_FOR * self._attention.patience
        self._pending = None

    def feed(self, samples: Samples, narration: str = "", raw: Samples | None = None) -> list[Result]:
        """Takes one block. While the speaker sounds, `raw` is the block before its echo was cancelled."""
        burst = self._finder.feed(samples)
        if narration or raw is not None:
            self._narration.note(self.now, narration, samples, samples if raw is None else raw)
        if burst:
            self._gather(burst)
        if (
            self._pending
            and self.now >= self._due
            and (self._brisk or not self._finder.sounding(self._pending.loudest))
        ):
            return self._decide(self._pending)
        return []

    def finish(self) -> list[Result]:
        """The sound has run out."""
        if burst := self._finder.finish():
            self._gather(burst)
        return self._decide(self._pending) if self._pending else []

    @property
    def _brisk(self) -> bool:
        ask = self._lexicon.vocabulary.ask if self._lexicon else None
        return bool(ask and ask.brisk)

    def _gather(self, burst: Burst) -> None:
        old = self._pending
        if not self._lexicon or self._narration.is_residue(burst) or (old and burst.drowned_by(old.loudest)):
            return
        if burst.start < self._decided_at and burst.end < self._decided_at + _WAIT_TALK:
            return  # the tail of the last command
        if old and old.loudest.drowned_by(burst):
            old = None
        bursts = (*old.bursts, burst) if old else (burst,)
        if self._attention.record:
            if old or burst.stands_out:
                self._hold(_Utterance(bursts, Reading(Trust.TALK)), _WAIT_UNCLEAR * self._attention.patience)
            return
        if old and (old.failures >= _MOST_FAILURES or sum(b.end - b.start for b in bursts) > _LONGEST_UTTERANCE):
            self._ignored.extend(old.bursts)
            return self._hold(_Utterance((burst,), Reading(Trust.TALK), failures=_MOST_FAILURES), _WAIT_TALK)
        new = self._read(bursts)
        if old and old.promising and self._adds_nothing(old, new):
            return None
        if old and not new.promising and self._may_stand_alone(old, burst):
            alone = self._read((burst,))
            if alone.promising:
                self._ignored.extend(old.bursts)
                new = alone
        if not new.promising:
            new = replace(new, failures=(old.failures if old else 0) + (new.reading.trust > Trust.NOISE))
        if old or new.promising or new.reading.trust > Trust.NOISE:
            self._hold(new, self._wait(new))
        return None

    def _hold(self, utterance: _Utterance, wait: float) -> None:
        self._pending, self._due = utterance, utterance.end + wait

    def _adds_nothing(self, old: _Utterance, new: _Utterance) -> bool:
        """Whether the newest burst was mere noise."""
        if new.promising:
            return new.reading.text == old.reading.text and new.reading.trust <= old.reading.trust and not new.taught
        return not self._are_words(new.bursts[-1:])

    def _may_stand_alone(self, old: _Utterance, burst: Burst) -> bool:
        voiced = sum(len(earlier.pitches) for earlier in old.bursts)
        apart = burst.start - old.end >= _WAIT_TALK or voiced < 5 * _SYLLABLE
        return apart or self._attention.counting or bool(self._narration.over(old.bursts[-1]))

    def _read(self, bursts: tuple[Burst, ...]) -> _Utterance:
        assert self._lexicon
        lexicon, attention = self._lexicon, self._attention
        samples, reading = self._sound(bursts), Reading(Trust.TALK)
        if self._judge and (attention.mode != "push" or bursts[0].start < self._open_until):
            pitches = [pitch for burst in bursts for pitch in burst.pitches]
            reading = self._judge.read(samples, statistics.median(pitches or [0]), lexicon)
        if self._is_echo(bursts, reading, lexicon):
            return _Utterance(bursts, Reading(Trust.TALK), lexicon)
        role = None
        if (
            self._taught
            and attention.mode != "asleep"
            and bursts[-1].stands_out
            and (attention.player or not reading.agreed)
        ):
            role = self._taught.match(samples, attention.player)
        if role in ("yes", "no") and not isinstance(lexicon.meaning(role), Meant):
            role = None
        return _Utterance(bursts, reading, lexicon, role)

    def _is_echo(self, bursts: tuple[Burst, ...], reading: Reading, lexicon: Lexicon) -> bool:
        """Whether these are the narrator's words, or the countdown's, shouted along."""
        heard = set(lexicon.sound(reading.text))
        if not heard or reading.trust < Trust.MISSED:
            return False
        shouting = self._attention.counting or bursts[0].start < self._shouting_until
        if shouting and all(word.isdecimal() for word in heard):
            return True
        narrated = self._narration.over(bursts[-1])
        return bool(narrated) and heard <= set(lexicon.sound(narrated))

    def _wait(self, utterance: _Utterance) -> float:
        reading, lexicon, patience = utterance.reading, utterance.lexicon, self._attention.patience
        if utterance.taught:
            return _WAIT_TALK * patience
        if not lexicon or reading.trust < Trust.MISSED:
            return _WAIT_SEQUEL * patience if utterance.start < self._open_until else _WAIT_TALK
        if reading.trust == Trust.MISSED or not reading.text:
            return _WAIT_UNCLEAR * patience
        if lexicon.unfinished(reading.text):
            piece = isinstance(lexicon.meaning(lexicon.vocabulary.last_command(reading.text)), Partial)
            return (_WAIT_PIECE if piece else _WAIT_SEQUEL) * patience
        meaning = lexicon.meaning(reading.text)
        is_stop = isinstance(meaning, Meant) and meaning.choice.command == "stop"
        if self._brisk or (is_stop and self._narration.over(utterance.bursts[-1])):
            return _WAIT_BRISK
        return (_WAIT_CLEAR if reading.trust == Trust.SURE else _WAIT_UNCLEAR) * patience

    def _decide(self, utterance: _Utterance) -> list[Result]:
        self._pending = None
        if self._attention.record:
            result = self._recorded(utterance)
        else:
            if utterance.lexicon is not self._lexicon and utterance.failures < _MOST_FAILURES:
                utterance = self._read(utterance.bursts)  # the question has changed since
            result = self._taught_result(utterance) if utterance.taught else self._spoken_result(utterance)
        if result is None:
            self._ignored.extend(utterance.bursts)
            return []
        self._ignored.clear()
        self._decided_at = self.now
        self._open_until = self.now + _OPEN_FOR * self._attention.patience if isinstance(result, Key) else -math.inf
        return [result]

    def _recorded(self, utterance: _Utterance) -> Result | None:
        read = self._read(utterance.bursts)
        if read.reading.agreed and read.lexicon and isinstance(read.lexicon.meaning(read.reading.text), Meant):
            return Heard(read.reading.text)
        if self._narration.over(utterance.bursts[-1]):
            return None
        return Recorded(self._finder.cut(utterance.start - _LEAD_OUT, utterance.end + _LEAD_OUT))

    def _taught_result(self, utterance: _Utterance) -> Result | None:
        assert self._lexicon and utterance.taught
        if any(not self._narration.over(burst) for burst in self._just_before(utterance)):
            return None
        if utterance.taught == "next" or utterance.taught == "choose":
            return Switch(utterance.taught)
        return Heard(Words(self._lexicon.lang)(f"host.{utterance.taught}.label"))

    def _spoken_result(self, utterance: _Utterance) -> Result | None:
        reading, lexicon, mode = utterance.reading, utterance.lexicon, self._attention.mode
        addressed = reading.called or utterance.start < self._open_until
        if not lexicon or reading.trust == Trust.NOISE or (mode in ("wake", "push") and not addressed):
            return None
        if reading.called and not reading.text:
            return Key("talk") if reading.trust == Trust.SURE and mode != "asleep" else None
        meaning = lexicon.meaning(reading.text)
        is_command = isinstance(meaning, Meant) and reading.trust >= Trust.DOUBTFUL
        narrated = bool(self._narration.over(utterance.bursts[-1]))
        if not (addressed or self._stands_apart(utterance, is_command)):
            return None
        if is_command and (reading.trust == Trust.SURE or not (narrated or mode == "asleep") or self._brisk):
            lexicon.candidates = ()
            doubtful = reading.trust < Trust.SURE
            return Heard(reading.text, doubtful, reading.rival if doubtful else None)
        if narrated or mode == "asleep" or self._attention.counting:
            return None
        if meaning and reading.trust >= (Trust.DOUBTFUL if addressed else Trust.SURE):
            lexicon.candidates = getattr(meaning, "choices", ())
            return Heard(reading.text, reading.trust < Trust.SURE)
        aimed = reading.trust >= Trust.MISSED and (meaning is not None or not reading.text)
        return (
            Heard("") if aimed or (utterance.start < self._open_until and self._are_words(utterance.bursts)) else None
        )

    def _stands_apart(self, utterance: _Utterance, is_command: bool) -> bool:
        """Whether it is more than the end of somebody's sentence."""
        reading, lexicon = utterance.reading, utterance.lexicon
        if not lexicon or reading.trust < Trust.MISSED:
            return False
        if self._brisk or self._attention.counting:
            return True
        before = self._just_before(utterance)
        if not before:
            return True
        unmistakable = is_command and reading.agreed and len(tokens(lexicon.lang, reading.text)) > 1
        if (
            unmistakable
            and utterance.start - before[-1].end > _WAIT_TALK
            and any(map(str.isdecimal, lexicon.sound(reading.text)))
        ):
            return True
        return not self._are_words(before)

    def _just_before(self, utterance: _Utterance) -> tuple[Burst, ...]:
        return tuple(
            burst
            for burst in self._ignored
            if burst.end > utterance.start - _QUIET_BEFORE
            and len(burst.pitches) >= _SYLLABLE
            and not burst.drowned_by(utterance.loudest)
        )

    def _are_words(self, bursts: tuple[Burst, ...]) -> bool:
        """Whether they hold words, other than the narrator's."""
        if not (self._judge and self._lexicon) or sum(len(burst.pitches) for burst in bursts) < _SYLLABLE:
            return False
        said = self._judge.words(self._sound(bursts), self._lexicon)
        narrated = self._lexicon.sound(" ".join(map(self._narration.over, bursts)))
        if narrated:
            return len(said) > 2 and not set(said) & set(narrated)
        return bool(said)

    def _sound(self, bursts: tuple[Burst, ...]) -> Samples:
        """The bursts in a row, with their long pauses cut short."""
        spans = [[max(bursts[0].start - _LEAD_IN, min(self._decided_at, bursts[0].start)), bursts[0].end + _LEAD_OUT]]
        for burst in bursts[1:]:
            if burst.start - _LEAD_IN > spans[-1][1]:
                spans.append([burst.start - _LEAD_IN, 0.0])
            spans[-1][1] = burst.end + _LEAD_OUT
        return np.concatenate([self._finder.cut(start, end) for start, end in spans])
