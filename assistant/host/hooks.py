"""Where something that runs beside a host, on its thread, joins in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from assistant.dialogue import Dialogue, Input, Step
from assistant.stage.standing import Command

Timer = tuple[float, Callable[[], None]]


@dataclass(frozen=True)
class Hooks:
    """A hook that gives back True has dealt with its input or step, which the host then leaves alone."""

    receives: Callable[[Input], bool] = lambda _: False
    performs: Callable[[Step], bool] = lambda _: False
    before_asking: Callable[[], None] = lambda: None
    after_asking: Callable[[], None] = lambda: None
    timers: Callable[[], Iterable[Timer]] = tuple
    asides: Mapping[Command, Callable[[], Dialogue[None]]] = field(default_factory=dict)  # for standing commands
