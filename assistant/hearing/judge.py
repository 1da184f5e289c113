"""Decides what an utterance says, and how sure that is.

A recogniser that knows only the game's phrases finds one in anything. So its guess is held against a second pass that
may use any word of the language: a command stands only if no other words fit the sound much better.
"""

import difflib
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from assistant.audio.wav import RATE, Samples
from assistant.dialogue.meanings import CalledOff, Illegal, Meant, Several, Understanding
from assistant.hearing.engines.base import Engine, Guess
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.shaping import versions

# How far a guess may trail the best free-form words, in log likelihood.
_DOUBTFUL, _MISSED = -2.8, -3.8
_SURE = 4.0  # a long command needs more, lest its good words hide a bad one
_ASIDE = 3.0
_SLACK, _MOST_SLACK = 1.25, 4.0  # for each further word of a whole move, which talk seldom forms by chance
_PADDED = 2.0  # against a lone word among small ones, as "we nope" is heard for "window"
_CLOSE = 1.5  # a second guess this near is a rival
_FAR_AHEAD = 12.0  # free-form words that trail by this much are no rival
_ONE_WORD_SECONDS = 1.5
_SENTENCE_GAP = 4.0  # a guess at a sentence that trails the best by more is none
_ALIKE, _MUCH_ALIKE = 0.7, 0.85  # the share of letters that both passes agree on
_LONGEST_DICTATION = 5  # words
_SHORT, _RAMBLING = 3, 5  # words


class Trust(IntEnum):
    NOISE = 0
    TALK = 1
    MISSED = 2  # close to a command, but too far to ask about
    DOUBTFUL = 3
    SURE = 4


@dataclass(frozen=True)
class Reading:
    trust: Trust
    text: str = ""
    rival: str | None = None
    called: bool = False  # the wake word came first
    agreed: bool = False  # the free-form pass heard the same
    lead: float = 0.0  # over the best free-form words
    aimed: bool = False  # it was most likely meant for the game, even if it is no command


