"""The narrator of `--speaker off`."""

from collections.abc import Callable, Iterable, Sequence

from assistant.dialogue import Say, Sound


class Mute:
    """Makes no sound and takes no time."""

    live = False

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock

    def count(self, numbers: Sequence[str]) -> float:
        return self._clock()

    def remaining(self) -> float:
        return 0.0

    def say(self, say: Say) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def prepare(self, texts: Iterable[str]) -> None: ...

    def drop_passing(self) -> None: ...

    def silence(self) -> None: ...

    def stop_counting(self) -> None: ...

    def adjust(self, rate: float, volume: float, sound_volume: float) -> None: ...

    def close(self) -> None: ...
