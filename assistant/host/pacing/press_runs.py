"""The one rule for presses, by touch, key or switch, on any page and in the terminal.

A run of presses belongs to whoever began it, and ends only after their quiet time. Only its first press counts, and
only for the question that was on show. A new question listens once it can have been seen and that run is over.
"""

import math
from typing import Literal

from assistant.dialogue import Ask
from assistant.host.pacing.press_timing import PressTiming, press_timing_of
from assistant.stage import Stage

_AFTER_THE_CLOCK = 1.5  # seconds in which a hand that raced the countdown may still be pressing
Kind = Literal["button", "quick", "choose", "next"]


class PressRuns:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._ask: Ask[object] | None = None
        self.player: str | None = None  # who is asked
        self._pressed_at = self._moved_on_at = self._seen_at = self._cleared_at = self._changed_at = -math.inf
        self._quiet = 0.0  # that ends the present run
        self._lateness = self._late_quiet = 0.0  # of a press for the last question that had moves, and of its run

    @property
    def timing(self) -> PressTiming:
        return press_timing_of(self._stage, self.player)

    @property
    def listens_at(self) -> float:
        """For a switch."""
        return max(self._seen_at, self._pressed_at + self._quiet)

    @property
    def deaf(self) -> tuple[float, float]:
        """From when to when a page's buttons take no press."""
        since, until = max(self._changed_at, self._pressed_at), max(self.listens_at, self._cleared_at)
        return (since, until) if since < until and not self._brisk else (0.0, 0.0)

    @property
    def _brisk(self) -> bool:
        return bool(self._ask and self._ask.brisk)

    def begin(self, ask: Ask[object] | None, player: str | None) -> None:
        """The time to see a question runs from when it is there, however long nothing was asked before."""
        if self._ask and self._ask.moves:
            timing, pace = self.timing, self._stage.home.settings.patience * self._stage.needs(self.player).pace
            button, switch = timing.gap("button"), timing.gap("choose")
            usual = button, switch if self._stage.switches_here(self.player) else button
            self._lateness, self._late_quiet = (
                (max(_AFTER_THE_CLOCK * pace, button), switch * pace) if self._brisk else usual
            )
        self._ask, self.player, self._changed_at = ask, player, self._stage.now()
        if ask and ask.moves and not ask.brisk:
            self._seen_at = max(self._seen_at, self._changed_at + self._lateness)

    def linger(self, seconds: float) -> None:
        """A page goes on showing the last move for this long, in place of what can be pressed."""
        self._cleared_at = self._stage.now() + seconds

    def counts(self, kind: Kind, current: bool = True, held: float = 0.0, standing: bool = False) -> bool:
        """`current` is whether it names the open question. A `standing` command needs none."""
        now, brisk = self._stage.now(), self._brisk and not standing
        visible_at = self._seen_at if kind in ("choose", "next") else max(self._seen_at, self._cleared_at)
        meant = standing or (current and (brisk or now - held >= visible_at))
        if kind == "next":  # it makes no move, so it belongs to no run
            before, self._moved_on_at = self._moved_on_at, now
            return meant and now - before >= self.timing.gap(kind)
        if brisk:
            self._quiet = self.timing.gap("brisk") if kind == "choose" else 0.0
        in_a_run, self._pressed_at = now - self._pressed_at < self._quiet, now
        if not meant:
            self._quiet = max(self._quiet if in_a_run else 0.0, self._late_quiet)
        elif not in_a_run and not brisk:
            self._quiet = self.timing.gap(kind)
        return meant and not in_a_run
