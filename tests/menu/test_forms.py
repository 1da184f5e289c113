from functools import partial

import pytest

from assistant.cli.tools import TOOLS
from assistant.dialogue import Problem, Show
from assistant.games import all_games
from assistant.games.ghost.needs import GhostNeeds
from assistant.host.pacing.press_timing import press_timing_of
from assistant.menu import history, preferences, profiles
from assistant.menu.main import menu
from assistant.stage.names import pictures_of, with_pictures
from assistant.store.home import Home
from assistant.words import Words
from tests.support.hosting import Driver


def test_a_profile_takes_a_sentence_or_a_topic(home):
    driver = Driver(partial(profiles.edit, name="Mia"))
    driver.send("she is five and blind, and plays with one switch", "hands", "no, she can't")
    assert Home(home).needs_as(GhostNeeds, "Mia") == GhostNeeds(
        input="one-switch", blind=True, child=True, lid="steered", names_doors=True, clock_kept=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("form", [partial(profiles.edit, name="Ada"), preferences.change_settings])
def test_every_answer_of_every_topic_can_be_given_by_its_spoken_label(form, lang, home):
    def say(driver, command):
        driver.send(next(choice.label for choice in driver.ask.choices if choice.command == command))

    Home(home).change_needs("Ada")
    driver = Driver(form, lang=lang)
    for topic in set(driver.options) - {"back", "forget", "voice", "starting"}:  # the last two are tested in setup/
        outcomes = set()
        say(driver, topic)
        answers = driver.options
        for answer in answers:
            say(driver, answer)
            stored = Home(home)
            outcomes.add(
                tuple((stored.needs_as(g.needs, "Ada"), stored.settings_as(g.settings)) for g in all_games().values())
            )
            say(driver, topic)
        say(driver, answers[0])
        assert len(outcomes) == len(answers), topic
    assert not driver.of("refused")


def test_profiles_and_settings_show_and_tell_what_holds_now(home):
    def notes():
        return {choice.command: choice.note for choice in driver.ask.moves}

    Home(home).change_needs("Fox", input="one-switch", pace=1.4, doors=3)
    driver = Driver(partial(profiles.edit, name="Fox"))
    expected = {
        "input": "one switch",
        "pace": "your own setting",
        "goal": "3 doors",
        "child": "no",
        "picture": "fox",
    }
    assert expected.items() <= notes().items()
    driver.send("rest after a press")
    assert "So far: briefly." in driver.ask.prompt and notes()["usual"] == "so far"
    driver.send("three seconds", "length of a press", "a firm press")
    assert (notes()["ignore"], notes()["hold"]) == ("three seconds", "a firm press")
    timing = press_timing_of(driver.stage, "Fox")
    assert (timing.ignore_seconds, timing.hold_seconds) == (3, 0.5)
    driver = Driver(preferences.change_settings)
    driver.send("switches", "two switches")
    assert {"switches": "two switches", "listening": "automatic", "language": "English"}.items() <= notes().items()


def test_a_profile_can_be_forgotten(home):
    Home(home).change_needs("Ada", blind=True)
    Driver(profiles.edit_any).send("Ada", "forget this player", "yes")
    assert Home(home).players == ()


def test_no_two_players_share_an_animal_and_none_changes_when_another_is_forgotten(home):
    for name, picture in (("Ada", "panda"), ("Ben", "panda"), ("Cem", ""), ("Dora", "")):
        Home(home).change_needs(name, picture=picture, blind=True)
    driver = Driver(profiles.edit_any)
    view = {"players": [{"name": name} for name in ("Ada", "Ben", "Dora", "Panda")] + [{"name": "G", "computer": True}]}
    pictures = with_pictures(driver.stage, Show(view)).view["pictures"]
    assert len(set(pictures.values())) == 5 and (pictures["Ada"], pictures["G"]) == ("panda", "ghost")
    driver.send("Cem", "forget this player", "yes")
    assert pictures_of(driver.stage, ["Dora"]) == {"Dora": pictures["Dora"]}


def test_a_saved_game_is_deleted_only_after_a_yes(home):
    Home(home).games.begin("ghost", {"players": ["Ada"]}).release()
    driver = Driver(history.browse)
    assert "with Ada: not finished" in driver.said[0]
    driver.send("delete it")
    assert driver.ask.prompt == f"{driver.said[0]} Delete this game for good?"
    driver.send("no")
    assert any(Home(home).games.paths())
    driver.send("delete it", "yes")
    assert not any(Home(home).games.paths())


def test_a_tool_that_fails_is_explained_and_the_menu_goes_on():
    def failing(stage):
        yield from ()
        raise Problem("cli.no_games")

    driver = Driver(partial(menu, tools={"doctor": failing}))
    driver.send("test the devices")
    assert ("There is no saved game yet." in driver.said, driver.ask.expect) == (True, "menu")


@pytest.mark.parametrize("microphone", [False, True])
def test_the_menu_offers_what_needs_a_microphone_only_if_one_is_on(microphone):
    driver = Driver(partial(menu, tools=TOOLS), has_microphone=microphone)
    driver.send("more")
    assert ("teach" in [choice.command for choice in driver.ask.offered]) == microphone
    assert any("ear check" in line for line in driver.said) == microphone


def test_the_first_option_leads_from_a_fresh_menu_into_a_game():
    driver = Driver(partial(menu, tools={}))
    driver.send("play")
    assert driver.ask.prompt.startswith("Which game")
    driver.send("ghost", "yes")
    assert len(driver.of("refused")) == 1
    for _ in range(20):
        driver.send(driver.options[0])
    assert driver.of("door")


@pytest.mark.parametrize(
    ("lang", "told"),
    [
        ("en", "at 9:05, with Ada: not finished, after 12 minutes of play."),
        ("de", "um 9 Uhr 5, mit Ada: nicht beendet, nach 12 Minuten Spielzeit."),
    ],
)
def test_games_of_one_day_differ_in_their_time_and_length(home, lang, told):
    journal = Home(home).games.begin("ghost", {"players": ["Ada"]})
    journal.append({"at": 750.0})
    journal.began = "2026-03-01T09:05:00+01:00"
    assert history.describe(Words(lang), journal).endswith(told)
