"""A room on paper: what the narrator says comes back into the microphone, through the real canceller."""

from dataclasses import dataclass

import numpy as np

from assistant.audio.devices.microphone import cleaned
from assistant.audio.echo.canceller import Canceller, Played, Reference
from assistant.audio.wav import BLOCK, RATE, resample
from assistant.dialogue import Overheard
from tests.support.speech import quiet, speak

NARRATOR = ("en-us", 170)
WIRED = 0.12  # seconds from the speaker's buffer to the microphone's


def reverberation(seconds=0.25, seed=0):
    """A made-up room, whose reflections are half as strong as the direct sound."""
    tail = np.random.default_rng(seed).normal(size=round(seconds * RATE)) * np.geomspace(
        1, 0.001, round(seconds * RATE)
    )
    return np.concatenate([[1], np.zeros(40), 0.7 * tail / np.linalg.norm(tail)])


def through(samples, response):
    size = 1 << (len(samples) + len(response)).bit_length()
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response / np.linalg.norm(response), size)
    return np.fft.irfft(spectrum)[: len(samples)].astype(np.float32)


class Script:
    """What the speaker plays and what players say, each placed by its time."""

    def __init__(self):
        self.now, self._played, self._voices = 0.0, [], []

    def narrate(self, *sentences, every=None):
        for text in sentences:
            samples = speak(text, NARRATOR)
            self.play(np.append(samples * (0.6 / np.abs(samples).max()), quiet(0 if every else 0.25)), text, every)
        return self

    def play(self, samples, text="", seconds=None):
        self._played.append((self.now, samples, text))
        return self.wait(seconds or len(samples) / RATE)

    def say(self, samples, after=0.0):
        """A player's voice, which takes none of the narrator's time."""
        self._voices.append((self.now + after, samples, ""))
        return self

    def wait(self, seconds):
        self.now += seconds
        return self

    def tracks(self):
        """The speaker's samples, the text of each of its blocks, and the players' samples."""
        blocks = round(self.now * RATE / BLOCK)
        played, voices, texts = *np.zeros((2, blocks * BLOCK), np.float32), [()] * blocks
        for track, parts in ((played, self._played), (voices, self._voices)):
            for t, samples, text in parts:
                start = round(t * RATE)
                track[start : start + len(samples)] += samples[: len(track) - start]
                for n in range(start // BLOCK, min((start + len(samples)) // BLOCK + 1, blocks)) if text else ():
                    texts[n] = (*texts[n], text)
        return played, texts, voices


@dataclass(frozen=True, eq=False)
class PaperRoom:
    delay: float = WIRED
    gain: float = 0.3
    response: np.ndarray | None = None
    drift: float = 0.0  # by how much the speaker's clock is fast
    overdrive: float = 0.0  # a small speaker bends its peaks
    jump: tuple[float, float] | None = None  # a time, and the delay from then on
    deaf_until: float = 0.0  # the microphone opens after the first words

    def echo(self, played):
        sound = np.tanh(played * self.overdrive) / self.overdrive if self.overdrive else played
        sound = np.pad(resample(sound, RATE * (1 + self.drift), RATE), (0, RATE))
        echo = np.pad(sound, (round(self.delay * RATE), 0))[: len(played)]
        if self.jump:
            at, delay = (round(seconds * RATE) for seconds in self.jump)
            echo[at:] = np.pad(sound, (delay, 0))[at : len(played)]
        return self.gain * (echo if self.response is None else through(echo, self.response))

    def blocks(self, script, reference=None):
        """What the microphone hands to the ears."""
        played, texts, voices = script.tracks()
        hiss = np.random.default_rng(0).normal(0, 0.001, len(played))
        picked_up = np.clip(self.echo(played) + voices + hiss, -1, 1).astype(np.float32)
        reference = reference or Reference()
        canceller = Canceller(reference)
        for n, (far, near) in enumerate(zip(played.reshape(-1, BLOCK), picked_up.reshape(-1, BLOCK), strict=True)):
            t = (n + 1) * BLOCK / RATE
            reference.append(Played(t, far, texts[n]))
            if t > self.deaf_until:
                yield cleaned(canceller, near, t, t)

    def heard(self, script, listener):
        """Each result, with its time."""
        blocks = self.blocks(script)
        results = ((b.t, result) for b in blocks for result in listener.feed(b.samples, b.narration, b.echo))
        return [(t, result) for t, result in results if not isinstance(result, Overheard) or result.alone]
