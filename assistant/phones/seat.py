"""One player's phone has a host of its own, with its own language, profile, questions and scan."""

from collections.abc import Callable
from dataclasses import replace

from assistant import dialogue as d
from assistant.host.hooks import Hooks
from assistant.host.host import Host
from assistant.host.inbox import Inbox
from assistant.host.output import Output
from assistant.phones.page import PhonePage
from assistant.stage import Stage, StraySwitches
from assistant.stage.relay import plain_desk
from assistant.voice.mute import Mute
from assistant.words import LANGUAGES, Words

ForTheTable = d.AtTable | d.Touch | d.Event


class SeatHost:
    def __init__(
        self, table: Stage, inbox: Inbox, lang: str, page: PhonePage, pass_on: Callable[[ForTheTable], None]
    ) -> None:
        words = Words(lang if lang in LANGUAGES else table.words.lang)  # it may come from a file
        self._stage = replace(table, words=words, stray_switches=StraySwitches(), has_microphone=False, on_phone=True)
        output = Output(words.lang, inbox, Mute(table.now), [page])  # a phone's page does its own speaking
        self.host = Host(self._stage, inbox, output, hooks=Hooks(performs=self._diverts))
        self.desk: d.Desk | None = None
        self.has_own_view = False
        self._pass_on = pass_on
        self._at_table: d.Ask[object] | None = None

    @property
    def is_busy(self) -> bool:
        """With a question that the table does not ask, and which the table's talk must not bury."""
        return self._at_table is None and bool(self.host.ask and self.host.ask.moves)

    def sit(self, player: str, desk: d.Desk | None) -> None:
        self.desk = desk
        self.host.perform(d.Turn(player, announce=False))
        self.host.start((desk or plain_desk)(self._stage, player))

    def notice(self, at_table: d.Ask[object] | None) -> None:
        self._at_table = at_table
        self.host.stack.tell_the_root(d.Changed(at_table))
        self.host.present()

    def tell(self, key: str) -> None:
        self.host.output.say(d.Say(self._stage.words(key)))

    def _diverts(self, step: d.Step) -> bool:
        self.has_own_view |= isinstance(step, d.Show)
        if isinstance(step, d.AtTable | d.Touch) or (isinstance(step, d.Event) and step.name != "refused"):
            self._pass_on(step)
            return True
        return False
