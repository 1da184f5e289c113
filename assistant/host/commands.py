"""Carries out the standing commands."""

from assistant.dialogue import Ask, Dialogue, Offer, Quit, Say
from assistant.host.adapting import Adapting
from assistant.host.clarifying import examples
from assistant.host.output import Output
from assistant.host.stack import Stack
from assistant.host.stage import Stage
from assistant.host.standing import standing_choice


class Commands:
    def __init__(self, stage: Stage, output: Output, stack: Stack, adapting: Adapting) -> None:
        self._words, self._output, self._stack, self._adapting = stage.words, output, stack, adapting
        self.offer = Offer()
        self.asleep = False
        self.prompt_again = False

    def carry_out(self, command: str) -> None:
        ask = self._stack.top.wait.ask
        match command:
            case "stop":
                self._output.narrator.silence()
            case "repeat":
                self._output.narrator.silence()
                for say in self._output.to_repeat:
                    self._output.say(say)
                self.prompt_again = True
            case "help":
                self._help(ask)
            case "status" if self.offer.status:
                self._stack.push(self.offer.status(), "aside")
            case "status":
                self._output.say(Say(self._words("host.no_game")))
                self.prompt_again = True
            case "undo" if self.offer.undo:
                self._stack.push(self.offer.undo(), "aside")
            case "undo":
                self._acknowledge("nothing_to_undo")
            case "pause":
                self._pause()
            case "quit":
                self._output.stop_count()
                self._output.narrator.silence()
                self._output.say(Say(self._words("host.saved" if self.offer.status else "host.goodbye")))
                raise Quit
            case "stop listening" | "start listening":
                self.asleep = command == "stop listening"
                self._acknowledge("asleep" if self.asleep else "awake")
            case _:
                changed = self._adapting.change(command, ask)
                self._acknowledge(command.replace(" ", "_") if changed else "at_the_limit")

    def _acknowledge(self, name: str) -> None:
        self._output.say(Say(self._words(f"host.done.{name}"), passing=True))

    def _help(self, ask: Ask | None) -> None:
        if ask:
            self._output.say(Say(ask.help or examples(self._words, ask.offered)))
        self._output.say(Say(self._words("host.help")))

    def _pause(self) -> None:
        if any(running.role == "pause" for running in self._stack.running):
            self.prompt_again = True
            return
        in_rumble = self._output.counting or any(running.countdown for running in self._stack.running)
        self._output.stop_count()
        self._output.narrator.silence()
        self._stack.push(self._paused(), "pause", (lambda _: self._stack.restart()) if in_rumble else None)

    def _paused(self) -> Dialogue[None]:
        yield Ask("pause", self._words("host.paused"), (standing_choice(self._words, "continue"),))
