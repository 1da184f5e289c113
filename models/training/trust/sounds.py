"""Voices, rooms and noise to make scenes from."""

import csv
import functools
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.audio import wav
from assistant.audio.wav import RATE
from tests.support.speech import speak

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"
ESPEAK = ("en-us", "en-gb", "en-us+f2")
# How each collection names its speakers in a file's path.
_SPEAKERS = (r"speaker-\d+", r"SPEAKER\d+", r"\w{8}(?=_nohash)", r"(?<=_)[a-z]+(?=_\d\.)", r"(?<=an4/)\w+", r"/s?\d+")
_FRAME, _HOP = 512, 128


@dataclass(frozen=True)
class Clip:
    path: Path
    group: str
    expect: str
    want: str

    @property
    def speaker(self):
        if "eec201" in self.path.parts:
            return "student " + re.search(r"(\d+)\.wav", self.path.name)[1]
        return next(filter(None, (re.search(one, self.path.relative_to(DATA).as_posix()) for one in _SPEAKERS)))[0]

    @property
    def samples(self):
        return trimmed(wav.read(self.path))


def clips(*folders):
    return [
        Clip(DATA / folder / row["file"], row["group"], row["expect"], row["want"])
        for folder in folders
        for row in csv.DictReader((DATA / folder / "cases.csv").read_text().splitlines())
    ]


def trimmed(samples, fainter=1000):
    power = np.convolve(samples**2, np.ones(160), "same")
    loud = np.flatnonzero(power > power.max() / fainter)
    return samples[max(loud[0] - 400, 0) : loud[-1] + 400] * 0.4 / np.abs(samples).max()


@functools.cache
def _piper(path):
    from piper import PiperVoice

    return PiperVoice.load(path)


def synthetic(text, voice, rng, cache, speeds=(0.92, 1, 1, 1, 1.1, 1.22)):
    """`voice` is one of eSpeak's, or the file of one of Piper's. It is played a little lower or higher."""
    if voice in ESPEAK:
        samples = speak(text, (voice, int(rng.integers(120, 180))))
    else:
        kept = cache / f"{hashlib.sha256(f'{Path(voice).name} {text}'.encode()).hexdigest()[:16]}.wav"
        if not kept.exists():
            chunks = list(_piper(voice).synthesize(text))
            wav.write(kept, np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate)
        samples = wav.read(kept)
    return trimmed(wav.resample(samples, RATE * rng.choice(speeds), RATE))


def _frames(samples, hop=_HOP):
    return np.lib.stride_tricks.sliding_window_view(np.pad(samples, _FRAME), _FRAME)[::hop] * np.hanning(_FRAME)


def _joined(frames):
    sound = np.zeros(len(frames) * _HOP + _FRAME)
    for n, frame in enumerate(frames):
        sound[n * _HOP : n * _HOP + _FRAME] += frame * np.hanning(_FRAME)
    return trimmed(sound)


def whispered(samples, rng):
    """Noise in the shape of each moment's spectrum, smoothed until no pitch is left."""
    spectra = np.abs(np.fft.rfft(_frames(samples)))
    smooth = np.exp(np.apply_along_axis(np.convolve, 1, np.log(spectra + 1e-5), np.hanning(15) / 7, "same"))
    hertz = np.fft.rfftfreq(_FRAME, 1 / RATE)
    breath = np.fft.rfft(_frames(rng.normal(size=len(samples)))) * np.clip(hertz / rng.uniform(600, 1100), 0, 1) ** 2
    return _joined(np.fft.irfft(smooth * breath))


def drawled(samples, rng):
    """Slower at the same pitch: pieces are repeated, each where it best carries on from the last."""
    padded, pieces, at = np.pad(samples, 2 * _FRAME), [], _FRAME
    for near in np.arange(_FRAME, len(padded) - 2 * _FRAME, _HOP / rng.uniform(1.4, 2.4)).astype(int):
        follows = padded[at + _HOP : at + _HOP + _FRAME]
        at = near - _HOP + int(np.correlate(padded[near - _HOP : near + _HOP + _FRAME], follows).argmax())
        pieces.append(padded[at : at + _FRAME] * np.hanning(_FRAME))
    return _joined(pieces)


def childlike(samples, rng):
    return wav.resample(samples.astype(np.float32), RATE * rng.uniform(1.15, 1.35), RATE)


def by_headset(samples):
    return wav.resample(wav.resample(samples, RATE, 8000), 8000, RATE)[: len(samples)]


@functools.cache
def _kitchen():
    return wav.read(DATA / "speech" / "kitchen.wav")


@functools.cache
def _rooms():
    responses = [wav.read(path) for path in sorted((DATA / "rooms").glob("*.wav"))]
    return [response[max(np.abs(response).argmax() - 32, 0) :][:RATE] for response in responses]


def _loudest(samples):
    return float((np.pad(samples, (0, -len(samples) % 2048)).reshape(-1, 2048) ** 2).mean(axis=1).max())


def placed(samples, place, rng, room=None):
    """As a microphone picks it up: in a "quiet" room, across a "room", in a "kitchen" or beside a "fan"."""
    size = len(samples)
    if place == "room":
        response = _rooms()[rng.integers(5) if room is None else room % 5]
        samples = np.fft.irfft(np.fft.rfft(samples, size + RATE) * np.fft.rfft(response, size + RATE))[:size]
        samples *= rng.uniform(0.07, 0.3) / np.abs(samples).max()
    elif place == "kitchen":
        noise = np.roll(_kitchen(), -rng.integers(len(_kitchen())))[:size]
        samples = samples + noise * np.sqrt(_loudest(samples) / _loudest(noise) / 10 ** rng.uniform(0.9, 1.8))
    elif place == "fan":
        rumble = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) / (1 + np.fft.rfftfreq(size, 1 / RATE) / 100), size)
        samples = samples + rumble / rumble.std() * np.sqrt(_loudest(samples)) * rng.uniform(0.1, 0.6)
    samples = samples + rng.normal(0, rng.uniform(0.0004, 0.0012), size)
    return np.pad(samples.clip(-1, 1), (0, -size % wav.BLOCK)).astype(np.float32)
