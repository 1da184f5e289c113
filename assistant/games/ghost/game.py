"""Das kleine Gespenst, as the menu and the command line see it."""

import dataclasses
from collections.abc import Mapping

from assistant.dialogue import Ask, Dialogue, Problem
from assistant.games.ghost import arranging, asides, asks, flow, rules
from assistant.games.ghost.house import House
from assistant.games.ghost.match import Match
from assistant.host.asking import checked_players
from assistant.host.stage import Stage
from assistant.store.journal import Journal
from assistant.words import Words

MAX_PLAYERS = rules.MAX_PLAYERS


def _calibrated() -> bool:
    from assistant.vision.calibration import Calibration

    return Calibration.exists()


def uses_camera(options: Mapping[str, object]) -> bool:
    return options.get("table") == "camera" or (options.get("table") is None and _calibrated())


def begin(stage: Stage, players: tuple[str, ...], seed: int, options: Mapping[str, object]) -> Journal:
    house = House.of(options)
    if options.get("table") is None and stage.has_camera and _calibrated():
        house = dataclasses.replace(house, table="camera", if_in_view=True)
    elif house.table == "camera" and not _calibrated():
        raise Problem("ghost.problem.not_calibrated")
    people = checked_players(players, MAX_PLAYERS)
    computer = None if house.computer is None else stage.words("ghost.computer")
    if computer and len(people) == MAX_PLAYERS:
        raise Problem("ghost.problem.no_seat", most=MAX_PLAYERS)
    names = checked_players((*people, computer), MAX_PLAYERS) if computer else people
    settings = {
        "players": names,
        "goals": [min(max(stage.needs(name).doors or house.doors, 1), rules.RING) for name in names],
        "computer": computer,
        "seed": seed,
        "lang": stage.words.lang,
        "options": dataclasses.asdict(house),
    }
    return stage.home.games.begin("ghost", settings)


def play(stage: Stage, journal: Journal) -> Dialogue[None]:
    yield from flow.conduct(Match(stage, journal))


def retell(stage: Stage, journal: Journal) -> Dialogue[None]:
    yield from flow.retell(Match(stage, journal))


def arrange(stage: Stage, players: tuple[str, ...]) -> Dialogue[dict[str, object]]:
    return (yield from arranging.arrange(stage, players, _calibrated()))


def sample_ask(words: Words, expect: str) -> Ask:
    """The first question of a game at the virtual table, to listen with. Its asides do nothing."""
    if expect != "door":
        raise ValueError(expect)

    def nothing() -> Dialogue[None]:
        yield from ()

    extras = asks.asides(words, dict.fromkeys((*asides.ALWAYS, "describe"), nothing))
    return asks.door_ask(words, None, "", rules.ALL_DOORS, extras, final=True)
