"""Runs a dialogue against the devices until it ends or every input has run out."""

import contextlib
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from assistant import dialogue as d
from assistant.host.adapting import Adapting
from assistant.host.answering import Answering
from assistant.host.commands import Commands
from assistant.host.inbox import Inbox
from assistant.host.listening import Listening
from assistant.host.output import Output
from assistant.host.ports import Display, Ears, Eyes, Narrator
from assistant.host.stack import Running, Stack
from assistant.host.stage import Stage
from assistant.host.standing import standing_choices
from assistant.host.switching import Switching
from assistant.words.vocabulary import Meant

_NUDGE_SECONDS, _NUDGES = 15.0, 2
_POLL_SECONDS = 0.03  # a live narrator can only estimate when it will be done
Timer = tuple[float, Callable[[], None]]


class Host:
    def __init__(
        self,
        stage: Stage,
        inbox: Inbox,
        narrator: Narrator,
        displays: Sequence[Display],
        ears: Ears | None = None,
        eyes: Eyes | None = None,
    ) -> None:
        self._stage, self._inbox, self.eyes = stage, inbox, eyes
        self.output = Output(stage.words.lang, inbox, narrator, displays)
        self._stack = Stack(stage, self.output, self._perform)
        self._adapting = Adapting(stage, narrator)
        self._commands = Commands(stage, self.output, self._stack, self._adapting)
        self._answering = Answering(stage, self.output, self._stack, self._commands)
        self._switching = Switching(stage, self.output, self._adapting, self._answering)
        self.listening = Listening(stage, self.output, self._adapting, ears)
        self._offered: d.Ask | None = None
        self._prompted: d.Ask | None = None
        self._early: deque[d.Typed] = deque()  # lines typed while nothing was asked
        self._nudges, self._active_at = 0, 0.0

    def run(self, dialogue: d.Dialogue[object]) -> None:
        with contextlib.suppress(d.Quit):
            self.start(dialogue)
            while self.running:
                self.turn_once()
        self._let_narrator_finish()

    def start(self, dialogue: d.Dialogue[object]) -> None:
        self._say_warnings()
        self._stack.push(dialogue, "root")
        self._present()

    @property
    def running(self) -> bool:
        return bool(self._stack.running)

    @property
    def ask(self) -> d.Ask | None:
        return self._stack.top.wait.ask if self.running else None

    @property
    def needs_input(self) -> bool:
        wait = self._stack.top.wait
        return bool(wait.ask or wait.watch or wait.record)

    def turn_once(self, latest: float = math.inf) -> None:
        """Handles one input, or one timer, waiting no longer than until `latest`."""
        due = min((time for time, _ in self._timers()), default=math.inf)
        deadline = min(due, self.output.next_beat(), latest)
        if self._stage.live and self.output.talking and deadline < math.inf:
            deadline = min(deadline, self._stage.now() + _POLL_SECONDS)
        item = self._inbox.next(deadline, self.ask is not None, self.needs_input)
        self.output.emit_due_beats()
        if item:
            self.receive(item)
        else:
            time, fire = min(self._timers(), key=lambda timer: timer[0], default=(math.inf, self._present))
            if time <= self._stage.now() + 1e-9:
                fire()
            self._present()

    def receive(self, item: d.Input) -> None:
        if not isinstance(item, d.Seen):
            self._active_at = self._stage.now()
        match item:
            case d.Closed():
                raise d.Quit
            case d.Typed(current=current) if current and not current():
                pass
            case d.Typed() if self._must_wait(item):
                self._early.append(item)
            case d.Typed() | d.Heard():
                self._hear(item)
            case d.Key(name):
                self._key(name)
            case d.Switch(role) if role == "choose" and self._is_talk_key():
                self.listening.push()
            case d.Switch():
                self._switching.press(item, self.ask)
            case d.Recorded() if self._stack.top.wait.record:
                self._stack.resume(self._stack.top, item)
            case d.Seen():
                self._pass_to_watcher(item)
            case d.DeviceNews():
                self._device_news(item)
        self._present()

    def _must_wait(self, line: d.Typed) -> bool:
        standing = (
            not self.ask and not self._early and isinstance(self._answering.vocabulary.understand(line.text), Meant)
        )
        return not self.ask and not standing

    def _hear(self, said: d.Typed | d.Heard) -> None:
        self.output.ask_is_last = False
        if isinstance(said, d.Typed) and not said.text.strip():
            return
        self._stage.switches = 0
        self._answering.hear(said)

    def _key(self, name: str) -> None:
        if name == "talk":
            self.listening.push()
        elif self.ask and self.ask.brisk and any(choice.command == name for choice in self.ask.choices):
            self._answering.hear(d.Typed(name))
        else:
            self.output.narrator.silence()

    def _is_talk_key(self) -> bool:
        return self.listening.mode == "push" and not self._switching.scan and not (self.ask and self.ask.switch)

    def _pass_to_watcher(self, item: d.Seen | d.DeviceNews) -> None:
        if watcher := next((running for running in self._stack.awake() if running.wait.watch), None):
            self._stack.resume(watcher, item)

    def _device_news(self, news: d.DeviceNews) -> None:
        words = self._stage.words
        self.output.emit("device", {"device": news.device, "working": news.problem is None})
        self.output.say(d.Say(words.explain(news.problem) if news.problem else words(f"host.back_again.{news.device}")))
        if news.device == "camera":
            self._stage.has_camera = news.problem is None
            self._pass_to_watcher(news)

    def _perform(self, step: d.Step) -> None:
        match step:
            case d.Say():
                self.output.say(step)
            case d.Sound():
                self.output.narrator.play(step)
            case d.Event(name, fields):
                self.output.emit(name, fields)
            case d.Turn(player, announce):
                self._adapting.player, self._answering.rest = player, None
                self._adapting.apply()
                if announce and player:
                    self.output.emit("turn", {"player": player})
            case d.Show(view):
                for display in self.output.displays:
                    display.show(view)
            case d.Look() if self.eyes:
                self.eyes.look(step)
            case d.Names(fallbacks):
                self.listening.introduce(fallbacks)
            case d.Offer():
                self._commands.offer = step

    def _present(self) -> None:
        """Puts the top question to the players, unless an answer to it is waiting already."""
        while (ask := self.ask) and ((ask.chain and self._answering.rest) or self._early):
            if ask.chain and (rest := self._answering.rest):
                self._answering.rest = None
                self._answering.hear(rest)
            else:
                self._emit_ask(ask)
                self._hear(self._early.popleft())
        self._say_warnings()
        if not self.running:
            return
        if ask:
            self._prompt(ask)
        if ask is not self._offered:
            self._offered = ask
            self._switching.begin(ask)
            for display in self.output.displays:
                standing = standing_choices(self._stage.words.lang) if ask else ()
                display.offer(ask.offered if ask else (), standing, bool(ask and ask.free_text))
        asleep = self._commands.asleep
        vocabulary = self._answering.calling_back if asleep else self._answering.vocabulary
        self.listening.attend(vocabulary, self._stack.top.wait, asleep)
        if ask:
            self._emit_ask(ask)

    def _say_warnings(self) -> None:
        while self._stage.home.warnings:
            self.output.say(d.Say(self._stage.words.explain(self._stage.home.warnings.pop(0))))

    def _prompt(self, ask: d.Ask) -> None:
        # Coming back from an aside, the facts that led to the question are still worth repeating.
        self.output.close_paragraph(new_question=ask is not self._prompted and len(self._stack.running) == 1)
        if ask is not self._prompted or self._commands.prompt_again:
            self.output.say(d.Say(ask.prompt, passing=True, recordings=ask.recordings))
            self.output.ask_is_last = False
            self._prompted, self._commands.prompt_again = ask, False
            self._nudges, self._active_at = 0, self._stage.now()

    def _emit_ask(self, ask: d.Ask) -> None:
        if not self.output.ask_is_last:
            options = [choice.command for choice in ask.choices if choice.listed and not choice.then]
            fields = {"player": ask.player, "expect": ask.expect, "options": options}
            self.output.emit("ask", fields | ({"switch": True} if ask.switch else {}))

    def _timers(self) -> Iterator[Timer]:
        if not self.running:
            return
        quiet_at = self.output.quiet_at()
        for running in self._stack.awake():
            if running.wait.until is not None:
                yield running.wait.until, partial(self._time_up, running)
            if running.wait.quiet is not None:
                yield max(quiet_at, running.since) + running.wait.quiet, partial(self._time_up, running)
        if scan := self._switching.scan:
            yield max(quiet_at, self._switching.stepped_at) + scan.delay(), self._switching.step
        elif (ask := self.ask) and self._deserves_nudge(ask):
            yield (
                max(quiet_at, self._active_at) + _NUDGE_SECONDS * self._adapting.patience(ask),
                partial(self._nudge, ask),
            )

    def _time_up(self, running: Running) -> None:
        countdown = running.countdown
        self._stack.resume(running, self.output.start_count(countdown.numbers) if countdown else d.TimeUp())

    def _deserves_nudge(self, ask: d.Ask) -> bool:
        patient = ask.brisk or self._stack.top.role == "pause" or self._commands.asleep
        return self._adapting.needs(ask).child and self._nudges < _NUDGES and not patient

    def _nudge(self, ask: d.Ask) -> None:
        self._nudges, self._active_at = self._nudges + 1, self._stage.now()
        nudge = self._stage.words("host.nudge", player=self._adapting.asked(ask))
        self.output.say(d.Say(f"{nudge} {ask.prompt}", passing=True, recordings=ask.recordings))

    def _let_narrator_finish(self) -> None:
        self.output.stop_count()
        while self.output.talking:
            left = self.output.narrator.remaining()
            deadline = self._stage.now() + (min(left, _POLL_SECONDS) if self._stage.live else left)
            self._inbox.recordings.clear()
            if isinstance(self._inbox.next(deadline, False, False), d.Key | d.Switch | d.Closed):
                self.output.narrator.silence()
