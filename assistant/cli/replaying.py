"""Runs each game of a recording through the real host, in a home that is thrown away."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.tools import offer_lesson
from assistant.dialogue import DeviceNews, Dialogue, Knock, Problem, ToMenu
from assistant.games import game_of
from assistant.host.camera import Camera
from assistant.host.console.terminal import Terminal
from assistant.host.output import Output
from assistant.phones.roster import Roster
from assistant.phones.table import host_with_phones
from assistant.replay import file
from assistant.replay.belongings import SAVED_GAME, home_files
from assistant.replay.differences import Difference, differences
from assistant.replay.entries import Entry, File, Start
from assistant.replay.log import SECRET_KEYS
from assistant.replay.playback import (
    PastRecorder,
    Playback,
    RecordedEars,
    RecordedEyes,
    RecordedLobby,
    RecordedNarrator,
)
from assistant.replay.recorder import announcement
from assistant.stage import Stage
from assistant.store.files import write_atomically
from assistant.store.home import OWN_FILES, Home
from assistant.words import LANGUAGES, Words

if TYPE_CHECKING:
    from assistant.hearing.ears import Ears

Demo = Callable[[Stage, int], Dialogue[None]]


@dataclass(frozen=True)
class Replayed:
    events: list[Mapping[str, object]]
    differences: list[Difference]
    cut_off: bool
    unheard: bool  # this computer lacks the recogniser, so the recorded words stood in for the sound


class _Listing(Terminal):
    def __init__(self) -> None:
        super().__init__(as_json=True)
        self.events: list[Mapping[str, object]] = []

    def event(self, event: Mapping[str, object]) -> None:
        if not any(event.get(key) for key in SECRET_KEYS):
            self.events.append(event)
            super().event(event)


def replay(path: Path, demo: Demo) -> Iterator[Replayed]:
    """Prints the events as they come."""
    entries, games = file.read(path), 0
    while True:
        with tempfile.TemporaryDirectory(prefix="tableghost-", ignore_cleanup_errors=True) as folder:
            if not (start := _unpack(path, entries, Path(folder))):
                break
            games += 1
            yield _run(path, entries, start, Home(Path(folder)), demo)
    if not games:
        raise Problem("replay.empty", file=path)


def _unpack(path: Path, entries: Iterator[tuple[Entry, bytes]], home: Path) -> Start | None:
    """A name in the recording only picks one of ours."""
    places = {name: home / name for name in (*OWN_FILES, *home_files())} | {SAVED_GAME: home / "games" / SAVED_GAME}
    for entry, data in entries:
        if isinstance(entry, Start) and entry.lang in LANGUAGES:
            return entry
        if not (isinstance(entry, File) and entry.name in places):
            raise Problem("replay.damaged", file=path)
        try:
            write_atomically(places[entry.name], data)
        except OSError as error:
            raise Problem("replay.no_scratch", folder=home.parent) from error
    return None


def _ears(start: Start, home: Home) -> "Ears | None":
    if start.recogniser not in ("vosk", "pocketsphinx"):
        return None
    from assistant.hearing.ears import Ears

    home.override_settings(engine=start.recogniser)
    with contextlib.suppress(Problem):
        if (ears := Ears(start.lang, home)).hears_words:
            return ears
    return None


def _run(path: Path, entries: Iterator[tuple[Entry, bytes]], start: Start, home: Home, demo: Demo) -> Replayed:
    listing, ears = _Listing(), _ears(start, home)
    with contextlib.ExitStack() as held:
        if ears:
            held.callback(ears.close)
        playback = Playback(path, entries, home, ears)
        camera = Camera(playback, RecordedEyes(playback).opened)
        if start.camera != "off":
            held.enter_context(camera.switched_on())
            camera.take_news(DeviceNews("camera", Problem("camera.lost") if start.camera == "lost" else None))
        phones = _phones(start)
        stage = Stage(
            Words(start.lang),
            home,
            playback.now,
            camera,
            phones,
            bool(start.recogniser),
            start.hears_the_room,
            recorder=PastRecorder(),
            has_screen=start.has_screen,
            teacher=offer_lesson,
        )
        stage.words.uses.update(start.uses)
        stage.stray_switches.count = start.stray_switches
        if start.demo_seed is None:
            try:
                journal = home.games.resume()
            except Problem as problem:
                raise Problem("replay.damaged", file=path) from problem
            held.callback(journal.release)
            journal.resumed = start.resumed
            dialogue = game_of(journal).play(stage, journal)
        else:
            dialogue = demo(stage, start.demo_seed)
        output = Output(start.lang, playback, RecordedNarrator(playback, start.has_speaker), [listing])
        heard = RecordedEars(playback, start.recogniser == "pocketsphinx") if start.recogniser else None
        with phones.playing(SAVED_GAME):
            host_with_phones(stage, phones, playback, output, heard).run(_announced(stage, start, dialogue))
    playback.skip_the_rest()
    unheard = start.recogniser in ("vosk", "pocketsphinx") and not ears
    return Replayed(listing.events, differences(playback.events, listing.events), not playback.whole, unheard)


def _phones(start: Start) -> Roster:
    roster = Roster(RecordedLobby)
    roster.invite()
    for number, lang, player, present in start.phones:
        roster.note(Knock(number, lang, returning=True, player=player))
        roster.phones[-1].present = present
    return roster


def _announced(stage: Stage, start: Start, dialogue: Dialogue[None]) -> Dialogue[None]:
    with contextlib.suppress(ToMenu):
        yield from announcement(stage, start.waits)
        yield from dialogue
