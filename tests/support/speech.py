"""Synthetic speech for the real recogniser, and a player who has nothing but a voice."""

import functools
import io
import itertools
import subprocess
from collections import deque
from unittest import mock

import numpy as np
import soundfile

from assistant.audio import wav
from assistant.cli.listen import sample_ask
from assistant.dialogue import Attention, Heard, Overheard
from assistant.dialogue.meanings import Meant
from assistant.hearing import trust
from assistant.hearing.ears import Ears
from assistant.hearing.engines.choice import load_engine
from assistant.hearing.listener import Listener
from assistant.stage.standing import vocabulary_for
from assistant.store import paths
from assistant.store.home import Home
from assistant.words import Words
from assistant.words.spelling import spoken
from tests.support.hosting import Driver

VOICES = (("en-us", 140), ("en-gb", 150), ("en-us", 175), ("en-us+f2", 150))


@functools.cache
def engine():
    return load_engine("vosk", "en").engine


@functools.cache
def asking(expect):
    return vocabulary_for("en", sample_ask(Words("en"), expect))


@functools.lru_cache(maxsize=512)
def speak(text, voice=VOICES[0]):
    """Samples at 16 kHz, with no silence around them."""
    name, speed = voice
    line = ["espeak-ng", "-v", name, "-s", str(speed), "--stdout", "--stdin"]
    sound = subprocess.run(line, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(sound), dtype="float32")
    loud = np.flatnonzero(np.abs(samples) > 0.002)
    return wav.resample(samples[loud[0] : loud[-1]], rate, wav.RATE) * 0.5


def quiet(seconds):
    return np.zeros(round(seconds * wav.RATE), np.float32)


def track(*parts):
    """Texts, samples and pauses in seconds, one after another, in a room's faint hiss."""
    pieces = [speak(p) if isinstance(p, str) else p if isinstance(p, np.ndarray) else quiet(p) for p in parts]
    samples = np.concatenate(pieces)
    samples = np.pad(samples, (0, -len(samples) % wav.BLOCK))
    return (samples + np.random.default_rng(0).normal(0, 0.001, len(samples))).astype(np.float32)


def settled(results):
    """What a game acts on."""
    return [one for one in results if not (isinstance(one, Overheard) or (isinstance(one, Heard) and one.may_go_on))]


def feed(listener, *parts, narration=""):
    """What the listener makes of `track(*parts)`."""
    return settled(all_results(listener, *parts, narration=narration))


def all_results(listener, *parts, narration=""):
    return [result for block in track(*parts).reshape(-1, wav.BLOCK) for result in listener.feed(block, narration)]


def listening(vocabulary, **attention):
    listener = Listener(vocabulary.lang, engine())
    listener.expect(vocabulary, Attention(**attention))
    return listener


def renderings(choice):
    """Ways to say a choice, the likeliest first."""
    phrases = dict.fromkeys(spoken("en", phrase) for phrase in (choice.label, *choice.phrases))
    return (speak(phrase, voice) for voice, phrase in itertools.product(VOICES, list(phrases)[:3]))


def clearly(vocabulary, command):
    """A stretch of recording in which the command is heard at once, since a file cannot answer a question back.

    The voice is picked until the recogniser gets it right, so a test of such sound shows wiring and never accuracy.
    """
    choice = vocabulary.understand(command).choice
    for samples in renderings(choice):
        stretch, listener = track(0.6, samples, 1.2), listening(vocabulary)
        with mock.patch.object(trust, "ACT", (1 + trust.ACT) / 2):
            results = settled(result for block in stretch.reshape(-1, wav.BLOCK) for result in listener.feed(block))
        match results:
            case [Heard(text, False)] if vocabulary.understand(text) == Meant(choice):
                return stretch
    raise AssertionError(f"no voice makes {command!r} heard")


class ScriptedEars(Ears):
    """The real ears, on sound that a test supplies as it goes."""

    def __init__(self):
        super().__init__("en", Home(paths.home(), engine="vosk"))
        self.blocks = deque()
        self.clock = lambda: 0.0
        self.heard = []

    def expect(self, vocabulary, attention):
        self.vocabulary = vocabulary
        super().expect(vocabulary, attention)

    def next_time(self):
        return self.clock() + wav.BLOCK / wav.RATE if self.blocks else None

    def advance(self):
        results = self._listener.feed(self.blocks.popleft())
        self.heard += results
        return results


class VoicePlayer(Driver):
    """The real host, answered only by speech. `say("door 7")` takes a command as `options` spells it.

    Like a person, it answers "Door seven?" and tries other words when it is not heard.
    """

    def __init__(self, make, **options):
        self.ears = ScriptedEars()
        super().__init__(make, ears=self.ears, has_microphone=True, **options)
        self.ears.clock = self.clock

    def utter(self, *parts):
        """Plays `track(*parts)` into the microphone, and returns the new events."""
        before = len(self.events)
        self.ears.blocks.extend(track(*parts).reshape(-1, wav.BLOCK))
        while self.running and self.ears.blocks:
            self.wait(wav.BLOCK / wav.RATE * len(self.ears.blocks))
        with self._until_quit():
            self._settle()
        return self.events[before:]

    def say(self, command):
        before = len(self.events)
        if not any(self._try(command, samples) for samples in renderings(self._choice(command))):
            raise AssertionError(f"no voice makes {command!r} heard; the ears gave {self.ears.heard[-5:]}")
        return self.events[before:]

    def _choice(self, command):
        """After two misses the host asks a question of its own, and the game's choices are its near misses."""
        choices = (*self.offered, *self.ask.asides, *self.ask.near_misses.choices)
        known = [choice for choice in choices if choice.command == command]
        assert known, f"{command!r} is not on offer"
        return known[0]

    def _try(self, command, samples):
        wanted, vocabulary, count = self._choice(command), self.ears.vocabulary, len(self.ears.heard)
        question = self.ask
        self.utter(1.3, samples, 1.3)
        heard = settled(self.ears.heard[count:])
        if not heard:
            return False
        right = vocabulary.understand(heard[-1].text) == Meant(wanted)
        if heard[-1].doubtful and self.ask and self.ask.near_misses.choices is question.choices:
            answers = [choice.command for choice in self.ask.choices]
            self.say(command if command in answers else "yes" if right else "no")
            return right or command in answers
        assert right or self.ask is question, f"{command!r} was taken for {heard[-1]}"
        return right
