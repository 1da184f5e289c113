"""How the host wants to be listened for at this moment."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Attention:
    # "wake": a command must follow the wake word. "push": it must follow `Ears.push`.
    # "asleep": only the vocabulary's few phrases that call the narrator back are heard.
    mode: Literal["open", "wake", "push", "asleep"] = "open"
    patience: float = 1.0  # stretches every wait for the rest of a command
    player: str | None = None  # whose taught sounds count; None is anyone's
    record: bool = False  # the next utterance comes as `Recorded`, unless it is clearly a command
    counting: bool = False  # the countdown runs, and children shout along
