"""Seeded tables that say and do anything, in any order."""

import random

import pytest

from tests.support.ghost import Box, Game

SEEDS = range(6)
NOT_THE_GAMES = ("quit", "menu", "pointing on", "stop listening")


def any_table(chance, table):
    needs = {
        "blind": chance.random() < 0.5,
        "child": chance.random() < 0.3,
        "hints": chance.random() < 0.5,
        "names_doors": chance.random() < 0.2,
        "clock_kept": chance.random() < 0.2,
        "lid": chance.choice(["own", "own", "steered", "helper"]),
        "detail": chance.choice([None, "brief", "detailed"]),
    }
    return {
        "players": chance.choice(["Ada", "Ada,Ben", "Ada,Ben,Cy"]),
        "lang": chance.choice(["en", "de"]),
        "needs": {"Ada": needs},
        "table": table,
        "countdown": chance.choice(["5", "off"]),
        "computer": None if table == "told" else chance.choice([None, "gentle"]),
        "minutes": chance.choice([None, 1]),
        **{flag: chance.random() < 0.25 for flag in ("preview", "checklist", "name_first", "hints", "lesson")},
    }


def say_anything(game, chance):
    ask = game.ask
    if ask is None:
        return
    pools = [ask.offered, ask.choices, [c for c in ask.offered if c.listed and not c.is_aside] * 2, game.offered]
    command = chance.choice(chance.choice([*pools, pools[2], pools[2]])).command
    if command not in NOT_THE_GAMES:
        game.send("undo" if chance.random() < 0.08 else command)


def do_anything(box, chance):
    door, balls = chance.randint(1, 13), chance.randint(0, 3)
    acts = [
        lambda: box.attempt(door),
        lambda: box.attempt((box.clock + 1) % 12 + 1),
        lambda: box.turn_clock(chance.randint(-1, 2)),
        lambda: box.lift(door, chance.randint(1, 13)),
        box.close,
        lambda: box.reach(chance.randint(0, 1), balls),
        lambda: box.shake(chance.choice([1, 7]), balls) + box.put_down(balls, 1),
        lambda: setattr(box, chance.choice(["covered", "blurred"]), {door}),
        lambda: setattr(box, "clock_covered", chance.random() < 0.3),
        lambda: box.unplug() if box.game.stage.has_camera and chance.random() < 0.3 else box.plug_in(),
    ]
    chance.choice(acts)()


def check(game):
    """What was told adds up to what is on disk."""
    state = game.state
    if not game.running:
        assert game.of("end")[0]["winners"] == list(state.winners)
        return
    shown = game.views[-1]
    assert [(player["name"], player["balls"]) for player in shown["players"]] == [
        (p.name, p.balls) for p in state.players
    ]
    assert all(0 <= sunk["balls"] <= 8 - sunk["left"] for sunk in game.of("sunk"))
    if game.ask and game.ask.expect == "door":
        assert game.options == [f"door {door}" for door in state.closed_doors]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("table", ["virtual", "told", "camera"])
def test_nothing_said_or_done_breaks_a_game(table, seed, calibration):
    chance, box = random.Random(seed), Box()
    options = any_table(chance, table)
    game = box.play(**options) if table == "camera" else Game(**options)
    game.home.change_settings(referee=chance.random() < 0.5)
    for _ in range(60):
        if chance.random() < 0.03:
            game = box.resume() if table == "camera" else game.resumed()
        elif table == "camera" and chance.random() < 0.6:
            do_anything(box, chance)
        else:
            say_anything(game, chance)
        check(game)
        if not game.running:
            break
