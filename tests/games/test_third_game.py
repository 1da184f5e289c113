"""A game and a language are each one folder, dropped into a copy of the program in which no file is changed."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import assistant
from assistant.dialogue import Switch
from assistant.games import all_games
from assistant.words.catalogue import word_files
from tests.support.hosting import Driver
from tests.support.page import Program, chromium
from tests.support.program import events_of, of, tableghost
from tests.support.switch import select

TINY = Path(__file__).with_name("tiny")


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """Where `python -m assistant` now runs from."""
    package = Path(assistant.__file__).parent
    shutil.copytree(package, tmp_path / "assistant")
    for bundled in ("models", "calibration"):
        (tmp_path / bundled).symlink_to(package.parent / bundled)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "assistant"


@pytest.fixture
def with_sticks(copy):
    shutil.copytree(TINY / "sticks", copy / "games" / "sticks")


def said(events):
    return " ".join(event["text"] for event in of(events, "say"))


@pytest.mark.slow
def test_it_is_in_the_menu_with_its_profile_question_and_is_saved_undone_and_resumed(with_sticks):
    profile = ("players", "Ada", "yes", "counting", "yes", "back")
    first = events_of(lines=(*profile, "stick game", "Ada and Ben", "no", "yes", "two", "one", "undo", "quit"))
    assert "ghost game, gift game or stick game" in said(first)
    assert "5 sticks are left." in said(first) and "3 sticks" not in said(first) and not of(first, "refused")
    second = events_of("resume", lines=("status", "take 2", "take 1"))
    assert (of(second, "ask")[0]["player"], of(second, "ask")[0]["options"]) == ("Ben", ["take 1", "take 2"])
    assert "3 sticks are left." in said(second) and of(second, "end")[0]["winners"] == ["Ada"]
    assert "Sticks" in tableghost("games").stdout


@pytest.mark.slow
def test_it_has_its_flags(with_sticks):
    assert "Take the last stick." in tableghost("play", "--help").stdout
    assert of(events_of("play", "sticks", "--players", "Ada", "--sticks", "1"), "ask")[0]["options"] == ["take 1"]


@pytest.mark.slow
def test_it_has_its_table_and_buttons_on_the_page(with_sticks):
    with chromium() as browser, Program("play", "sticks", "--players", "Ada,Ben") as program:
        page = browser.new_page()
        page.goto(program.next("screen")["url"])
        page.get_by_role("button", name="take 2").click()
        expect(page.locator("#table")).to_have_text("Sticks: 3")
        expect(page.locator("#moves")).not_to_have_attribute("aria-disabled", "true")
        page.get_by_role("button", name="undo").click()
        expect(page.locator("#table")).to_have_text("Sticks: 5")


def test_it_is_played_with_one_switch():
    assistant.games.__path__.append(str(TINY))
    all_games.cache_clear()
    try:
        game = all_games()["sticks"]
        driver = Driver(lambda stage: game.play(stage, game.begin(stage, ["Ada"], 1, {"sticks": 3})))
        driver.send(Switch())
        select(driver, "take 2")
        select(driver, "take 1")
    finally:
        assistant.games.__path__.remove(str(TINY))
        all_games.cache_clear()
    assert driver.of("end")[0]["winners"] == ["Ada"]


@pytest.mark.slow
def test_a_third_language_is_one_folder(copy, monkeypatch):
    folder = copy / "words" / "eo"
    folder.mkdir()
    for file in word_files("en"):
        text = file.read_text("utf-8").replace('locales = ["en"]', 'locales = ["eo"]')
        (folder / file.name).write_text(text.replace('label = "door {n}"', 'label = "pordo {n}"'), "utf-8")
    monkeypatch.setenv("LANGUAGE", "eo")
    assert of(events_of("play", "ghost", "--players", "Ada", lines=["pordo 7"]), "door")[0]["door"] == 7
    assert of(events_of("play", "gifts", "--players", "Ada", "--lang", "eo", lines=["roll"]), "roll")
