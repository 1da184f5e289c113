"""What one phone's page shows and plays."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.dialogue import Sound
from assistant.screen.page_state import PageState

_SOUNDS_KEPT = 4  # a page that has missed more gains nothing by hearing them late


class News(NamedTuple):
    text: str
    overheard: bool  # the table's narrator says it too


class PhonePage(PageState):
    def __init__(self) -> None:
        super().__init__(narrated=False)
        self._sounds: list[dict[str, object]] = []
        self._played = 0

    def belongs_to(self, player: str | None) -> None:
        self._set(seat=player)

    def tell(self, news: Sequence[News]) -> None:
        if news:
            self._paragraph = self._said
            self._caption(*(one._asdict() for one in news))

    def play(self, sound: Sound) -> None:
        self._played += 1
        fields = {"id": self._played, "name": sound.name, "pan": sound.pan, "pitch": sound.pitch, "gain": sound.gain}
        self._sounds = [*self._sounds, fields][-_SOUNDS_KEPT:]
        self._set(sounds=self._sounds)
