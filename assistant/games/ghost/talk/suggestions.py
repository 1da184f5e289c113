"""What a child is offered, with a picture for each answer. Whoever ignores it plays on as they set the table."""

from dataclasses import replace

from assistant.dialogue import Choice
from assistant.games.base import COMPUTER, Options, Suggestion
from assistant.games.ghost.match import Match
from assistant.games.ghost.rules.box import DOORS, FEWEST_DOORS
from assistant.games.ghost.rules.house import MATCHING
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.store.journal import Journal


def company(stage: Stage, journal: Journal) -> Suggestion | None:
    """For a child alone: the little ghost as a friend or a rival, and then in a box of the child's size."""
    match = Match(stage, journal)
    house = match.house
    if match.state.names != match.company.children[:1] or house.table != "virtual" or house.cooperative:
        return None
    size = {"cards": house.cards if house.cards < DOORS else match.needs.cards or FEWEST_DOORS}
    friend = _offer(stage, "friend", "ghost-friend", {"cooperative": True, "computer": "clever", **size})
    rival = _offer(stage, "rival", "ghost-rival", {"computer": MATCHING, **size})
    wished = {("ghost_arrange.cooperative", "yes"): friend.value, (COMPUTER, "gentle"): rival.value}
    return Suggestion(stage.words("ghost_arrange.suggest.company"), (friend, rival), wished)


def for_another_game(stage: Stage, journal: Journal) -> Suggestion | None:
    """A real box must be set up anew. Mine grows after a win of the children, or of any person if none plays."""
    match = Match(stage, journal)
    if match.form != "virtual":
        return Suggestion(stage.words("ghost_arrange.suggest.set_up"), ())
    cards, learners = match.house.cards + 1, match.company.children or match.company.people
    if cards > DOORS or not {*learners} & {*match.state.winners}:
        return None
    bigger = _offer(stage, "more_doors", "door-more", {"cards": cards})
    return Suggestion(stage.words("ghost_arrange.suggest.grow", n=cards), (bigger,))


def _offer(stage: Stage, name: str, icon: str, changes: Options) -> Choice[Options]:
    plain = choice(stage.words, name.replace("_", " "), f"ghost_arrange.suggest.{name}")
    return replace(plain.gives(changes), icon=icon, listed=False)
