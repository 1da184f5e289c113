"""How one player's presses are timed, and what a page must know of that player."""

from dataclasses import dataclass

from assistant.dialogue import Controls, Needs
from assistant.stage import Stage

# The least time between two presses, for a steady hand. A tremor lengthens each by as much as it does `ignore_seconds`.
_STEADY_GAPS = {"choose": Needs.ignore_seconds, "button": 0.45, "brisk": 0.2, "next": 0.15, "quick": 0.0}


@dataclass(frozen=True)
class PressTiming:
    scan_seconds: float
    hold_seconds: float
    ignore_seconds: float
    confirms: bool

    def gap(self, kind: str) -> float:
        return min(self.ignore_seconds, _STEADY_GAPS[kind]) + max(0.0, self.ignore_seconds - Needs.ignore_seconds)


def press_timing_of(stage: Stage, player: str | None) -> PressTiming:
    """The table's settings stand in where there is no profile."""
    own = stage.needs(player) if stage.has_profile(player) else stage.home.settings
    return PressTiming(own.scan_seconds, own.hold_seconds, own.ignore_seconds, stage.needs(player).confirms)


def controls_of(stage: Stage, player: str | None, deaf: tuple[float, float], counted: tuple[str, ...]) -> Controls:
    needs, timing = stage.needs(player), press_timing_of(stage, player)
    return Controls(
        switches=stage.switches_here(player),
        hold=timing.hold_seconds,
        deaf=deaf,
        counted=counted,
        child=needs.child,
        microphone=stage.has_microphone,
    )
