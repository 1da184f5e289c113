"""Judges an utterance anew as each burst comes: which stretches of it to read, and what they come to."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from assistant.audio.wav import Samples
from assistant.dialogue import Attention
from assistant.hearing import trust
from assistant.hearing.candidates import Candidate, Passes
from assistant.hearing.engines.base import Engine
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.sound import cuts
from assistant.hearing.sound.bursts import Burst, BurstFinder, Bursts, is_speech, loudest, seconds_of
from assistant.hearing.soundscape import Soundscape, own_features
from assistant.hearing.taught.matching import TaughtWords
from assistant.hearing.trust import ASK, FAINT, Judgement

PHRASE_PAUSE = 0.3  # seconds
_INVITED = 2.0  # log odds that the talk key adds, or a race against the clock
_MOST_FAILURES = 3  # readings in a row without a command, after which a sentence is no longer read whole
_A_WORD_OR_TWO, _A_FEW_WORDS = 0.5, 1.5  # seconds


@dataclass(frozen=True)
class Utterance:
    lexicon: Lexicon  # that it was read with
    bursts: Bursts = ()
    judgement: Judgement = field(default_factory=Judgement)
    search: Passes | None = None  # of the whole
    failures: int = 0
    is_talk: bool = False  # so that it is no longer read whole


@dataclass
class Setting:
    """How the game listens at this moment. Times are in seconds of sound."""

    attention: Attention = field(default_factory=lambda: Attention("asleep"))
    brisk: bool = False
    open_until: float = -math.inf  # after the talk key or the wake word
    shouting_until: float = -math.inf  # after a countdown

    @property
    def against_the_clock(self) -> bool:
        return self.brisk or self.attention.counting

    def may_be_shouted(self, burst: Burst) -> bool:
        return self.attention.counting or burst.start < self.shouting_until

    def invites(self, span: Bursts) -> bool:
        return span[0].start < self.open_until


class Judge:
    def __init__(
        self, engine: Engine | None, taught: TaughtWords, finder: BurstFinder, around: Soundscape, setting: Setting
    ) -> None:
        self._engine, self._taught, self._finder, self._around, self._setting = engine, taught, finder, around, setting

    def grown(self, old: Utterance, burst: Burst) -> Utterance:
        """The whole is read, and also its last phrase alone. Commands found before are weighed again beside them."""
        whole, lexicon = (*old.bursts, burst), old.lexicon
        if old.bursts and burst.drowned_by(loudest(old.bursts)):
            return old
        if self._setting.attention.record:
            return Utterance(lexicon, whole if old.bursts or burst.stands_out else ())
        found = [one for one in old.judgement.contenders if not (one.is_piece and burst.is_speech)]
        phrase, search = _last_phrase(whole), None
        stray = bool(old.bursts) and phrase == (burst,) and not burst.is_speech
        if not (old.is_talk or stray):
            search, found = self._read(whole, lexicon, found)
        if phrase != whole and not self._weigh(found, lexicon).sure:
            before = [one for one in whole[: -len(phrase)] if one.is_speech and not self._around.narration.over(one)]
            whole_fits = self._weigh(found, lexicon).promising
            found = self._read(phrase, lexicon, found, amid_talk=seconds_of(before) > _A_WORD_OR_TWO)[1]
            found = [one for one in found if not (whole_fits and one.is_piece and one.span == phrase)]
        judgement = self._weigh(found, lexicon)
        if not (burst.is_speech or (judgement.promising and judgement.best and burst in judgement.best.span)):
            return replace(old, judgement=self.again(old))
        failures = old.failures + (not judgement.promising)
        return Utterance(lexicon, whole, judgement, search, failures, old.is_talk or failures >= _MOST_FAILURES)

    def anew(self, old: Utterance, lexicon: Lexicon) -> Utterance:
        search, found = (None, []) if old.is_talk else self._read(old.bursts, lexicon, [])
        return replace(old, lexicon=lexicon, judgement=self._weigh(found, lexicon), search=search)

    def again(self, utterance: Utterance) -> Judgement:
        """In the light of what has sounded since."""
        return self._weigh(utterance.judgement.contenders, utterance.lexicon)

    def in_the_end(self, utterance: Utterance) -> Utterance:
        """Nothing more has come, which speaks for a reading that needs no more."""
        whole = [one for one in utterance.judgement.contenders if not utterance.lexicon.unfinished(one.text)]
        is_torn = whole and whole[0] is not utterance.judgement.best
        return replace(utterance, judgement=self._weigh(whole, utterance.lexicon)) if is_torn else utterance

    def over_talk(self, burst: Burst, lexicon: Lexicon) -> Utterance:
        """A voice that stands out, with no pause around it."""
        attention, around = self._setting.attention, self._around
        heard_otherwise = attention.record or self._setting.against_the_clock or burst.start < around.command_end
        if heard_otherwise or attention.mode != "open" or around.narration.over(burst):
            return Utterance(lexicon)
        burst = self._finder.with_speech(burst)
        search = self._search((burst,), lexicon, cuts.alone(self._finder, burst.start, burst.end), over_talk=True)
        return Utterance(lexicon, (burst,), self._weigh(search.glance(lexicon.is_move) if search else [], lexicon))

    def last_look(self, utterance: Utterance) -> tuple[str, Judgement]:
        """Any words that it may hold. Finding them is costly, so this is for what would else be given up."""
        search = utterance.search or self._search(utterance.bursts, utterance.lexicon, self._sound(utterance.bursts))
        words, found = search.in_any_words() if search else ("", [])
        return words, self._weigh([*utterance.judgement.contenders, *found], utterance.lexicon)

    def with_words_left_out(self, utterance: Utterance) -> Utterance:
        """They may have been "don't", which the free pass may hear or miss."""
        lexicon, best = utterance.lexicon, utterance.judgement.best
        negated = best and not lexicon.negates(best.text) and lexicon.negates(self.last_look(utterance)[0])
        return replace(utterance, judgement=Judgement() if negated else replace(utterance.judgement, sure=False))

    def _read(
        self, span: Bursts, lexicon: Lexicon, others: Sequence[Candidate], amid_talk: bool = False
    ) -> tuple[Passes | None, list[Candidate]]:
        attention, found = self._setting.attention, list(others)
        taught = [] if attention.mode == "asleep" else self._taught.candidates(span, lexicon, attention.player)
        search = self._search(span, lexicon, self._sound(span))
        if search and amid_talk:
            found += search.glance(lexicon.is_unmistakable)
        elif search:
            judgement, hope = Judgement(), FAINT if seconds_of(span) < _A_FEW_WORDS else ASK
            for candidates in search.deepening(lambda: judgement.chance >= hope):
                found = [*others, *candidates]
                if (judgement := self._weigh(candidates, lexicon)).sure:
                    break
            if not judgement.promising and (word := cuts.after_false_starts(self._finder, span)) is not None:
                stammer = self._search(span, lexicon, word, stammered=True)
                found += stammer.glance(lexicon.is_move) if stammer else []
        if self._weigh(taught, lexicon).sure and attention.player:  # a player's own sound may well be some word
            found = [one for one in found if one.span != span or self._taught.lacks(one, lexicon, attention.player)]
        elif taught and not attention.player and self._weigh(found, lexicon).sure:
            taught = []  # where anybody may answer, a clear command comes first
        return search, [*found, *taught]

    def _search(self, span: Bursts, lexicon: Lexicon, samples: Samples, **shown: float) -> Passes | None:
        listens = self._setting.attention.mode != "push" or self._setting.invites(span) or lexicon.before
        return Passes(self._engine, lexicon, span, samples, shown) if self._engine and listens else None

    def _sound(self, span: Bursts) -> Samples:
        return cuts.in_a_row(self._finder, span, self._around.quiet_since(span))

    def _weigh(self, candidates: Iterable[Candidate], lexicon: Lexicon) -> Judgement:
        every = list(candidates)
        kept = [one for one in every if not (self._is_echo(one, lexicon) or _is_negated(one, every, lexicon))]
        return trust.judged(kept, self._log_odds(kept), lexicon.lang) if kept else Judgement()

    def _log_odds(self, candidates: Sequence[Candidate]) -> list[float]:
        """Whoever has pressed the talk key, or steers against the clock, is speaking to the game whatever goes on.

        Talk is no reason to stay asleep either, since it is why the game was told to.
        """
        asleep = self._setting.attention.mode == "asleep"
        invited = [self._setting.against_the_clock or self._setting.invites(one.span) for one in candidates]
        rows = [
            {**one.features, **own_features(one.span)}
            | ({} if is_invited or asleep else dict(self._around.features(one.span, bool(one.features.get("numbers")))))
            for one, is_invited in zip(candidates, invited, strict=True)
        ]
        return [odds + _INVITED * one for odds, one in zip(trust.fitted().log_odds(rows), invited, strict=True)]

    def _is_echo(self, candidate: Candidate, lexicon: Lexicon) -> bool:
        """Whether these are the narrator's words, or the countdown's, shouted along."""
        heard, narration = set(lexicon.sound(candidate.text)), self._around.narration
        if self._setting.may_be_shouted(candidate.span[0]) and heard and all(map(str.isdecimal, heard)):
            return True
        narrated = bool(heard) and heard <= set(lexicon.sound(narration.over(candidate.span[-1])))
        return narrated and not narration.is_a_player(loudest(candidate.span))


def _is_negated(candidate: Candidate, every: Sequence[Candidate], lexicon: Lexicon) -> bool:
    """A "don't" is short, and easily left out by every pass but the free one."""
    if candidate.taught or lexicon.negates(candidate.text):
        return False
    around = (one.freely for one in every if one.span[-1] in candidate.span)
    return any(text and lexicon.negates(text) and lexicon.gist(text) != candidate.gist for text in around)


def _last_phrase(bursts: Bursts) -> Bursts:
    """What follows the last pause, or a noise."""
    for at in reversed(range(1, len(bursts))):
        if bursts[at].start - bursts[at - 1].end > PHRASE_PAUSE or not is_speech(bursts[:at]):
            return bursts[at:]
    return bursts
