from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.dialogue import Heard, Switch
from assistant.dialogue.meanings import Meant
from assistant.stage.questions import confirm
from assistant.stage.standing import vocabulary_for
from tests.support.hosting import Driver
from tests.support.toy import doors, opened


@pytest.fixture
def driver():
    return Driver(doors)


def kinds(events):
    return [event["event"] for event in events]


@pytest.mark.parametrize("line", ["door 7", "Seven", "door number seven, please", "  OPEN door 7! "])
def test_many_ways_to_say_a_move(driver, line):
    driver.send(line)
    assert opened(driver) == ["door 7"]
    assert driver.events[-1]["event"] == "ask"


@pytest.mark.parametrize("line", ["banana", "door 14", "x" * 200_000, "\x1b[2J\x00{name}", "door"])
def test_a_refusal_is_spoken_and_the_same_question_follows(driver, line):
    before = driver.events[-1]
    events = driver.send(line)
    assert kinds(events) == ["refused", "say", "ask"]
    assert events[0]["why"] == events[1]["text"]
    assert len(events[0]["why"]) < 120
    assert events[-1] == before


def test_an_illegal_move_is_refused_with_its_reason(driver):
    driver.send("3", "three")
    assert driver.of("refused")[0]["why"] == "door 3 is open."


def test_part_of_a_command_is_completed_by_itself_when_one_move_fits(driver):
    driver.send(*map(str, range(1, 13)), "door")
    assert opened(driver)[-1] == "door 13"


def test_two_misses_offer_the_choices_one_at_a_time(driver):
    driver.send(Heard(""), Heard(""))
    assert driver.said[-1] == "Door 1 to door 4?"
    driver.send("no", "yes", "no", "yes")
    assert opened(driver) == ["door 6"]


def test_a_move_goes_through_while_choices_are_offered(driver):
    driver.send("what", "what", Heard("door nine"))
    assert opened(driver) == ["door 9"]


@pytest.mark.parametrize("line", ["banana", "door 3", "door"])
def test_the_same_failure_is_never_answered_alike_three_times_running(driver, line):
    driver.send("door 3")
    answers = [tuple(e["text"] for e in driver.send(line) if e["event"] == "say") for _ in range(7)]
    assert all(len(set(answers[n : n + 3])) > 1 for n in range(5))


def test_a_doubtful_command_is_confirmed(driver):
    driver.send(Heard("seven", doubtful=True))
    assert (driver.said[-1], opened(driver)) == ("Door 7?", [])
    driver.send(Heard("no"))
    assert (driver.ask.expect, opened(driver)) == ("door", [])
    driver.send(Heard("seven", doubtful=True), Heard("yes", doubtful=True))
    assert opened(driver) == ["door 7"]


def test_a_close_call_names_both(driver):
    driver.send(Heard("door three", doubtful=True, rival="door thirteen"))
    assert driver.said[-1] == "Door 3 or door 13?"
    driver.send(Heard("thirteen"))
    assert opened(driver) == ["door 13"]


def test_a_second_close_call_is_settled_by_yes_or_no(driver):
    close = Heard("door three", doubtful=True, rival="door thirteen")
    driver.send(close, close)
    assert (driver.said[-1], opened(driver)) == ("Door 3?", [])
    driver.send(Heard("no"), Heard("thirteen"))
    assert opened(driver) == ["door 13"]


def test_a_doubtful_no_is_asked_for_again():
    answers = []

    def question(stage):
        answers.append((yield from confirm(stage.words, "Sure?")))

    driver = Driver(question)
    driver.send(Heard("no", doubtful=True))
    assert (driver.said[-2:], answers) == (["I am not sure that I understood.", "Sure? Say yes or no."], [])
    assert "Sure?" in driver.send("repeat")[-2]["text"]
    driver.send(Heard("no", doubtful=True))
    assert answers == [False]


def test_several_commands_in_one_breath():
    driver = Driver(partial(doors, chain=True))
    events = driver.send("door 2 and door 5, then door 9")
    assert opened(driver) == ["door 2", "door 5", "door 9"]
    assert kinds(events).count("ask") == 1


def test_a_breath_stops_at_its_first_illegal_command():
    driver = Driver(partial(doors, chain=True))
    driver.send("door 2 and door 2 and door 9")
    assert (opened(driver), len(driver.of("refused"))) == (["door 2"], 1)


@pytest.mark.parametrize("shout", ["door four", "undo", "quit"])
def test_in_a_group_only_the_leaders_key_commits(driver, shout):
    driver.send("door 1")
    driver.home.change_settings(group=True)
    driver.send(Heard(shout), Heard("yes"))
    assert (opened(driver), driver.running, "Taken back." in driver.said) == (["door 1"], True, False)
    driver.send(Heard("door five"))
    driver.wait(0.5)  # no question takes a press before it can be noticed
    driver.send(Switch())
    assert opened(driver) == ["door 1", "door 5"]


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["en", "de"]),
    st.text() | st.lists(st.sampled_from(["door", "7", "and", "٣", "²", "9" * 50])).map(" ".join),
)
def test_no_line_breaks_the_parser_or_means_a_move_that_is_not_offered(lang, line):
    ask = next(step.ask for step in doors(None, chain=True) if hasattr(step, "ask"))
    vocabulary = vocabulary_for(lang, ask)
    meaning = vocabulary.understand(line)
    assert not isinstance(meaning, Meant) or meaning.choice in (*ask.choices, *vocabulary.standing)
