"""The camera, which is on only while a dialogue needs it."""

import contextlib
from collections.abc import Callable, Iterator

from assistant.dialogue import DeviceNews, Look, Problem
from assistant.host.inbox import Inbox
from assistant.host.ports import EyesPort


class Camera:
    def __init__(self, inbox: Inbox, opener: Callable[[], EyesPort | Problem]) -> None:
        """`opener` gives back why there is no camera, if play can go on without one."""
        self._inbox, self._opener = inbox, opener
        self._eyes: EyesPort | None = None
        self._lost = False

    @property
    def working(self) -> bool:
        return self._eyes is not None and not self._lost

    @property
    def live(self) -> bool:
        return self._eyes is not None and self._eyes.live

    @contextlib.contextmanager
    def switched_on(self) -> Iterator[Problem | None]:
        eyes = None if self._eyes else self._opener()
        if eyes is None or isinstance(eyes, Problem):
            yield eyes
            return
        self._eyes, self._lost = eyes, False
        self._inbox.connect(eyes, eyes.live)
        try:
            yield None
        finally:
            self._eyes = None
            self._inbox.disconnect(eyes)
            eyes.close()

    def look(self, look: Look) -> None:
        if self._eyes:
            self._eyes.look(look)

    def picture(self) -> bytes | None:
        """Any thread may call it."""
        eyes = self._eyes
        return eyes.picture() if eyes else None

    def take_news(self, news: DeviceNews) -> None:
        self._lost = news.problem is not None
