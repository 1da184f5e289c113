"""Everything that leaves the host: events, speech and the countdown."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.dialogue import Ask, Choice, Controls, Floor, Say, Scanned, Show, Waiting
from assistant.host.inbox import Inbox
from assistant.host.ports import Display, NarratorPort
from assistant.words.spelling import number_words

_MOST_TO_REPEAT = 40


def acknowledgement(label: str) -> str:
    return f"{label[:1].upper()}{label[1:]}…"


class Output:
    def __init__(self, lang: str, inbox: Inbox, narrator: NarratorPort, displays: Sequence[Display]) -> None:
        self.narrator, self._displays = narrator, list(displays)
        self._ask_is_last = False  # the last event before a wait must be `ask`
        self._to_repeat: list[Say] = []
        self._lang, self._inbox, self._now = lang, inbox, inbox.now
        self._told: deque[Say] = deque(maxlen=_MOST_TO_REPEAT)
        self._beats: deque[tuple[float, int]] = deque()
        self._quiet_at = 0.0
        self._acknowledged = ""
        self._last_t = 0.0
        self._controls: Controls | None = None

    def attach(self, display: Display) -> None:
        self._displays.append(display)

    def emit(self, name: str, fields: Mapping[str, object], t: float | None = None) -> None:
        self._last_t = max(self._last_t, self._now() if t is None else t)
        event = {"event": name, "t": round(self._last_t, 3), **fields}
        self._ask_is_last = name == "ask"
        for display in self._displays:
            display.event(event)

    def emit_ask(self, question: Ask[object], floor: Floor | None = None) -> None:
        """Unless nothing has happened since the last one."""
        if self._ask_is_last:
            return
        asked: dict[str, object] = {"player": question.player, "expect": question.expect}
        fields = asked | {"options": question.options}
        if floor and (waiting := dict(floor.waiting)) and (question.floor or question.player in waiting):
            if question.player and not question.floor:  # a question back stands before the game's own
                waiting[question.player] = Waiting(question.expect, question.options)
            own = {player: one._asdict() for player, one in waiting.items()}
            fields = {"player": None, "expect": "together", "options": [], "waiting": own, "aloud": asked}
        self.emit("ask", fields | {"prompt": question.prompt} | ({"switch": True} if question.switch else {}))

    def owe_ask(self) -> None:
        self._ask_is_last = False

    def show(self, show: Show) -> None:
        for display in self._displays:
            display.show(show)

    def offer(self, question: Ask[object] | None, standing: Sequence[Choice[object]]) -> None:
        for display in self._displays:
            display.offer(*((question.offered, standing, question.free_text) if question else ((), (), False)))

    def adapt(self, controls: Controls) -> None:
        if controls != self._controls:
            self._controls = controls
            for display in self._displays:
                display.adapt(controls)

    def show_scan(self, items: Sequence[Scanned], at: int | None) -> None:
        for display in self._displays:
            display.scan(items, at)

    def repeat(self) -> None:
        self.narrator.silence()
        for say in self._to_repeat:
            self.say(say)

    def say(self, say: Say) -> None:
        if not say.text:
            return
        self.emit_due_beats()
        self.narrator.say(self._after_acknowledgement(say))
        self.emit("say", {"text": say.text})
        if not say.passing:
            self._told.append(say)
        if not self.counting:
            self._inbox.spend(self.narrator.remaining())

    def acknowledge(self, label: str) -> None:
        """ "Door five…", which a line that begins the same way then carries on from."""
        self.say(Say(acknowledgement(label), passing=True))
        self._acknowledged = label.lower()

    def _after_acknowledgement(self, say: Say) -> Say:
        start, self._acknowledged = f"{self._acknowledged}: ", ""
        whole = self.talking or not say.text.lower().startswith(start)  # if it is cut short, it is said again
        return say if whole else replace(say, text=say.text[len(start) :])

    def close_paragraph(self, new_question: bool) -> None:
        """What was said since the last wait becomes what "repeat" says."""
        if self._told or new_question:
            self._to_repeat = list(self._told)
            self._told.clear()

    @property
    def talking(self) -> bool:
        return self.narrator.remaining() > 1e-6

    def quiet_at(self) -> float:
        """When the narrator fell silent, or is expected to."""
        if self.talking:
            self._quiet_at = self._now() + self.narrator.remaining()
        else:
            self._quiet_at = min(self._quiet_at, self._now())
        return self._quiet_at

    def prepare_count(self, numbers: Sequence[int]) -> None:
        self.narrator.prepare(number_words(self._lang, n) for n in numbers)

    def start_count(self, numbers: Sequence[int]) -> float:
        first = self.narrator.count([number_words(self._lang, n) for n in numbers])
        self._beats = deque((first + beat, n) for beat, n in enumerate(numbers))
        return first

    def stop_count(self) -> None:
        if self.counting:
            self._beats.clear()
            self.narrator.stop_counting()

    @property
    def counting(self) -> bool:
        return bool(self._beats)

    def next_beat(self) -> float:
        return self._beats[0][0] if self._beats else math.inf

    def emit_due_beats(self) -> None:
        while self.next_beat() <= self._now() + 1e-6:
            t, n = self._beats.popleft()
            self.emit("count", {"n": n}, t)
