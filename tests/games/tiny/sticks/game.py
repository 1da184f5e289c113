"""A whole game in one folder: players take one or two sticks in turn, and whoever takes the last one wins."""

from dataclasses import dataclass

import click

from assistant.dialogue import Event, Needs, Offer, Say, Show, Turn
from assistant.games.base import Game, Topic, yes_or_no
from assistant.games.illegal_move import IllegalMove
from assistant.games.ledger import Ledger, PlainRules, step_by_step, undo
from assistant.stage.questions import choice, choose


@dataclass(frozen=True)
class State:
    sticks: int
    turn: int = 0


@dataclass(frozen=True)
class Take:
    n: int


def legal_moves(state):
    return [Take(n) for n in (1, 2) if n <= state.sticks]


def play(state, move):
    if move not in legal_moves(state):
        raise IllegalMove(move)
    return State(state.sticks - move.n, state.turn + 1)


@dataclass(frozen=True)
class SticksNeeds(Needs):
    counted: bool = False


class Sticks(Game):
    """Take the last stick."""

    max_players = 2
    flags = (click.Option(["--sticks"], type=int),)
    needs, profile_topics = SticksNeeds, (Topic("sticks.counted", yes_or_no("counted")),)

    def play(self, stage, journal):
        words, players = stage.words, journal.settings["players"]
        ledger = Ledger(journal, PlainRules(play, Take), State(journal.settings["options"].get("sticks", 5)), stage.now)

        def status():
            yield Say(words("sticks.left", n=ledger.state.sticks))

        def turn():
            state = ledger.state
            player = players[state.turn % len(players)]
            yield Turn(player)
            yield Show({"kind": "sticks", "sticks": state.sticks})
            if stage.home.needs_as(SticksNeeds, player).counted:
                yield from status()
            moves = [
                choice(words, f"take {move.n}", "sticks.take", n=move.n).gives(move) for move in legal_moves(state)
            ]
            ledger.commit((yield from choose("sticks", words("sticks.prompt", player=player), moves, player)))

        yield Offer(status, lambda: undo(words, ledger))
        yield from step_by_step(turn, lambda: not ledger.state.sticks)
        result = {"winners": [players[(ledger.state.turn - 1) % len(players)]]}
        journal.finish(result)
        yield Event("end", result)


GAME = Sticks()