class Judge:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._transcribed: tuple[Samples, list[Guess]] | None = None

    def read(self, samples: Samples, pitch: float, lexicon: Lexicon) -> Reading:
        """`pitch` is 0 for a sound with hardly any voice in it."""
        self._transcribed = None
        best = self._best(samples, pitch, lexicon)
        freely: list[str] = self._heard_freely(self._transcribed[0]) if self._transcribed else []
        # A "don't" is short, and easily left out.
        lost_a_not = any(map(lexicon.is_negated, freely)) and not lexicon.is_negated(best.text)
        lost_a_question = any(lexicon.only_asks_about(best.text, text) for text in freely)
        if (lost_a_not or lost_a_question) and best.lead < _SURE:
            return Reading(Trust.TALK, freely[0])
        if best.trust == Trust.SURE and (
            lost_a_not or _is_buried(lexicon, best.text) or _is_strained(lexicon, best, freely)
        ):
            return replace(best, trust=Trust.DOUBTFUL)
        return best

    def _best(self, samples: Samples, pitch: float, lexicon: Lexicon) -> Reading:
        readings, sentence = [], Reading(Trust.NOISE)
        for version in versions(samples, pitch):
            readings.append(self._read(version, lexicon, lexicon.grammar))
            if (
                len(readings) == 1
                and not _is_settled(readings[0], lexicon)
                and (pitch or readings[0].trust > Trust.NOISE)
            ):
                sentence = self._read_sentence(version, lexicon, readings[0].text)
                if sentence.trust == Trust.SURE:
                    return sentence
            if _is_garbled_row(readings[-1], lexicon):
                readings.append(self._read(version, lexicon, lexicon.rows_of_numbers))
            if not _worth_retrying(readings[-1], len(samples) / RATE, pitch, lexicon):
                break

        def rank(reading: Reading) -> tuple[float, ...]:
            whole = reading.trust >= Trust.DOUBTFUL and " " in reading.text and lexicon.is_whole_move(reading.text)
            return reading.agreed and reading.trust == Trust.SURE, whole, reading.trust, reading.agreed, reading.lead

        best = max(readings, key=rank)
        if sentence.trust > best.trust or (
            sentence.trust == best.trust == Trust.DOUBTFUL and sentence.lead > best.lead
        ):
            return sentence
        if best.agreed or len(readings) == 1:
            return best
        # Among several tries one will look good by chance.
        close = [reading for reading in readings if reading.trust >= Trust.DOUBTFUL]
        others = [text for reading in close for text in (reading.text, reading.rival) if text]
        trust = best.trust if best is readings[0] and lexicon.unfinished(best.text) else min(best.trust, Trust.DOUBTFUL)
        return replace(best, trust=trust, rival=_rival(lexicon, best.text, others))

    def glance(self, samples: Samples, lexicon: Lexicon, fits: Callable[[str], bool]) -> Reading:
        """One quick try, in which only some commands count."""
        return self._read(next(versions(samples)), lexicon, lexicon.grammar, fits)

    def words(self, samples: Samples, lexicon: Lexicon) -> tuple[str, ...]:
        """The words of any kind in a sound, without those that noise is often taken for."""
        guesses = self._engine.transcribe(next(versions(samples)))
        return tuple(word for word in lexicon.sound(guesses[0].text if guesses else "") if word not in lexicon.noises)

    def dictation(self, samples: Samples, lexicon: Lexicon) -> str:
        words = " ".join(guess.text for guess in self._transcribe(next(versions(samples)))[:1]).split()
        return " ".join(words) if len(words) <= _LONGEST_DICTATION and not set(words) <= set(lexicon.noises) else ""

    def _heard_freely(self, samples: Samples) -> list[str]:
        return [guess.text for guess in self._transcribe(samples)[:1]]

    def _transcribe(self, samples: Samples) -> list[Guess]:
        if self._transcribed is None or self._transcribed[0] is not samples:
            self._transcribed = samples, self._engine.transcribe(samples)
        return self._transcribed[1]

    def _read_sentence(self, samples: Samples, lexicon: Lexicon, first_heard: str) -> Reading:
        """A command in everyday words. It is sure if another pass means the same."""

        def commands(guesses: list[Guess]) -> list[tuple[Guess, str, Understanding]]:
            near = (guess for guess in guesses if guesses[0].score - guess.score < _SENTENCE_GAP)
            texts = ((guess, lexicon.read(guess.text)[0]) for guess in near)
            return [
                (*one, meaning)
                for one in texts
                if isinstance(meaning := lexicon.meaning(one[1]), Meant | Illegal | CalledOff | Several)
            ]

        guesses = self._engine.decode(samples, lexicon.wide_grammar)
        wide, piece = commands(guesses), lexicon.read(guesses[0].text)[0]
        if not wide and lexicon.begins_a_row(piece) and guesses[0].text in self._heard_freely(samples):
            return Reading(Trust.SURE, piece, agreed=True)  # "double six", and the other dice after a pause
        if not wide or not (free := self._transcribe(samples)):
            return Reading(Trust.NOISE)
        guess, text, meaning = wide[0]
        lead, words = guess.score - free[0].score, len(text.split())
        close = [other for one, other, _ in wide if guess.score - one.score < _CLOSE]
        backing = commands(free)
        close += [other for _, other, _ in backing[:1]] or [lexicon.in_the_singular(text)]
        rival = _rival(lexicon, text, close, lead)
        agreed = (lead >= _MISSED or text == free[0].text) and any(meaning == other for _, _, other in backing)
        alike = difflib.SequenceMatcher(None, text, free[0].text).ratio()
        if agreed and not rival and backing[0][0] is free[0] and (lead >= 0 or alike >= _MUCH_ALIKE):
            return Reading(Trust.SURE, text, agreed=True, lead=lead, aimed=True)
        sure = not rival and lead >= _SURE and (agreed or alike >= _MUCH_ALIKE or text == first_heard)
        likely = lead if agreed or lexicon.is_move(text) else lead - _ASIDE
        if words > 1 and likely >= _DOUBTFUL and (sure or agreed or alike >= _ALIKE):
            return Reading(Trust.SURE if sure else Trust.DOUBTFUL, text, rival, lead=lead, aimed=True)
        return Reading(Trust.NOISE)

    def _read(
        self, samples: Samples, lexicon: Lexicon, grammar: tuple[str, ...], only: Callable[[str], bool] | None = None
    ) -> Reading:
        guesses = self._engine.decode(samples, grammar)
        fits = only or lexicon.fits
        fitting = [(guess, *read) for guess in guesses if (read := lexicon.read(guess.text))[1] or fits(read[0])]
        if not fitting:
            text = lexicon.read(guesses[0].text)[0]
            if not only and self._goes_astray(samples, text, lexicon):
                return Reading(Trust.MISSED, text, aimed=True)
            return Reading(Trust.TALK if guesses[0].text else Trust.NOISE, text)
        guess, text, called = fitting[0]
        free = self._transcribe(samples)
        if not free:
            return Reading(Trust.DOUBTFUL, text, called=called, aimed=True)
        lead = guess.score - free[0].score
        agreed = _same(lexicon, (text, called), lexicon.read(free[0].text), lead)
        close = [other for other in guesses if guess.score - other.score < _CLOSE]
        if lead < _FAR_AHEAD:
            close.append(free[0])
        others = [lexicon.read(other.text)[0] for other in close]
        rival = _rival(lexicon, text, others if agreed else [*others, lexicon.in_the_singular(text)], lead)
        # Names and game words are rare in the language at large, so a longer command need not be heard freely.
        backed = len(lexicon.sound(text)) > 1 or called
        likely = lead if lexicon.is_move(text) else lead - _ASIDE  # at a question, an answer is likelier than an aside
        padded = lexicon.weight(text) == 1 < len(lexicon.sound(text))
        if lexicon.is_whole_move(text):
            likely += min(_SLACK * (lexicon.weight(text) - 1), _MOST_SLACK) - _PADDED * padded
        if not rival and (agreed or (backed and lead >= max(_SURE, len(text.split()) - 1))):
            trust = Trust.SURE
        elif agreed or likely >= _DOUBTFUL:
            trust = Trust.DOUBTFUL
        else:
            trust = Trust.MISSED if likely >= _MISSED else Trust.TALK
        if trust == Trust.TALK and not only and self._goes_astray(samples, free[0].text, lexicon):
            return Reading(Trust.MISSED, free[0].text, aimed=True)
        aimed = lexicon.meaning(text) is not None and (lexicon.is_whole_move(text) or len(lexicon.sound(text)) > 1)
        aimed &= not padded
        return Reading(trust, text, rival, called, agreed, lead, aimed)

    def _goes_astray(self, samples: Samples, text: str, lexicon: Lexicon) -> bool:
        """Whether a short utterance clearly begins with a word of the game, as "door twenty" does."""
        start = lexicon.sound(text)[:1]
        if not start or start[0].isdecimal() or len(text.split()) > _SHORT or not lexicon.opens_a_move(start[0]):
            return False
        free = lexicon.sound(" ".join(guess.text for guess in self._transcribe(samples)[:1]))
        return free[:1] == start and len(free) <= _SHORT


