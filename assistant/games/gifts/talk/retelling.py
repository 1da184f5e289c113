"""Tells a saved game."""

from assistant.dialogue import Dialogue, Say, sentences
from assistant.games.gifts.history import History
from assistant.games.gifts.wording import commentary
from assistant.games.gifts.wording.names import Naming
from assistant.stage import Stage
from assistant.store.journal import Journal


def retell(stage: Stage, journal: Journal) -> Dialogue[None]:
    history = History(journal, stage.now)
    game = history.game
    say = Naming(stage.words, game.sheet)
    island = game.sheet.called(say.lang)
    yield Say(say.line("gifts.retell.opening", player=say.words.join(game.scores), island=island, n=len(game.seats)))
    for seat in game.seats:
        board = seat.board
        if board.harbour:
            values = {"it": say.thing(board.harbour), "crew": len(board.crew), "n": len(board.finished)}
            yield Say(say.line("gifts.retell.journey", player=seat.name, **values))
        if game.phase == "over":
            yield Say(commentary.itemised(say, seat))
    if game.phase == "over":
        yield Say(commentary.verdict(say, game))
    else:
        yield Say(sentences(say.line("gifts.retell.unfinished", n=game.round), commentary.standings(say, game)))
