"""A value that counts once it has been seen for a while. No OpenCV is imported here."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Steady(Generic[T]):
    """The latest value, and for how long it has been seen without a break."""

    def __init__(self, frames: int = 2) -> None:
        """So many frames in a row must agree; one blurred frame must not open a door."""
        self.value: T | None = None
        self.held: T | None = None  # the last that was agreed on
        self.known: T | None = None  # the same, but "cannot tell" leaves it as it is
        self.seconds = 0.0
        self._needed, self._frames, self._since = frames, 0, 0.0

    def see(self, t: float, value: T | None) -> T | None:
        """Gives what is `held` now."""
        if value != self.value or not self._frames:
            self.value, self._frames, self._since = value, 0, t
        self._frames += 1
        self.seconds = t - self._since
        if self._frames >= self._needed:
            self.held, self.known = value, self.known if value is None else value
        return self.held

    def agreed(self, seconds: float = 0.0) -> T | None:
        return self.value if self._frames >= self._needed and self.seconds >= seconds else None
