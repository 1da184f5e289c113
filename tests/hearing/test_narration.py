"""The real canceller and ears in simulated rooms, with a synthetic narrator and player."""

import pytest

from assistant.cli.listen import sample_ask
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from tests.support.room import PaperRoom, Script, reverberation
from tests.support.speech import listening, settled, speak

ROOM = reverberation()
OPENING = ("The Little Ghost.", "Open six right doors in a row to win.")


def heard(room, script, expect):
    listener = listening(vocabulary_for("en", sample_ask(Words("en"), expect)))
    return [result.text for result in settled(result for _, result in room.heard(script, listener))]


@pytest.mark.slow
@pytest.mark.parametrize(
    "room",
    [PaperRoom(0.25, 1.0), PaperRoom(0.85, 1.0, ROOM, overdrive=4), PaperRoom(2.0, 0.5, ROOM, deaf_until=1.5)],
    ids=["a little late", "distorted", "said before the microphone opened"],
)
def test_the_very_first_words_move_nothing_however_late_they_come(room):
    script = Script().wait(0.3).narrate("Door 10.").wait(1.2).narrate("Door 13.").wait(room.delay + 1.5)
    assert heard(room, script.say(speak("eleven")).wait(2), "door") == ["eleven"]


def test_a_late_countdown_is_no_answer_to_the_question_after_it():
    script = Script().wait(0.3).narrate("3", "2", "1", "0", every=1).narrate("How many balls lie in holes?")
    assert heard(PaperRoom(2.0, 1.0, ROOM), script.wait(3.5), "balls") == []


@pytest.mark.parametrize(("before", "after"), [(0.12, 2.0), (1.0, 0.12), (0.12, 0.14)])
def test_a_delay_that_changes_in_mid_game_moves_nothing(before, after):
    script = Script().wait(0.3).narrate(*OPENING).wait(before + 1)
    room = PaperRoom(before, 1.0, ROOM, jump=(script.now, after))
    assert heard(room, script.narrate("Door 13.").wait(after + 1.2), "door") == []


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0.12, 1.5])
def test_a_player_as_loud_as_the_echo_is_heard_even_with_a_word_of_the_narrators(delay):
    script = Script().wait(0.3).narrate(*OPENING).wait(0.5).say(0.4 * speak("eleven"), after=delay + 0.3)
    script.narrate("Door 11 is taken back.").wait(delay + 1)
    assert heard(PaperRoom(delay, 0.3, ROOM), script, "door") == ["eleven"]
