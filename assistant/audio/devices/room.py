"""The live sound of one room: a speaker, a microphone, and the echo between them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.dialogue import Input

if TYPE_CHECKING:
    from assistant.audio.devices.microphone import Microphone
    from assistant.audio.devices.speaker import Speaker
    from assistant.audio.echo.canceller import Reference


class Room:
    """Costs nothing until a device is opened. A name of None is the system's default."""

    def __init__(self, clock: Callable[[], float], put: Callable[[Input], None]) -> None:
        self._clock, self._put = clock, put
        self._devices: list[Speaker | Microphone] = []

    @functools.cached_property
    def _reference(self) -> Reference:
        from assistant.audio.echo.canceller import Reference

        return Reference()

    def speak(self, name: str | None) -> Speaker:
        from assistant.audio.devices.speaker import Speaker

        speaker = Speaker(name, self._reference, self._clock, self._put)
        self._devices.append(speaker)
        return speaker

    def listen(self, name: str | None) -> Microphone:
        from assistant.audio.devices.microphone import Microphone

        microphone = Microphone(name, self._reference, self._clock, self._put)
        self._devices.append(microphone)
        return microphone

    def close(self) -> None:
        while self._devices:
            self._devices.pop().close()
