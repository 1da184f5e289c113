"""Decides which games are recorded, says so, and keeps what they begin with."""

import contextlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from assistant.dialogue import Dialogue, Problem, Say, Wait
from assistant.phones.roster import Roster
from assistant.replay.belongings import Belongings
from assistant.replay.entries import Start
from assistant.replay.log import Log
from assistant.stage import Stage
from assistant.store.journal import Journal

if TYPE_CHECKING:
    from assistant.hearing.ears import Ears
    from assistant.replay.file import Writer

_FOLDER = "recordings"


def announcement(stage: Stage, waits: bool) -> Dialogue[None]:
    yield Say(stage.words("replay.begins"))
    if waits:
        yield Wait(quiet=0)


class Recorder:
    """With a `file`, it records every game of this run into it."""

    def __init__(self, log: Log, file: Path | None) -> None:
        self._log, self._every_game = log, file is not None
        self._writer = _writer(file) if file else None
        self._asked = False
        self._ears: Ears | None = None
        self._roster = Roster()

    def know(self, ears: "Ears | None", roster: Roster) -> None:
        self._ears, self._roster = ears, roster

    def offer(self, stage: Stage) -> Dialogue[None]:
        """The menu's entry, which also takes the wish back."""
        self._asked = not (self._asked or self._every_game)
        line = "always" if self._every_game else "next" if self._asked else "not_next"
        yield Say(stage.words(f"replay.{line}", folder=stage.home.path / _FOLDER))

    def around(self, stage: Stage, dialogue: Dialogue[None], what: Journal | int) -> Dialogue[None]:
        if self._asked:
            self._asked, self._writer = False, _writer_in_the_home(stage)
        if not (writer := self._writer) or writer.closed:
            yield from dialogue
            return
        start, belongings = self._start(stage, what), Belongings(stage.home, None if isinstance(what, int) else what)
        self._log.start(writer, *belongings.at_the_start(), (start, b""), needed=belongings.of_newcomers)
        try:
            if self._log.recording:
                yield from announcement(stage, start.waits)
                self._log.perceiving = self._log.recording
            yield from dialogue
        finally:
            self._log.stop()
            whole = not writer.closed
            if not self._every_game:
                writer.close()
        if whole and not self._every_game:
            yield Say(stage.words("replay.kept", file=writer.path))

    @property
    def on(self) -> bool:
        return self._asked or bool(self._writer and not self._writer.closed)

    def stop(self) -> Path | None:
        writer, was_recording = self._writer, self._log.recording
        self._log.stop(early=True)
        self.close()
        self._asked = self._every_game = False
        return writer.path if writer and was_recording else None

    def close(self) -> None:
        self._log.stop()
        if self._writer:
            self._writer.close()

    def _start(self, stage: Stage, what: Journal | int) -> Start:
        ears = self._ears
        recogniser: Literal["vosk", "pocketsphinx", "none"] | None = None
        if ears:
            recogniser = "pocketsphinx" if ears.cautious else "vosk" if ears.hears_words else "none"
        return Start(
            lang=stage.words.lang,
            demo_seed=what if isinstance(what, int) else None,
            resumed=isinstance(what, Journal) and what.resumed,
            waits=bool(ears and ears.live) or stage.camera.live,
            uses=dict(stage.words.uses),
            recogniser=recogniser,
            hears_the_room=stage.hears_the_room,
            has_screen=stage.has_screen,
            has_speaker=stage.speaks,
            camera="working" if stage.has_camera else "lost" if stage.camera.live else "off",
            stray_switches=stage.stray_switches.count,
            phones=[(phone.number, phone.lang, phone.player, phone.present) for phone in self._roster.phones],
        )


def _writer(path: Path) -> "Writer":
    from assistant.replay.file import Writer

    return Writer(path)


def _writer_in_the_home(stage: Stage) -> "Writer | None":
    folder = stage.home.path / _FOLDER
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        return _writer(folder / f"{datetime.now():%Y-%m-%d-%H%M%S}.recording")
    except Problem:
        stage.home.warn(Problem("replay.no_folder", folder=folder))
        return None
