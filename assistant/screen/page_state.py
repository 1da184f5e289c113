"""What the page should show now. The host's thread only swaps references; each open page does its own work."""

import dataclasses
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from assistant.dialogue import Choice, Controls, Scanned, Show
from assistant.screen.invitation import invitation

_CAPTIONS = 60
_HEARTBEAT_SECONDS = 2  # a page and its stream both learn from these that the other has gone


class PageState:
    """A `Display` made of named parts, each replaced as a whole."""

    def __init__(self, narrated: bool) -> None:
        self._changed = threading.Condition()
        self._question = secrets.randbelow(2**40)  # no press from before a restart can name one of these
        self._parts: dict[str, Any] = {"narrated": narrated, "run": self._question}
        self._narrated = narrated
        self._captions: deque[dict[str, object]] = deque(maxlen=_CAPTIONS)
        self._said = self._paragraph = 0
        self._previous: Mapping[str, Any] = {}
        self._standing: Sequence[Choice[object]] = ()

    def event(self, event: Mapping[str, Any]) -> None:
        match event["event"]:
            case "say" if self._previous.get("event") != "scan":  # what a scan says would push the question out of view
                self._caption({"text": event["text"]})
            case "ask":
                self._paragraph = self._said
                asked = {name: event.get(name) for name in ("player", "expect", "prompt", "switch")} | event.get(
                    "aloud", {}
                )
                if asked != self._parts.get("asked"):
                    self._set(asked=asked)
            case "join":
                self._set(invitation=invitation(event["url"], event["code"]))
            case "count":
                self._set(count={"n": event["n"], "t": event["t"]})
            case "turn":
                self._set(count=None)
            case "device" if event["device"] in ("speaker", "voice"):
                self._set(narrated=self._narrated and event["working"])
        self._previous = event

    def narrate(self, aloud: bool) -> None:
        """Whether this page's reader hears the table's narrator."""
        self._narrated = aloud
        self._set(narrated=aloud)

    def adapt(self, controls: Controls) -> None:
        self._set(controls=dataclasses.asdict(controls))

    def show(self, show: Show) -> None:
        self._set(view=show.view, backdrop=show.backdrop, **{"count": None} if show.ends_count else {})

    def offer(self, choices: Sequence[Choice[object]], standing: Sequence[Choice[object]], free_text: bool) -> None:
        with self._changed:
            self._question += 1
            # The standing commands also work between questions.
            self._standing = standing or self._standing
            self._set(question=(self._question, choices, free_text), standing=self._standing)

    def scan(self, items: Sequence[Scanned], at: int | None) -> None:
        labels, commands = [one.label for one in items], [one.commands for one in items]
        self._set(scan={"labels": labels, "commands": commands, "at": at} if items else None)

    def shows(self, question: object) -> bool:
        return question == self._question

    def check_streams(self) -> None:
        """Those that are no longer wanted end at once."""
        self._set()

    def end(self) -> None:
        self._set(closed=True)

    def changes(self, wanted: Callable[[], bool] = lambda: True) -> Iterator[dict[str, Any]]:
        """Everything, then the parts that differ from those given before, until the end. A slow page skips states."""
        given: dict[str, Any] = {}

        def news() -> dict[str, Any]:
            return {name: part for name, part in self._parts.items() if name not in given or given[name] is not part}

        while "closed" not in given:
            with self._changed:
                self._changed.wait_for(lambda: news() or not wanted(), _HEARTBEAT_SECONDS)
                parts = news()
            if not wanted():
                return
            given |= parts
            yield parts

    def _caption(self, *lines: Mapping[str, object]) -> None:
        for line in lines:
            self._said += 1
            self._captions.append({"id": self._said, "paragraph": self._paragraph, **line})
        self._set(captions=tuple(self._captions))

    def _set(self, **parts: object) -> None:
        with self._changed:
            self._parts |= parts
            self._changed.notify_all()
