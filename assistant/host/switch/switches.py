"""Decides when a question is scanned, and what a press of a switch means."""

import math

from assistant.dialogue import Ask, Choice, Switch
from assistant.host.answers import clarifications
from assistant.host.answers.interpreter import Interpreter
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.host.pacing.press_timing import Hands, hands_of
from assistant.host.pacing.reading_time import ReadingTime, reading_seconds
from assistant.host.switch.scan import Scan
from assistant.stage import Stage
from assistant.stage.choice_tree import choice_tree
from assistant.stage.standing import offered_standing

_AFTER_THE_CLOCK = 1.5  # seconds in which a hand that raced the countdown may still be pressing


class Switches:
    def __init__(
        self, stage: Stage, output: Output, preferences: Preferences, interpreter: Interpreter, reading: ReadingTime
    ) -> None:
        self._stage, self._output, self._preferences, self._interpreter = stage, output, preferences, interpreter
        self._reading = reading
        self._ask: Ask[object] | None = None
        self._scan: Scan | None = None
        self._stepped_at = 0.0
        self._pressed_at = {"choose": -math.inf, "next": -math.inf}
        self._late_until = -math.inf  # till then, a press was meant for a question that has gone

    @property
    def _hands(self) -> Hands:
        return hands_of(self._stage, self._preferences.asked(self._ask))

    def next_step(self) -> float | None:
        """When the scan moves on; None if none runs."""
        if not (scan := self._scan):
            return None
        since = max(self._output.quiet_at(), self._stepped_at)
        if self._stage.home.settings.screen_reader:
            since = max(since, self._reading.until, self._stepped_at + reading_seconds(scan.on_offer))
        # No item may pass while presses are being ignored.
        heeded_from = max(self._pressed_at["choose"] + self._hands.gap("choose"), self._late_until)
        return max(since + scan.delay(), heeded_from + scan.delay() / 2 if scan.on_offer else 0.0)

    def begin(self, ask: Ask[object] | None) -> None:
        """Starts afresh for this question, or stops if it needs no scan."""
        stage, had_scan, now = self._stage, self._scan is not None, self._stage.now()
        if self._ask and self._ask.brisk:
            self._late_until = now + _AFTER_THE_CLOCK * self._preferences.patience(self._ask)
        elif had_scan:
            self._late_until = max(self._late_until, now + self._hands.gap("button"))
        self._ask, self._scan, self._stepped_at = ask, None, now
        switches = stage.switches_here(self._preferences.asked(ask))
        if ask and switches and not ask.switch:
            tree = choice_tree(stage.words, ask.offered, offered_standing(stage))
            self._scan = Scan(stage, self._output, tree, self._hands.scan_seconds if switches == 1 else None)
        if had_scan:
            self._output.show_scan((), None)

    def step(self) -> None:
        if self._scan:
            self._scan.step()
            self._stepped_at = self._stage.now()

    def press(self, switch: Switch, ask: Ask[object] | None) -> None:
        if not self._is_meant(switch, ask):
            return
        being_read = self._reading.until > self._stage.now() and self._stage.home.settings.screen_reader
        self._reading.skip()
        if ask and ask.switch:
            self._interpreter.take(ask.switch)
        elif ask and self._scan:
            self._press_in_scan(self._scan, switch, ask)
        elif self._output.talking or being_read or not ask:
            self._output.narrator.silence()
        else:  # a press out of the blue: someone with a switch and no profile yet
            self._stage.stray_switches.notice(switch)
            self.begin(ask)
            self.step()

    def _is_meant(self, switch: Switch, ask: Ask[object] | None) -> bool:
        """Every press starts the wait anew, so a tremor or a held key counts once however long it lasts."""
        now, brisk = self._stage.now(), bool(ask and ask.brisk)
        began, before = now - switch.held, self._pressed_at[switch.role]
        self._pressed_at[switch.role] = now
        return now - before >= self._hands.gap("brisk" if brisk else switch.role) and (
            brisk or began >= self._late_until
        )

    def _press_in_scan(self, scan: Scan, switch: Switch, ask: Ask[object]) -> None:
        if switch.role == "next":
            self.step()
            return
        choice = scan.choose(self._stage.now() - switch.held)
        self._stepped_at = self._stage.now()
        if choice:
            self.begin(ask)
            if self._needs_a_yes(choice, ask):
                self._interpreter.clarify(clarifications.are_you_sure(self._stage.words, ask, choice))
            else:
                self._interpreter.take(choice)

    def _needs_a_yes(self, choice: Choice[object], ask: Ask[object]) -> bool:
        return choice.final and (self._hands.confirms or choice not in ask.moves)
