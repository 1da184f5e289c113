"""How long the players need for what was told, where the narrator's own voice does not set the pace."""

from assistant.dialogue import DeviceNews
from assistant.host.ports import NarratorPort
from assistant.stage import Stage

_LETTERS_A_SECOND = 15  # of captions for adults, and of a screen reader as it is installed


def reading_seconds(text: str) -> float:
    return len(text) / _LETTERS_A_SECOND


class ReadingTime:
    """A screen reader does not say when it is done, nor does a person, so this is an estimate."""

    def __init__(self, stage: Stage, narrator: NarratorPort) -> None:
        self._stage, self._narrator = stage, narrator
        self._lost: set[str] = set()
        self.until = 0.0

    def add(self, text: str, patience: float) -> None:
        stage = self._stage
        if stage.live and (stage.home.settings.screen_reader or self._lost or not self._narrator.live):
            self.until = max(self.until, stage.now()) + reading_seconds(text) * patience

    def skip(self) -> None:
        """Whoever acts has read enough."""
        self.until = min(self.until, self._stage.now())

    def take_news(self, news: DeviceNews) -> None:
        if news.device in ("speaker", "voice"):
            (self._lost.add if news.problem else self._lost.discard)(news.device)
