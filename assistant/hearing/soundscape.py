"""What went on around an utterance: other voices, the narrator, and gaps in the sound."""

import math
from collections import deque

from assistant.hearing.candidates import Features
from assistant.hearing.sound.bursts import FRAME_SECONDS, Burst, Bursts, loudest, pitch_of, seconds_of
from assistant.hearing.sound.narration import Narration

_LINGERS = 6.0  # seconds for which a voice counts
_INAUDIBLE = 24.0  # decibels under an utterance
_WORD_SECONDS = 0.3
_COUNTING_ON = 2.0  # seconds after a command, before which nobody has heard the next question


class Soundscape:
    def __init__(self) -> None:
        self.narration = Narration()
        self.last_gap = -math.inf  # when sound was last dropped
        self._sounds: deque[Burst] = deque(maxlen=32)
        self._command: Bursts = ()

    @property
    def command_end(self) -> float:
        return self._command[-1].end if self._command else -math.inf

    def note(self, burst: Burst) -> None:
        if not self.narration.over(burst) or self.narration.is_outspoken(burst):
            self._sounds.append(burst)

    def take_for_command(self, span: Bursts) -> None:
        """What came before it was no talk, or has given way to the game."""
        self._command = span
        self._sounds = deque((one for one in self._sounds if one.start >= span[-1].end), self._sounds.maxlen)

    def is_narrated(self, span: Bursts) -> bool:
        return bool(self.narration.over(span[-1]))

    def quiet_since(self, span: Bursts) -> float:
        """When the last words before it had ended."""
        return max([self.command_end, *(one.end for one in self._earlier(span) if one.is_speech)])

    def features(self, span: Bursts, has_number: bool) -> Features:
        peak, start, end = loudest(span).peak, span[0].start, span[-1].end
        earlier, later = self._earlier(span), [one for one in self._sounds if one.start >= end]
        pause = max(start - self.command_end, 0)

        def decibels(other: Burst) -> float:
            return 10 * math.log10(other.peak / peak)

        def audible(other: Burst) -> float:
            return min(max(1 + decibels(other) / _INAUDIBLE, 0), 1)

        def wordlike(other: Burst) -> float:
            return audible(other) * other.speech * min(other.seconds / _WORD_SECONDS, 1)

        return {
            "voice_before": max((wordlike(one) * math.exp(one.end - start) for one in earlier), default=0),
            "talk_before": math.log1p(sum(wordlike(one) * one.seconds for one in earlier)),
            "overshadowed": max([0, *(decibels(one) * one.speech for one in (*earlier, *later))]) / _INAUDIBLE,
            "counts_on": has_number * math.exp(-pause) * (pause < _COUNTING_ON),  # as in a row of numbers
            "voice_after": max(map(wordlike, later), default=0),
            "talk_after": math.log1p(sum(wordlike(one) * one.seconds for one in later)),
            "pitch_after": math.log1p(sum(audible(one) * len(one.pitches) for one in later)),
        }

    def _earlier(self, span: Bursts) -> list[Burst]:
        return [one for one in self._sounds if span[0].start - _LINGERS < one.end <= span[0].start]


def own_features(span: Bursts) -> Features:
    peak, seconds = loudest(span), seconds_of(span)
    return {
        "seconds": math.log(seconds),
        "speech": max(burst.speech for burst in span),
        "voiced": sum(len(burst.pitches) for burst in span) * FRAME_SECONDS / seconds,
        "pitch": pitch_of(span) / 100,
        "over_the_noise": min(math.log10(peak.peak / max(peak.noise, 1e-9)), 4),
    }
