"""Drawn dice in a video, read by the real nets."""

import pytest

from assistant.dialogue import DeviceNews, Problem
from assistant.games.gifts.game import GAME as gifts
from assistant.vision.eyes import open_eyes
from tests.support.dice import write_throws
from tests.support.gifts import PEBBLE, on_pebble, spoken


def filmed(tmp_path, *throws, **options):
    video = write_throws(tmp_path / "dice.mp4", throws)
    tables = []
    eyes = open_eyes(str(video), lambda: tables[0].clock() if tables else 0.0, print)
    tables.append(on_pebble(dice="camera", driver={"eyes": eyes}, **options))
    tables[0].wait(3)
    return tables[0]


def rolls(table):
    return [(event["round"], event["dice"]) for event in table.of("roll")]


@pytest.mark.slow
def test_each_throw_is_said_and_taken_once(tmp_path):
    table = filmed(tmp_path, (6, 1, 3, 3), (1, 3, 3, 6), (1, 2, 6), (2, 2, 4, 5))
    assert "Round 1. I see 1, 3, 3 and 6. If that is not right, say: wrong dice." in spoken(table.events)
    table.send("done")
    heard = spoken(table.wait(12))
    assert heard.count("I see the same dice as before.") == heard.count("I see 3 dice.") == 1
    assert rolls(table) == [(1, [1, 3, 3, 6]), (2, [2, 2, 4, 5])]


@pytest.mark.slow
def test_a_correction_stands_and_the_misread_dice_do_not_come_back(tmp_path):
    for correction in (["one three three three"], ["wrong dice", "one three three three"]):
        table = filmed(tmp_path, (1, 3, 3, 6))
        for line in correction:
            table.send(line)
            table.wait(6)
        table.send("done")
        table.wait(6)
        assert rolls(table) == [(1, [1, 3, 3, 6]), (1, [1, 3, 3, 3])]
        assert (table.ask.expect, table.of("refused")) == ("roll", [])


@pytest.mark.slow
def test_no_correction_once_a_die_is_placed(tmp_path):
    table = filmed(tmp_path, (2, 2, 4, 5))
    table.send("recruit Astrid 5", "roll 1 1 1 1")
    assert (len(rolls(table)), len(table.of("refused"))) == (1, 1)


def test_a_roll_can_be_told_when_the_camera_is_lost_or_absent(tmp_path):
    table = filmed(tmp_path, (1, 2))
    table.wait(3)
    table.send(DeviceNews("camera", Problem("gifts.camera.none")), "roll 1 2 3 4")
    assert rolls(table) == [(1, [1, 2, 3, 4])]
    table = on_pebble("roll 1 2 3 4", dice="camera", sheet=PEBBLE)
    assert gifts.uses_camera(None, table.journal.settings["options"])
    assert "I have no camera" in spoken(table.events) and rolls(table) == [(1, [1, 2, 3, 4])]
