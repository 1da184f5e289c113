"""Islands that are made from a code."""

import hashlib
import json
import random
from functools import partial

import pytest
import tomli_w

from assistant.dialogue import Problem, Switch
from assistant.games.gifts.computer.trial import good_code, is_good
from assistant.games.gifts.sheets import sheet_from_data, sheet_to_data
from assistant.games.gifts.sheets.generator import CODES, island_of, read_code
from assistant.games.gifts.wording.overview import regions
from assistant.menu.main import menu
from tests.support.gifts import PEBBLE, resume, saved_game, spoken, start
from tests.support.hosting import Driver
from tests.support.speech import VoicePlayer
from tests.support.switch import select

CODE = "655435"
MENU = partial(menu, tools={}, seed=1)


def test_a_code_gives_the_same_island_in_every_release():
    islands = json.dumps([sheet_to_data(island_of(code)) for code in CODES[::9000]])
    assert hashlib.sha256(islands.encode()).hexdigest()[:12] == "0785f66ac8f7"


def test_every_island_has_distinct_names_and_a_region_for_each_harbour():
    for code in random.Random(1).sample(CODES, 30):
        sheet = island_of(code)
        for lang in ("en", "de"):
            assert len({place.called(lang) for place in sheet.places} - {""}) == len(sheet.places)
        assert {regions(sheet)[kind] for kind in ("milk", "cookie", "muffin")} == set(sheet.harbours)


def test_one_wrong_digit_is_noticed():
    assert read_code("655 435") == int(CODE)
    for at in range(len(CODE)):
        for digit in set("0123456789") - {CODE[at]}:
            with pytest.raises(Problem):
                read_code(CODE[:at] + digit + CODE[at + 1 :])


def test_an_island_with_one_poor_harbour_fails_the_trial():
    data = sheet_to_data(island_of(int(CODE)))
    for place in data["place"][:2]:
        place["dice"] = [6, 6, 6]
    assert not is_good(sheet_from_data(data))


@pytest.mark.slow
def test_a_friend_with_the_code_gets_the_same_island_and_dice():
    first = start(sheet="random", seed=4)
    code = first.journal.settings["code"]
    assert code == good_code(4) and " ".join(str(code)) in first.transcript
    assert saved_game(resume(first)).sheet == island_of(code)
    friend = start(("Ben",), "de", seed=99, sheet=str(code))
    assert all(friend.journal.settings[key] == first.journal.settings[key] for key in ("sheet", "rolls"))
    assert " ".join(str(code)) in spoken(friend.send("Wie lautet der Code?"))


def test_a_file_that_is_named_like_a_code_is_still_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2026").write_text(tomli_w.dumps(PEBBLE), "utf-8")
    assert saved_game(start(sheet="2026")).sheet.name == "Pebble Island"


def asked_for_the_code(driver, sentence="the gift game with a code, for Ada and Ben"):
    driver.send(sentence)
    while driver.ask.expect != "digit":
        driver.send({"needs": "none"}.get(driver.ask.expect, driver.options[0]))
    return driver


def code_in_play(driver):
    return str(driver.home.games.in_play.settings["code"])


@pytest.mark.parametrize(
    "lines",
    [[CODE], ["655 435"], ["six five five four three five"], ["6 5 5", "1", "back", "4 3 5"], [*"655436", *CODE]],
)
def test_the_menu_takes_a_code(lines):
    driver = asked_for_the_code(Driver(MENU))
    driver.send(*lines)
    assert code_in_play(driver) == CODE and not driver.of("refused")


@pytest.mark.slow
def test_a_code_is_given_by_switch_and_by_voice():
    driver = asked_for_the_code(Driver(MENU, "de"), "Geschenkebringer mit Code für Ada und Ben")
    driver.wait(1)
    driver.send(Switch())
    for digit in CODE:
        select(driver, f"digit {digit}")
    assert code_in_play(driver) == CODE
    player = asked_for_the_code(VoicePlayer(MENU))
    for digit in CODE:
        player.say(f"digit {digit}")
    assert code_in_play(player) == CODE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("en", "The gift game on a new island for Ada, against a middling computer"),
        ("de", "Geschenkebringer auf einer neuen Insel für Ada gegen einen mittelstarken Computer"),
    ],
)
def test_a_sentence_asks_for_a_new_island_and_the_middling_player(lang, sentence):
    driver = Driver(MENU, lang)
    driver.send(sentence, "none", "yes")
    settings = driver.home.games.in_play.settings
    assert settings["code"] in CODES and [kind for _, kind in settings["seats"]] == ["speaking", "middling"]
