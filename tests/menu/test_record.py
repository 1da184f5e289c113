"""A player's record, which is worked out from the saved games."""

import csv
import io
import shutil
from functools import partial
from pathlib import Path

import pytest

from assistant.menu.main import menu
from assistant.menu.profiles import edit, tell_and_edit
from assistant.menu.record.export import as_csv
from assistant.menu.record.games import finished_games
from assistant.store import paths
from assistant.store.home import Home
from assistant.words import Words
from tests.support.evening import play_to_the_end
from tests.support.ghost import Game, spoken
from tests.support.gifts import start
from tests.support.hosting import Driver
from tests.support.program import tableghost
from tests.support.speech import VoicePlayer
from tests.support.switch import select

MENU = partial(menu, tools={})


def won_by_mia(doors=1, players="Mia,Ben", **options):
    game = Game(players, doors=doors, **options)
    game.find(doors)
    game.journal.release()
    return game


def rows(name):
    data = as_csv(name, finished_games(Home(paths.home()), Words("en"), name))
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_best_is_told_only_when_it_falls():
    told = [won_by_mia(doors).transcript for doors in (2, 2, 3, 1)]
    assert ["personal best" in text for text in told] == [False, False, True, False]
    assert told[2].endswith("A new personal best for Mia: 3 doors in a row!")


@pytest.mark.slow
def test_points_are_compared_on_the_same_island():
    told = []
    for sheet, rounds in (("small", 2), ("standard", 4), ("small", 5)):
        table = start(sheet=sheet)
        play_to_the_end(table, table.send, rounds)
        told.append("personal best" in table.transcript)
    assert told == [False, False, True]
    assert [(row["won"], row["where"]) for row in rows("Ada")[:2]] == [("", "Seagull Island"), ("", "Reindeer Island")]
    assert int(rows("Ada")[-1]["points"]) == table.of("end")[0]["scores"]["Ada"]


def test_cards_found_again_and_hints_are_counted_across_a_resume():
    game = Game("Mia", doors=2, preview=True, hints=True)
    game.miss()
    game.send("hint", "hint")
    game = game.resumed()
    game.send("hint")
    game.find(2)  # the first after a hint, which is no feat of memory
    (row,) = rows("mia")
    assert (row["won"], row["hints"], row["shown_cards_sought"], row["shown_cards_found"]) == ("1", "1", "2", "1")


def test_a_hint_in_geschenkebringer_counts_for_whoever_asked():
    table = start(("Ada", "Ben"), sheet="small")
    table.send("roll", "hint")
    play_to_the_end(table, table.send, 0)
    assert [rows(name)[0]["hints"] for name in ("Ada", "Ben")] == ["1", "0"]


def test_it_is_told_on_request_with_how_it_has_changed():
    for players in ("Ben,Mia", "Ben,Mia", "Mia,Ben", "Mia,Ben"):
        won_by_mia(2, players, preview=True)
    Game("Mia").journal.release()
    driver = Driver(MENU)
    assert "finished" not in driver.transcript
    assert spoken(driver.send("How is Mia doing?")).startswith(
        "Mia has finished 4 games of The Little Ghost. "
        "In the last 2: 2 wins, 4 of 4 shown cards found again and no hints. "
        "In the 2 before: no win and no hints. Personal best: 2 doors in a row."
    )
    assert "Zoe has not finished a game yet" in spoken(driver.send("how's Zoe doing"))
    assert "2 Siege" in spoken(Driver(MENU, "de").send("Wie läuft es bei Mia?"))


@pytest.mark.slow
def test_it_is_reached_by_voice_and_by_switch(home):
    won_by_mia(needs={"Mia": {"child": True}})
    player = VoicePlayer(MENU)
    player.say("record Mia")
    assert "Mia has finished one game" in player.transcript
    Home(home).change_settings(switches=1)
    driver = Driver(partial(edit, name="Mia"))
    select(driver, "results")
    assert "Mia has finished one game" in driver.transcript


def test_it_is_forgotten_with_the_player_and_the_others_keep_theirs():
    won_by_mia(3)
    left = Game("Mia,Ben", doors=1)
    left.journal.release()
    driver = Driver(partial(tell_and_edit, name="Mia"))
    assert "Mia has finished one game" in driver.transcript
    driver.send("forget", "yes")
    assert driver.views[-1] == {"kind": "menu"}
    left.resumed().find()
    assert (len(rows("Mia")), len(rows("Ben"))) == (0, 2)
    won_by_mia(1)
    assert "personal best" in won_by_mia(2).transcript and len(rows("Mia")) == 2


def test_nothing_is_called_forgotten_that_is_not():
    won_by_mia().journal.path.with_suffix("").write_text("in the way")
    driver = Driver(partial(edit, name="Mia"))
    assert "could not forget" in spoken(driver.send("forget", "yes")) and driver.home.players == ("Mia",)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("Jörg", "Jörg"), ("=1+1", "'=1+1"), ("@A1", "'@A1"), ("007", "'007"), ("May 4", "'May 4"), ("A;=B", "A;'=B")],
)
def test_a_name_stays_text(name, cell):
    won_by_mia(players=name)
    assert rows(name)[0]["player"] == cell


@pytest.mark.slow
def test_the_export_has_games_of_earlier_releases_and_passes_over_a_damaged_one(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "games/format-1/ghost-virtual.jsonl", home / "games")
    game = Game(resume=True)
    name = game.state.names[0]
    while game.running:
        game.find() if game.ask.expect == "door" else game.send(game.options[0])
    (home / "games/torn.jsonl").write_text("nonsense\n")
    done = tableghost("profile", name, "--csv")
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (done.returncode, row["game"], row["hints"]) == (0, "ghost", "") and "torn.jsonl" in done.stderr
    assert not Home(home).players
