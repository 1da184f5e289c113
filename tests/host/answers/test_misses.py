"""A player never meets silence, and table talk is not nagged."""

import itertools

import pytest

from assistant.cli.tools import offer_lesson
from assistant.dialogue import Heard, Overheard, ask
from assistant.games.ghost.game import GAME as game
from assistant.games.ghost.talk.verdicts import picture_ask
from assistant.stage.questions import yes_no
from tests.support.hosting import Driver
from tests.support.speech import VoicePlayer

A_TRY, A_SENTENCE, TALK = Overheard(alone=True, aimed=True), Overheard(alone=True), Overheard()


def ghost(stage):
    return game.play(stage, game.begin(stage, ("Ada", "Ben"), 1, {}))


def lines(events):
    return [event for event in events if event["event"] == "say"]


def test_a_miss_gets_a_few_words_then_the_question_with_an_example_then_the_choices_one_by_one():
    table = Driver(ghost, has_microphone=True)
    first, second, third = (" ".join(line["text"] for line in lines(table.send(A_TRY))) for _ in range(3))
    assert 0 < len(first.split()) <= 5
    assert "Which door?" in second and "door 1" in second.lower()
    assert "one at a time" in third


def test_table_talk_gets_at_most_one_answer_in_two_minutes():
    table, answers = Driver(ghost, has_microphone=True), []
    for speech in itertools.islice(itertools.cycle((A_SENTENCE, TALK, A_SENTENCE, A_TRY)), 100):
        answers += lines(table.send(speech) + table.wait(5))
    times = [answer["t"] for answer in answers]
    assert len(times) > 1 and min(later - earlier for earlier, later in itertools.pairwise(times)) >= 120


def test_the_talk_key_always_gets_an_answer():
    table = Driver(ghost, has_microphone=True)
    table.send(A_SENTENCE, TALK)
    assert lines(table.send(Overheard(alone=True, aimed=True, invited=True)))


def test_an_open_question_is_asked_again_ever_more_rarely_but_not_in_a_pause():
    table = Driver(lambda stage: ask(yes_no(stage.words, "Again?")), has_microphone=True)
    again = lines(table.wait(600))
    gaps = [later["t"] - earlier["t"] for earlier, later in itertools.pairwise(again)]
    assert {line["text"] for line in again} == {"Again?"} and again[0]["t"] < 30
    assert len(gaps) > 1 and all(later > 1.5 * earlier for earlier, later in itertools.pairwise(gaps))
    table.send("pause")
    assert not lines(table.wait(3000) + table.send(A_TRY))


def test_a_player_who_is_often_missed_is_offered_a_lesson_once():
    table = Driver(ghost, has_microphone=True, teacher=offer_lesson)
    table.send(A_TRY, A_TRY, A_TRY)
    assert "I can learn your own words" in table.said[-1]
    table.wait(20)
    assert table.ask.expect == "door"
    table.send(A_TRY, A_TRY, A_TRY)
    assert table.transcript.count("I can learn") == 1


def test_words_with_a_gap_are_not_obeyed_even_as_a_yes():
    table = Driver(ghost, has_microphone=True)
    table.send(Heard("five", doubtful=True), Heard("yes", doubtful=True, clipped=True))
    assert not table.of("door")


@pytest.mark.slow
@pytest.mark.parametrize("words", ["go", "sorry, say that again", "I want to stop now", "banana"])
def test_spoken_words_get_an_answer_within_two_seconds(words):
    player = VoicePlayer(ghost)
    player.wait(20)
    assert lines(player.utter(1.3, words, 2.0))


@pytest.mark.parametrize(
    ("lang", "two", "off"), [("en", "five or six", "never mind"), ("de", "fünf oder sechs", "egal, vergiss es")]
)
def test_a_question_back_can_be_called_off(lang, two, off):
    table = Driver(ghost, lang)
    table.send(two, off)
    assert len(table.of("refused")) == 1 and table.ask.expect == "door"


def test_a_question_with_no_answer_gets_one_that_has():
    table = Driver(ghost)
    assert "I cannot answer that here. You can ask" in lines(table.send("What's a paper fastener?"))[0]["text"]


@pytest.mark.parametrize(
    ("lang", "words", "leaves"),
    [
        ("de", "Wir hören für heute auf", True),
        ("de", "Tschüss, bis morgen", True),
        ("de", "Wir müssen jetzt Schluss machen, Lina muss ins Bett", True),
        ("en", "Bye, see you tomorrow", True),
        ("de", "ein Schloss", False),
        ("de", "ein Bett", False),
    ],
)
def test_leave_taking_is_no_picture(lang, words, leaves):
    table = Driver(lambda stage: ask(picture_ask(stage.words, None, "", {}, ())), lang)
    table.send(words)
    assert table.running == leaves
    if leaves:
        table.send("yes")
        assert table.quit
