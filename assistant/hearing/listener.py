"""Turns blocks of sound into what was meant for the game. It has no thread, and no clock but the sound itself.

Bursts of sound gather into an utterance, which is read anew after each. It is decided once its wait has passed with no
further burst: a clear command waits for a moment, a doubtful one longer, and a piece of a command for seconds.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from assistant.audio.echo.canceller import Echo
from assistant.audio.wav import Samples
from assistant.dialogue import Attention, BreathOver, Heard, Key, Recorded, Switch
from assistant.dialogue.meanings import Meant, Partial
from assistant.hearing import cuts
from assistant.hearing.backdrop import Backdrop, Bursts, loudest, pitch_of, speaks_on, voicing
from assistant.hearing.breath import Breath
from assistant.hearing.bursts import Burst, BurstFinder
from assistant.hearing.engines.base import Engine
from assistant.hearing.foreground import Foreground
from assistant.hearing.judge import Judge, Reading, Trust
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.taught import Role, TaughtSounds
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary

Result = Heard | BreathOver | Recorded | Switch | Key

# Seconds of quiet after which an utterance is decided.
_WAIT_BRISK, _WAIT_CLEAR, _WAIT_TALK, _WAIT_UNCLEAR, _WAIT_SEQUEL, _WAIT_PIECE = 0.12, 0.22, 0.3, 0.68, 0.9, 3.0
_LATE_THOUGHT = 5.0
_LEAD_IN_SECONDS = 1.2
_PEEK = 0.4  # seconds of a burst that show whether it is a word or a clatter
_OPEN_FOR = 6.0  # how long the talk key or the wake word holds
_SHOUTING_ON = 1.2  # children are late with the countdown's last number
_LONGEST_UTTERANCE = 14.0
_MOST_FAILURES = 3  # readings in a row without a command, after which the rest of a sentence is not read
_LEAD_OVER_TALK = -1.5  # over free-form words, in log likelihood
_SYLLABLE, _SHORT = 5, 15  # voiced frames


@dataclass(frozen=True)
class _Utterance:
    bursts: Bursts
    reading: Reading
    lexicon: Lexicon | None = None  # that it was read with
    taught: Role | None = None
    failures: int = 0
    dropped: str | None = None  # a close call that the voice went on from

    @property
    def start(self) -> float:
        return self.bursts[0].start

    @property
    def end(self) -> float:
        return self.bursts[-1].end

    @property
    def promising(self) -> bool:
        return self.reading.trust >= Trust.DOUBTFUL or self.taught is not None


class Listener:
    """With no engine it hears only taught sounds."""

    def __init__(self, lang: str, engine: Engine | None, taught: TaughtSounds | None = None) -> None:
        self._knows = engine.knows if engine else lambda _: False
        self._judge, self._taught = Judge(engine) if engine else None, taught
        self._lexicon, self._attention = Lexicon(Vocabulary(lang, None, ()), self._knows), Attention("asleep")
        self._finder, self._foreground = BurstFinder(), Foreground()
        self._backdrop = Backdrop(self._words_in, self._lexicon.sound)
        self._narration = self._backdrop.narration
        self._pending: _Utterance | None = None
        self._breath: Breath | None = None
        self._due = self._open_until = self._shouting_until = self._decided_at = -math.inf

    @property
    def now(self) -> float:
        """Seconds of sound so far."""
        return self._finder.now

    def expect(self, vocabulary: Vocabulary, attention: Attention) -> None:
        if self._lexicon.vocabulary is not vocabulary:
            self._breath = None
            self._lexicon = Lexicon(vocabulary, self._knows)
        if self._attention.counting:
            self._shouting_until = self.now + _SHOUTING_ON
        self._attention = attention
        if self._taught:
            self._taught.refresh()

    def prepare(self) -> None:
        """Does now what the first utterance for this question would have to wait for."""
        if self._judge and self._lexicon.grammar:
            self._lexicon.fits(self._lexicon.grammar[0])
            self._lexicon.prepare()

    def push(self) -> None:
        self._open_until = self.now + _OPEN_FOR * self._attention.patience
        self._pending = None

    def feed(self, samples: Samples, narration: str = "", echo: Echo | None = None) -> list[Result]:
        """Takes one block, with its `echo` while the speaker sounds."""
        burst = self._finder.feed(samples)
        if narration or echo:
            self._narration.note(self.now, narration, samples, echo or Echo(samples, np.zeros_like(samples)))
        if burst:
            self._gather(burst)
        if (near := self._foreground.feed(self._finder.latest)) and (results := self._over_talk(near)):
            return results
        if not self._pending:
            return self._end_breath()
        if self.now < self._due:
            return []
        speaking = self._finder.speaking_for(loudest(self._pending.bursts))
        if self._pending.promising and self._hurried(self._pending):
            speaking = 0.0
        elif self._pending.promising and speaking > _PEEK and (burst := self._finder.finish()):
            self._gather(burst)
            speaking = max(self._due - self.now, 0.0)
        return [] if speaking else self._decide(self._pending)

    def finish(self) -> list[Result]:
        """The sound has run out."""
        if burst := self._finder.finish():
            self._gather(burst)
        decided = self._decide(self._pending) if self._pending else []
        breath, self._breath = self._breath, None
        return [*decided, BreathOver()] if breath else decided

    def _over_talk(self, burst: Burst) -> list[Result]:
        """A move that stands out from talk is asked about, unless it was heard in the usual way."""
        heard_already = self._breath or burst.start < self._decided_at or (self._pending and self._pending.promising)
        if not self._judge or heard_already or self._attention.mode != "open" or self._attention.record:
            return []
        if self._against_the_clock or self._narration.over(burst):
            return []
        reading = self._judge.read(cuts.alone(self._finder, burst.start, burst.end), pitch_of((burst,)), self._lexicon)
        if reading.trust < Trust.DOUBTFUL or not isinstance(self._lexicon.meaning(reading.text), Meant):
            return []
        if not reading.agreed and reading.lead < _LEAD_OVER_TALK:  # a word that its speaker stressed
            return []
        self._pending, self._decided_at = None, self.now
        return self._in_its_breath(Heard(reading.text, True, reading.rival), (burst,))

    def _end_breath(self) -> list[Result]:
        breath = self._breath
        if breath is None:
            return []
        if not breath.is_over(self.now, self._attention.patience, self._finder.sounds_above(breath.faintest_sequel)):
            return []
        self._breath = None
        return [BreathOver()]

    @property
    def _lexicon_now(self) -> Lexicon:
        return self._breath.lexicon if self._breath else self._lexicon

    def _gather(self, burst: Burst) -> None:
        old = self._pending
        is_tail = burst.start < self._decided_at and burst.end < self._decided_at + _WAIT_TALK  # of the last command
        if is_tail or self._narration.is_residue(burst) or (old and burst.drowned_by(loudest(old.bursts))):
            return
        if self._breath and (burst.peak < self._breath.faintest_sequel or burst.start < self._breath.bursts[-1].end):
            return
        if old and loudest(old.bursts).drowned_by(burst):
            old = self._pending = None
        bursts = (*old.bursts, burst) if old else (burst,)
        if self._attention.record:
            if old or burst.stands_out:
                self._hold(_Utterance(bursts, Reading(Trust.TALK)), _WAIT_UNCLEAR * self._attention.patience)
        elif old and (old.failures >= _MOST_FAILURES or sum(b.end - b.start for b in bursts) > _LONGEST_UTTERANCE):
            self._backdrop.let_pass(old.bursts)
            self._hold(_Utterance((burst,), Reading(Trust.TALK), failures=_MOST_FAILURES), _WAIT_TALK)
        elif new := self._grown(old, burst) if old else self._read(bursts):
            if not new.promising:
                new = replace(new, failures=(old.failures if old else 0) + (new.reading.trust > Trust.NOISE))
            if old or self._breath or new.promising or new.reading.trust > Trust.NOISE:
                self._hold(new, self._wait(new))
            elif voicing(bursts) >= _SHORT:
                self._backdrop.let_pass(bursts, wordy=False)

    def _grown(self, old: _Utterance, burst: Burst) -> _Utterance | None:
        """The utterance with one more burst, or that burst alone; None if the burst is mere noise."""
        apart = burst.start - old.end > _WAIT_TALK
        if old.promising and apart and not burst.pitches:
            return None
        new = self._read((*old.bursts, burst))
        if new.reading.text == old.dropped and not new.taught:
            return replace(old, bursts=new.bursts)
        same = (new.reading.text, new.taught) == (old.reading.text, old.taught)
        if new.promising and not (same and new.reading.trust <= old.reading.trust):
            return new
        if old.reading.trust == Trust.DOUBTFUL and not old.taught and speaks_on(old.bursts, burst):
            new = replace(new, reading=Reading(Trust.TALK), taught=None, dropped=old.reading.text)
        elif old.promising and (new.promising or not self._backdrop.are_talk((burst,))):
            next_begins = self._lexicon.vocabulary.chains and not apart and voicing((burst,)) >= _SYLLABLE
            return replace(old, bursts=new.bursts) if next_begins else None
        unrelated = apart or voicing(old.bursts) < _SHORT or self._attention.counting or self._narrated(old.bursts)
        if unrelated and (alone := self._read((burst,))).promising:
            self._backdrop.let_pass(old.bursts, old.reading.trust > Trust.NOISE)
            return alone
        return new

    def _hold(self, utterance: _Utterance, wait: float) -> None:
        self._pending, self._due = utterance, utterance.end + wait

    def _read(self, bursts: Bursts) -> _Utterance:
        lexicon, attention = self._lexicon_now, self._attention
        samples, reading = self._sound(bursts), Reading(Trust.TALK)
        invited = bursts[0].start < self._open_until or self._breath is not None
        if self._judge and (invited or attention.mode != "push"):
            if not (invited or self._against_the_clock) and self._backdrop.in_conversation(bursts):
                reading = self._judge.glance(samples, lexicon, lexicon.unmistakable)
            else:
                reading = self._judge.read(samples, pitch_of(bursts), lexicon)
                if (
                    reading.trust < Trust.DOUBTFUL
                    and not lexicon.is_negated(reading.text)
                    and (word := cuts.after_false_starts(self._finder, bursts)) is not None
                ):
                    stammered = self._judge.glance(word, lexicon, lexicon.is_whole_move)
                    reading = replace(stammered, trust=Trust.DOUBTFUL) if stammered.trust == Trust.SURE else reading
        if self._is_echo(bursts, reading):
            return _Utterance(bursts, Reading(Trust.TALK), lexicon)
        role = None
        # A player's own sound may well be a word. But where anybody may answer, a clear command comes first.
        outranked = attention.player is None and reading.agreed and isinstance(lexicon.meaning(reading.text), Meant)
        if self._taught and attention.mode != "asleep" and loudest(bursts).stands_out and not outranked:
            role = self._taught.match(samples, attention.player)
        if role in ("yes", "no") and not isinstance(lexicon.meaning(role), Meant):
            role = None
        return _Utterance(bursts, reading, lexicon, role)

    def _is_echo(self, bursts: Bursts, reading: Reading) -> bool:
        """Whether these are the narrator's words, or the countdown's, shouted along."""
        heard = set(self._lexicon.sound(reading.text))
        if not heard or reading.trust < Trust.MISSED:
            return False
        shouting = self._attention.counting or bursts[0].start < self._shouting_until
        if shouting and all(word.isdecimal() for word in heard):
            return True
        narrated = heard <= set(self._lexicon.sound(self._narration.over(bursts[-1])))
        return narrated and not self._narration.is_a_player(loudest(bursts))

    def _narrated(self, bursts: Bursts) -> bool:
        return bool(self._narration.over(bursts[-1]))

    @property
    def _against_the_clock(self) -> bool:
        ask = self._lexicon.vocabulary.ask
        return self._attention.counting or bool(ask and ask.brisk)

    def _hurried(self, utterance: _Utterance) -> bool:
        """Whether it must not wait for what may follow: steering, or "stop" over the narrator."""
        meaning = self._lexicon.meaning(utterance.reading.text)
        if not isinstance(meaning, Meant):
            return False
        return self._against_the_clock or (self._is_stop(utterance.reading.text) and self._narrated(utterance.bursts))

    def _wait(self, utterance: _Utterance) -> float:
        reading, lexicon, patience = utterance.reading, self._lexicon_now, self._attention.patience
        if utterance.taught:
            return _WAIT_TALK * patience
        if reading.trust < Trust.MISSED:
            awaited = utterance.start < self._open_until or self._leads_in(utterance.bursts)
            return _WAIT_SEQUEL * patience if awaited else _WAIT_TALK
        if reading.trust == Trust.MISSED or not reading.text:
            return _WAIT_UNCLEAR * patience
        if lexicon.unfinished(reading.text):
            piece = isinstance(lexicon.meaning(reading.text), Partial | Meant)
            return (_WAIT_PIECE if piece else _WAIT_SEQUEL) * patience
        if self._hurried(utterance):
            return _WAIT_BRISK
        clear = reading.trust == Trust.SURE and reading.text not in lexicon.openers
        return (_WAIT_CLEAR if clear else _WAIT_UNCLEAR) * patience

    def _leads_in(self, bursts: Bursts) -> bool:
        """Whether a command may follow as the rest of this sentence."""
        brief = bursts[-1].end - bursts[0].start < _LEAD_IN_SECONDS and voicing(bursts) >= _SYLLABLE
        listening = self._attention.mode == "open" and not self._against_the_clock and not self._narrated(bursts)
        return (
            brief
            and listening
            and not self._backdrop.before(bursts)
            and self._lexicon.is_lead_in(self._words_in(bursts))
        )

    def _decide(self, utterance: _Utterance) -> list[Result]:
        self._pending = None
        if self._attention.record:
            result = self._recorded(self._read(utterance.bursts))
        else:
            if utterance.lexicon is not self._lexicon_now and utterance.failures < _MOST_FAILURES:
                utterance = self._read(utterance.bursts)  # the question has changed since
            result = (
                self._taught_result(utterance.bursts, utterance.taught) if utterance.taught else self._said(utterance)
            )
        if result is None:
            self._backdrop.let_pass(utterance.bursts, utterance.reading.trust > Trust.NOISE)
            return self._went_on(utterance)
        self._backdrop.take_command(utterance.bursts)
        self._decided_at = self.now
        self._open_until = self.now + _OPEN_FOR * self._attention.patience if isinstance(result, Key) else -math.inf
        if utterance.taught:  # like a switch, it has no second thoughts
            held, self._breath = self._breath, None
            return [BreathOver(), result] if held else [result]
        return self._in_its_breath(result, utterance.bursts)

    def _in_its_breath(self, result: Result, bursts: Bursts) -> list[Result]:
        before, self._breath = self._breath, None
        if not isinstance(result, Heard):
            return [BreathOver(), result] if before else [result]
        text = before.lexicon.in_full(result.text) if before else result.text
        adds = before is not None and text != result.text
        ended: list[Result] = [BreathOver()] if before and not adds and not self._is_stop(text) else []
        if self._against_the_clock or not (adds or self._lexicon.is_whole_move(text)):
            return [*ended, result]
        # What was said first still counts where the rest only adds to it, and so does any doubt of it.
        alone = self._lexicon.meaning(result.text) == self._lexicon.meaning(text)
        inherited = bool(before and adds and before.heard.doubtful and not alone)
        heard = replace(result, text=text, doubtful=result.doubtful or inherited, may_go_on=True)
        self._breath = Breath(heard, bursts, self._lexicon.after(text))
        return [*ended, heard]

    def _went_on(self, utterance: _Utterance) -> list[Result]:
        """A move from which the voice goes on in other words may have been the start of a sentence."""
        breath, bursts = self._breath, utterance.bursts
        if not breath or voicing(bursts) < _SYLLABLE:
            return []
        if self._narrated(bursts) and not self._narration.is_outspoken(loudest(bursts)):
            return []
        as_loud = speaks_on(breath.bursts, loudest(bursts))
        if not as_loud and not (utterance.reading.trust > Trust.NOISE and self._backdrop.are_talk(bursts)):
            return []  # a clatter
        unsure = breath.heard.doubtful or breath.heard.text in self._lexicon.openers
        if unsure and as_loud and self._backdrop.are_talk(bursts):
            self._breath = None
            return [BreathOver(withdrawn=True)]
        self._breath = replace(breath, heard=replace(breath.heard, doubtful=True))
        return [self._breath.heard]

    def _is_stop(self, text: str) -> bool:
        meaning = self._lexicon.meaning(text)
        return isinstance(meaning, Meant) and meaning.choice.command == "stop"

    def _recorded(self, utterance: _Utterance) -> Result | None:
        if utterance.reading.agreed and isinstance(self._lexicon.meaning(utterance.reading.text), Meant):
            return Heard(utterance.reading.text)
        if self._narrated(utterance.bursts):
            return None
        return Recorded(self._finder.cut(utterance.start - cuts.LEAD_OUT, utterance.end + cuts.LEAD_OUT))

    def _taught_result(self, bursts: Bursts, role: Role) -> Result | None:
        if self._backdrop.follows_talk(bursts) if self._judge else self._backdrop.before(bursts):
            return None
        if role == "next" or role == "choose":
            return Switch(role)
        return Heard(Words(self._lexicon.lang)(f"host.{role}.label"))

    def _said(self, utterance: _Utterance) -> Result | None:
        reading, bursts, mode = utterance.reading, utterance.bursts, self._attention.mode
        invited = utterance.start < self._open_until
        if dictated := self._dictated(utterance):
            return dictated
        if self._breath:
            fits = utterance.promising and self._breath.lexicon.goes_on(reading.text)
            return Heard(reading.text, reading.trust < Trust.SURE) if fits else None
        addressed, sure = invited or reading.called, reading.trust == Trust.SURE
        if reading.trust < Trust.MISSED:
            return Heard("") if invited and self._backdrop.are_talk(bursts) else None
        if not addressed and (mode in ("wake", "push") or not self._stands_apart(utterance)):
            return None
        # A question or a complaint would only feed the echo, the shouting or the talk that caused it.
        reticent = mode == "asleep" or self._narrated(bursts) or self._against_the_clock
        if reading.called and not reading.text:
            return Key("talk") if utterance.promising and mode != "asleep" and (sure or not reticent) else None
        meaning = self._lexicon.meaning(reading.text)
        urgent = self._hurried(utterance) or self._answers_over_the_narrator(utterance)
        if isinstance(meaning, Meant) and utterance.promising and (sure or not reticent or urgent):
            amid_talk = not (addressed or self._against_the_clock) and self._backdrop.talk_goes_on(bursts)
            if amid_talk and reading.text in self._lexicon.openers:
                return None
            return Heard(
                reading.text, amid_talk or self._is_afterthought(utterance) or not sure, None if sure else reading.rival
            )
        if reticent:
            return None
        if meaning and (sure or (addressed and utterance.promising)):
            return Heard(reading.text, not sure)
        return Heard("") if addressed or reading.aimed else None

    def _is_afterthought(self, utterance: _Utterance) -> bool:
        """Whether a move may belong to the command before it, which has been carried out already."""
        text, since = utterance.reading.text, utterance.start - self._decided_at
        if self._against_the_clock or not self._lexicon.is_whole_move(text):
            return False
        return since < _WAIT_TALK or (since < _LATE_THOUGHT and self._lexicon.opens_with_second_thought(text))

    def _dictated(self, utterance: _Utterance) -> Heard | None:
        """A few words that are no command, where the question takes any."""
        ask, bursts = self._lexicon.vocabulary.ask, utterance.bursts
        invited = self._attention.mode == "open" or utterance.start < self._open_until
        if not (ask and ask.dictation and self._judge and invited) or utterance.reading.trust == Trust.SURE:
            return None
        if (
            self._breath
            or self._narrated(bursts)
            or not loudest(bursts).stands_out
            or not self._stands_apart(utterance)
        ):
            return None
        text = self._judge.dictation(self._sound(bursts), self._lexicon)
        return (
            Heard(text, dictated=True)
            if text and self._lexicon.meaning(text) is None and not utterance.promising
            else None
        )

    def _answers_over_the_narrator(self, utterance: _Utterance) -> bool:
        """Whether it is a move that cannot be an echo, and so is worth a question."""
        is_move = self._attention.mode != "asleep" and self._lexicon.is_whole_move(utterance.reading.text)
        return is_move and self._narration.is_outspoken(loudest(utterance.bursts))

    def _stands_apart(self, utterance: _Utterance) -> bool:
        """Whether it is more than a noise, or the end of somebody's sentence."""
        reading, before = utterance.reading, self._backdrop.before(utterance.bursts)
        if self._against_the_clock:
            return True
        if reading.trust < Trust.SURE and self._backdrop.overshadowed(utterance.bursts):
            return False
        if not before:
            return True
        after_pause = utterance.start - before[-1].end > _WAIT_TALK
        if after_pause and reading.trust == Trust.SURE and self._lexicon.unmistakable(reading.text):
            return self._may_follow(before[-1:])
        return not self._backdrop.follows_talk(utterance.bursts)

    def _may_follow(self, last: Bursts) -> bool:
        """Not in "don't … open door three". After other words than a lead-in, it will be asked about."""
        words = () if self._narrated(last) else self._words_in(last)
        if words and not self._lexicon.is_lead_in(words):
            self._backdrop.take_for_talk(last)
        return not self._lexicon.ends_in_a_negation(words)

    def _words_in(self, bursts: Bursts) -> tuple[str, ...]:
        return self._judge.words(self._sound(bursts), self._lexicon) if self._judge else ()

    def _sound(self, bursts: Bursts) -> Samples:
        return cuts.in_a_row(self._finder, bursts, self._decided_at)
