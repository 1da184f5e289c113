"""Offers a question's choices one after the other to a player with one switch or two."""

import math
from collections.abc import Callable

from assistant.dialogue import Choice, Say, Scanned
from assistant.host.output import Output
from assistant.stage import Stage
from assistant.stage.choice_tree import Branch, Item, commands_in

_ROUNDS = 3  # then it rests until a press, so that nobody is hurried or nagged


class Scan:
    def __init__(
        self, stage: Stage, output: Output, tree: tuple[Item, ...], seconds: Callable[[], float | None]
    ) -> None:
        """With no `seconds`, only the second switch moves it on."""
        self._words, self._now, self._output, self._seconds = stage.words, stage.now, output, seconds
        self._levels = [tree]
        self._offers: list[tuple[float, int]] = []  # on this level: since when, and which item
        self._resting = False

    @property
    def _items(self) -> list[Scanned]:
        back = [Scanned(self._words("host.back"))] * (len(self._levels) > 1)
        return [Scanned(item.label, commands_in(item)) for item in self._levels[-1]] + back

    @property
    def _labels(self) -> list[str]:
        return [item.label for item in self._items]

    @property
    def _at(self) -> int | None:
        return self._offers[-1][1] if self._offers else None

    @property
    def on_offer(self) -> str:
        return "" if self._at is None else self._labels[self._at]

    def delay(self) -> float:
        """How long the narrator must have been quiet before the next step."""
        if self._resting:
            return math.inf
        if self._at is None:
            return 0.3
        return self._seconds() or math.inf

    def step(self) -> None:
        self._resting = self._seconds() is not None and len(self._offers) >= _ROUNDS * len(self._labels)
        if self._resting:
            self._levels, self._offers = self._levels[:1], []
        else:
            self._offers.append((self._now(), len(self._offers) % len(self._labels)))
        self._output.show_scan(self._items, self._at)
        self._output.emit("scan", {"items": self._labels, "at": self._at})
        self._output.say(Say(self.on_offer or self._words("host.scan_rests"), passing=True))

    def choose(self, began: float, shown: str | None) -> Choice[object] | None:
        """Takes what was on offer when the press began, however long it had to be held. A page says what that was."""
        offers = (
            at
            for since, at in reversed(self._offers)
            if (self._labels[at] == shown if shown is not None else since <= began)
        )
        at = next(offers, None)
        if at is None:  # the press cuts the narrator short, or ends a rest
            self._output.narrator.silence()
        elif at == len(self._levels[-1]):
            self._levels.pop()
        elif isinstance(item := self._levels[-1][at], Branch):
            self._levels.append(item.items)
        else:
            return item
        self._offers = []
        self.step()
        return None
