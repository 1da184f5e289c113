"""How often a card that had been shown was found again."""

from collections.abc import Container

from assistant.games.ghost.rules.moves import Move, Open
from assistant.games.ghost.rules.state import State
from assistant.games.ledger import Ledger


def recalls(ledger: Ledger[State, Move], names: Container[str]) -> list[bool]:
    """For each of their tries with no hint, at a card that had been shown behind a door now closed."""
    hinted = {_attempt(state) for _, state in ledger.hints}
    return [
        bool(entry.move.right) if state.cards is None else entry.move.door == door
        for entry in ledger.entries
        if isinstance(entry.move, Open) and (state := entry.before).hour.player in names
        if (door := state.seen_behind) and _attempt(state) not in hinted
    ]


def _attempt(state: State) -> tuple[int, int]:
    return len(state.past), len(state.hour.tries)
