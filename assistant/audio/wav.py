"""Sound files of any rate and channel count, as mono samples."""

import io
import weakref
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from assistant.dialogue import Problem

RATE = 16_000  # what recognisers take
BLOCK = 320
Samples = NDArray[np.float32]
NOTHING: Samples = np.zeros(0, np.float32)
_REMEMBERED_SHARE, _ALIKE = 0.99, 0.7  # of what channels had in common so far; a correlation
_FILE_RATES = range(4_000, 384_001)


class LiveResampler:
    """Holds sound back for a millisecond or two. The filters of soxr hold it for 20 to 40, and unevenly."""

    def __init__(self, source_rate: float, rate: int = RATE) -> None:
        reach = round(source_rate * 0.0015) if source_rate > rate else 0
        taps = np.sinc(np.arange(-reach, reach + 1) * 0.92 * rate / source_rate) * np.hamming(2 * reach + 1)
        self._low_pass = (taps / taps.sum()).astype(np.float32)
        self._history = np.zeros(2 * reach, np.float32)
        self._interpolator = soxr.ResampleStream(source_rate, rate, 1, quality="QQ")
        weakref.finalize(self, vars(self).clear)  # soxr prints a page of warnings if a stream is alive at exit

    def resample_chunk(self, samples: Samples, last: bool = False) -> Samples:
        stream = np.concatenate([self._history, samples])
        self._history = stream[len(samples) :]
        smooth = np.convolve(stream, self._low_pass, "valid") if len(samples) else samples
        return np.asarray(self._interpolator.resample_chunk(smooth, last=last))


class Downmix:
    """Mixes channels into one. Any that is wired the other way round is turned over, or it would cancel the rest."""

    def __init__(self, channels: int) -> None:
        self._products, self._signs = np.zeros((channels, channels)), np.ones(channels, np.float32)

    def __call__(self, frames: Samples) -> Samples:
        if len(self._signs) > 1:
            self._products = _REMEMBERED_SHARE * self._products + frames.T @ frames
            powers = self._products.diagonal()
            with_first = self._products[0] / (np.sqrt(powers * powers[0]) + 1e-12)
            self._signs = np.where(np.abs(with_first) > _ALIKE, np.sign(with_first), self._signs).astype(np.float32)
        return frames @ self._signs / len(self._signs)


class Blocks:
    """Cuts a stream of any rate into blocks of one size at another rate."""

    def __init__(self, source_rate: float, rate: int = RATE, block: int = BLOCK, live: bool = False) -> None:
        self._resampler = LiveResampler(source_rate, rate) if live else soxr.ResampleStream(source_rate, rate, 1)
        self._block = block
        self._rest = NOTHING
        weakref.finalize(self, vars(self).clear)  # as above

    def feed(self, samples: Samples, last: bool = False) -> list[Samples]:
        stream = np.concatenate([self._rest, self._resampler.resample_chunk(samples, last=last)])
        if last:
            stream = np.pad(stream, (0, -len(stream) % self._block))
        whole = len(stream) - len(stream) % self._block
        self._rest = stream[whole:]
        return list(stream[:whole].reshape(-1, self._block))


def read_blocks(path: Path, rate: int = RATE, block: int = BLOCK) -> Iterator[Samples]:
    """A bad file raises at the call. Silence fills the last block up."""
    file = _open(path)

    def blocks() -> Iterator[Samples]:
        cutter = Blocks(file.samplerate, rate, block)
        for piece in _pieces(file, path):
            yield from cutter.feed(piece)
        yield from cutter.feed(NOTHING, last=True)

    return blocks()


def read(path: Path, rate: int = RATE) -> Samples:
    file = _open(path)
    source_rate = file.samplerate
    return resample(np.concatenate([NOTHING, *_pieces(file, path)]), source_rate, rate)


def resample(samples: Samples, source_rate: float, rate: float) -> Samples:
    return samples if source_rate == rate else soxr.resample(samples, source_rate, rate)


def power(samples: Samples) -> float:
    return float(samples @ samples) / len(samples)


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def encode(samples: Samples, rate: int = RATE) -> bytes:
    """A WAV file of 16-bit PCM."""
    buffer = io.BytesIO()
    soundfile.write(buffer, np.clip(samples, -1, 1), rate, "PCM_16", format="WAV")
    return buffer.getvalue()


def write(path: Path, samples: Samples, rate: int = RATE) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(encode(samples, rate))
    draft.replace(path)


def _open(path: Path) -> soundfile.SoundFile:
    try:
        if not Path(path).is_file():
            raise Problem("audio.no_file", file=path)
        file = soundfile.SoundFile(path)
    except (soundfile.SoundFileError, OSError, TypeError, ValueError) as error:
        raise Problem("audio.bad_file", file=path) from error
    if file.samplerate not in _FILE_RATES:
        file.close()
        raise Problem("audio.bad_file", file=path)
    return file


def _pieces(file: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    mono = Downmix(file.channels)
    with file:
        try:
            while len(frames := file.read(file.samplerate, dtype="float32", always_2d=True)):
                yield mono(np.clip(np.nan_to_num(frames), -1, 1))
        except soundfile.SoundFileError as error:
            raise Problem("audio.bad_file", file=path) from error
