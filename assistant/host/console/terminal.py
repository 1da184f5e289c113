"""Standard output: what is said, as plain lines, or every event as JSON."""

import json
from collections.abc import Callable, Mapping, Sequence

from assistant.dialogue import Choice, Controls, Scanned, Show
from assistant.words.printable import printable


class Terminal:
    def __init__(self, as_json: bool, draw_invitation: Callable[[str, str], None] | None = None) -> None:
        self._as_json, self._draw_invitation = as_json, draw_invitation

    def event(self, event: Mapping[str, object]) -> None:
        if self._as_json:
            print(json.dumps(event), flush=True)
        elif event["event"] in ("say", "count"):
            print(printable(str(event.get("text", event.get("n")))), flush=True)
        elif event["event"] == "join" and self._draw_invitation:
            self._draw_invitation(str(event["url"]), str(event["code"]))

    # Lines are never redrawn, so that a screen reader can follow them.
    def show(self, show: Show) -> None:
        pass

    def offer(self, choices: Sequence[Choice[object]], standing: Sequence[Choice[object]], free_text: bool) -> None:
        pass

    def adapt(self, controls: Controls) -> None:
        pass

    def scan(self, items: Sequence[Scanned], at: int | None) -> None:
        pass
