"""Das kleine Gespenst, as the menu and the command line see it."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

import click

from assistant.dialogue import Ask, Dialogue, Problem
from assistant.games.base import TABLE_FLAGS, Game, Options, Suggestion, Topic
from assistant.games.ghost.needs import PROFILE_TOPICS, SETTING_TOPICS, GhostNeeds, GhostSettings, goal_for, variants
from assistant.games.ghost.rules.box import DOORS, FEWEST_DOORS, MAX_PLAYERS, RING
from assistant.games.ghost.rules.house import MATCHING, PICTURE_SETS, House
from assistant.games.ghost.rules.night import as_a_child, night_for
from assistant.games.record import Performance
from assistant.stage import Stage
from assistant.stage.names import checked_players
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.store.paths import bundled
from assistant.words import Words

if TYPE_CHECKING:
    from assistant.vision.reports import Reporter


_CALIBRATION, _PRINTED = "calibration.zip", "printed-box.zip"


def _calibrated(home: Home) -> bool:
    return (home.path / _CALIBRATION).is_file()


def _knows_a_box(home: Home) -> bool:
    return _calibrated(home) or (home.path / _PRINTED).is_file()


def _print_box(stage: Stage) -> Dialogue[None]:
    from assistant.games.ghost.kit.building import print_and_explain

    return print_and_explain(stage)


def _calibrate(stage: Stage) -> Dialogue[object]:
    from assistant.games.ghost.setup.guided import calibrate

    return calibrate(stage)


def _name_motifs(stage: Stage) -> Dialogue[None]:
    from assistant.games.ghost.setup.motif_names import name_motifs

    return name_motifs(stage)


def _practise(stage: Stage) -> Dialogue[None]:
    from assistant.games.ghost.virtual_lid.practice import practise

    return practise(stage)


def _learn_ring(stage: Stage) -> Dialogue[None]:
    from assistant.games.ghost.talk.ring import learn_ring

    return learn_ring(stage)


def _with_ring(stage: Stage, options: Options) -> Options:
    from assistant.games.ghost.talk.ring import known_ring

    if not (ring := known_ring(stage, bool(options.get("printed")))):
        raise Problem("ghost.problem.no_ring")
    return {**options, "table": options.get("table") or "told", "ring": ring}


class Ghost(Game):
    """Das kleine Gespenst."""

    max_players = MAX_PLAYERS
    flags = (
        click.Option(["--table"], type=click.Choice(["camera", "told", "virtual"])),
        click.Option(["--printed"], is_flag=True, help="The box is the one that `box` prints."),
        click.Option(["--doors"], type=click.IntRange(1, RING), help="Right doors in a row that win. Default: 6."),
        click.Option(
            ["--cards"], type=click.IntRange(FEWEST_DOORS, DOORS), help="Doors of a virtual box. Default: 13."
        ),
        click.Option(["--picture-set"], type=click.Choice(PICTURE_SETS), help="Of a virtual box."),
        click.Option(["--cooperative"], is_flag=True, help="Share the balls, and be rid of them before dawn."),
        click.Option(["--countdown"], type=click.Choice(["10", "5", "2x10", "off"])),
        click.Option(["--preview"], is_flag=True, help="Read out every door before the first turn."),
        click.Option(["--name-first"], is_flag=True, help="House rule: name a door before opening it."),
        click.Option(["--keep-clock"], is_flag=True, help="At a told table, the narrator keeps the clock and judges."),
        click.Option(["--referee"], is_flag=True, help="A disputed count is taken again by the camera."),
        click.Option(
            ["--computer"],
            metavar="gentle|clever|strong|matching|0-13",
            help="The little ghost joins, with this memory.",
        ),
        *TABLE_FLAGS,
    )
    commands = MappingProxyType({name: f"{__package__}.commands.{name}" for name in ("box", "calibrate", "motifs")})
    tools = MappingProxyType(
        {
            "practice": _practise,
            "print": _print_box,
            "calibrate": _calibrate,
            "motifs": _name_motifs,
            "ring": _learn_ring,
        }
    )
    needs, profile_topics = GhostNeeds, PROFILE_TOPICS
    settings, setting_topics = GhostSettings, SETTING_TOPICS
    listens_for = ("door", "verdict", "go", "balls", "steer")
    ear_check = (("door", "door 7"), ("door", "door 13"), ("verdict", "wrong"), ("balls", "balls 2"))
    home_files = (_CALIBRATION, _PRINTED)
    demo_video = bundled("calibration/sample/turn.mp4")

    def uses_camera(self, home: Home, options: Options) -> bool:
        if options.get("table") is not None or options.get("keep_clock"):
            return options.get("table") == "camera"
        return (bool(options.get("printed")) or _knows_a_box(home)) and not House.of(options).needs_a_virtual_box

    def deal(self, stage: Stage, players: tuple[str, ...], seed: int, options: Options) -> dict[str, object]:
        from assistant.games.ghost.performance import recent_recall

        house = House.of(_with_ring(stage, options) if options.get("keep_clock") else options)
        if house.printed and options.get("table") in (None, "camera"):
            house = dataclasses.replace(house, table="camera" if stage.has_camera else "told")
        elif options.get("table") is None and stage.has_camera and self.uses_camera(stage.home, options):
            house = dataclasses.replace(house, table="camera", if_in_view=True)
        elif house.table == "camera" and not (stage.has_camera or _knows_a_box(stage.home)):
            raise Problem("ghost.problem.not_calibrated")
        computer = None if house.computer is None else stage.words("ghost.computer")
        if computer and len(players) == MAX_PLAYERS:
            raise Problem("ghost.problem.no_seat", most=MAX_PLAYERS)
        names = checked_players((*players, computer), MAX_PLAYERS) if computer else players
        children = sum(stage.needs(name).child for name in players) + as_a_child(house.computer)
        return {
            "players": names,
            "goals": [goal_for(house, stage.home.needs_as(GhostNeeds, name)) for name in names],
            "computer": computer,
            "seed": seed,
            "options": dataclasses.asdict(house),
            "balls": house.balls,
            "night": night_for(house.cards, children / len(names)) if house.cooperative else None,
            "recall": recent_recall(stage, self.name, players) if house.computer == MATCHING else None,
        }

    def play(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.ghost import flow

        return flow.conduct(stage, journal)

    def retell(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.ghost import flow

        return flow.retell(stage, journal)

    def performances(self, words: Words, journal: Journal) -> Mapping[str, Performance]:
        from assistant.games.ghost.performance import performances

        return performances(words, journal)

    def take_back_the_end(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.ghost import flow

        return flow.take_back_the_end(stage, journal)

    def variants(self, home: Home) -> Sequence[Topic]:
        return variants(_calibrated(home), _knows_a_box(home))

    def without_effect(self, options: Options) -> Collection[str]:
        real = options.get("table") not in (None, "virtual")
        return ("doors",) * bool(options.get("cooperative")) + ("cards", "picture_set") * real

    def arrange(self, stage: Stage, players: tuple[str, ...], options: Options) -> Dialogue[Options]:
        from assistant.games.ghost.talk.options import arrange

        return arrange(stage, options)

    def suggest_at_first(self, stage: Stage, journal: Journal) -> Suggestion | None:
        from assistant.games.ghost.talk.suggestions import company

        return company(stage, journal)

    def suggest_next(self, stage: Stage, journal: Journal) -> Suggestion | None:
        from assistant.games.ghost.talk.suggestions import for_another_game

        return for_another_game(stage, journal)

    def demo(self, stage: Stage, seed: int) -> Dialogue[None]:
        from assistant.games.ghost.demo import one_turn

        return one_turn(self, stage, seed)

    def sample_question(self, words: Words, expect: str) -> Ask[object]:
        from assistant.games.ghost.talk.samples import sample_question

        return sample_question(words, expect)

    def reporter(self, words: Words, home: Home) -> "Reporter":
        from assistant.games.ghost.vision.reporter import BoxReporter

        return BoxReporter(words, home.path)


GAME = Ghost()
