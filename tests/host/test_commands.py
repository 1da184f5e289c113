import pytest

from assistant.dialogue import Ask, Countdown, DeviceNews, Heard, Problem, Restart, Say, Seen, Wait
from assistant.menu.main import with_way_to_menu
from assistant.replay.playback import PastRecorder
from assistant.stage.standing import standing_choices
from assistant.store.home import Home
from tests.support.hosting import Driver, run
from tests.support.toy import door, doors, opened


def texts(events):
    return [event["text"] for event in events if event["event"] == "say"]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_standing_command_is_understood_and_moves_nothing(lang):
    for choice in standing_choices(lang, True):
        for line in (choice.command, choice.label, *choice.phrases):
            driver = Driver(lambda stage: with_way_to_menu(stage, doors(stage), {}), lang, recorder=PastRecorder())
            events = driver.send("door 1", line)
            assert not driver.of("refused"), line
            assert opened(driver) == ["door 1"]
            assert driver.quit if choice.command == "quit" else events[-1]["event"] == "ask"
            assert driver.quit or (driver.ask.expect == "menu") == (choice.command == "menu")


def test_repeat_says_the_facts_again_even_after_a_change_of_voice():
    driver = Driver(doors)
    driver.send("door 4", "slower")
    assert texts(driver.send("repeat")) == ["Behind door 4: the owl.", "Which door?"]
    assert texts(driver.send("repeat")) == ["Behind door 4: the owl.", "Which door?"]


def test_status_and_undo_are_the_games_own():
    driver = Driver(doors)
    assert "1 open." in texts(driver.send("door 4", "status"))
    driver.send("undo")
    assert "door 4" in driver.options


def test_no_move_is_taken_during_a_pause():
    driver = Driver(doors)
    driver.send("pause", "door 2", Heard(""), Heard(""), "continue")
    assert [refusal["why"] for refusal in driver.of("refused")] == ["We are paused. Say continue first."]
    assert (opened(driver), driver.ask.expect) == ([], "door")


def test_voice_and_detail_are_remembered(home):
    driver = Driver(doors)
    driver.send("faster", "quieter", "sounds louder", "brief", "more time")
    settings = Home(home).settings
    assert settings.rate > 1 > settings.volume
    assert min(settings.sound_volume, settings.patience) > 1
    assert settings.detail == driver.stage.words.manner == "brief"
    driver.send(*["faster"] * 10)
    assert driver.said[-1] == "That is as far as it goes."


def test_a_player_with_a_profile_changes_only_their_own_pace(home):
    Home(home).change_needs("ada", child=True)
    driver = Driver(doors)
    assert driver.stage.words.manner == "child"
    driver.send("more time")
    assert Home(home).needs("Ada").pace > Home(home).settings.patience == 1


def test_a_child_is_nudged_ever_more_rarely_and_an_adult_who_types_never(home):
    assert not texts(Driver(doors).wait(300))
    Home(home).change_needs("Ada", child=True)
    nudges = texts(Driver(doors).wait(300))
    assert len(nudges) == 4 and len(set(nudges[:3])) == 3
    assert all("Ada" in nudge and nudge.endswith("Which door?") for nudge in nudges)


def rumble(stage):
    try:
        first = yield Countdown((3, 2, 1, 0))
        yield Wait(until=first + 3, watch=True)
        yield Say("Stop!")
    except Restart:
        yield Say("Once more.")


def test_the_countdown_keeps_its_beat():
    counts = [event for event in run(rumble) if event["event"] == "count"]
    assert [(event["n"], event["t"] - counts[0]["t"]) for event in counts] == [(3, 0), (2, 1), (1, 2), (0, 3)]


def test_a_pause_stops_the_countdown_and_the_game_starts_it_over():
    driver = Driver(rumble)
    driver.wait(1.5)
    driver.send(Heard("pause"))
    driver.wait(10)
    driver.send("continue")
    assert [event["n"] for event in driver.of("count")] == [3, 2]
    assert driver.said[-1] == "Once more."


def watching(stage):
    ask = Ask("door", "Which door?", (door(1),))
    while not isinstance(answer := (yield Wait(ask, watch=True)), Seen) or not answer.sight:
        pass
    yield Wait(Ask("next", "And now?", (door(2),)))


def test_an_act_at_the_table_is_not_lost_behind_a_confirmation():
    driver = Driver(watching)
    driver.send(Heard("one", doubtful=True))
    assert driver.send(Seen(0, None)) == []
    assert driver.ask.expect == "yes-no"
    driver.send(Seen(0, "a door"))
    assert driver.ask.expect == "next"


def test_a_lost_device_is_announced_and_so_is_its_return():
    driver = Driver(watching, eyes=object())
    driver.send(DeviceNews("camera", Problem("store.game_in_use")))
    assert not driver.stage.has_camera
    assert texts(driver.send(DeviceNews("camera", None))) == ["The camera is back."]
    assert driver.stage.has_camera
