"""Decides what an utterance says, and how sure that is.

A recogniser that knows only the game's phrases finds one in anything. So its guess is held against a second pass that
may use any word of the language: a command stands only if no other words fit the sound much better.
"""

from dataclasses import dataclass
from enum import IntEnum

from assistant.audio.wav import Samples
from assistant.hearing.engine import Engine, Guess
from assistant.hearing.lexicon import Lexicon
from assistant.hearing.shaping import levelled, versions
from assistant.words.vocabulary import Meant

# How far a guess may trail the best free-form words, in log likelihood.
_SURE, _DOUBTFUL, _MISSED = 0.0, -4.0, -6.0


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
    lead: float = 0.0


class Judge:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def read(self, samples: Samples, pitch: float, lexicon: Lexicon) -> Reading:
        readings = []
        for version in versions(samples, pitch):
            readings.append(self._read(version, lexicon))
            if readings[-1].agreed or readings[-1].trust == Trust.NOISE:
                break
        return max(readings, key=lambda reading: (reading.trust, reading.agreed, reading.lead))

    def words(self, samples: Samples, lexicon: Lexicon) -> tuple[str, ...]:
        """The words of any kind in a sound, without those that noise is often taken for."""
        guesses = self._engine.transcribe(levelled(samples))
        return tuple(word for word in lexicon.sound(guesses[0].text if guesses else "") if word not in lexicon.noises)

    def _read(self, samples: Samples, lexicon: Lexicon) -> Reading:
        guesses = self._engine.decode(samples, lexicon.grammar)
        fitting = [
            (guess, *read) for guess in guesses if (read := lexicon.read(guess.text))[1] or lexicon.fits(read[0])
        ]
        if not fitting:
            return Reading(Trust.TALK if guesses and guesses[0].text else Trust.NOISE, lexicon.read(guesses[0].text)[0])
        guess, text, called = fitting[0]
        free = self._engine.transcribe(samples)
        if not free:
            return Reading(Trust.DOUBTFUL, text, called=called)
        free_text, free_called = lexicon.read(free[0].text)
        agreed = lexicon.sound(free_text) == lexicon.sound(text) and free_called == called
        lead = guess.score - free[0].score
        rival = _rival(lexicon, text, [*guesses, free[0]])
        if agreed or (lead >= _SURE and not rival):
            trust = Trust.SURE
        else:
            trust = Trust.DOUBTFUL if lead >= _DOUBTFUL else Trust.MISSED if lead >= _MISSED else Trust.TALK
        return Reading(trust, text, rival, called, agreed, lead)


def _rival(lexicon: Lexicon, text: str, guesses: list[Guess]) -> str | None:
    """Other words among the guesses that are another legal command."""
    meaning = lexicon.meaning(text)
    others = (lexicon.read(guess.text)[0] for guess in guesses)
    return next((o for o in others if isinstance(other := lexicon.meaning(o), Meant) and other != meaning), None)
