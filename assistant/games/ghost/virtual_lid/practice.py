"""The virtual lid with no game around it, so that nothing is at stake."""

import itertools
import secrets
from collections.abc import Mapping

from assistant.dialogue import Dialogue, Restart, Say, Show, Turn
from assistant.games.ghost.needs import GhostNeeds
from assistant.games.ghost.rules.house import COUNTDOWNS, House
from assistant.games.ghost.virtual_lid.physics import Hall
from assistant.games.ghost.virtual_lid.rumble import lid_view, rumble
from assistant.stage import Stage
from assistant.stage.names import ask_name
from assistant.stage.questions import choice, choices_for, choose

_BALLS = 3


def practise(stage: Stage) -> Dialogue[None]:
    """With the player's own countdown, pace and switches."""
    words, back = stage.words, choice(stage.words, "back", "menu.back")
    player = (yield from ask_name(stage, words("ghost_hall.practice.who"), (), back)) if stage.home.players else ""
    if player is None:
        return
    numbers = COUNTDOWNS[stage.home.needs_as(GhostNeeds, player).countdown or House.countdown]
    choices = choices_for(words, "ghost_hall.practice", {"go": True, "done": False})
    yield Turn(player or None, announce=False)
    yield _shown(lid_view(Hall(_BALLS, seed := secrets.randbits(32))))
    for tries in itertools.count():
        if not (yield from choose("practice", words("ghost_hall.practice.prompt", n=tries), choices)):
            return
        try:
            sunk = yield from rumble(stage, player, _BALLS, numbers, seed + tries, _shown)
        except Restart:  # a pause has ended the countdown
            continue
        yield Say(words("ghost_hall.practice.sunk", n=sunk, of=_BALLS))


def _shown(lid: Mapping[str, object]) -> Show:
    return Show({"kind": "practice", "lid": lid})
