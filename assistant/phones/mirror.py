"""Passes on to each phone what a game shows, and the lines that are meant for it. Nothing comes from outside a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant import dialogue as d
from assistant.phones.page import News
from assistant.phones.phone import Phone
from assistant.phones.roster import Roster
from assistant.stage import Stage

_SHARED_EVENTS = ("count", "turn")


class Mirror:
    """One of the table's displays."""

    def __init__(self, stage: Stage, roster: Roster) -> None:
        self._stage, self._roster = stage, roster
        self._shown: d.Show | None = None
        self._untold: dict[Phone, list[News]] = {}

    def event(self, event: Mapping[str, object]) -> None:
        if event["event"] == "device" or (self._roster.in_game and event["event"] in _SHARED_EVENTS):
            for phone in self._roster.phones:
                phone.page.event(event)

    def pass_on(self, say: d.Say) -> None:
        """A guest follows whichever player the table is talking to."""
        for phone in self._followers() if not say.passing and say.to is not d.Audience.HERE else ():
            if not isinstance(say.to, str) or not phone.player or phone.belongs_to(say.to):
                self.tell(phone, say.text, overheard=True)

    def play(self, sound: d.Sound) -> None:
        for phone in self._followers():
            if phone.belongs_to(sound.to):
                phone.page.play(sound)

    def tell(self, phone: Phone, text: str, overheard: bool = False) -> None:
        if text:
            self._untold.setdefault(phone, []).append(News(d.in_language(text, phone.lang), overheard))

    def take_news(self, phone: Phone) -> list[News]:
        return self._untold.pop(phone, [])

    def show(self, show: d.Show) -> None:
        self._shown = show if self._roster.in_game else None
        for phone in self._followers():
            self._show_to(phone)

    def catch_up(self, phone: Phone) -> None:
        stage = self._stage
        phone.page.narrate(stage.speaks and not stage.home.settings.screen_reader and phone.lang == stage.words.lang)
        self._show_to(phone)

    def _show_to(self, phone: Phone) -> None:
        if self._shown and not (phone.seat and phone.seat.has_own_view):
            phone.page.show(replace(self._shown, view=d.in_language(self._shown.view, phone.lang)))

    def _followers(self) -> Sequence[Phone]:
        return self._roster.phones if self._roster.in_game else ()

    def offer(self, choices: Sequence[d.Choice[object]], standing: Sequence[d.Choice[object]], free_text: bool) -> None:
        pass

    def adapt(self, controls: d.Controls) -> None:
        pass

    def scan(self, items: Sequence[d.Scanned], at: int | None) -> None:
        pass
