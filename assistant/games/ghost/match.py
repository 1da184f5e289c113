"""One game in progress: its facts, and what follows from them."""

import copy
import functools
import random
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from assistant.games.ghost.company import Company
from assistant.games.ghost.lines import Lines
from assistant.games.ghost.motifs import BoxMotifs, Motifs, PrintedMotifs, RingMotifs, ToldMotifs
from assistant.games.ghost.needs import GhostNeeds, GhostSettings, goal_for
from assistant.games.ghost.rules.box import BALLS
from assistant.games.ghost.rules.house import COUNTDOWNS, House
from assistant.games.ghost.rules.moves import Move
from assistant.games.ghost.rules.play import play, start
from assistant.games.ghost.rules.state import State
from assistant.games.ledger import NO_REPLAY, Ledger, PlainRules
from assistant.stage import Stage
from assistant.store.journal import Journal

_RULES = PlainRules[State, Move](play, *get_args(Move))
_REAL_MOTIFS = {"camera": BoxMotifs, "told": ToldMotifs, "printed": PrintedMotifs}
# What the camera has found before the first turn. Each is saved as a step of the preparation.
PRINTED_BOX, UNKNOWN_BOX = "printed box", "unknown box"
HINTS_SWITCHED = "hints switched"  # saved in the same way at any point of the game, with a running number


def replayed(journal: Journal, now: Callable[[], float]) -> Ledger[State, Move]:
    try:
        settings = journal.settings
        goals = dict(zip(settings["players"], settings["goals"], strict=True))
        first = replace(
            start(goals, settings.get("night"), settings.get("balls", BALLS)), computer=settings["computer"]
        )
    except NO_REPLAY as error:
        raise journal.damaged() from error
    return Ledger(journal, _RULES, first, now)


class Match:
    def __init__(self, stage: Stage, journal: Journal) -> None:
        self.journal = journal
        try:
            settings = journal.settings
            self.house = House.of(settings["options"])
            self._seed = int(settings["seed"])
            found, sought = settings.get("recall") or (0, 0)
            self.earlier_recall = int(found), int(sought)  # for a little ghost that matches its rivals
        except NO_REPLAY as error:
            raise journal.damaged() from error
        self.ledger = replayed(journal, stage.now)
        self.company = Company(stage.home, lambda: self.state)
        self._speak_on(stage)

    def seen_from(self, stage: Stage) -> "Match":
        """The same game, in the words of another stage."""
        other = copy.copy(self)
        other._speak_on(stage)
        return other

    def _speak_on(self, stage: Stage) -> None:
        self.stage, self.words = stage, stage.words
        self.lines = Lines(
            stage.words, lambda: self.player, lambda: self.motifs, lambda: self.printed, self.house.cards
        )
        self._motifs_of = functools.cache(self._new_motifs)

    def _new_motifs(self, form: str) -> Motifs:
        if self.house.ring:
            return RingMotifs(self.stage, self.house.ring)
        return Motifs(self.stage, self.house.picture_set) if form == "virtual" else _REAL_MOTIFS[form](self.stage)

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def form(self) -> str:
        """Of the table: "camera", "told" or "virtual"."""
        return "virtual" if self.state.cards else "told" if UNKNOWN_BOX in self.state.prepared else self.house.table

    @property
    def printed(self) -> bool:
        return self.form != "virtual" and (self.house.printed or PRINTED_BOX in self.state.prepared)

    @property
    def motifs(self) -> Motifs:
        return self._motifs_of("printed" if self.printed and self.form == "camera" else self.form)

    @property
    def player(self) -> str:
        return self.state.hour.player

    @property
    def needs(self) -> GhostNeeds:
        return self.company.needs(self.player)

    @property
    def hint_switches(self) -> int:
        return sum(step.startswith(HINTS_SWITCHED) for step in self.state.prepared)

    @property
    def hints_for_all(self) -> bool:
        return self.house.hints != bool(self.hint_switches % 2)

    @property
    def may_hint(self) -> bool:
        return self.hints_for_all or bool(self.needs.hints)

    @property
    def settings(self) -> GhostSettings:
        return self.stage.home.settings_as(GhostSettings)

    @property
    def computer(self) -> str | None:
        return self.state.computer

    @property
    def by_computer(self) -> bool:
        return self.player == self.computer

    @property
    def countdown(self) -> tuple[int, ...]:
        return COUNTDOWNS[self.needs.countdown or self.house.countdown]

    def balls_of(self, name: str) -> str:
        key = "together.left" if self.state.night else "count.left"
        return self.lines.text(key, n=self.state.named(name).balls, player=name)

    def lesson(self, topic: str) -> str:
        no_lid = topic == "rumble" and (self.form == "virtual" or self.needs.lid == "steered")
        return self.lines.text(f"lesson.{topic}{'_virtual' * no_lid}", goal=self.state.player.goal)

    def goal_for(self, name: str) -> int:
        return goal_for(self.house, self.company.needs(name))

    def chance(self, purpose: str) -> random.Random:
        """The same for this seed at this point of the game, however often it is undone or resumed."""
        return random.Random(f"{self._seed} {purpose} {len(self.state.past)} {len(self.state.hour.tries)}")
