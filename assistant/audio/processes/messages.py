"""What passes between the program and the processes that hold its streams. Times are `time.perf_counter`'s."""

from typing import Literal, NamedTuple

Kind = Literal["speaker", "microphone"]


class Failed(NamedTuple):
    """A `Problem` on its way."""

    key: str
    values: dict[str, object]


class Crashed(NamedTuple):
    trace: str


class Asking(NamedTuple):
    """The system's question for permission is still open."""


class Opened(NamedTuple):
    name: str
    rate: int
    channels: int
    latency: float


class Captured(NamedTuple):
    t: float
    frames: bytes  # interleaved float32
    after_a_loss: bool = False  # sound before it was dropped


class Taken(NamedTuple):
    t: float  # when the speaker took it
    frames: bytes  # mono float32
    texts: tuple[str, ...]
    orders: int  # how many have been carried out
    quiet_at: float  # when the last clip that waits its turn will have been heard
