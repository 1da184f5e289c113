"""The narrator's voice and sounds. Its child processes load this module, so it imports nothing until called."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.audio.devices.room import Room
    from assistant.audio.devices.speaker import Speaker
    from assistant.dialogue import Input
    from assistant.store.settings import Settings
    from assistant.voice.mute import Mute
    from assistant.voice.narrator import Narrator

SLOWEST, FASTEST = 0.5, 3.0


def open_narrator(
    speaker: str | None,
    lang: str,
    settings: Settings,
    room: Room,
    clock: Callable[[], float],
    put: Callable[[Input], None],
) -> Narrator | Mute:
    """`speaker` is a device's name, None for the default, a WAV file to record into, or "off"."""
    if speaker == "off":
        from assistant.voice.mute import Mute

        return Mute(clock)
    from assistant.voice.synthesiser import choose_synthesiser

    engine = choose_synthesiser(lang, settings.voice, put)  # it warms up while the speaker opens
    try:
        if speaker is not None and speaker.lower().endswith(".wav"):
            from pathlib import Path

            from assistant.audio.mixing.tape import Tape

            output: Tape | Speaker = Tape(Path(speaker), clock, put)
        else:
            output = room.speak(speaker)
        from assistant.voice.narrator import Narrator

        return Narrator(output, engine, settings, clock, put)
    except BaseException:
        engine.close()
        raise
