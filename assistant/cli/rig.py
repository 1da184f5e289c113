"""Opens the devices that the flags ask for, makes do without those that the machine lacks, and hosts a dialogue."""

import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from assistant.audio.devices.room import Room
from assistant.cli.tools import TOOLS, offer_lesson
from assistant.dialogue import Dialogue, Problem, Say
from assistant.flags import Devices, is_wav
from assistant.games import all_games, game_pages
from assistant.host.attention import listening_mode
from assistant.host.camera import Camera
from assistant.host.clock import Clock
from assistant.host.console import keyboard
from assistant.host.console.streams import at_terminal
from assistant.host.output import Output
from assistant.host.ports import EyesPort
from assistant.menu.main import with_way_to_menu
from assistant.phones.admission import after_inviting
from assistant.phones.roster import LobbyPort, Roster
from assistant.phones.table import host_with_phones
from assistant.replay.log import Log
from assistant.replay.recorder import Recorder
from assistant.replay.taps import SoundTap, TappedEars, TappedEyes, TappedInbox, TappedNarrator, TappedTerminal
from assistant.replay.values import encoded
from assistant.stage import Stage
from assistant.store.home import Home
from assistant.voice import open_narrator
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.hearing.ears import Ears

T = TypeVar("T")


class Rig:
    def __init__(self, devices: Devices, home: Home, words: Words, cleanup: contextlib.ExitStack) -> None:
        self._devices, self._home, self._words, self._cleanup = devices, home, words, cleanup
        self._clock = Clock()
        self._log = Log(self._home.warn)
        self._recorder = Recorder(self._log, devices.record)
        cleanup.callback(self._recorder.close)
        self._inbox = TappedInbox(self._clock, self._log)
        self._room = Room(self._clock, self._inbox.put)
        cleanup.callback(self._room.close)

    def run(self, make: Callable[[Stage], Dialogue[object]]) -> None:
        devices, narrator = self._devices, self._open_narrator()
        terminal = TappedTerminal(devices.as_json, self._log, self._draw_invitation)
        output = Output(self._words.lang, self._inbox, narrator, [terminal])
        if self._clock.live and not devices.asleep:  # the recogniser and the camera take a moment to load
            output.say(Say(self._words("cli.hello")))
        games = all_games().values()
        self._home.look_for_slips([game.needs for game in games], [game.settings for game in games])
        ears, camera = self._open_ears(), Camera(self._inbox, self._open_eyes)
        if devices.screen:
            self._open_screen(output, camera, narrated=narrator.live and not self._home.settings.screen_reader)
        from_files = is_wav(devices.mic) or is_wav(devices.speaker) or Path(devices.camera or "").is_file()
        if at_terminal() and not devices.as_json and not from_files:
            self._clock.go_live()  # a person at the keys needs the countdown and the scan in real time
        hears_the_room = bool(ears and ears.live and ears.hears_words)
        roster = Roster(self._open_lobby)
        self._recorder.know(ears, roster)
        stage = Stage(
            self._words,
            self._home,
            self._inbox.now,
            camera,
            roster,
            ears is not None,
            hears_the_room,
            recorder=self._recorder,
            speaks=narrator.live,
            has_screen=devices.screen,
            stays_on=devices.asleep,
            teacher=offer_lesson,
        )
        dialogue = with_way_to_menu(stage, make(stage), TOOLS)
        if devices.join is not None:
            self._clock.go_live()
            dialogue = after_inviting(stage, roster, dialogue)
        with keyboard.reading(self._inbox, single_keys=at_terminal() and self._clock.live):
            tapped = cast(Any, ears and TappedEars(ears, self._log))
            host_with_phones(stage, roster, self._inbox, output, tapped).run(dialogue)

    def _first_that_opens(self, kind: str, opener: Callable[[str | None], T]) -> T | None:
        """A device named by a flag must open. A remembered one gives way to the default, and that to none."""
        if named := getattr(self._devices, kind):
            return opener(named)
        for name in dict.fromkeys((getattr(self._home.settings, kind), None)):
            try:
                return opener(name)
            except Problem as problem:
                self._home.warn(problem)
        self._home.warn(Problem(f"cli.without_{kind}"))
        return None

    def _open_narrator(self) -> Any:
        def opener(name: str | None) -> Any:
            if is_wav(name) and not self._devices.speaker:  # each launch would write over it
                raise Problem("cli.remembered_file", name=name)
            return open_narrator(name, self._words.lang, self._home.settings, self._room, self._clock, self._inbox.put)

        narrator = self._first_that_opens("speaker", opener) or opener("off")
        self._cleanup.callback(narrator.close)
        if narrator.live:
            self._clock.go_live()
        return TappedNarrator(narrator, self._log)

    def _open_ears(self) -> "Ears | None":
        if self._devices.mic == "off":
            return None
        from assistant.hearing import open_ears

        def opener(name: str | None) -> "Ears":
            lang, put = self._words.lang, self._inbox.put
            return open_ears(name, lang, self._home, self._room, self._clock, put, SoundTap(self._log))

        ears = self._first_that_opens("mic", opener)
        if ears:
            self._cleanup.callback(ears.close)
            self._inbox.connect(ears, ears.live)
            if ears.live:
                self._clock.go_live()
            for notice in ears.notices:
                self._home.warn(notice)
            if (mode := listening_mode(self._home.settings, ears)) != "open":
                self._home.warn(Problem(f"cli.listening_{mode}"))
        return ears

    def _open_eyes(self) -> EyesPort | Problem:
        from assistant.vision.eyes import open_eyes

        try:
            eyes = open_eyes(self._devices.camera or self._home.settings.camera, self._clock, self._inbox.put)
        except Problem as problem:
            if self._devices.camera:
                raise
            self._log.note("no camera", encoded(problem))
            return problem
        if eyes.live:
            self._clock.go_live()
        return cast(EyesPort, TappedEyes(eyes, self._log))

    def _open_screen(self, output: Output, camera: Camera, narrated: bool) -> None:
        from assistant.screen.table_page import Screen

        screen = Screen(self._words, self._inbox.put, camera.picture, narrated, game_pages())
        self._cleanup.callback(screen.close)
        self._inbox.connect(screen, live=True)
        self._clock.go_live()
        output.emit("screen", {"url": screen.url})
        output.attach(screen)
        if not self._devices.as_json:
            print(self._words("cli.screen_address", url=screen.url), flush=True)
            _open_browser(screen.url)

    def _open_lobby(self) -> LobbyPort:
        from assistant.phones import lobby
        from assistant.phones.kept_seats import seats_of

        opened = lobby.Lobby(self._words, self._inbox.put, game_pages(), seats_of(self._home), self._devices.join or "")
        self._cleanup.callback(opened.close)
        self._inbox.connect(opened, live=True)
        self._clock.go_live()
        return opened

    def _draw_invitation(self, url: str, code: str) -> None:
        from assistant.screen.invitation import qr_code

        if not self._home.settings.screen_reader:  # which would read out every square
            qr_code(url, code).terminal(sys.stdout, compact=True)
        print(url, flush=True)


def _open_browser(url: str) -> None:
    import webbrowser

    # Without a desktop, a text browser would take the terminal over.
    desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if desktop and at_terminal():
        webbrowser.open(url)
