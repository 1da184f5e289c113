"""What a recording takes from the home: only what the game depends on, and of no one but its players."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import PurePath

from assistant.games import all_games
from assistant.replay.entries import Entry, File, Profile, Turn
from assistant.store.home import SOUNDS_FILE, Home
from assistant.store.journal import Journal

SAVED_GAME = "game.jsonl"


def home_files() -> set[str]:
    """Beside the settings and profiles. Nothing else of the home is kept, or taken from a recording."""
    return {SOUNDS_FILE, *(name for game in all_games().values() for name in game.home_files)}


class Belongings:
    """The demo has no `journal`."""

    def __init__(self, home: Home, journal: Journal | None) -> None:
        self._home, self._journal = home, journal
        self._records = 0  # that were searched for players
        self._playing: dict[str, bool] = {}  # of each name that is kept

    def at_the_start(self) -> Iterator[tuple[Entry, bytes]]:
        from assistant.hearing.taught.store import sounds_of

        files, journal = self._home.as_files(), self._journal
        for name in sorted(home_files() - {SOUNDS_FILE}):
            with contextlib.suppress(OSError):
                files[name] = (self._home.path / name).read_bytes()
        if journal:
            options = {key: _without_folder(value) for key, value in journal.settings["options"].items()}
            files[SAVED_GAME] = journal.as_bytes(options=options)
            files[SOUNDS_FILE] = sounds_of(self._home.path, journal.settings["players"])
        return ((File(name), data) for name, data in files.items())

    def of_newcomers(self, turn: Turn) -> Iterator[Profile]:
        """The profile of each who has just entered the journal, and the bare name of anyone whom the narrator named."""
        records = [self._journal.settings["players"], *self._journal.records] if self._journal else []
        news, self._records = json.dumps(records[self._records :], ensure_ascii=False).casefold(), len(records)
        said = " ".join(str(event.get("text", "")) for event in turn.events)
        for name in self._home.players:
            if not self._playing.get(name) and json.dumps(name, ensure_ascii=False).casefold() in news:
                self._playing[name] = True
                yield Profile(name, self._home.profile(name))
            elif name not in self._playing and re.search(rf"\b{re.escape(name)}\b", said):
                self._playing[name] = False
                yield Profile(name, {})


def _without_folder(option: object) -> object:
    return PurePath(option).name if isinstance(option, str) else option
