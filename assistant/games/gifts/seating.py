"""Players who come or go while a game is under way. Each dialogue gives back the record to save, if any."""

from assistant.dialogue import Chosen, Dialogue, Say
from assistant.games.gifts.rules import MAX_PLAYERS, Game
from assistant.host.asking import ask_name, choice, choose, confirm, name_choices
from assistant.host.stage import Stage


def who_joins(stage: Stage, game: Game) -> Dialogue[dict[str, str] | None]:
    words = stage.words
    if len(game.seats) >= MAX_PLAYERS:
        yield Say(words("gifts.seating.full", n=MAX_PLAYERS))
        return None
    nobody = choice(words, "nobody", "gifts_phrases.nobody")
    name = yield from ask_name(stage, words("gifts.seating.who_joins"), list(game.scores), [nobody])
    if isinstance(name, Chosen):
        return None
    return {"join": name, "kind": "paper" if stage.needs(name).paper else "speaking"}


def who_leaves(stage: Stage, game: Game) -> Dialogue[dict[str, str] | None]:
    words = stage.words
    names = [seat.name for seat in game.seats if seat.is_computer or len(game.people) > 1]
    if not names:
        yield Say(words("gifts.seating.last"))
        return None
    nobody = choice(words, "nobody", "gifts_phrases.nobody")
    everyone = yield from name_choices(words, list(game.scores))
    offered = [one for one in everyone if one.label in names]
    prompt = words("gifts.seating.who_leaves", names=words.join([*names, nobody.label], "or"))
    name = (yield from choose("player", prompt, (nobody, *offered))).partition(" ")[2]
    if name and (yield from confirm(words, words("gifts.seating.sure", player=name))):
        return {"leave": name}
    return None
