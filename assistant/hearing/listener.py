"""Turns blocks of sound into what was meant for the game. It has no thread, and no clock but the sound itself.

Bursts of sound gather into an utterance. It is decided once its wait has passed with no further burst: a clear command
waits for a moment, a doubtful one longer, and a piece of a command for seconds. A move is then held for the rest of its
breath, in which "five" may still become "five, no, six".
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from assistant.audio.echo.canceller import Echo
from assistant.audio.wav import Samples
from assistant.dialogue import Attention, Heard, Key, Overheard
from assistant.dialogue.meanings import Meant, Partial
from assistant.hearing.engines.base import Engine
from assistant.hearing.judge import PHRASE_PAUSE, Judge, Setting, Utterance
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.outcome import Outcome, Result, is_stop
from assistant.hearing.sound.bursts import Burst, BurstFinder, Bursts, loudest
from assistant.hearing.sound.foreground import Foreground
from assistant.hearing.soundscape import Soundscape
from assistant.hearing.taught.matching import TaughtWords
from assistant.hearing.taught.store import TaughtSounds
from assistant.words.vocabulary import Vocabulary

# Seconds of quiet after which an utterance is decided, and after which a breath is over.
_WAIT_BRISK, _WAIT_CLEAR, _WAIT_UNCLEAR, _WAIT_TALK, _WAIT_PIECE, _BREATH = 0.12, 0.22, 0.68, 1.1, 3.0, 1.15
_TAIL = 0.2  # what follows a command sooner is its end, as the "ft" of "left"
_PEEK = 0.4  # seconds of a burst that show whether it is a word or a clatter
_OPEN_FOR = 6.0  # how long the talk key or the wake word holds
_SHOUTING_ON = 1.2  # children are late with the countdown's last number
_LONGEST_UTTERANCE, _LONGEST_SEQUEL = 20.0, 4.0


@dataclass(frozen=True)
class Quiet:
    pass


@dataclass(frozen=True)
class Gathering:
    utterance: Utterance
    due: float


@dataclass(frozen=True)
class Holding:
    """A move has been acknowledged, and its speaker may still add to it or take it back."""

    move: Utterance
    bursts: Bursts  # of the whole breath
    heard: Heard


@dataclass(frozen=True)
class Continuing:
    held: Holding
    utterance: Utterance
    due: float


Phase = Quiet | Gathering | Holding | Continuing
Happening = Literal["burst", "near voice", "wait over", "new question", "talk key"]
Step = tuple[Phase, list[Result]]


class Listener:
    """With no engine it hears only taught words."""

    def __init__(self, lang: str, engine: Engine | None, taught: TaughtSounds | None = None) -> None:
        self._knows = engine.knows if engine else lambda _: False
        self._lexicon, self._setting = Lexicon(Vocabulary(lang, None, ()), self._knows), Setting()
        self._finder, self._foreground, self._around = BurstFinder(), Foreground(), Soundscape()
        self._taught = taught
        self._judge = Judge(engine, TaughtWords(taught, self._finder), self._finder, self._around, self._setting)
        self._outcome = Outcome(self._judge, self._finder, self._around, self._setting)
        self._phase: Phase = Quiet()

    @property
    def now(self) -> float:
        """Seconds of sound so far."""
        return self._finder.now

    def expect(self, vocabulary: Vocabulary, attention: Attention) -> None:
        if self._lexicon.vocabulary is not vocabulary:
            self._lexicon = Lexicon(vocabulary, self._knows)
            self._happen("new question")
        if self._setting.attention.counting:
            self._setting.shouting_until = self.now + _SHOUTING_ON
        self._setting.attention, self._setting.brisk = attention, bool(vocabulary.ask and vocabulary.ask.brisk)
        if self._taught:
            self._taught.refresh()

    def prepare(self) -> None:
        self._lexicon.prepare()

    def push(self) -> None:
        self._open()
        self._happen("talk key")

    def feed(self, samples: Samples, narration: str = "", echo: Echo | None = None, lost: bool = False) -> list[Result]:
        """Takes one block, with its `echo` while the speaker sounds. Sound may have been `lost` before it."""
        burst = self._finder.feed(samples)
        if lost:
            self._around.last_gap = self.now
        if narration or echo:
            self._around.narration.note(self.now, narration, samples, echo or Echo(samples, np.zeros_like(samples)))
        results = self._take(burst)
        if near := self._foreground.feed(self._finder.latest):
            results += self._happen("near voice", near)
        if self._has_listened_long_enough():
            results += self._take(self._finder.finish())
        return results + (self._happen("wait over") if self._wait_is_over() else [])

    def finish(self) -> list[Result]:
        """The sound has run out."""
        results = self._take(self._finder.finish())
        while not isinstance(self._phase, Quiet):
            results += self._happen("wait over")
        return results

    def _happen(self, event: Happening, *burst: Burst) -> list[Result]:
        if not (step := self._TABLE.get((type(self._phase), event))):
            return []
        self._phase, results = step(self, self._phase, *burst)
        return results

    def _take(self, burst: Burst | None) -> list[Result]:
        if not burst or self._around.narration.is_residue(burst):
            return []
        if burst.start < self._around.command_end + _TAIL:
            return []
        if not self._setting.may_be_shouted(burst):  # counting along is no talk
            self._around.note(burst)
        return self._happen("burst", burst)

    def _begin(self, _: Phase, burst: Burst) -> Step:
        utterance = self._judge.grown(Utterance(self._lexicon), burst)
        return Gathering(utterance, self._due(utterance)) if utterance.bursts else Quiet(), []

    def _gather(self, phase: Gathering, burst: Burst) -> Step:
        old = self._up_to_date(phase.utterance)
        if loudest(old.bursts).drowned_by(burst) or (self._setting.against_the_clock and not old.judgement.promising):
            return self._begin(phase, burst)
        if burst.end - old.bursts[0].start > _LONGEST_UTTERANCE:
            return self._begin(phase, burst)[0], [Overheard()]
        grown = self._judge.grown(old, burst)
        return Gathering(grown, self._due(grown)), []

    def _single_out(self, phase: Quiet | Gathering, burst: Burst) -> Step:
        """A move that stands out from talk, unless it was heard in the usual way. Talk goes on, so it has no breath."""
        if isinstance(phase, Gathering) and phase.utterance.judgement.promising:
            return phase, []
        utterance = self._judge.over_talk(burst, self._lexicon)
        result = self._outcome.of(utterance)[1] if utterance.judgement.promising else None
        if not isinstance(result, Heard):
            return phase, []
        self._close(utterance.bursts)
        return Quiet(), [replace(result, doubtful=True)]

    def _decide(self, phase: Gathering) -> Step:
        utterance, result = self._outcome.of(self._judge.in_the_end(self._up_to_date(phase.utterance)))
        span = utterance.judgement.best.span if utterance.judgement.best else utterance.bursts
        if isinstance(result, Heard) and self._lexicon.is_move(result.text) and not self._setting.against_the_clock:
            return Holding(utterance, span, result), [replace(result, may_go_on=True)]
        if result and not isinstance(result, Overheard):
            self._close(span)
        if isinstance(result, Key):
            self._open()
        return Quiet(), [result] if result else []

    def _go_on(self, phase: Holding, burst: Burst) -> Step:
        sequel = Utterance(self._lexicon.after(phase.heard.text))
        if not burst.drowned_by(loudest(phase.bursts)):
            sequel = self._judge.grown(sequel, burst)
        return (Continuing(phase, sequel, self._due(sequel)), []) if sequel.bursts else self._think_again(phase)

    def _gather_sequel(self, phase: Continuing, burst: Burst) -> Step:
        grown = self._judge.grown(phase.utterance, burst)
        return Continuing(phase.held, grown, self._due(grown)), []

    def _decide_sequel(self, phase: Continuing) -> Step:
        held, sequel = phase.held, phase.utterance
        best, result = sequel.judgement.best, self._outcome.of_sequel(sequel, held.heard)
        if not (best and result):
            return self._think_again(held)
        if isinstance(result, Heard) and sequel.lexicon.in_full(best.text) != best.text:
            return Holding(sequel, (*held.bursts, *best.span), result), [replace(result, may_go_on=True)]
        before = [] if is_stop(sequel) else self._let_go(held)[1]
        self._close(best.span)
        return Quiet(), [*before, result]

    def _think_again(self, held: Holding) -> Step:
        """A move from which the voice goes on in other words may have been the start of a sentence."""
        judgement = self._judge.again(held.move)
        if judgement.sure:
            return held, []
        if judgement.promising or held.move.judgement.sure:  # what was acknowledged is at least asked about
            return replace(held, heard=replace(held.heard, doubtful=True)), []
        return Gathering(Utterance(self._lexicon, held.bursts, is_talk=True), self.now + _WAIT_TALK), []

    def _let_go(self, phase: Holding) -> Step:
        self._close(phase.bursts)
        return Quiet(), [self._outcome.unless_clipped(phase.heard, phase.bursts)]

    def _drop(self, _: Phase) -> Step:
        return Quiet(), []

    # What is not listed leaves the phase as it is. Words of one breath never reach the next question.
    _TABLE: ClassVar[dict[tuple[type, Happening], Callable[..., Step]]] = {
        (Quiet, "burst"): _begin,
        (Quiet, "near voice"): _single_out,
        (Gathering, "burst"): _gather,
        (Gathering, "near voice"): _single_out,
        (Gathering, "talk key"): _drop,
        (Gathering, "wait over"): _decide,
        (Holding, "burst"): _go_on,
        (Holding, "new question"): _drop,
        (Holding, "wait over"): _let_go,
        (Continuing, "burst"): _gather_sequel,
        (Continuing, "new question"): _drop,
        (Continuing, "wait over"): _decide_sequel,
    }

    def _open(self) -> None:
        self._setting.open_until = self.now + _OPEN_FOR * self._setting.attention.patience

    def _close(self, command: Bursts) -> None:
        self._around.take_for_command(command)
        self._setting.open_until = -math.inf

    def _up_to_date(self, utterance: Utterance) -> Utterance:
        """The question may change in mid-word."""
        return utterance if utterance.lexicon is self._lexicon else self._judge.anew(utterance, self._lexicon)

    def _due(self, utterance: Utterance) -> float:
        judgement, lexicon, attention = utterance.judgement, utterance.lexicon, self._setting.attention
        text = judgement.best.text if judgement.best else ""
        if self._is_hurried(utterance):
            return utterance.bursts[-1].end + _WAIT_BRISK
        if not judgement.promising:
            wait = _WAIT_UNCLEAR if attention.record else PHRASE_PAUSE if lexicon.before else _WAIT_TALK
        elif lexicon.unfinished(text):
            wait = _WAIT_PIECE if isinstance(lexicon.meaning(text), Partial | Meant) else _WAIT_TALK
        else:
            wait = _WAIT_CLEAR if judgement.sure and text and text not in lexicon.openers else _WAIT_UNCLEAR
        return utterance.bursts[-1].end + wait * attention.patience

    def _is_hurried(self, utterance: Utterance) -> bool:
        """Whether it must not wait for what may follow: steering, or "stop" over the narrator."""
        best = utterance.judgement.best
        if not (best and utterance.judgement.promising and isinstance(utterance.lexicon.meaning(best.text), Meant)):
            return False
        return self._setting.against_the_clock or (is_stop(utterance) and self._around.is_narrated(best.span))

    def _breath_ends(self, held: Holding, sound_goes_on: bool) -> float:
        return held.bursts[-1].end + _BREATH * self._setting.attention.patience + _LONGEST_SEQUEL * sound_goes_on

    def _has_listened_long_enough(self) -> bool:
        """To a sound that keeps a command waiting."""
        match self._phase:
            case Gathering(utterance, due) | Continuing(_, utterance, due) if utterance.judgement.promising:
                return self.now >= due and self._finder.speaking_for(loudest(utterance.bursts)) > _PEEK
            case (Holding() as held) | Continuing(held):
                return self.now >= self._breath_ends(held, sound_goes_on=True)
        return False

    def _wait_is_over(self) -> bool:
        match self._phase:
            case Holding(bursts=bursts) as held:
                return self.now >= self._breath_ends(held, self._finder.sounds_beside(loudest(bursts)))
            case Continuing(held, utterance) if not utterance.judgement.promising and self._has_listened_long_enough():
                return True
            case Gathering(utterance, due) | Continuing(_, utterance, due) if self.now >= due:
                return self._is_hurried(utterance) or not self._finder.speaking_for(loudest(utterance.bursts))
        return False
