"""The host's queue and devices in a replay. Sound is heard and frames are read anew; the rest is as it was."""

import contextlib
import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.dialogue import Attention, Closed, Dialogue, Frame, Heard, Input, Look, Problem, Seen
from assistant.host.clock import Clock
from assistant.host.inbox import Inbox
from assistant.phones.phone import Phone
from assistant.replay.entries import LONGEST_SECONDS, End, Entry, Footage, Picture, Profile, Shot, Sound, Turn
from assistant.replay.values import decoded, decoded_input
from assistant.store.home import Home
from assistant.voice.mute import Mute
from assistant.words.vocabulary import Vocabulary

if TYPE_CHECKING:
    from assistant.hearing.ears import Ears
    from assistant.replay.format_1 import Canvas
    from assistant.vision.pictures import Image

_SIGHTS_KEPT = 100


class Playback(Inbox):
    """One game of a recording, from its first turn on."""

    def __init__(self, file: Path, entries: Iterator[tuple[Entry, bytes]], home: Home, ears: "Ears | None") -> None:
        super().__init__(Clock())
        self.now = _Clock(self)
        self.events: list[dict[str, Any]] = []  # those recorded, so far
        self.whole = False  # it was recorded to its end
        self.ears, self.look = ears, Look(None)
        self._file, self._entries, self._home = file, entries, home
        self._ahead: deque[tuple[Entry, bytes]] = deque()  # passed on the way to a clip
        self._images: Iterator[Image] = iter(())
        self._image: Image | None = None
        self._readings: dict[str, deque[Any]] = {}
        self._heard: deque[Input] = deque()  # for the turns at which the ears gave something
        self._held: Heard | None = None
        self._sights: deque[Seen] = deque(maxlen=_SIGHTS_KEPT)
        self._canvas: Canvas | None = None
        self.next(0, False, False)  # the turn in which the game began

    def reading(self, name: str, usual: Any) -> Any:
        values = self._readings.get(name)
        return usual if not values else values.popleft() if len(values) > 1 else values[0]

    def seconds(self, name: str, usual: float) -> float:
        value = self.reading(name, usual)
        if not isinstance(value, int | float) or not 0 <= value <= LONGEST_SECONDS:
            raise Problem("replay.damaged", file=self._file)
        return value

    @property
    def has_run_out(self) -> bool:
        return bool(self.reading("run out", False))

    def spend(self, seconds: float) -> None:
        """The recorded clock has spent them."""

    def next(self, deadline: float, asking: bool, needs_input: bool) -> Input | None:
        while not self._due:
            match self._entry():
                case Turn() as turn, _:
                    return self._turn(turn)
                case Sound() as sound, data:
                    self._hear(sound, data)
                case Shot() as shot, _ if (image := self._image_of(shot)) is not None:
                    self._see(Frame(shot.t, image), shot.stale)
                case Picture() as picture, data:
                    self._see(self._painted(picture, data), picture.stale)
                case Profile(name, needs), _:
                    with self.distrusting():
                        self._home.change_needs(name, **needs)
                case _:
                    self._readings.pop("remaining", None)
                    return Closed()
        return self._due.popleft()

    def skip_the_rest(self) -> None:
        while entry := self._entry():
            if isinstance(entry[0], Turn):
                self.events += entry[0].events

    @contextlib.contextmanager
    def distrusting(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OSError) as error:
            raise Problem("replay.damaged", file=self._file) from error

    def _entry(self) -> tuple[Entry, bytes] | None:
        return self._ahead.popleft() if self._ahead else self._read()

    def _read(self) -> tuple[Entry, bytes] | None:
        entry = None if self.whole else next(self._entries, None)
        if entry and isinstance(entry[0], End):
            self.whole = True
            return None
        if entry and not isinstance(entry[0], Turn | Sound | Shot | Footage | Picture | Profile):
            raise Problem("replay.damaged", file=self._file)
        return entry

    def _turn(self, turn: Turn) -> Input | None:
        self.events += turn.events
        lasting = {name: deque([self._readings[name][-1]]) for name in ("now", "live") if self._readings.get(name)}
        self._readings = lasting | {name: deque(values) for name, values in turn.readings.items()}
        if turn.from_ears and self.ears:
            return self._heard.popleft() if self._heard else None
        with self.distrusting():
            item = self._input(turn.input) if turn.input else None
        if isinstance(item, Seen):
            return next((seen for seen in self._sights if seen.t == item.t), None)
        return item

    def _input(self, data: dict[str, Any]) -> Input | None:
        if data["type"] == "BreathOver":  # format 1 did not repeat the words that stood at the end of a breath
            return None if data["withdrawn"] or not self._held else replace(self._held, may_go_on=False)
        item = decoded_input(data)
        self._held = item if isinstance(item, Heard) else self._held
        return item

    def _hear(self, sound: Sound, data: bytes) -> None:
        if self.ears:
            from assistant.replay.sound import unpacked

            with self.distrusting():
                block = unpacked(sound, data)
            if sound.after_a_gap:
                self.ears.forget_the_room()
            results = self.ears.hear(block)
            self._heard += results[: sound.results]
            self._due += results[sound.results :]  # newly heard, so no recorded turn waits for them

    def _image_of(self, shot: Shot) -> "Image | None":
        """None if a kill came before its clip was written. Then the recording ends here."""
        from assistant.replay.film import images_in

        with self.distrusting():
            image = next(self._images, None) if shot.new else self._image
            while image is None and (clip := self._next_clip()):
                self._images = images_in(clip)
                image = next(self._images, None)
        if image is None:
            self._ahead.clear()
        self._image = image
        return image

    def _next_clip(self) -> bytes:
        while entry := self._read():
            if isinstance(entry[0], Footage):
                return entry[1]
            self._ahead.append(entry)
        return b""

    def _painted(self, picture: Picture, jpeg: bytes) -> Frame:
        from assistant.replay.format_1 import Canvas

        self._canvas = self._canvas or Canvas()
        with self.distrusting():
            return self._canvas.painted(picture, jpeg)

    def _see(self, frame: Frame, stale: bool) -> None:
        if self.look.reader and not stale:
            self._sights.append(Seen(frame.t, self.look.reader(frame)))


