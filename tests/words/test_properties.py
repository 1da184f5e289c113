"""What must hold for any sentence."""

import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.cli.listen import sample_ask
from assistant.dialogue.meanings import CalledOff, Meant
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from assistant.words.spelling import number_words
from assistant.words.usage import usage

seeded = settings(derandomize=True, max_examples=200, deadline=None)
doors = st.integers(1, 13)
CORRECTIONS = {"en": ["no", "sorry", "I mean", "no wait", "actually"], "de": ["nein", "nee", "ich meine", "lieber"]}
languages = st.sampled_from(sorted(CORRECTIONS))


@functools.cache
def asking(lang, expect):
    return vocabulary_for(lang, sample_ask(Words(lang), expect))


def sentences(lang):
    words = st.sampled_from(usage(lang).spoken_words) | st.integers(-2, 30).map(str) | st.text(max_size=4)
    return st.lists(words, max_size=10).map(" ".join)


@pytest.mark.slow
@seeded
@given(languages, st.sampled_from(["door", "verdict", "balls", "roll", "placement", "yes-no"]), st.data())
def test_any_words_give_nothing_or_a_choice_on_offer(lang, expect, data):
    known, text = asking(lang, expect), data.draw(sentences(lang))
    meaning = known.understand(text, typed=True)
    assert not isinstance(meaning, Meant) or meaning.choice in (*known.choices, *known.standing)
    assert known.unfinished(text) in (True, False)


@seeded
@given(languages, st.data())
def test_words_without_a_number_open_no_door(lang, data):
    use = usage(lang)
    text = " ".join(data.draw(st.lists(st.sampled_from(sorted(use.fillers | use.padding | use.openers)), max_size=8)))
    meaning = asking(lang, "door").understand(text)
    assert not (isinstance(meaning, Meant) and meaning.choice.command.startswith("door "))


@seeded
@given(languages, st.lists(doors, min_size=2, max_size=4, unique=True), st.data())
def test_after_corrections_the_last_door_counts(lang, said, data):
    text = number_words(lang, said[0])
    for door in said[1:]:
        text += f", {data.draw(st.sampled_from(CORRECTIONS[lang]))}, {number_words(lang, door)}"
    assert asking(lang, "door").understand(text).choice.value == said[-1]
    assert asking(lang, "door").understand(f"{text}, {CORRECTIONS[lang][0]}") == CalledOff()
