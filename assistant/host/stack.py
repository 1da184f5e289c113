"""The stack of running dialogues: the root, and above it the asides and the host's own questions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar, cast

from assistant.dialogue import Changed, Countdown, Dialogue, Floor, Problem, Restart, Say, Step, ToMenu, ToSleep, Wait
from assistant.host.open_question import OpenQuestion
from assistant.host.output import Output
from assistant.stage import Stage

# "helper" finds the answer to the question below it. "pause" also stops everything below it.
Role = Literal["root", "aside", "helper", "pause"]
T = TypeVar("T")


@dataclass(eq=False)
class Running:
    dialogue: Dialogue[object]
    role: Role
    on_result: Callable[[object], None] | None
    question: OpenQuestion  # the last one asked
    wait: Wait = field(default_factory=Wait)
    since: float = 0.0  # when the wait began
    countdown: Countdown | None = None  # starts when the wait ends


class Stack:
    def __init__(self, stage: Stage, output: Output, perform: Callable[[Step], None]) -> None:
        self._stage, self._output, self._perform = stage, output, perform
        self.running: list[Running] = []
        self._nothing_asked = OpenQuestion(stage, None)

    @property
    def top(self) -> Running:
        return self.running[-1]

    @property
    def question(self) -> OpenQuestion:
        return self.top.question if self.running and self.top.wait.ask else self._nothing_asked

    @property
    def paused(self) -> bool:
        return any(running.role == "pause" for running in self.running)

    @property
    def floor(self) -> Floor | None:
        asked = self.running[0].wait.ask if self.running and not self.paused else None
        return asked.floor if asked else None

    def tell_the_root(self, changed: Changed) -> bool:
        """False if it does not wait for such news."""
        waits = bool(self.running) and self.running[0].wait.shared
        if waits:
            self.resume(self.running[0], changed)
        return waits

    def awake(self) -> Iterator[Running]:
        """From the top down to a pause."""
        for running in reversed(self.running.copy()):
            yield running
            if running.role == "pause":
                return

    def push(self, dialogue: Dialogue[T], role: Role, on_result: Callable[[T], None] | None = None) -> None:
        self.running.append(
            Running(dialogue, role, cast(Callable[[object], None] | None, on_result), self._nothing_asked)
        )
        self.resume(self.top, None)

    def drop_above(self, running: Running) -> None:
        while self.top is not running:
            self.running.pop().dialogue.close()

    def restart(self) -> None:
        self.interrupt(Restart())

    def interrupt(self, why: Restart | ToMenu | ToSleep) -> None:
        self._output.stop_count()
        self.drop_above(self.running[0])
        self.resume(self.top, why)

    def resume(self, running: Running, answer: object) -> None:
        """Runs a dialogue to its next wait. Whatever stood above it is dropped if its question has changed."""
        before = running.wait.ask
        try:
            dialogue = running.dialogue
            step = dialogue.throw(answer) if isinstance(answer, Restart | ToMenu | ToSleep) else dialogue.send(answer)
            while not isinstance(step, Wait | Countdown):
                self._perform(step)
                step = dialogue.send(None)
        except StopIteration as end:
            self._remove(running)
            if running.on_result:
                running.on_result(end.value)
        except (Restart, Problem) as trouble:
            if running.role == "root":
                raise
            self._remove(running)
            if isinstance(trouble, Problem):
                self._output.say(Say(self._stage.words.explain(trouble)))
            else:
                self.restart()
        else:
            self._settle(running, step)
            if running.wait.ask is not before:
                self.drop_above(running)

    def _remove(self, running: Running) -> None:
        self.drop_above(running)
        self.running.pop()

    def _settle(self, running: Running, step: Wait | Countdown) -> None:
        running.since, running.countdown = self._stage.now(), None
        if isinstance(step, Countdown):
            self._output.narrator.drop_passing()
            self._output.prepare_count(step.numbers)
            running.wait, running.countdown = Wait(quiet=0), step
        else:
            running.wait = step
        if running.wait.ask not in (None, running.question.ask):
            running.question = OpenQuestion(self._stage, running.wait.ask)
