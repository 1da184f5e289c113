"""Gives the review of a finished game to whoever asks, and answers questions about it."""

from dataclasses import replace

from assistant.dialogue import Aside, Choice, Dialogue, Say
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.responder import Responder
from assistant.games.gifts.queries.review import review
from assistant.games.gifts.talk.questions import query_asides
from assistant.games.gifts.wording.names import Naming
from assistant.stage import Stage
from assistant.stage.names import name_choices
from assistant.stage.questions import choose
from assistant.store.journal import Journal

_STILL_ANSWERED = ("score", "rules", "bonuses", "why_bonus", "holdings", "visited", "unvisited", "code", "more")


def last_questions(stage: Stage, journal: Journal) -> tuple[Choice[Aside], ...]:
    history = History(journal, stage.now)
    say = Naming(stage.words, history.game.sheet)
    asides = query_asides(say, tuple(history.game.scores), Responder(stage, history, say, tuple, lambda: None).respond)
    return tuple(replace(one, said_only=True) for one in asides if one.command.split()[1] in _STILL_ANSWERED)


def give_review(stage: Stage, journal: Journal) -> Dialogue[None]:
    words, history = stage.words, History(journal, stage.now)
    names = [seat.name for seat in history.game.seats if seat.kind == "speaking"]
    if not names:
        yield Say(words("gifts_answers.all_on_paper"))
        return
    player = names[0]
    if len(names) > 1:
        prompt = words("gifts_answers.review.whose", names=words.join(names, "or"))
        player = yield from choose("player", prompt, (yield from name_choices(words, names)))
    for line in review(Naming(words, history.game.sheet, history.game.sheet.places), history, player):
        yield Say(line)