class _Clock:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback

    @property
    def live(self) -> bool:
        return bool(self._playback.reading("live", False))

    def __call__(self) -> float:
        return self._playback.seconds("now", 0.0)


class RecordedNarrator(Mute):
    def __init__(self, playback: Playback, live: bool) -> None:
        super().__init__(playback.now)
        self._playback, self.live = playback, live

    def remaining(self) -> float:
        return self._playback.seconds("remaining", 0.0)

    def count(self, numbers: Sequence[str]) -> float:
        recorded = self._playback.reading("count", math.inf)
        return recorded if isinstance(recorded, float) and recorded <= LONGEST_SECONDS else self._clock()


class RecordedEars:
    def __init__(self, playback: Playback, cautious: bool) -> None:
        self._playback, self.cautious = playback, cautious

    def expect(self, vocabulary: Vocabulary, attention: Attention) -> None:
        if self._playback.ears:
            self._playback.ears.expect(vocabulary, attention)

    def push(self) -> None:
        if self._playback.ears:
            self._playback.ears.push()

    def sound_alike(self, name: str) -> str | None:
        alike = self._playback.reading(f"alike {name}", name)
        return None if alike is None else str(alike)


class RecordedEyes:
    live = True

    def __init__(self, playback: Playback) -> None:
        self._playback = playback

    def opened(self) -> "RecordedEyes | Problem":
        with self._playback.distrusting():
            trouble = decoded(self._playback.reading("no camera", None))
        return trouble if isinstance(trouble, Problem) else self

    def look(self, look: Look) -> None:
        self._playback.look = look

    def close(self) -> None:
        self._playback.look = Look(None)

    def picture(self) -> bytes | None:
        return None


class PastRecorder:
    """It was on, so the command to stop it was among the choices."""

    on = True

    def stop(self) -> None:
        pass

    def offer(self, stage: object) -> Dialogue[None]:
        yield from ()

    def around(self, stage: object, dialogue: Dialogue[None], what: object) -> Dialogue[None]:
        return dialogue


class RecordedLobby:
    """Lets in whoever was let in, and listens to no network."""

    url, reached = "http://127.0.0.1:0/", True

    def new_code(self) -> str:
        return "…"

    def numbered(self, number: int) -> Phone:
        return Phone(number, "")

    def remove(self, phone: Phone) -> None:
        pass

    def save(self) -> None:
        pass

    def keep_seats_for(self, game: str) -> None:
        pass
