"""What a saved game adds to each player's record."""

import itertools
from collections.abc import Sequence

from assistant.games.ghost.match import replayed
from assistant.games.ghost.recall import recalls
from assistant.games.ghost.rules.moves import Move, Rename
from assistant.games.ghost.rules.state import State
from assistant.games.ledger import Ledger
from assistant.games.record import Feat, Performance, earlier
from assistant.stage import Stage
from assistant.store.journal import Journal
from assistant.words import Words

_RECENT = 3  # games


def performances(words: Words, journal: Journal) -> dict[str, Performance]:
    ledger = replayed(journal, lambda: 0.0)
    return {name: _performance(ledger, name) for name in ledger.state.names if name != ledger.state.computer}


def recent_recall(stage: Stage, game: str, people: Sequence[str]) -> tuple[int, int]:
    """Cards found again, and sought, in the latest games of the children, or of everyone if none plays."""
    names = [name for name in people if stage.needs(name).child] or people
    parts = [part for name in names for part in itertools.islice(earlier(stage, game, performances, name), _RECENT)]
    return sum(part.found_again or 0 for part in parts), sum(part.sought_again or 0 for part in parts)


def _performance(ledger: Ledger[State, Move], name: str) -> Performance:
    state, names = ledger.state, _names(ledger, name)
    found, hints = recalls(ledger, names), ledger.hints_of(*names)
    hours = [hour for hour in (*state.past, state.hour) if hour.player == name]
    knows_cards = bool(state.shown)  # at a told table, nobody need name them
    return Performance(
        won=name in state.winners,
        hints=hints,
        feats={Feat("doors_in_a_row"): max((hour.found for hour in hours), default=0)},
        sought_again=len(found) if knows_cards else None,
        found_again=sum(found) if knows_cards else None,
    )


def _names(ledger: Ledger[State, Move], name: str) -> set[str]:
    """All that this player was called during the game."""
    names = {name}
    for entry in reversed(ledger.entries):
        if isinstance(entry.move, Rename) and entry.move.name in names:
            names.add(entry.move.player)
    return names
