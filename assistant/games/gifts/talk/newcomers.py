"""Players who come or go while a game is under way. Each dialogue gives back the fact to save, if any."""

from assistant.dialogue import Choice, Dialogue, Say
from assistant.games.gifts.needs import plays_on_paper
from assistant.games.gifts.rules import MAX_PLAYERS
from assistant.games.gifts.rules.facts import Join, Leave
from assistant.games.gifts.rules.rounds import State
from assistant.stage import Stage
from assistant.stage.names import ask_name, name_choices
from assistant.stage.questions import choice, choose, confirm


def who_joins(stage: Stage, game: State) -> Dialogue[Join | None]:
    words = stage.words
    if len(game.seats) >= MAX_PLAYERS:
        yield Say(words("gifts.seating.full", n=MAX_PLAYERS))
        return None
    nobody = choice(words, "nobody", "gifts_phrases.nobody")
    name = yield from ask_name(stage, words("gifts.seating.who_joins"), list(game.scores), nobody)
    if name is None:
        return None
    return Join(name, "paper" if plays_on_paper(stage, name) else "speaking")


def who_leaves(stage: Stage, game: State) -> Dialogue[Leave | None]:
    words = stage.words
    names = [seat.name for seat in game.seats if seat.is_computer or len(game.people) > 1]
    if not names:
        yield Say(words("gifts.seating.last"))
        return None
    nobody = choice(words, "nobody", "gifts_phrases.nobody")
    everyone = yield from name_choices(words, list(game.scores))
    offered = [one for one in everyone if one.value in names]
    prompt = words("gifts.seating.who_leaves", names=words.join([*names, nobody.label], "or"))
    choices: tuple[Choice[str | None], ...] = (nobody, *offered)
    name = yield from choose("player", prompt, choices)
    if name and (yield from confirm(words, words("gifts.seating.sure", player=name))):
        return Leave(name)
    return None
