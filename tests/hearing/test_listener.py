"""Synthetic voices through the real recogniser."""

import dataclasses

import numpy as np
import pytest

from assistant.audio import wav
from assistant.audio.echo.canceller import Echo
from assistant.dialogue import Ask, Attention, Choice, Heard, Key, NearMisses, Overheard, Recorded
from assistant.dialogue.meanings import Illegal, Meant, Partial
from assistant.hearing.engines.base import Guess
from assistant.hearing.listener import Listener
from assistant.stage.standing import Command, standing_choice, vocabulary_for
from assistant.words import Words
from assistant.words.vocabulary import Vocabulary
from tests.support.speech import VOICES, all_results, asking, engine, feed, listening, settled, speak, track

TALK = "we should really go and visit your grandmother on saturday"
TWINS = Ask("picture", "", (Choice(None, "cereal", "cereal"), Choice(None, "serial", "serial")))


def commands(vocabulary, results):
    meanings = [vocabulary.understand(result.text) for result in results]
    return [meaning.choice.command if isinstance(meaning, Meant) else meaning for meaning in meanings]


def heard(expect, *parts, narration="", **attention):
    return commands(asking(expect), feed(listening(asking(expect), **attention), 0.6, *parts, 1.2, narration=narration))


@pytest.mark.slow
@pytest.mark.parametrize("rest", ["two six six", "door two or door three or door nine"])
def test_a_move_that_goes_on_in_a_row_of_other_answers_is_not_made_unasked(rest):
    results = feed(listening(asking("door")), 0.6, "door five", 0.45, rest, 2.5)
    assert [(result.text, result.doubtful) for result in results] in ([], [("door five", True)])


@pytest.mark.slow
@pytest.mark.parametrize("pause", [2.3, 3.5])
def test_a_quick_player_is_not_asked_about_every_number_after_the_first(pause):
    results = feed(listening(asking("door")), 0.6, "eleven", pause, "ten", pause, "twelve", 1.5)
    assert [(one.text, one.doubtful) for one in results] == [(n, False) for n in ("eleven", "ten", "twelve")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expect", "words", "command"),
    [
        ("door", "eleven", "door 11"),
        ("door", "door ten", "door 10"),
        ("door", "door thirteen", "door 13"),
        ("door", "door number twelve please", "door 12"),
        ("door", "repeat", "repeat"),
        ("yes-no", "no", "no"),
        ("roll", "six three one three", "roll 1 3 3 6"),
        ("placement", "flip the six", "joker flip 6"),
        ("placement", "add one and three", "joker add 1 3"),
    ],
)
def test_a_clear_command_is_taken_without_a_question(expect, words, command):
    results = all_results(listening(asking(expect)), 0.6, words, 0.4)
    assert commands(asking(expect), results) == [command] and not results[0].doubtful


@pytest.mark.slow
def test_talk_and_noise_move_nothing():
    clatter = np.random.default_rng(1).normal(0, 0.2, 2000).astype(np.float32)
    assert heard("door", TALK, 0.4, "seven", 1.5, clatter, 1.2, "seven days make a week") == []


@pytest.mark.slow
def test_a_clatter_before_or_after_a_command_does_not_hide_it():
    clatter = np.random.default_rng(1).normal(0, 0.05, 2000).astype(np.float32)
    assert heard("door", clatter, 0.3, "eleven", 0.2, clatter) == ["door 11"]


@pytest.mark.slow
def test_an_unmistakable_command_gets_through_talk():
    assert heard("door", TALK, 0.6, "door thirteen") == ["door 13"]


@pytest.mark.slow
def test_parts_gather_across_pauses():
    assert heard("door", "door", 2.0, "seven") == ["door 7"]
    assert heard("roll", "six", 1.0, "three", 1.5, "one", 0.5, "three") == ["roll 1 3 3 6"]


@pytest.mark.slow
def test_a_piece_is_passed_on_once_the_wait_is_over_and_patience_lengthens_it():
    (piece,) = heard("roll", "six three", 2.5)
    assert isinstance(piece, Partial)
    assert heard("roll", "six three", 4.5, "one three", 1.4, patience=2) == ["roll 1 3 3 6"]