def _is_settled(reading: Reading, lexicon: Lexicon) -> bool:
    """A piece of a command may be the whole of it with a word lost, unless both passes heard just that."""
    return reading.trust == Trust.SURE and (reading.agreed or reading.called or not lexicon.unfinished(reading.text))


def _is_garbled_row(reading: Reading, lexicon: Lexicon) -> bool:
    """Whether it may be a roll that the grammar's many other words have led astray."""
    if _is_settled(reading, lexicon) or lexicon.is_whole_move(reading.text) or not lexicon.rows_of_numbers:
        return False
    words = lexicon.sound(reading.text)
    return len(words) > 2 and 3 * sum(map(str.isdecimal, words)) >= len(words)


def _worth_retrying(reading: Reading, seconds: float, pitch: float, lexicon: Lexicon) -> bool:
    """Most talk is long and comes out as a run of small words. Another try at that would only burn time."""
    if _is_settled(reading, lexicon) or (reading.trust == Trust.NOISE and not pitch):
        return False
    numbers = sum(map(str.isdecimal, words := lexicon.sound(reading.text)))
    return reading.trust >= Trust.MISSED or seconds < _ONE_WORD_SECONDS or (numbers > 1 and 2 * numbers >= len(words))


def _same(lexicon: Lexicon, one: tuple[str, bool], other: tuple[str, bool], lead: float) -> bool:
    """Two runs of small words can mean the same by chance, but then one fits the sound much worse."""
    meaning = lexicon.meaning(one[0])
    same_command = (
        (lead >= _MISSED or " " not in other[0]) and isinstance(meaning, Meant) and meaning == lexicon.meaning(other[0])
    )
    return one[1] == other[1] and (same_command or lexicon.sound(one[0]) == lexicon.sound(other[0]))


def _is_buried(lexicon: Lexicon, text: str) -> bool:
    """Whether a run of small words merely happens to end in a "yes"."""
    meaning, words = lexicon.meaning(text), text.split()
    lone = isinstance(meaning, Meant) and " " not in meaning.choice.command and meaning == lexicon.meaning(words[-1])
    return lone and len(words) > _RAMBLING and meaning != lexicon.meaning(" ".join(words[:-1]))


def _is_strained(lexicon: Lexicon, reading: Reading, freely: list[str]) -> bool:
    """Whether a loose wording was read into a sentence that other words fit better, as often happens in noise."""
    loose = len(reading.text.split()) >= _SHORT and not lexicon.is_set_phrase(reading.text)
    return loose and reading.lead < 0 and reading.text not in freely


def _rival(lexicon: Lexicon, text: str, others: list[str], lead: float = 0) -> str | None:
    """The first of the other texts that is another legal command. `lead` is the text's over free-form words."""
    meaning = lexicon.meaning(text)
    others = [other for other in others if lead < _SURE or not _lost_a_detail(lexicon, text, other)]
    kinds = (Meant, Illegal) if isinstance(meaning, Illegal) else (Meant,)  # at "Door five?", moves are near misses
    return next((o for o in others if isinstance(other := lexicon.meaning(o), kinds) and other != meaning), None)


def _lost_a_detail(lexicon: Lexicon, text: str, other: str) -> bool:
    """As happens to a rare word: "door two, the all right" for "door two, the owl, right"."""
    full, bare = lexicon.meaning(text), lexicon.meaning(other)
    if not (isinstance(full, Meant) and isinstance(bare, Meant)) or full.choice.is_aside:
        return False
    return set(bare.choice.command.split()) < set(full.choice.command.split())
