"""What one phone's page shows."""

from assistant.screen.page_state import PageState


class PhonePage(PageState):
    def __init__(self, player: str | None) -> None:
        """A guest who only watches has no `player`."""
        super().__init__(narrated=False)
        self.player = player
        self._table_has_asked = False
        self._set(seat=player)

    def overhear(self, text: str) -> None:
        """A line that the table's narrator speaks, and so the phone's own voice need not."""
        if self._table_has_asked:
            self._table_has_asked, self._paragraph = False, self._said
        self._caption(text, overheard=True)

    def table_asks(self) -> None:
        self._table_has_asked = True
