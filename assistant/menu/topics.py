"""What a player's profile holds, as questions."""

from collections.abc import Iterable

from assistant.dialogue import Needs
from assistant.dialogue.needs import PICTURES
from assistant.games import all_games
from assistant.games.base import Game, Topic, yes_or_no

_INPUTS = ("voice", "keys", "one-switch", "two-switches")
_PACES = {"usual": 1.0, "slow": 2.0, "slowest": 4.0}
_DETAILS = {"brief": "brief", "usual": None, "detailed": "detailed"}
_HOLDS = {"any": 0.0, "short": 0.5, "long": 1.0}
_RESTS = {"usual": Needs.ignore_seconds, "long": 1.5, "longest": 3.0}
_SWITCHES, _NARRATOR = "menu.heading.switches", "menu.heading.narrator"
# For a player's profile, and for the menu and the guests.
PRESS_TOPICS = (
    Topic("menu.press.hold", {name: {"hold_seconds": n} for name, n in _HOLDS.items()}, heading=_SWITCHES),
    Topic("menu.press.ignore", {name: {"ignore_seconds": n} for name, n in _RESTS.items()}, heading=_SWITCHES),
)
_COMMON = (
    Topic("menu.profile.sight", yes_or_no("blind"), offered="yes"),
    Topic("menu.profile.child", yes_or_no("child"), offered="yes"),
    Topic(
        "menu.profile.input",
        {name: {"input": name} for name in _INPUTS},
        offered="one-switch",
        icons={"voice": "i-microphone"},
    ),
    Topic("menu.profile.pace", {name: {"pace": pace, "scan_seconds": 1.5 * pace} for name, pace in _PACES.items()}),
    Topic("menu.profile.hints", yes_or_no("hints"), heading=_NARRATOR),
    Topic("menu.profile.detail", {name: {"detail": detail} for name, detail in _DETAILS.items()}, heading=_NARRATOR),
    Topic(
        "menu.profile.picture",
        {name: {"picture": name} for name in PICTURES},
        icons={name: name for name in PICTURES},
        heading=_NARRATOR,
    ),
    *PRESS_TOPICS,
    Topic("menu.profile.confirms", yes_or_no("confirms"), heading=_SWITCHES),
)


def profile_topics(games: Iterable[Game] = ()) -> list[Topic]:
    return [*_COMMON, *(topic for game in games or all_games().values() for topic in game.profile_topics)]
