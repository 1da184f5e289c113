"""Remembers what came out of the speaker, so that the narrator never obeys itself."""

import statistics
from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.audio.echo.canceller import Echo
from assistant.audio.echo.delay import CLEAR, LONGEST, prominence
from assistant.audio.wav import BLOCK, Samples
from assistant.hearing.sound.bursts import FRAME_SECONDS, Burst

_MOSTLY_CANCELLED = 10 ** (-18 / 10)
_REMEMBERED_SECONDS = 45
_LEAST_FRAMES, _RECENT_FRAMES = 25, 400  # of narration, by which to judge how loud its echo is
# Correlations with what was played that a player's voice does not reach: after cancelling, and before.
_LEAKED, _ALL_ECHO = 0.25, 0.9
_LEAKED_BESIDE = 0.5  # the same, beside an echo that was cancelled: a second speaker's
_AS_PREDICTED = 0.3  # by which an echo's strength may differ from what was subtracted
_AROUND_SECONDS = 0.2
_UNDER_THE_ECHO = 10 ** (-11 / 10)  # a voice this faint cannot be told from a leak
_OVER_THE_DISTORTION, _DISTORTION_FRAMES = 5.0, 200
_LITTLE_CANCELLED = 10 ** (-5 / 10)  # as with a voice that is at least as loud as the echo
_SETTLING_SECONDS = 2.5  # after a leak, until the canceller has found the echo again
_COMPARED_FRAMES = 300
_OPENING_SECONDS = 0.5


class _Moment(NamedTuple):
    t: float
    text: str
    kept: float
    picked_up: float


class _Sound(NamedTuple):
    t: float
    kept: Samples
    echo: Echo


class Narration:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=int(_REMEMBERED_SECONDS / FRAME_SECONDS))
        self._sounds: deque[_Sound] = deque(maxlen=_COMPARED_FRAMES)
        self._unsettled_until = _OPENING_SECONDS  # the first echo is of sound from before the microphone opened
        self._learning_until = 0.0

    def note(self, t: float, text: str, samples: Samples, echo: Echo) -> None:
        self._moments.append(_Moment(t, text, float(samples @ samples), float(echo.raw @ echo.raw)))
        if not echo.settled:
            self._learning_until = t
        self._sounds.append(_Sound(t, samples, echo))

    def over(self, burst: Burst) -> str:
        """What the narrator said during a burst; nothing if the burst outlasted it, as no echo can."""
        moments = self._during(burst)
        if not moments or moments[-1].t < burst.end - FRAME_SECONDS or not moments[-1].text:
            return ""
        return " ".join(dict.fromkeys(moment.text for moment in moments))

    def is_residue(self, burst: Burst) -> bool:
        """Whether the burst is just what the canceller left: a little of something much louder, or a leak."""
        if len(self._during(burst)) * FRAME_SECONDS < (burst.end - burst.start) / 2:
            return False
        return self._kept_under(_MOSTLY_CANCELLED, burst) or self._is_leak(burst)

    def is_outspoken(self, burst: Burst) -> bool:
        """Whether the burst was hardly cancelled, and is far louder than what was lately left of the narrator."""
        if self._kept_under(_LITTLE_CANCELLED, burst):
            return False
        left = [m.kept for m in self._moments if m.text and self._learning_until < m.t < burst.start][-_RECENT_FRAMES:]
        return len(left) >= _LEAST_FRAMES and float(np.quantile(left, 0.8)) / BLOCK < _MOSTLY_CANCELLED * burst.peak

    def is_a_player(self, burst: Burst) -> bool:
        """Whether the echo is accounted for, so that this is a person even if the words are the narrator's."""
        return self.is_outspoken(burst) and self._echo_was_cancelled(burst) and not self._is_leak(burst)

    def _echo_was_cancelled(self, burst: Burst) -> bool:
        """Whether what the canceller subtracted was really there. After a change of the delay it is not."""
        there = subtracted = 0.0
        for sound in self._sounds:
            if burst.start - _AROUND_SECONDS <= sound.t <= burst.end + _AROUND_SECONDS:
                predicted = sound.echo.raw - sound.kept
                there, subtracted = there + float(sound.echo.raw @ predicted), subtracted + float(predicted @ predicted)
        return burst.start > self._learning_until and abs(there - subtracted) < _AS_PREDICTED * subtracted

    def _during(self, burst: Burst) -> list[_Moment]:
        return [moment for moment in self._moments if burst.start <= moment.t <= burst.end]

    def _kept_under(self, share: float, burst: Burst) -> bool:
        moments = self._during(burst)
        return sum(m.kept for m in moments) < share * sum(m.picked_up for m in moments)

    def _is_leak(self, burst: Burst) -> bool:
        """A dropout on a busy computer shifts the echo, and scraps of it pass the canceller as other words."""
        around = [sound for sound in self._sounds if sound.t >= burst.start - LONGEST]
        during = [sound for sound in around if burst.start <= sound.t <= burst.end]
        if not during:
            return False
        played = np.concatenate([sound.echo.played for sound in around])
        kept, raw = np.concatenate([s.kept for s in during]), np.concatenate([s.echo.raw for s in during])
        cancelled = self._echo_was_cancelled(burst)
        if _is_copy(kept, played, _LEAKED_BESIDE if cancelled else _LEAKED) or _is_copy(raw, played, _ALL_ECHO):
            self._unsettled_until = burst.end + _SETTLING_SECONDS
            return True
        unsettled = not cancelled and burst.start < max(self._unsettled_until, self._learning_until)
        return bool(self.over(burst)) and (unsettled or self._kept_under(self._share_of_a_voice(burst), burst))

    def _share_of_a_voice(self, burst: Burst) -> float:
        """The least that a player must add to the echo. A speaker that distorts leaves more that no filter predicts."""
        lately = [moment for moment in self._moments if moment.text and moment.t < burst.start][-_DISTORTION_FRAMES:]
        louder = sorted(lately, key=lambda moment: moment.picked_up)[len(lately) // 2 :]
        left = statistics.median([moment.kept / (moment.picked_up + 1e-12) for moment in louder] or [0])
        return min(max(_UNDER_THE_ECHO, _OVER_THE_DISTORTION * left), _LITTLE_CANCELLED)


def _is_copy(piece: Samples, whole: Samples, least: float) -> bool:
    """Whether it fits sharply at some delay, and that copy is a good part of it. Two voices often share a pitch."""
    fits = prominence(piece, whole)
    if fits.max() < CLEAR:
        return False
    # The treble is stressed, as any two voices are alike in the bass.
    one, other = (sound[1:] - 0.95 * sound[:-1] for sound in (piece, whole[fits.argmax() :][: len(piece)]))
    return bool(abs(one @ other) > least * np.sqrt((one @ one) * (other @ other)))
