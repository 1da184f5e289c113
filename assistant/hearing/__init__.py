"""From the microphone to the words that were meant for the game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.audio.devices.room import Room
    from assistant.dialogue import Input
    from assistant.hearing.ears import Ears, Tap
    from assistant.store.home import Home


def open_ears(
    mic: str | None,
    lang: str,
    home: Home,
    room: Room,
    clock: Callable[[], float],
    put: Callable[[Input], None],
    tap: Tap | None = None,
) -> Ears:
    """`mic` is a device's name, None for the default device, or a sound file, which makes the ears a Recording."""
    from assistant.hearing import ears

    if mic and mic.lower().endswith(".wav"):
        return ears.FileEars(mic, lang, home, tap)
    return ears.LiveEars(room.listen(mic), lang, home, put, tap)
