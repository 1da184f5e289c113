"""All that is known of one phone."""

from collections import deque
from dataclasses import dataclass, field

from assistant.dialogue.needs import same_name
from assistant.phones.page import PhonePage
from assistant.phones.seat import SeatHost

MOST_REQUESTS, REQUEST_SECONDS = 40, 2  # presses and signs of life
MOST_STREAMS = 2


@dataclass(eq=False)
class Phone:
    number: int  # its page shows it, so that the table knows which one it approves
    lang: str
    digest: str = ""  # of its token, which only the phone itself keeps
    knocked_at: float = 0.0
    admitted: bool = False
    player: str | None = None  # None for a guest who watches
    page: PhonePage = field(default_factory=PhonePage)
    seat: SeatHost | None = None  # a guest has none
    present: bool = False
    silent_since: float | None = None  # None until the table has taken notice of it
    streams: deque[object] = field(default_factory=lambda: deque(maxlen=MOST_STREAMS))
    requests: deque[float] = field(default_factory=lambda: deque(maxlen=MOST_REQUESTS))

    def admit(self, player: str | None) -> None:
        self.page.belongs_to(player)
        self.player, self.admitted = player, True

    def belongs_to(self, name: object) -> bool:
        return bool(self.player and isinstance(name, str) and same_name(self.player, name))

    @property
    def has_a_move(self) -> bool:
        return bool(self.seat and (ask := self.seat.host.ask) and ask.moves)
