"""Phrases as text. No German model can be had for the tests, so this is all that they show of German."""

import itertools

import pytest

from assistant.cli.listen import sample_ask
from assistant.dialogue import Ask, Choice
from assistant.dialogue.meanings import Meant
from assistant.hearing.alike import sound_alike
from assistant.hearing.lexicon import Lexicon
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from assistant.words.spelling import spoken
from tests.support.speech import engine

EXPECTS = ("door", "roll", "placement", "yes-no")


def lexicon_for(lang, expect, knows=lambda word: True):
    return Lexicon(vocabulary_for(lang, sample_ask(Words(lang), expect)), knows)


def pairs(phrases):
    return {pair for phrase in phrases for pair in itertools.pairwise(["", *phrase.split(), ""])}


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "expect"), list(itertools.product(("en", "de"), EXPECTS)))
def test_every_choice_can_be_said_within_the_grammar_and_is_read_back_as_itself(lang, expect):
    lexicon = lexicon_for(lang, expect)
    allowed, vocabulary = pairs((*lexicon.grammar.narrow, *lexicon.grammar.wide)), lexicon.vocabulary
    for choice in (*vocabulary.choices, *vocabulary.standing):
        phrases = vocabulary.spoken_phrases([choice])
        assert pairs(phrases) <= allowed
        assert any(lexicon.meaning(lexicon.read(phrase)[0]) == Meant(choice) for phrase in phrases), choice.command
    assert all(phrase == spoken(lang, phrase) for phrase in lexicon.grammar.narrow)


@pytest.mark.parametrize("expect", EXPECTS)
def test_the_english_model_knows_every_word_of_the_games(expect):
    lexicon = lexicon_for("en", expect, engine().knows)
    assert lexicon.grammar.words and lexicon.grammar.lacking == []


@pytest.mark.parametrize(
    ("lang", "expect", "heard", "command"),
    [
        ("en", "door", "door number seven please", "door 7"),
        ("en", "door", "door to", "door 2"),
        ("en", "door", "little ghost door [unk] seven", "door 7"),
        ("en", "roll", "two threes a one and a six", "roll 1 3 3 6"),
        ("en", "roll", "for to won six", "roll 1 2 4 6"),
        ("en", "placement", "nudge three two for", "joker nudge 3 to 4"),
        ("de", "door", "zwo", "door 2"),
        ("de", "door", "tür zwölf", "door 12"),
        ("de", "door", "kleines gespenst türchen nummer dreizehn bitte", "door 13"),
        ("de", "roll", "zwei dreien eine eins und eine sechs", "roll 1 3 3 6"),
        ("de", "roll", "sechs zwo eins vier", "roll 1 2 4 6"),
        ("de", "yes-no", "ja bitte", "yes"),
        ("de", "yes-no", "stop", "stop"),
    ],
)
def test_people_say_things_many_ways(lang, expect, heard, command):
    lexicon = lexicon_for(lang, expect)
    assert lexicon.meaning(lexicon.read(heard)[0]).choice.command == command


def test_the_grammar_offers_synonyms_and_leaves_out_what_the_model_lacks():
    words = {
        word for phrase in lexicon_for("de", "door", lambda w: w != "türe").grammar.narrow for word in phrase.split()
    }
    assert {"zwo", "zwei", "türchen", "tür"} <= words and "türe" not in words


def test_a_word_that_the_model_lacks_is_listed():
    assert "tür" in lexicon_for("de", "door", lambda word: not word.startswith("t")).grammar.lacking


def test_a_grammar_stays_far_smaller_than_its_phrases():
    lexicon = lexicon_for("en", "roll")
    assert len(lexicon.grammar.narrow) < len(lexicon.vocabulary.spoken_phrases(lexicon.vocabulary.choices)) / 4


@pytest.mark.parametrize(
    ("lang", "word", "alike"),
    [
        ("en", "ben", "ben"),
        ("en", "benn", "ben"),
        ("en", "zoë", "zoe"),
        ("en", "sigrun", "sig run"),
        ("en", "xqzt", None),
        ("en", "李", None),
        ("de", "rittersaal", "ritter saal"),
        ("de", "joerg", "jörg"),
    ],
)
def test_sound_alikes(lang, word, alike):
    assert sound_alike(lang, word, {"ben", "zoe", "sig", "run", "ritter", "saal", "jörg"}.__contains__) == alike


def test_a_sound_alike_never_takes_another_players_name():
    names = tuple(Choice(None, f"player {name}", name, (f"player {n}",)) for n, name in enumerate(("Benn", "Ben"), 1))
    lexicon = Lexicon(vocabulary_for("en", Ask("player", "", names)), lambda word: word != "benn")
    assert lexicon.read("ben") == ("ben", False) and "player one" in lexicon.grammar.narrow


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "what to"), ("en", "what are"), ("en", "what's"), ("de", "was du"), ("de", "was für")]
)
def test_the_first_words_of_a_question_are_no_command(lang, text):
    assert lexicon_for(lang, "door").meaning(text) is None


@pytest.mark.parametrize(
    ("lang", "text", "command"),
    [("en", "what now", "help"), ("en", "what did you say", "repeat"), ("de", "wie bitte", "repeat")],
)
def test_a_whole_short_question_is_still_answered(lang, text, command):
    assert lexicon_for(lang, "door").meaning(text).choice.command == command


def test_the_start_of_a_question_is_no_command_though_it_sounds_like_a_number():
    lexicon = lexicon_for("en", "placement")
    assert lexicon.meaning("what two") is None
    assert lexicon.meaning("what is on place two").choice.command == "ask survey place 2"