def test_a_short_answer_settles_which_move_was_meant():
    dice = tuple(Choice(None, f"recruit Astrid {n}", f"put the {n} on Astrid", ("recruit Astrid",)) for n in (3, 6))
    vocabulary = vocabulary_for("en", Ask("placement", "", dice))
    assert "recruit Astrid 6" not in commands(vocabulary, feed(listening(vocabulary), 0.6, "the six", 1.2))
    (answer,) = feed(listening(vocabulary.among(dice)), 0.6, "the six", 1.2)
    assert vocabulary.among(dice).understand(answer.text).choice == dice[1]


@pytest.mark.slow
def test_several_placements_fit_in_one_breath():
    (result,) = feed(listening(asking("placement")), 0.6, "flip the six add one and three", 3.2)
    first = asking("placement").understand(result.text)
    assert (first.choice.command, asking("placement").understand(first.rest).choice.command) == (
        "joker flip 6",
        "joker add 1 3",
    )


def test_an_illegal_move_is_passed_on_to_be_refused_and_not_bent_into_a_legal_one():
    doors = asking("door").choices
    closed = tuple(door for door in doors if door.command != "door 13")
    vocabulary = vocabulary_for("en", Ask("door", "", closed, near_misses=NearMisses(doors)))
    assert commands(vocabulary, feed(listening(vocabulary), 0.6, "door thirteen", 1.2)) == [Illegal(doors[12])]


def test_a_close_call_is_doubtful_and_names_its_rival():
    (result,) = feed(listening(vocabulary_for("en", TWINS)), 0.6, "serial", 1.2)
    assert result.doubtful and {result.text, result.rival} == {"cereal", "serial"}


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0.15, 0.25])
def test_a_close_call_is_at_most_asked_about_when_the_voice_goes_on_without_words(pause):
    t = np.arange(wav.RATE // 2) / wav.RATE
    hum = sum(0.1 * np.sin(2 * np.pi * 110 * n * t) for n in (1, 2, 3)).astype(np.float32)
    results = feed(listening(vocabulary_for("en", TWINS)), 0.6, "serial", pause, hum, 1.2)
    assert [result.doubtful for result in results] in ([], [True])


@pytest.mark.slow
def test_words_aimed_at_the_game_that_fit_nothing_are_a_miss():
    results = all_results(listening(asking("placement")), 0.6, "banana", 4.0)
    assert results == [Overheard(alone=True, aimed=True)]


@pytest.mark.slow
def test_words_with_a_gap_in_their_sound_are_asked_about():
    listener, blocks = listening(asking("door")), track(0.6, "door thirteen", 2.0).reshape(-1, wav.BLOCK)
    results = settled(result for n, block in enumerate(blocks) for result in listener.feed(block, lost=n == 45))
    assert results == [Heard("door thirteen", doubtful=True, clipped=True)]


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["yes", "no"])
@pytest.mark.parametrize("voice", VOICES[:3])
def test_an_answer_is_never_taken_for_a_name_where_names_are_dictated(answer, voice):
    vocabulary = vocabulary_for("en", dataclasses.replace(asking("yes-no").ask, dictation=True, reads=str))
    results = feed(listening(vocabulary), 0.6, speak(answer, voice), 2.0)
    assert commands(vocabulary, results) == [answer] and not results[0].dictated


@pytest.mark.slow
def test_a_name_that_the_model_lacks_is_heard_by_its_sound_alike():
    names = tuple(Choice(None, f"player {name}", name) for name in ("Sunhilda", "Benjamin"))
    vocabulary = vocabulary_for("en", Ask("player", "", names))
    assert commands(vocabulary, feed(listening(vocabulary), 0.6, "sun hilda", 1.2)) == ["player Sunhilda"]


def test_the_question_may_change_in_the_middle_of_a_word():
    listener, blocks = listening(asking("yes-no")), track(0.6, "door thirteen", 1.3).reshape(-1, wav.BLOCK)
    assert not any(listener.feed(block) for block in blocks[:50])
    listener.expect(asking("door"), Attention())
    assert settled(result for block in blocks[50:] for result in listener.feed(block)) == [Heard("door thirteen")]


@pytest.mark.slow
def test_the_wake_word_must_come_first():
    assert heard("door", "door ten", 1.5, "little ghost door thirteen", mode="wake") == ["door 13"]
    results = feed(
        listening(asking("door"), mode="wake"), 0.6, "little ghost", 2.0, "door thirteen", 1.5, "door ten", 1.0
    )
    assert results == [Key("talk"), Heard("door thirteen")]


