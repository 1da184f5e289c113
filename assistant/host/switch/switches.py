"""Decides when a question is scanned, and what a press of a switch means."""

from assistant.dialogue import Ask, Choice, Switch
from assistant.host.answers import clarifications
from assistant.host.answers.interpreter import Interpreter
from assistant.host.output import Output
from assistant.host.pacing.press_runs import PressRuns
from assistant.host.pacing.reading_time import ReadingTime, reading_seconds
from assistant.host.switch.scan import Scan
from assistant.stage import Stage
from assistant.stage.choice_tree import choice_tree
from assistant.stage.standing import offered_standing


class Switches:
    def __init__(
        self, stage: Stage, output: Output, runs: PressRuns, interpreter: Interpreter, reading: ReadingTime
    ) -> None:
        self._stage, self._output, self._runs, self._interpreter = stage, output, runs, interpreter
        self._reading = reading
        self._scan: Scan | None = None
        self._stepped_at = 0.0

    def next_step(self) -> float | None:
        """When the scan moves on; None if none runs."""
        if not (scan := self._scan):
            return None
        since = max(self._output.quiet_at(), self._stepped_at)
        if self._stage.home.settings.screen_reader:
            since = max(since, self._reading.until, self._stepped_at + reading_seconds(scan.on_offer))
        # No item may pass while presses are being ignored.
        return max(since + scan.delay(), self._runs.listens_at + scan.delay() / 2 if scan.on_offer else 0.0)

    def begin(self, ask: Ask[object] | None, asked_for: bool = False) -> None:
        """Starts afresh for this question, or stops if it needs no scan. A player who only waits must ask for one."""
        stage, had_scan = self._stage, self._scan is not None
        self._scan, self._stepped_at = None, stage.now()
        if ask and (ask.moves or asked_for) and stage.switches_here(self._runs.player) and not ask.switch:
            self._scan = Scan(
                stage, self._output, choice_tree(stage.words, ask.offered, offered_standing(stage)), self._seconds
            )
        if had_scan:
            self._output.show_scan((), None)

    def _seconds(self) -> float | None:
        return self._runs.timing.scan_seconds if self._stage.switches_here(self._runs.player) == 1 else None

    def step(self) -> None:
        if self._scan:
            self._scan.step()
            self._stepped_at = self._stage.now()

    def press(self, switch: Switch, ask: Ask[object] | None) -> None:
        if not self._runs.counts(switch.role, not switch.current or switch.current(), switch.held):
            return
        if self._stage.stray_switches.count:  # the second switch may come to light at any time
            self._stage.stray_switches.notice(switch)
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
            self.begin(ask, asked_for=True)
            self.step()

    def _press_in_scan(self, scan: Scan, switch: Switch, ask: Ask[object]) -> None:
        if switch.role == "next":
            self.step()
            return
        choice = scan.choose(self._stage.now() - switch.held, switch.item)
        self._stepped_at = self._stage.now()
        if choice:
            self.begin(ask)
            if self._needs_a_yes(choice, ask):
                self._interpreter.clarify(clarifications.are_you_sure(self._stage.words, ask, choice))
            else:
                self._interpreter.take(choice)

    def _needs_a_yes(self, choice: Choice[object], ask: Ask[object]) -> bool:
        return choice.final and (self._runs.timing.confirms or choice not in ask.moves)
