"""Opens the devices that the flags ask for, and makes do without those that the machine lacks."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from assistant.audio.room import Room
from assistant.cli.wiring import words_for
from assistant.dialogue import Dialogue, Problem, Say
from assistant.host import keyboard
from assistant.host.clock import Clock
from assistant.host.host import Host
from assistant.host.inbox import Inbox
from assistant.host.ports import Display, Recording
from assistant.host.stage import Stage
from assistant.host.terminal import Terminal
from assistant.store import paths
from assistant.store.home import Home
from assistant.voice import open_narrator

T = TypeVar("T")
_SETTING_FLAGS = ("screen_reader", "switches", "listening", "group", "voice", "engine", "referee")


def _is_wav(name: str | None) -> bool:
    return (name or "").lower().endswith(".wav")


class Rig:
    def __init__(self, flags: Mapping[str, Any], cleanup: contextlib.ExitStack) -> None:
        self._flags, self._cleanup = flags, cleanup
        self._home = Home(paths.home(), **{name: flags[name] for name in _SETTING_FLAGS if flags.get(name)})
        self._words = words_for(flags.get("lang"))
        self._clock = Clock()
        self._inbox = Inbox(self._clock)
        self._room = Room(self._clock, self._inbox.put)
        cleanup.callback(self._room.close)
        self._displays: list[Display] = [Terminal(bool(flags.get("as_json")))]
        self.stage = Stage(self._words, self._home, self._clock, camera=self.camera)
        self._host = Host(self.stage, self._inbox, self._open_narrator(), self._displays)
        if self._clock.live:  # speak first: the recogniser and the camera take a moment to load
            self._host.output.say(Say(self._words("cli.hello")))
        self._open_ears()
        if flags.get("screen"):
            self._open_screen()

    def run(self, dialogue: Dialogue[object]) -> None:
        flags = self._flags
        at_keys = keyboard.at_terminal() and not flags.get("as_json")
        from_files = (
            _is_wav(flags.get("mic")) or _is_wav(flags.get("speaker")) or Path(flags.get("camera") or "").is_file()
        )
        if at_keys and not from_files:  # a person at the keys needs the countdown and the scan in real time
            self._go_live()
        with keyboard.reading(self._inbox, single_keys=keyboard.at_terminal() and self._clock.live):
            self._host.run(dialogue)

    @contextlib.contextmanager
    def camera(self) -> Iterator[Problem | None]:
        if self._host.eyes:
            yield None
            return
        from assistant.vision.camera import open_eyes

        source = self._flags.get("camera") or self._home.settings.camera
        try:
            eyes = open_eyes(source, self._clock, self._inbox.put)
        except Problem as problem:
            if self._flags.get("camera"):
                raise
            yield problem
            return
        endless = self._inbox.endless
        self._host.eyes, self.stage.has_camera = eyes, True
        self._take_input_from(eyes, eyes.live)
        try:
            yield None
        finally:
            self._host.eyes, self.stage.has_camera, self._inbox.endless = None, False, endless
            self._inbox.recordings = [source for source in self._inbox.recordings if source is not cast(object, eyes)]
            eyes.close()

    def _go_live(self) -> None:
        self._clock.go_live()
        self.stage.live = True

    def _take_input_from(self, device: object, live: bool) -> None:
        if live:
            self._go_live()
            self._inbox.endless = True
        else:
            self._inbox.recordings.append(cast(Recording, device))

    def _first_that_opens(self, kind: str, opener: Callable[[str | None], T]) -> T | None:
        """A device named by a flag must open. A remembered one gives way to the default, and that to none."""
        if self._flags.get(kind):
            return opener(self._flags[kind])
        for name in dict.fromkeys((getattr(self._home.settings, kind), None)):
            try:
                return opener(name)
            except Problem as problem:
                self._home.warn(problem)
        self._home.warn(Problem(f"cli.without_{kind}"))
        return None

    def _open_narrator(self) -> Any:
        def opener(name: str | None) -> Any:
            return open_narrator(name, self._words.lang, self._home.settings, self._room, self._clock, self._inbox.put)

        narrator = self._first_that_opens("speaker", opener) or opener("off")
        self._cleanup.callback(narrator.close)
        if narrator.live:
            self._go_live()
        return narrator

    def _open_ears(self) -> None:
        if self._flags.get("mic") == "off":
            return
        from assistant.hearing import open_ears

        lang, settings = self._words.lang, self._home.settings
        ears = self._first_that_opens(
            "mic", lambda name: open_ears(name, lang, settings, self._room, self._clock, self._inbox.put)
        )
        if ears:
            self._cleanup.callback(ears.close)
            self._take_input_from(ears, ears.live)
            self._host.listening.ears, self.stage.has_microphone = ears, True
            for notice in ears.notices:
                self._home.warn(notice)
            if (mode := self._host.listening.mode) != "open":
                self._home.warn(Problem(f"cli.listening_{mode}"))

    def _open_screen(self) -> None:
        from assistant.screen import open_screen

        def picture() -> bytes | None:
            eyes = self._host.eyes
            return eyes.picture() if eyes else None

        narrated = self._host.output.narrator.live and not self._home.settings.screen_reader  # type: ignore[attr-defined]
        screen = open_screen(self._words, self._inbox.put, picture, narrated)
        self._cleanup.callback(screen.close)
        self._take_input_from(screen, live=True)
        self._host.output.emit("screen", {"url": screen.url})
        self._displays.append(screen)
        if not self._flags.get("as_json"):
            print(self._words("cli.screen_address", url=screen.url), flush=True)
            self._open_browser(screen.url)

    @staticmethod
    def _open_browser(url: str) -> None:
        import os
        import webbrowser

        # Without a desktop, a text browser would take the terminal over.
        desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if desktop and keyboard.at_terminal():
            webbrowser.open(url)
