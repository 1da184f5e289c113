"""Carries out the standing commands."""

from collections.abc import Callable, Mapping

from assistant.dialogue import Ask, Audience, Chosen, Dialogue, Offer, Quit, Say, ToMenu, ToSleep, ask, told_to
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.host.prompter import Prompter
from assistant.host.stack import Stack
from assistant.stage import Stage
from assistant.stage.questions import choice, examples
from assistant.stage.standing import ON_A_PHONE, Adjustment, Command


class Commands:
    def __init__(
        self,
        stage: Stage,
        output: Output,
        stack: Stack,
        preferences: Preferences,
        prompter: Prompter,
        asides: Mapping[Command, Callable[[], Dialogue[None]]],
    ) -> None:
        self._asides = asides
        self._stage, self._words, self._output, self._stack = stage, stage.words, output, stack
        self._preferences, self._prompter, self._games = preferences, prompter, stage.home.games
        self._offer = Offer()
        self._asleep = False

    @property
    def asleep(self) -> bool:
        return self._asleep or self._stack.top.wait.asleep

    def take_offer(self, offer: Offer) -> None:
        self._offer = offer

    def carry_out(self, command: Command | Adjustment) -> None:
        question = self._stack.question.ask
        match command:
            case _ if self._stage.on_phone and command not in ON_A_PHONE:
                self._output.say(Say(self._words("phones.only_at_the_table")))
            case Command() if command in self._asides:
                self._stack.push(self._asides[command](), "aside")
            case Command.STOP:
                self._output.narrator.silence()
            case Command.REPEAT:
                self._output.repeat()
                self._prompter.prompt_again()
            case Command.HELP:
                self._help(question)
            case Command.STATUS if self._offer.status:
                if self._stack.top.role != "root":  # the status tells only what the game itself waits for
                    self._prompter.prompt_again()
                self._stack.push(told_to(Audience.HERE, self._offer.status()), "aside")
            case Command.STATUS:
                self._output.say(Say(self._words("host.no_game")))
                self._prompter.prompt_again()
            case Command.UNDO if self._offer.undo:
                self._stack.push(self._offer.undo(), "aside")
            case Command.UNDO:
                self._acknowledge("nothing_to_undo")
            case Command.PAUSE:
                self._pause()
            case Command.MENU:
                self._output.narrator.silence()
                if self._offer.status and self._games.in_play:
                    self._output.say(Say(self._words("host.left")))
                self._stack.interrupt(ToMenu())
            case Command.QUIT:
                self._output.stop_count()
                self._output.narrator.silence()
                game = self._games.in_play
                self._output.say(
                    Say(self._words(f"host.{game.secure() if game and game.result is None else 'goodbye'}"))
                )
                if not self._stage.stays_on or self._stack.top.wait.asleep:
                    raise Quit
                self._acknowledge("asleep")
                self._asleep = False
                self._stack.interrupt(ToSleep())
            case Command.START_LISTENING if self._stack.top.wait.asleep:
                self._stack.resume(self._stack.top, Chosen(None))
            case Command.STOP_LISTENING | Command.START_LISTENING:
                self._asleep = command is Command.STOP_LISTENING
                self._acknowledge("asleep" if self._asleep else "awake")
            case Command.STOP_RECORDING:
                file = self._stage.recorder and self._stage.recorder.stop()
                self._output.say(Say(self._words("replay.stopped", file=file) if file else self._words("replay.off")))
            case Adjustment():
                changed = self._preferences.change(command, question)
                self._acknowledge(command.name.lower() if changed else "at_the_limit")

    def wake_up(self) -> None:
        """Nobody rumbled while the computer slept. Anywhere else, the game was waiting anyway."""
        if self._in_rumble and not self._stack.paused:
            self._pause(why=self._words("host.slept"))

    def _acknowledge(self, name: str) -> None:
        self._output.say(Say(self._words(f"host.done.{name}"), passing=True))

    def _help(self, question: Ask[object] | None) -> None:
        if question:
            self._output.say(Say(question.help or examples(self._words, question.offered)))
        self._output.say(Say(self._words("phones.help" if self._stage.on_phone else "host.help")))

    @property
    def _in_rumble(self) -> bool:
        return self._output.counting or any(running.countdown for running in self._stack.running)

    def _pause(self, why: str = "") -> None:
        if self._stack.paused:
            self._prompter.prompt_again()
            return
        in_rumble = self._in_rumble
        self._output.stop_count()
        self._output.narrator.silence()
        self._output.say(Say(why))
        self._stack.push(self._paused(), "pause", (lambda _: self._stack.restart()) if in_rumble else None)

    def _paused(self) -> Dialogue[None]:
        return ask(
            Ask("pause", self._words("host.paused"), (choice(self._words, "continue", "host.standing.continue"),))
        )
