"""Runs a dialogue against the devices until it ends or every input has run out."""

import contextlib
import math
from collections import deque
from collections.abc import Iterator
from functools import partial

from assistant import dialogue as d
from assistant.dialogue.meanings import Meant
from assistant.host.answers.acknowledging import acknowledgements
from assistant.host.answers.interpreter import Interpreter
from assistant.host.attention import Attender
from assistant.host.commands import Commands
from assistant.host.hooks import Hooks, Timer
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.host.pacing.press_runs import PressRuns
from assistant.host.pacing.press_timing import controls_of
from assistant.host.pacing.reading_time import ReadingTime
from assistant.host.ports import EarsPort
from assistant.host.prompter import Prompter
from assistant.host.stack import Running, Stack
from assistant.host.switch.switches import Switches
from assistant.stage import Stage
from assistant.stage.names import with_pictures
from assistant.stage.standing import calling_back, offered_standing

_POLL_SECONDS = 0.03  # a live narrator can only estimate when it will be done
_MOST_COUNTED = 8
_BREATH = 3.0  # seconds for which a scan stands still behind a spoken move
_ALONE = Hooks()


class Host:
    def __init__(
        self, stage: Stage, inbox: Inbox, output: Output, ears: EarsPort | None = None, hooks: Hooks = _ALONE
    ) -> None:
        self._hooks = hooks
        self._stage, self._inbox, self.output = stage, inbox, output
        self.stack = Stack(stage, output, self.perform)
        self._preferences = Preferences(stage, output.narrator)
        self._prompter = Prompter(stage, output, self._preferences)
        self._commands = Commands(stage, output, self.stack, self._preferences, self._prompter, hooks.asides)
        self._interpreter = Interpreter(stage, output, self.stack, self._commands, self._prompter)
        self._reading = ReadingTime(stage, output.narrator)
        self._runs = PressRuns(stage)
        self._counted: tuple[str, ...] = ()
        self._switches = Switches(stage, output, self._runs, self._interpreter, self._reading)
        self._attender = Attender(stage, output, self._preferences, ears)
        self._speaking_until = 0.0
        self._offered: d.Ask[object] | None = None
        self._early: deque[d.Typed] = deque()  # lines typed while nothing was asked

    def run(self, dialogue: d.Dialogue[object]) -> None:
        with contextlib.suppress(d.Quit):
            self.start(dialogue)
            while self.running:
                self.turn_once()
        self._let_narrator_finish()

    def start(self, dialogue: d.Dialogue[object]) -> None:
        self._say_warnings()
        self.stack.push(dialogue, "root")
        self.present()

    @property
    def running(self) -> bool:
        return bool(self.stack.running)

    @property
    def ask(self) -> d.Ask[object] | None:
        return self.stack.question.ask

    @property
    def needs_input(self) -> bool:
        wait = self.stack.top.wait
        return bool(wait.ask or wait.watch or wait.record)

    def turn_once(self, latest: float = math.inf) -> None:
        """Handles one input, or one timer, waiting no longer than until `latest`."""
        due = min((time for time, _ in self.timers()), default=math.inf)
        deadline = min(due, self.output.next_beat(), latest)
        if self._stage.live and self.output.talking and deadline < math.inf:
            deadline = min(deadline, self._stage.now() + _POLL_SECONDS)
        item = self._inbox.next(deadline, self.ask is not None, self.needs_input)
        if not isinstance(item, d.Slept):
            self.output.emit_due_beats()
        if item:
            self.receive(item)
        else:
            time, fire = min(self.timers(), key=lambda timer: timer[0], default=(math.inf, self.present))
            if time <= self._stage.now() + 1e-9:
                fire()
            self.present()

    def receive(self, item: d.Input) -> None:
        if self._hooks.receives(item):
            return
        if not isinstance(item, d.Seen):
            self._prompter.note_activity()
        match item:
            case d.Closed():
                raise d.Quit
            case d.Press():
                self._press(item)
            case d.Typed() if self._must_wait(item):
                self._early.append(item)
            case d.Typed() | d.Heard():
                self._hear(item)
            case d.Overheard():
                self._interpreter.overhear(item)
            case d.Key(name):
                self._key(name)
            case d.Switch(role) if role == "choose" and self._is_talk_key():
                self._attender.push()
            case d.Switch():
                if floor := self.stack.floor:
                    floor.hear(None)
                self._switches.press(item, self.ask)
            case d.Recorded() if self.stack.top.wait.record:
                self.stack.resume(self.stack.top, item)
            case d.Seen():
                self._pass_to_watcher(item)
            case d.DeviceNews():
                self._device_news(item)
            case d.Slept():
                self._commands.wake_up()
        self.present()

    def take(self, choice: d.Choice[object]) -> None:
        """An answer or a standing command that was given elsewhere."""
        self.output.owe_ask()
        self._reading.skip()
        self._interpreter.take(choice)

    def _press(self, press: d.Press) -> None:
        current = not press.current or press.current()
        if press.kind != "choice":
            if self._runs.counts("quick" if press.kind == "quick" else "button", current):
                self._counted = (*self._counted, press.item)[-_MOST_COUNTED:]
            return
        own = self.ask.offered if self.ask and current else ()
        choice = next((one for one in (*own, *offered_standing(self._stage)) if one.command == press.item), None)
        standing = choice is not None and not any(choice is one for one in own)
        if self._runs.counts("button", choice is not None, standing=standing) and choice:
            if floor := self.stack.floor:
                floor.hear(None)
            self._stage.stray_switches.forget()
            self.take(choice)

    def _must_wait(self, line: d.Typed) -> bool:
        standing = (
            not self.ask and not self._early and isinstance(self.stack.question.vocabulary.understand(line.text), Meant)
        )
        return not self.ask and not standing

    def _hear(self, said: d.Typed | d.Heard) -> None:
        self.output.owe_ask()
        if isinstance(said, d.Typed) and not said.text.strip():
            return
        self._stage.stray_switches.forget()
        self._reading.skip()
        self._speaking_until = self._stage.now() + _BREATH if isinstance(said, d.Heard) and said.may_go_on else 0.0
        self._interpreter.hear(said)

    def _key(self, name: str) -> None:
        if name == "talk":
            self._attender.push()
        elif self.ask and self.ask.brisk and any(choice.command == name for choice in self.ask.choices):
            if self._runs.counts("button"):
                self._interpreter.take(next(choice for choice in self.ask.choices if choice.command == name))
        else:
            self._reading.skip()
            self.output.narrator.silence()

    def _is_talk_key(self) -> bool:
        return (
            self._attender.mode == "push" and self._switches.next_step() is None and not (self.ask and self.ask.switch)
        )

    def _pass_to_watcher(self, item: d.Seen | d.DeviceNews) -> None:
        if watcher := next((running for running in self.stack.awake() if running.wait.watch), None):
            self.stack.resume(watcher, item)

    def _device_news(self, news: d.DeviceNews) -> None:
        words = self._stage.words
        self._reading.take_news(news)
        self.output.emit("device", {"device": news.device, "working": news.problem is None})
        self.output.say(d.Say(words.explain(news.problem) if news.problem else words(f"host.back_again.{news.device}")))
        if news.device == "camera":
            self._stage.camera.take_news(news)
            self._pass_to_watcher(news)

    def perform(self, step: d.Step) -> None:
        match step:
            case _ if self._hooks.performs(step):
                pass
            case d.Say():
                self.output.say(step)
                if not step.passing:
                    self._reading.add(step.text, self._preferences.patience(None))
            case d.Sound():
                self.output.narrator.play(step)
            case d.Event(name, fields):
                self.output.emit(name, fields)
            case d.Turn(player, announce):
                self._preferences.turn_to(player)
                self._interpreter.end_turn()
                if announce and player:
                    self.output.emit("turn", {"player": player})
            case d.Show():
                self.output.show(with_pictures(self._stage, step))
                if step.lingers:
                    self._runs.linger(step.lingers)
            case d.Look():
                self._stage.camera.look(step)
            case d.Names(fallbacks):
                self._attender.introduce(fallbacks)
            case d.Offer():
                self._commands.take_offer(step)

    def present(self) -> None:
        self._hooks.before_asking()
        self._put_question()
        self._hooks.after_asking()

    def _put_question(self) -> None:
        """Puts the top question to the players, unless an answer to it is waiting already."""
        while ask := self.ask:
            if self._interpreter.go_on_with_breath():
                continue
            if not self._early:
                break
            self.output.emit_ask(ask, self.stack.floor)
            self._hear(self._early.popleft())
        self._say_warnings()
        if not self.running:
            return
        lang, asleep = self._stage.words.lang, self._commands.asleep
        if ask:
            self._prompter.prompt(ask, self.stack.question.prompt, in_aside=len(self.stack.running) > 1)
        player, is_new = self._preferences.asked(ask), ask is not self._offered
        if is_new:
            self._runs.begin(ask, player)
        self.output.adapt(controls_of(self._stage, player, self._runs.deaf, self._counted))
        if is_new:
            self._offered = ask
            self._switches.begin(ask)
            self.output.offer(ask, offered_standing(self._stage))
            if ask and self._stage.hears_the_room:
                self.output.narrator.prepare(acknowledgements(ask))
        vocabulary = calling_back(lang) if asleep else self.stack.question.vocabulary
        self._attender.attend(vocabulary, self.stack.top.wait, asleep)
        if ask:
            self.output.emit_ask(ask, self.stack.floor)

    def _say_warnings(self) -> None:
        for warning in () if self._stage.on_phone else self._stage.home.take_warnings():
            self.output.say(d.Say(self._stage.words.explain(warning)))

    def timers(self) -> Iterator[Timer]:
        if not self.running:
            return
        yield from self._own_timers()
        yield from self._hooks.timers()

    def _own_timers(self) -> Iterator[Timer]:
        quiet_at = max(self.output.quiet_at(), self._reading.until)
        for running in self.stack.awake():
            if running.wait.until is not None:
                yield running.wait.until, partial(self._time_up, running)
            if running.wait.quiet is not None:
                yield max(quiet_at, running.since) + running.wait.quiet, partial(self._time_up, running)
        if self._stage.now() < self._speaking_until:
            yield self._speaking_until, self.present
            return
        resting = self.stack.top.role == "pause" or self._commands.asleep or self._inbox.has_run_out
        if (time := self._switches.next_step()) is not None:
            yield time, self._switches.step
        elif (ask := self.ask) and not resting and (time := self._prompter.nudge_time(ask)) is not None:
            yield time, partial(self._prompter.nudge, ask, self.stack.question.prompt)

    def _time_up(self, running: Running) -> None:
        countdown = running.countdown
        self.stack.resume(running, self.output.start_count(countdown.numbers) if countdown else d.TimeUp())

    def _let_narrator_finish(self) -> None:
        self.output.stop_count()
        while self.output.talking:
            left = self.output.narrator.remaining()
            deadline = self._stage.now() + (min(left, _POLL_SECONDS) if self._stage.live else left)
            self._inbox.stop_recordings()
            if isinstance(self._inbox.next(deadline, False, False), d.Key | d.Switch | d.Closed):
                self.output.narrator.silence()