def test_the_talk_key_opens_the_ears_for_one_command():
    listener = listening(asking("door"), mode="push")
    assert feed(listener, 0.6, "door ten", 1.0) == []
    listener.push()
    assert feed(listener, 0.6, "eleven", 1.5, "door ten", 1.0) == [Heard("eleven")]


def test_asleep_it_hears_only_the_call_back():
    vocabulary = Vocabulary("en", None, (standing_choice(Words("en"), Command.START_LISTENING),))
    results = feed(listening(vocabulary, mode="asleep"), 0.6, "door ten", 1.5, "quit", 1.5, "little ghost", 1.2)
    assert commands(vocabulary, results) == ["start listening"]


def test_the_narrator_does_not_obey_itself_even_with_no_canceller():
    assert heard("door", "Door 10.", 1.2, "Door 13?", narration="Door 10. Door 13?") == []
    assert heard("door", "eleven", narration="Which door, Ada?") == ["door 11"]


def test_what_the_canceller_left_over_is_ignored():
    listener, blocks = listening(asking("door")), track(0.6, "eleven", 1.0).reshape(-1, wav.BLOCK)
    assert not any(listener.feed(block * 0.05, "Ben, your turn.", Echo(block, 0 * block)) for block in blocks)


def uncancelled(said, played):
    """The moves made when a reverberant room's sound passes the canceller whole, 0.2 s after what was played."""
    listener, picked_up = listening(asking("door")), track(0.8, *said, 1.2)
    room = np.concatenate([[1], np.random.default_rng(0).normal(0, 0.03, 1600) * np.linspace(1, 0, 1600)])
    picked_up = np.convolve(picked_up, room)[: len(picked_up)].astype(np.float32)
    sounds = (picked_up, track(0.6, played, 9.0)[: len(picked_up)])
    blocks = zip(*(sound.reshape(-1, wav.BLOCK) for sound in sounds), strict=True)
    results = settled(result for raw, far in blocks for result in listener.feed(raw, "Other words.", Echo(raw, far)))
    return commands(asking("door"), results)


def test_a_sound_with_the_shape_of_what_was_played_is_ignored():
    assert uncancelled(["eleven"], played="eleven") == []
    assert uncancelled(["eleven"], played="Which door do you want to open?") == ["door 11"]


@pytest.mark.parametrize(("pause", "moves"), [(1.5, []), (3.5, ["door 11"])])
def test_after_a_leak_nothing_over_the_narrator_counts_for_a_moment(pause, moves):
    assert uncancelled(["ten", pause, "eleven"], played="ten") == moves


@pytest.mark.slow
@pytest.mark.parametrize(("echo", "questions"), [(0.01, 1), (1.0, 0)])
def test_a_close_call_over_the_narrator_is_asked_about_unless_it_may_be_the_echo(echo, questions):
    listener, story = listening(vocabulary_for("en", TWINS)), "Which picture is it, Ada?"
    results = feed(listener, 0.6, speak(story) * echo, 1.2, "serial", 1.2, narration=story)
    assert [result.doubtful for result in results] == [True] * questions


def test_stop_over_the_narrator_is_decided_sooner_than_any_other_command():
    assert commands(asking("door"), feed(listening(asking("door")), 0.6, "stop", 0.18, narration="A story")) == ["stop"]


@pytest.mark.slow
def test_shouting_the_countdown_along_moves_nothing_even_when_it_comes_late():
    balls = vocabulary_for("en", Ask("balls", "", tuple(Choice(None, f"balls {n}", str(n)) for n in range(4))))
    listener = listening(balls, counting=True)
    assert commands(balls, feed(listener, 0.6, "three", 0.5, "two", 0.4, "pause", 0.5, "one", 0.5)) == ["pause"]
    listener.expect(balls, Attention())
    assert commands(balls, feed(listener, 0.3, "zero", 1.5, "three", 1.3)) == ["balls 3"]


def test_steering_needs_no_quiet_between_words():
    ask = Ask("steer", "", (Choice(None, "left", "left"), Choice(None, "right", "right")), brisk=True)
    results = feed(listening(vocabulary_for("en", ask)), 0.6, "left", 0.3, "right", 0.3, "left", 0.3)
    assert [result.text for result in results] == ["left", "right", "left"]


