"""Passes on to the phones what everyone at the table sees and hears of a game, and nothing from outside one."""

from collections.abc import Mapping, Sequence

from assistant import dialogue as d
from assistant.phones.roster import Phone, Roster

_SHARED_EVENTS = ("count", "turn")


class Mirror:
    """One of the table's displays."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._shown: d.Show | None = None

    def event(self, event: Mapping[str, object]) -> None:
        for phone in self._followers():
            if event["event"] in _SHARED_EVENTS:
                phone.page.event(event)
            elif event["event"] == "ask":
                phone.page.table_asks()

    def overhear(self, say: d.Say) -> None:
        for phone in self._followers() if say.text and not say.local else ():
            if not (phone.seat and phone.seat.is_busy):
                phone.page.overhear(say.text)

    def show(self, show: d.Show) -> None:
        self._shown = show if self._roster.in_game else None
        for phone in self._followers():
            self.catch_up(phone)

    def catch_up(self, phone: Phone) -> None:
        if self._shown and not (phone.seat and phone.seat.has_own_view):
            phone.page.show(self._shown)

    def _followers(self) -> Sequence[Phone]:
        return self._roster.phones if self._roster.in_game else ()

    def offer(self, choices: Sequence[d.Choice[object]], standing: Sequence[d.Choice[object]], free_text: bool) -> None:
        pass

    def adapt(self, controls: d.Controls) -> None:
        pass

    def scan(self, items: Sequence[d.Scanned], at: int | None) -> None:
        pass
