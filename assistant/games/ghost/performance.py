"""What a saved game adds to each player's record."""

from assistant.games.ghost.match import replayed
from assistant.games.ghost.rules.moves import Move, Open, Rename
from assistant.games.ghost.rules.state import State
from assistant.games.ledger import Ledger
from assistant.games.record import Feat, Performance
from assistant.store.journal import Journal
from assistant.words import Words


def performances(words: Words, journal: Journal) -> dict[str, Performance]:
    ledger, computer = replayed(journal, lambda: 0.0), journal.settings["computer"]
    return {name: _performance(ledger, name) for name in ledger.state.names if name != computer}


def _performance(ledger: Ledger[State, Move], name: str) -> Performance:
    state, names = ledger.state, _names(ledger, name)
    found, hints = _recalls(ledger, names), ledger.hints_of(*names)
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


def _recalls(ledger: Ledger[State, Move], names: set[str]) -> list[bool]:
    """Whether it was found, for each try without a hint at a card that had been shown behind a door now closed."""
    hinted = {_attempt(state) for _, state in ledger.hints}
    return [
        bool(entry.move.right) if state.cards is None else entry.move.door == door
        for entry in ledger.entries
        if isinstance(entry.move, Open) and (state := entry.before).hour.player in names
        if _attempt(state) not in hinted
        for door, motif in state.shown
        if motif == state.sought and door in state.closed_doors
    ]


def _attempt(state: State) -> tuple[int, int]:
    return len(state.past), len(state.hour.tries)