def test_a_recording_is_trimmed_and_a_clear_command_is_still_obeyed():
    take, command = feed(listening(asking("yes-no"), record=True), 2.0, "a fluffy owl", 2.0, "repeat", 1.0)
    assert isinstance(take, Recorded) and 0 < len(take.samples) - len(speak("a fluffy owl")) < wav.RATE / 2
    assert command == Heard("repeat")


def test_a_child_is_heard():
    child = wav.resample(speak("door thirteen", ("en-us+f2", 110)), wav.RATE * 1.25, wav.RATE)
    assert heard("door", child) == ["door 13"]


@pytest.mark.slow
def test_new_questions_all_evening_keep_few_recognisers():
    listener = listening(asking("door"))
    for door in asking("door").choices[:7]:
        listener.expect(
            vocabulary_for("en", dataclasses.replace(asking("door").ask, moves=(door,), asides=())), Attention()
        )
        assert feed(listener, 0.6, "repeat", 0.5) == [Heard("repeat")]
    assert len(listener._judge._engine._kept) <= 4


def test_the_same_sound_always_gets_the_same_scores():
    samples = track(0.3, "eleven", 0.3)
    first = engine().transcribe(samples)
    engine().transcribe(track("something else in between"))
    assert engine().transcribe(samples) == first


@pytest.mark.slow
def test_a_faint_hum_after_a_command_raises_no_question():
    hum = 0.04 * np.sin(2 * np.pi * 140 * np.arange(int(0.6 * wav.RATE)) / wav.RATE).astype(np.float32)
    (result,) = feed(listening(asking("door")), 0.6, "door ten", 0.5, hum, 2.0)
    assert not result.doubtful


class Scripted:
    """The recogniser's guesses, as it gave them for recordings that cannot be kept here."""

    def __init__(self, narrowly, freely, lead, widely=None):
        self.decode = lambda _, grammar: [Guess(widely if widely and len(grammar) > 1000 else narrowly, lead)]
        self.transcribe, self.knows = lambda _: [Guess(freely, 0.0)], engine().knows


def judged(expect, *guesses):
    listener = Listener("en", Scripted(*guesses))
    listener.expect(asking(expect), Attention())
    return feed(listener, 0.6, speak(guesses[1], VOICES[2]), 4.0)


def trust(expect, *guesses):
    results = judged(expect, *guesses)
    return "talk" if not results else "doubtful" if results[0].doubtful else "sure"


def test_a_yes_at_the_end_of_a_run_of_small_words_is_asked_about():
    assert trust("yes-no", "can we is this a yah", "can we as there's a yeah", 1.8) == "doubtful"
    assert trust("yes-no", "well i think so yeah", "well i think so yeah", 1.8) == "sure"


def test_a_loose_wording_is_not_obeyed_if_other_words_fit_better():
    assert trust("yes-no", "i need no", "i need to know", -1.2) != "sure"
    assert trust("yes-no", "i think no", "i think no", -1.2) == "sure"
    assert trust("roll", "one two four six", "one to for six", -1.2) == "sure"


def test_a_plural_that_could_be_a_die_of_its_own_is_a_close_call():
    (reading,) = judged("roll", "four two ones three", "fault lines read", 5.7)
    assert reading.doubtful
    assert not reading.rival or asking("roll").understand(reading.rival).choice.command == "roll 1 2 3 4"


@pytest.mark.slow
@pytest.mark.parametrize("negation", ["do not", "never"])
@pytest.mark.parametrize("pause", [0.45, 0.8])
def test_a_command_after_a_negation_and_a_pause_is_at_most_asked_about(negation, pause):
    assert all(one.doubtful for one in feed(listening(asking("door")), 0.6, negation, pause, "open door eleven", 1.2))


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0.1, 0.35])
def test_a_short_negation_is_not_skipped_as_a_false_start(pause):
    short = speak("don't", ("en-us", 260))
    assert all(one.doubtful for one in feed(listening(asking("door")), 0.6, short, pause, "open door eleven", 1.5))


def test_a_negation_that_only_the_free_pass_heard_still_counts():
    assert trust("door", "open door three", "don't open door three", 1.0) == "talk"


def test_a_roll_may_begin_in_everyday_words():
    (reading,) = judged("roll", "does six four three", "double six four three", -10, "double six four three")
    assert reading.text == "double six four three"


def test_a_question_that_only_the_free_pass_heard_is_no_verdict():
    assert trust("verdict", "that one right", "is that one right", -1.0) != "sure"
