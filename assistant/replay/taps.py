"""Stand between the host and its devices, and tell the log what passes.

While a game is recorded, it gets sound as it is kept, so that a replay hears the very same.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from assistant.dialogue import Frame, Input, Look
from assistant.host.clock import Clock
from assistant.host.console.terminal import Terminal
from assistant.host.inbox import Inbox
from assistant.replay.log import Log

if TYPE_CHECKING:
    from assistant.audio.devices.microphone import Block
    from assistant.hearing.ears import Ears


class _TappedClock:
    def __init__(self, clock: Clock, log: Log) -> None:
        self._clock, self._log = clock, log

    @property
    def live(self) -> bool:
        return self._log.note("live", self._clock.live)

    def __call__(self) -> float:
        return self._log.note("now", self._clock())


class TappedInbox(Inbox):
    def __init__(self, clock: Clock, log: Log) -> None:
        super().__init__(clock)
        self._log, self.now = log, _TappedClock(clock, log)

    @property
    def has_run_out(self) -> bool:
        return super().has_run_out and self._log.note("run out", True)

    def next(self, deadline: float, asking: bool, needs_input: bool) -> Input | None:
        self._log.end_turn()
        item = super().next(deadline, asking, needs_input)
        self._log.begin_turn(item)
        return item


class TappedTerminal(Terminal):
    def __init__(self, as_json: bool, log: Log, draw_invitation: Callable[[str, str], None]) -> None:
        super().__init__(as_json, draw_invitation)
        self._log = log

    def event(self, event: Mapping[str, object]) -> None:
        self._log.event(event)
        super().event(event)


class _Tap:
    def __init__(self, device: Any, log: Log) -> None:
        self._device, self._log = device, log

    def __getattr__(self, name: str) -> Any:
        return getattr(self._device, name)


class TappedNarrator(_Tap):
    """Another computer's voice takes another time, on which scanning and the countdown depend."""

    def remaining(self) -> float:
        return self._log.note("remaining", float(self._device.remaining()))

    def count(self, numbers: Sequence[str]) -> float:
        return self._log.note("count", float(self._device.count(numbers)))


class TappedEars(_Tap):
    def sound_alike(self, name: str) -> str | None:
        alike: str | None = self._device.sound_alike(name)
        return self._log.note(f"alike {name}", alike)


class SoundTap:
    def __init__(self, log: Log) -> None:
        self._log, self._was_kept = log, False

    def __call__(self, ears: Ears, block: Block | None) -> list[Input]:
        was_kept, self._was_kept = self._was_kept, self._log.perceiving and not ears.asleep
        if not self._was_kept:
            return ears.hear(block)
        from assistant.replay.sound import packed, unpacked

        if not was_kept:
            ears.forget_the_room()  # of which a replay can know nothing
        sound, data = packed(block)
        results = ears.hear(unpacked(sound, data))
        self._log.perceived(
            dataclasses.replace(sound, results=len(results), after_a_gap=not was_kept), data, tuple(results)
        )
        return results


class TappedEyes(_Tap):
    def __init__(self, eyes: Any, log: Log) -> None:
        super().__init__(eyes, log)
        self._look = Look(None)

    def look(self, look: Look) -> None:
        self._look, reader = look, look.reader
        self._log.reader_changed()

        def read(frame: Frame) -> object:
            assert reader
            self._log.saw(frame, lambda: look is not self._look)
            return reader(frame)

        self._device.look(dataclasses.replace(look, reader=read) if reader and self._log.recording else look)
