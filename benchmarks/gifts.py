"""Geschenkebringer: the computer player, the island's balance, the narrator, and how time grows with size."""

import dataclasses
import os
import statistics
import tempfile
import threading
import time
from collections import Counter

from assistant.games.gifts.computer.trial import from_each_harbour, good_code, solo
from assistant.games.gifts.history import History
from assistant.games.gifts.queries.hints import best_plan
from assistant.games.gifts.rules.scoring import tally
from assistant.games.gifts.sheets import load_sheet
from assistant.games.gifts.sheets.generator import island_of
from assistant.host.clock import Clock
from tests.support.gifts import openings, saved_game, spoken, start
from tests.support.gifts_listener import play_by_ear
from tests.support.gifts_players import gentle, greedy, strong
from tests.support.sheets import made_up_sheet

GAMES = 200
LISTENED = 10
ISLANDS = 8


def mean_points(boards):
    return statistics.mean(tally(board).points for board in boards)


def computer(sheet):
    turns = []

    def timed(board, rounds_to_come):
        began = time.process_time()
        plan = strong(board, rounds_to_come)
        turns.append(time.process_time() - began)
        return plan

    strongly, greedily, gently = (
        [solo(sheet, player, seed) for seed in range(GAMES)] for player in (timed, greedy, gentle)
    )
    wins = sum(tally(a).points > tally(b).points for a, b in zip(strongly, greedily, strict=True))
    print(
        f"mean score: strong {mean_points(strongly):.0f}, greedy {mean_points(greedily):.0f}, "
        f"gentle {mean_points(gently):.0f}"
    )
    print(f"strong beats greedy in {wins} of {GAMES} games (target 150)")
    print(
        f"strong's turn: mean {statistics.mean(turns) * 1e3:.0f} ms, "
        f"longest {max(turns) * 1e3:.0f} ms of CPU (target under 1000)"
    )
    reached = Counter(goal for board in strongly for goal in [*tally(board).bonuses, *["top joy"] * (board.joy >= 9)])
    goals = ", ".join(f"{goal} {reached[goal]}" for goal in ("milk", "cookie", "muffin", "top joy"))
    print(f"games in which strong reaches each bonus: {goals} (target above 0)")
    return mean_points(greedily)


def harbours(sheet):
    means = {
        harbour.name: mean_points(
            solo(dataclasses.replace(sheet, harbours=(harbour,)), strong, seed) for seed in range(GAMES)
        )
        for harbour in sheet.harbours
    }
    listed = ", ".join(f"{name} {mean:.0f}" for name, mean in means.items())
    print(
        f"strong, held to one harbour: {listed}; "
        f"best over worst {max(means.values()) / min(means.values()) - 1:.1%} (target 10%)"
    )


def random_islands():
    """Each island that was kept is tried again, on other dice than in its trial."""
    for seed in range(ISLANDS):
        began = time.process_time()
        sheet = island_of(good_code(seed))
        seconds, dice = time.process_time() - began, range(1000, 1000 + GAMES // 2)
        strongly, greedily = (from_each_harbour(sheet, player, dice) for player in (strong, greedy))
        means = [statistics.mean(game.points for game in games) for games in strongly]
        ahead = statistics.mean(means) - statistics.mean(game.points for games in greedily for game in games)
        print(
            f"island {seed}: {seconds:.2f} s (target 2), best harbour over worst {max(means) / min(means) - 1:.1%} "
            f"(target 10%), strong is {ahead:.0f} points ahead of greedy",
            flush=True,
        )


def narrator(greedy_mean):
    for lang in ("en", "de"):
        tables = [start(lang=lang, seed=seed) for seed in range(LISTENED)]
        for table in tables:
            play_by_ear(table, lang)
        points = statistics.mean(table.of("end")[0]["scores"]["Ada"] for table in tables)
        words = statistics.mean(len(text.split()) for table in tables for text in openings(table, "Ada"))
        print(
            f"{lang}: a listener scores {points:.0f}, {points / greedy_mean:.0%} of greedy (target 50%); "
            f"a turn opens with {words:.1f} words (target under 30)"
        )


def words_in_a_game():
    for lang in ("en", "de"):
        tables = [start(("Ada", "Ben"), lang, seed) for seed in (1, 2, 3)]
        for table in tables:
            play_by_ear(table, lang)
        words = statistics.mean(len(spoken(table.events).split()) for table in tables)
        print(f"{lang}: {words:.0f} words in a game for two listeners")


def holding_the_interpreter():
    """How much CPU the search uses between two moments at which a waiting thread gets to run."""
    table = start(dice="told")
    table.send("roll 1 1 1 5", "recruit Astrid 5", "done", "yes", "roll 1 3 4 6")
    game, medians = saved_game(table), {}

    def watch(gaps, over):
        while not over.is_set():
            before = time.process_time()
            time.sleep(0.0001)
            gaps.append(time.process_time() - before)

    for live in (True, False):
        gaps, over = [], threading.Event()
        watcher = threading.Thread(target=watch, args=(gaps, over))
        watcher.start()
        for _ in range(20):
            best_plan(game, live)
        over.set()
        watcher.join()
        medians[live] = statistics.median(gap for gap in gaps if gap > 0.0002) * 1e3
    print(
        f"the search keeps another thread waiting for a median {medians[True]:.1f} ms "
        f"({medians[False]:.1f} ms without pauses)"
    )


def growth():
    def playing(places):
        began = time.process_time()
        table, answers = start(sheet=made_up_sheet(places)), 0
        while table.running:
            ask = table.ask
            table.send(next(choice for choice in ask.choices if choice.command == table.options[0]).label)
            answers += 1
        return (time.process_time() - began) / answers

    def resuming(undone):
        table = start()
        table.send("roll")
        table.send(*[table.options[0], "undo"] * undone)
        began = time.process_time()
        for _ in range(20):
            History(table.home.games.open(table.journal.path), Clock())
        return (time.process_time() - began) / 20

    for name, measure, usual in (
        ("a move on 20 and 200 places", playing, 20),
        ("resuming 100 and 1000 records", resuming, 50),
    ):
        small, large = measure(usual), measure(10 * usual)
        print(f"{name}: {small * 1e3:.1f} and {large * 1e3:.1f} ms, {large / small:.1f} times (target at most 10)")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLEGHOST_HOME"] = home
        sheet = load_sheet("standard")
        greedy_mean = computer(sheet)
        harbours(sheet)
        random_islands()
        narrator(greedy_mean)
        words_in_a_game()
        holding_the_interpreter()
        growth()


if __name__ == "__main__":
    main()
