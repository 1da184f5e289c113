"""What a saved game adds to each player's record."""

from assistant.games.gifts.history import History
from assistant.games.record import Feat, Performance
from assistant.store.journal import Journal
from assistant.words import Words


def performances(words: Words, journal: Journal) -> dict[str, Performance]:
    history = History(journal, lambda: 0.0)
    game = history.game
    island = words("gifts.random_islands") if history.code else game.sheet.called(words.lang)
    return {
        seat.name: Performance(
            won=seat.name in game.winners if len(game.seats) > 1 else None,
            hints=history.ledger.hints_of(seat.name),
            feats={Feat("points", island): seat.tally.points},
        )
        for seat in game.people
    }
