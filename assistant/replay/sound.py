"""Blocks of sound as a recording keeps them: 16-bit samples, with the two signals of an echo after them."""

from typing import Literal

import numpy as np

from assistant.audio.devices.microphone import Block
from assistant.audio.echo.canceller import Echo
from assistant.audio.wav import BLOCK
from assistant.replay.entries import Sound

_FULL_SCALE = 32768


def packed(block: Block | None) -> tuple[Sound, bytes]:
    if block is None:
        return Sound("", "none", 0), b""
    echo = block.echo
    samples = np.concatenate([block.samples, echo.raw, echo.played] if echo else [block.samples])
    data = np.round(samples * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes()
    kind: Literal["none", "settled", "learning"] = "none" if not echo else "settled" if echo.settled else "learning"
    return Sound(block.narration, kind, 0, after_a_loss=block.after_a_loss), data


def unpacked(sound: Sound, data: bytes) -> Block | None:
    """Raises a `ValueError` for bytes that are no block."""
    if not data:
        return None
    samples = (np.frombuffer(data, "<i2") / _FULL_SCALE).astype(np.float32)
    own, *echo = samples.reshape(1 if sound.echo == "none" else 3, BLOCK)
    heard = Echo(echo[0], echo[1], sound.echo == "settled") if echo else None
    return Block(own, 0.0, sound.narration, heard, sound.after_a_loss)
