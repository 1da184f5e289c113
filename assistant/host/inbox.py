"""The one queue: merges live devices, recordings and typed lines in the order of the clock."""

import contextlib
import math
import queue
from collections import deque
from collections.abc import Callable
from typing import cast

from assistant.dialogue import Closed, Input, Slept, Typed
from assistant.host.clock import Clock
from assistant.host.ports import Recording
from assistant.stage.ports import Timepiece

_LONGEST_BLOCK = 0.25  # Windows delivers Ctrl-C only between blocking calls
_SCRIPT_GRACE = 0.3  # real seconds that a script gets to answer before a recording plays on
_PATIENCE_ALONE = 60.0  # how long a dialogue's own timers may run once no input can come


class Inbox:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.now: Timepiece = clock  # as the host reads it
        self._recordings: list[Recording] = []
        self._live_sources: list[object] = []  # a microphone, camera or page, which can always bring more
        self._queue: queue.SimpleQueue[Input | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._due: deque[Input] = deque()
        self._lines_open = True
        self._grace = _SCRIPT_GRACE
        self._alone_since: float | None = None

    def put(self, item: Input) -> None:
        self._queue.put(item)

    def put_line(self, line: str | None) -> None:
        """A line of a script, to be read only when a question waits. None ends the script."""
        self._lines.put(line)
        self._queue.put(None)

    def connect(self, source: object, live: bool) -> None:
        """A live source calls `put` by itself. Any other is a `Recording`."""
        if live:
            self._live_sources.append(source)
        else:
            self._recordings.append(cast(Recording, source))

    def disconnect(self, source: object) -> None:
        self._live_sources = [other for other in self._live_sources if other is not source]
        self._recordings = [other for other in self._recordings if other is not source]

    @property
    def has_run_out(self) -> bool:
        return not (self._lines_open or self._live_sources or self._next_recording())

    def stop_recordings(self) -> None:
        self._recordings.clear()

    def spend(self, seconds: float) -> None:
        """Lets narration take its time on the simulated clock, unless a recording plays meanwhile."""
        if not self.clock.live and self._next_recording() is None:
            self.clock.advance_to(self.clock() + seconds)

    def next(self, deadline: float, asking: bool, needs_input: bool) -> Input | None:
        """The next input, or None if it is time to look at the timers."""
        item = self._next(deadline, asking, needs_input)
        if not self.clock.overslept():
            return item
        if item:
            self._due.appendleft(item)
        return Slept()

    def _next(self, deadline: float, asking: bool, needs_input: bool) -> Input | None:
        while not self._queue.empty():
            if item := self._queue.get():
                self._due.append(item)
        if self._due:
            return self._due.popleft()
        upcoming = self._next_recording()
        if asking and (line := self._line(recording_waits=upcoming is not None)) is not None:
            return Typed(line)
        if upcoming and upcoming[0] <= deadline:
            if (item := self._sleep(upcoming[0])) is None and self.clock() >= upcoming[0]:
                self._due.extend(upcoming[1]())
            return item
        stranded = needs_input and not (upcoming or self._live_sources or (asking and self._lines_open))
        if not stranded:
            self._alone_since = None
        elif self._alone_since is None:
            self._alone_since = self.clock()
        if self._alone_since is not None and deadline > self._alone_since + _PATIENCE_ALONE:
            return Closed()
        return self._sleep(deadline)

    def _next_recording(self) -> tuple[float, Callable[[], list[Input]]] | None:
        due = [(time, source.advance) for source in self._recordings if (time := source.next_time()) is not None]
        return min(due, key=lambda entry: entry[0], default=None)

    def _line(self, recording_waits: bool) -> str | None:
        if not self._lines_open:
            return None
        try:
            if self.clock.live or recording_waits:
                line = self._lines.get(timeout=0 if self.clock.live else self._grace)
            else:
                line = self._awaited_line()
        except queue.Empty:
            self._grace = 0
            return None
        self._grace = _SCRIPT_GRACE
        self._lines_open = line is not None
        return line

    def _awaited_line(self) -> str | None:
        while True:
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=_LONGEST_BLOCK)

    def _sleep(self, until: float) -> Input | None:
        if not self.clock.live:
            if math.isinf(until):
                return Closed()
            self.clock.advance_to(until)
            return None
        try:
            return self._queue.get(timeout=min(max(until - self.clock(), 0), _LONGEST_BLOCK))
        except queue.Empty:
            return None
