import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.dialogue import Aside, Ask, Choice, Say, Switch, Wait, ask
from assistant.stage.choice_tree import Branch, choice_tree
from assistant.stage.standing import standing_choices
from assistant.store.home import Home
from assistant.store.paths import home as home_path
from assistant.words import Words
from tests.support.hosting import Driver
from tests.support.switch import assert_within_budget, paths, select
from tests.support.toy import door, doors, opened


@pytest.fixture
def driver(home):
    Home(home).change_needs("Ada", input="one-switch")
    return Driver(doors)


def test_one_switch_reaches_moves_and_standing_commands(driver):
    select(driver, "door 11")
    select(driver, "status")
    assert (opened(driver), "1 open." in driver.said) == (["door 11"], True)


def test_what_cannot_be_taken_back_is_confirmed(driver):
    select(driver, "quit")
    assert driver.quit
    assert "Quit: are you sure?" in driver.said


def test_a_triple_press_selects_once(driver):
    driver.wait(1)
    for _ in range(3):
        driver.send(Switch())
        driver.wait(0.3)
    assert (driver.scanned[0][0], opened(driver)) == ("door 1", [])


def test_the_scan_rests_and_a_press_wakes_it(driver):
    driver.wait(600)
    assert driver.said[-1] == "I will wait. Press when you are ready."
    driver.send(Switch())
    assert (driver.scanned[1], opened(driver)) == (0, [])


def test_more_time_slows_the_scan(driver):
    def steps():
        return sum(event["event"] == "scan" for event in driver.wait(15))

    before = steps()
    driver.send("more time", "more time", "door 1")
    assert steps() < before * 0.7


def test_two_switches_have_no_time_limit(home):
    Home(home).change_needs("Ada", input="two-switches")
    driver = Driver(doors)
    for role in ("next", "choose", "next", "choose"):
        driver.wait(100)
        driver.send(Switch(role))
    assert opened(driver) == ["door 6"]


def test_a_press_starts_scanning_for_someone_with_no_profile():
    driver = Driver(doors)
    driver.send(Switch())
    select(driver, "door 2")
    select(driver, "door 13")
    assert opened(driver) == ["door 2", "door 13"]


def test_an_aside_with_no_heading_is_reached_under_questions():
    def hint():
        yield Say("Try door 2.")

    def asking(stage):
        yield from ask(Ask("door", "Which door?", (door(1), door(2)), asides=(Choice(Aside(hint), "hint", "hint"),)))

    driver = Driver(asking, home=Home(home_path(), switches=1))
    select(driver, "hint")
    assert "Try door 2." in driver.said


headings = st.lists(st.sampled_from("abcdefghijkl"), max_size=3).map(tuple)


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(headings, st.integers(1, 25)), max_size=16),
    st.lists(st.tuples(headings, st.integers(1, 15)), max_size=8),
)
def test_every_choice_is_within_four_selections_and_twenty_steps(moves, questions):
    choices = [
        Choice(then, f"{kind} {n} {k}", f"{kind} {n} {k}", group=group, final=not then)
        for kind, then, runs in (("move", None, moves), ("question", Aside(list), questions))
        for n, (group, size) in enumerate(runs)
        for k in range(size)
    ]
    found = list(paths(choice_tree(Words("en"), choices, standing_choices("en", True))))
    commands = {choice.command for choice in (*choices, *standing_choices("en", True))} - {"choices"}
    assert sorted(choice.command for choice, _ in found) == sorted(commands)
    assert_within_budget(found)


def presses(driver, n, apart):
    for _ in range(n):
        driver.send(Switch())
        driver.wait(apart)


@pytest.mark.parametrize(("ignore_seconds", "apart"), [(0.75, 0.65), (0.75, 0.03), (2.0, 1.5)])
def test_a_tremor_or_a_held_key_is_one_press_however_long_it_lasts(driver, ignore_seconds, apart):
    driver.home.change_needs("Ada", ignore_seconds=ignore_seconds)
    driver.wait(1)
    presses(driver, round(6 / apart), apart)
    assert (driver.scanned[0][0], opened(driver)) == ("door 1", [])


def test_a_long_press_takes_what_was_on_offer_when_it_began(driver):
    driver.wait(2.2)
    assert driver.scanned[1] == 1
    driver.send(Switch(held=1.0))
    assert driver.scanned[0][0] == "door 1"


def test_a_press_that_raced_the_clock_does_not_answer_the_next_question(home):
    def racing(stage):
        yield Wait(Ask("steer", "", (door(9),), brisk=True, switch=door(9)), until=5)
        yield Say(str((yield from ask(Ask("go", "Go?", (door(1),), switch=door(1))))))

    driver = Driver(racing)
    driver.wait(5.4)
    driver.send(Switch())
    assert driver.ask.expect == "go"
    driver.wait(2)
    driver.send(Switch())
    assert not driver.running


def test_a_group_is_named_by_what_it_holds_and_a_microphone_that_is_off_is_not_offered():
    def headings(items):
        for item in items:
            if isinstance(item, Branch):
                yield item.label
                yield from headings(item.items)

    found = list(headings(choice_tree(Words("en"), [], standing_choices("en", True))))
    assert "pause, stop, main menu or quit" in found and not any(" to " in heading for heading in found)
    for has_microphone in (False, True):
        offered = [choice.command for choice in Driver(doors, has_microphone=has_microphone).offered]
        assert ("stop listening" in offered) == has_microphone


def test_a_second_switch_ends_the_timer_whenever_it_is_first_pressed():
    driver = Driver(doors)
    for role in ("choose", "next"):
        driver.send(Switch(role))
        driver.wait(1)
    assert not driver.wait(100) and driver.scanned[1] == 1


def test_a_press_on_a_page_takes_the_item_that_it_showed(driver):
    driver.wait(2.2)
    labels, at = driver.scanned
    driver.send(Switch(item=labels[0]))
    assert (at, driver.scanned[0][0]) == (1, "door 1")
