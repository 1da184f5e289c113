"""How one player's presses are timed, and what a page must know of that player."""

from dataclasses import dataclass

from assistant.dialogue import Controls, Needs
from assistant.stage import Stage

# The least time between two presses, for a steady hand. A tremor lengthens each by as much as it does `ignore_seconds`.
_STEADY_GAPS = {"choose": Needs.ignore_seconds, "button": 0.45, "brisk": 0.2, "next": 0.15}


@dataclass(frozen=True)
class Hands:
    scan_seconds: float
    hold_seconds: float
    ignore_seconds: float
    confirms: bool

    def gap(self, kind: str) -> float:
        return min(self.ignore_seconds, _STEADY_GAPS[kind]) + max(0.0, self.ignore_seconds - Needs.ignore_seconds)


def hands_of(stage: Stage, player: str | None) -> Hands:
    """The table's settings stand in where there is no profile."""
    own = stage.needs(player) if stage.has_profile(player) else stage.home.settings
    return Hands(own.scan_seconds, own.hold_seconds, own.ignore_seconds, stage.needs(player).confirms)


def controls_of(stage: Stage, player: str | None) -> Controls:
    needs, hands = stage.needs(player), hands_of(stage, player)
    return Controls(
        switches=stage.switches_here(player),
        hold=hands.hold_seconds,
        settle=hands.gap("button"),
        pace=needs.pace,
        child=needs.child,
        microphone=stage.has_microphone,
    )
