"""Decides when a question is scanned, and what a press of a switch means."""

import math

from assistant.dialogue import Ask, Switch
from assistant.host import clarifying
from assistant.host.adapting import Adapting
from assistant.host.answering import Answering
from assistant.host.output import Output
from assistant.host.scanning import Scan
from assistant.host.stage import Stage
from assistant.host.standing import standing_choices
from assistant.host.tree import choice_tree

# A press this soon after the last is a bounce or a tremor.
_SETTLE_SECONDS = {"choose": 0.5, "next": 0.15, "brisk": 0.2}
_SWITCHES = {"one-switch": 1, "two-switches": 2}


class Switching:
    def __init__(self, stage: Stage, output: Output, adapting: Adapting, answering: Answering) -> None:
        self._stage, self._output, self._adapting, self._answering = stage, output, adapting, answering
        self.scan: Scan | None = None
        self.stepped_at = 0.0
        self._pressed_at = {"choose": -math.inf, "next": -math.inf}

    def begin(self, ask: Ask | None) -> None:
        """Starts afresh for this question, or stops if it needs no scan."""
        stage, had_scan = self._stage, self.scan is not None
        switches = _SWITCHES.get(self._adapting.needs(ask).input) or stage.switches or stage.home.settings.switches
        self.scan, self.stepped_at = None, stage.now()
        if ask and switches and not ask.switch:
            standing = standing_choices(stage.words.lang)
            seconds = self._adapting.scan_seconds(ask) if switches == 1 else None
            self.scan = Scan(stage.words, self._output, choice_tree(stage.words, ask.offered, standing), seconds)
        if had_scan:
            for display in self._output.displays:
                display.scan((), None)

    def step(self) -> None:
        if self.scan:
            self.scan.step()
            self.stepped_at = self._stage.now()

    def press(self, switch: Switch, ask: Ask | None) -> None:
        now = self._stage.now()
        settled = now - self._pressed_at[switch.role] >= _SETTLE_SECONDS["brisk" if ask and ask.brisk else switch.role]
        self._pressed_at[switch.role] = now
        if not settled:
            return
        if ask and ask.switch:
            self._answering.take(next(choice for choice in ask.choices if choice.command == ask.switch))
        elif ask and self.scan:
            self._press_in_scan(self.scan, switch, ask)
        elif self._output.talking or not ask:
            self._output.narrator.silence()
        else:  # a press out of the blue: someone with a switch and no profile yet
            self._stage.switches = 2 if switch.role == "next" else 1
            self.begin(ask)
            self.step()

    def _press_in_scan(self, scan: Scan, switch: Switch, ask: Ask) -> None:
        if switch.role == "next":
            self.step()
            return
        choice = scan.choose()
        self.stepped_at = self._stage.now()
        if choice:
            self.begin(ask)
            if choice.final:
                self._answering.clarify(clarifying.are_you_sure(self._stage.words, ask, choice))
            else:
                self._answering.take(choice)
