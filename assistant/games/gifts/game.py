"""Geschenkebringer, as the menu and the command line see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType

import click

from assistant.dialogue import Ask, Dialogue
from assistant.games.base import TABLE_FLAGS, Game, Options, Suggestion, Topic, table_event, yes_or_no
from assistant.games.gifts.needs import GiftsNeeds
from assistant.games.gifts.rules import MAX_PLAYERS, STRENGTHS
from assistant.games.record import Performance
from assistant.stage import Stage
from assistant.store.home import Home
from assistant.store.journal import Journal
from assistant.words import Words


def _enter_sheet(stage: Stage) -> Dialogue[object]:
    from assistant.games.gifts.sheets.entry.draft import enter_sheet

    return enter_sheet(stage)


def _change_sheet(stage: Stage) -> Dialogue[object]:
    from assistant.games.gifts.sheets.entry.draft import change_sheet

    return change_sheet(stage)


def _review(stage: Stage, journal: Journal) -> Dialogue[None]:
    from assistant.games.gifts.talk.reviewing import give_review

    return give_review(stage, journal)


class Gifts(Game):
    """Geschenkebringer."""

    max_players = MAX_PLAYERS
    flags = (
        click.Option(["--dice"], type=click.Choice(["told", "camera", "virtual"])),
        click.Option(
            ["--sheet"], metavar="FILE|ISLAND|CODE", help="A sheet file; small, standard or random; or a code."
        ),
        click.Option(["--paper"], metavar="Ada,Ben", help="Those of the players who mark a printed sheet."),
        click.Option(["--computer"], type=click.Choice(STRENGTHS), help="A computer player joins in."),
        click.Option(["--together"], is_flag=True, help="Everyone places their dice at once."),
        *TABLE_FLAGS,
    )
    commands = MappingProxyType({"sheet": f"{__package__}.commands"})
    tools = MappingProxyType({"sheet": _enter_sheet, "change_sheet": _change_sheet})
    review = staticmethod(_review)
    needs, profile_topics = (
        GiftsNeeds,
        (Topic("gifts.profile.paper", yes_or_no("paper"), heading="menu.heading.other"),),
    )
    listens_for = ("roll", "placement")
    ear_check = (("placement", "visit 3 4"), ("placement", "joker flip 6"))

    def uses_camera(self, home: Home, options: Options) -> bool:
        return options.get("dice") == "camera"

    def deal(self, stage: Stage, players: tuple[str, ...], seed: int, options: Options) -> dict[str, object]:
        from assistant.games.gifts.deal import deal

        return deal(stage, players, seed, options)

    def play(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.gifts.flow import Flow

        flow = Flow(stage, journal)
        computer = next((seat.name for seat in flow.game.seats if seat.is_computer), None)
        yield table_event(stage, self.name, [seat.name for seat in flow.game.people], computer)
        yield from flow.play()

    def retell(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.gifts.talk.retelling import retell

        return retell(stage, journal)

    def performances(self, words: Words, journal: Journal) -> Mapping[str, Performance]:
        from assistant.games.gifts.performance import performances

        return performances(words, journal)

    def take_back_the_end(self, stage: Stage, journal: Journal) -> Dialogue[None]:
        from assistant.games.gifts.flow import Flow

        return Flow(stage, journal).take_back_the_last()

    def variants(self, home: Home) -> Sequence[Topic]:
        from assistant.games.gifts.talk.options import variants

        return variants(home)

    def arrange(self, stage: Stage, players: tuple[str, ...], options: Options) -> Dialogue[Options]:
        from assistant.games.gifts.talk.options import arrange

        return arrange(stage, players, options)

    def suggest_next(self, stage: Stage, journal: Journal) -> Suggestion:
        from assistant.games.gifts.talk.options import other_islands
        from assistant.games.gifts.talk.reviewing import last_questions

        status = partial(self.retell, stage, journal)
        return replace(other_islands(stage.words), asides=last_questions(stage, journal), status=status)

    def demo(self, stage: Stage, seed: int) -> Dialogue[None]:
        from assistant.games.gifts.demo import one_round

        return one_round(self, stage, seed)

    def sample_question(self, words: Words, expect: str) -> Ask[object]:
        from assistant.games.gifts.samples import sample_question

        return sample_question(words, expect)


GAME = Gifts()
