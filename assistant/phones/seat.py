"""One player's phone has a host of its own, with its own language, profile, questions and scan."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from assistant import dialogue as d
from assistant.host.hooks import Hooks
from assistant.host.host import Host
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.phones.page import PhonePage
from assistant.stage import Stage, StraySwitches
from assistant.stage.relay import plain_desk
from assistant.stage.standing import Command
from assistant.voice.mute import Mute
from assistant.words import LANGUAGES, Words


class SeatHost:
    def __init__(
        self,
        table: Stage,
        inbox: Inbox,
        lang: str,
        page: PhonePage,
        player: str,
        desk: d.Desk | None,
        hand_over: Callable[[d.AtTable], None],
    ) -> None:
        self.lang, self.desk, self.has_own_view = lang, desk, False
        words = Words(lang if lang in LANGUAGES else table.words.lang)  # it may come from a file
        self._stage = replace(table, words=words, stray_switches=StraySwitches(), has_microphone=False, on_phone=True)
        self._player, self._hand_over, self._offer = player, hand_over, d.Offer()
        self._asked: d.Ask[object] | None = None
        self._told: list[str] = []
        self._led_here: list[str] = []  # what was told before the open question
        self._told_since: list[str] = []  # the latest of what was told while it was open
        output = Output(words.lang, inbox, Mute(table.now), [page])  # a phone's page does its own speaking
        hooks = Hooks(performs=self._diverts, after_asking=self._sort_the_told, asides={Command.REPEAT: self._repeat})
        self.host = Host(self._stage, inbox, output, hooks=hooks)

    def notice(self, news: Iterable[str], at_table: d.Ask[object] | None) -> None:
        self._told += news
        if not self.host.running:
            self.host.perform(d.Turn(self._player, announce=False))
            self.host.start((self.desk or plain_desk)(self._stage, self._player))
        self.host.stack.tell_the_root(d.Changed(at_table))
        self.host.present()

    def recap(self) -> None:
        """How the game stands, and the open question."""
        if recap := self._offer.recap or self._offer.status:
            self.host.stack.push(recap(), "aside")
        self.ask_again()

    def ask_again(self) -> None:
        self.host.stack.push(self._say_again(), "aside")
        self.host.present()

    def _repeat(self) -> d.Dialogue[None]:
        return self._say_again(*self._led_here, *self._told_since)

    def _say_again(self, *lines: str) -> d.Dialogue[None]:
        yield d.Say(d.sentences(*lines, self._asked.prompt if self._asked else ""), passing=True)

    def _sort_the_told(self) -> None:
        """The table's news and a hint do not push out of "repeat" what a question is about."""
        ask = self.host.ask
        if self._told and ask and ask.moves and ask is self._asked:
            self._told_since = self._told
        elif self._told:
            self._led_here, self._told_since = self._told, []
        self._asked, self._told = ask, []

    def _diverts(self, step: d.Step) -> bool:
        match step:
            case d.AtTable():
                self._hand_over(step)
            case d.Offer():
                self._offer = step
            case d.Show():
                self.has_own_view = True
            case d.Say(text, passing=False):
                self._told.append(text)
        return isinstance(step, d.AtTable)
