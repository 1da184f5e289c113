"""Presses and seconds for a move with one switch, in whole games on the simulated clock.

A model player knows what it wants, and presses half a second after that comes up. The scan runs at its usual speed,
with the speaker off, so the time to read each choice aloud comes on top. Each answer to the game counts as a move.
"""

import os
import random
import tempfile
from statistics import mean

from assistant.dialogue import Switch
from assistant.games.ghost import computer
from assistant.games.gifts.computer.simple import gentle_turn
from assistant.games.gifts.computer.strong import strong_turn
from assistant.games.gifts.rules import ROUNDS
from assistant.store import paths
from assistant.store.home import Home
from tests.support.ghost import Game
from tests.support.gifts import saved_game, start
from tests.support.switch import all_paths

GAMES = 6
REACTION = 0.5
TICK = 0.05
REMEMBERED_DOORS = 5


def cost(table, command):
    """Presses and seconds, with any confirmation."""
    began = table.clock()
    path = next(path for choice, path in all_paths(table) if choice.command == command)
    for position in path:
        while table.scanned[1] != position:
            table.wait(TICK)
        table.wait(REACTION)
        # Someone who knows the scan does not press while that would be ignored.
        table.wait(max(0.0, table.pressed_at + table.stage.needs("Ada").ignore_seconds + TICK - table.clock()))
        table.pressed_at = table.clock()
        table.send(Switch())
    presses, seconds = len(path), table.pressed_at - began
    if table.ask and table.ask.expect == "yes-no" and command.startswith("door"):
        more = cost(table, "yes")
        return presses + more[0], seconds + more[1]
    return presses, seconds


def ghost(seed, confirms):
    needs = {"Ada": {"input": "one-switch", "confirms": confirms}}
    table, chance = Game("Ada", seed=seed, needs=needs), random.Random(seed)

    def wanted():
        state = table.state
        if table.ask.expect != "door":
            return table.options[0]
        return f"door {computer.choose_door(state.shown, REMEMBERED_DOORS, state.sought, state.closed_doors, chance)}"

    return table, wanted


def gifts(seed, strong):
    Home(paths.home()).change_needs("Ada", input="one-switch")
    table, chance, plan = start(seed=seed), random.Random(seed), []

    def wanted():
        if table.ask.expect not in ("placement", "thanks"):
            return table.options[0]
        game = saved_game(table)
        if not plan or plan[0][0] != game.round:
            board = game.current.board
            moves = strong_turn(board, ROUNDS - game.round) if strong else gentle_turn(board, chance)
            plan[:] = [(game.round, move.command) for move in moves]
        return plan.pop(0)[1]

    return table, wanted


def costs(table, wanted):
    table.pressed_at = -60.0
    while table.running:
        yield cost(table, wanted())


def main():
    cases = {
        "ghost, each door confirmed": (ghost, True),
        "ghost, with no confirmation": (ghost, False),
        "gifts, any move that fits": (gifts, False),
        "gifts, the strong computer's moves": (gifts, True),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLEGHOST_HOME"] = folder
        for name, (game, variant) in cases.items():
            presses, seconds = zip(*(one for seed in range(GAMES) for one in costs(*game(seed, variant))), strict=True)
            print(f"{name}: {mean(presses):.2f} presses and {mean(seconds):.1f} s a move, over {len(presses)} moves")


if __name__ == "__main__":
    main()
