"""Finds one player's games on the shelf."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from assistant.games import all_games
from assistant.games.ledger import minutes_played
from assistant.games.record import Performance, leave_out, may_have_played, own_part
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.words import Words


@dataclass(frozen=True)
class Played:
    game: str
    began: datetime
    minutes: int
    own: Performance


def finished_games(home: Home, words: Words, name: str) -> list[Played]:
    """The oldest first."""
    return [
        Played(journal.game, datetime.fromisoformat(journal.began), minutes_played(journal), own)
        for journal, own in _parts(home, words, name)
        if journal.result is not None
    ]


def forget_record(home: Home, words: Words, name: str) -> bool:
    """Whether all of it is gone."""
    done = [leave_out(journal, name) for journal, _ in _parts(home, words, name)]
    return all(done)


def _parts(home: Home, words: Words, name: str) -> Iterator[tuple[Journal, Performance]]:
    shelf = home.games
    for journal in shelf.readable(shelf.paths()):
        game = all_games().get(journal.game)
        if game and may_have_played(journal, name) and (own := own_part(home, words, journal, game.performances, name)):
            yield journal, own
