import pytest

from assistant.dialogue import Ask, Choice, NearMisses
from assistant.dialogue.meanings import Illegal, Meant, Partial, Several
from assistant.words.spelling import number_words, spoken
from assistant.words.tokens import tokens
from assistant.words.vocabulary import Vocabulary

FOUR = Choice(None, "visit 7 4", "put the 4 on house 7", ("visit 7 with the 4", "visit 7"))
SIX = Choice(None, "visit 7 6", "put the 6 on house 7", ("visit 7 with the 6", "visit 7"))
DONE = Choice(None, "done", "done", ("done now",))
LEIF = Choice(None, "recruit Leif 2", "recruit Leif with the 2")
WORDS = Vocabulary("en", Ask("placement", "", (FOUR, SIX, DONE), near_misses=NearMisses((LEIF,)), chain=True), ())


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_number_is_read_back_from_its_words(lang):
    assert all(tokens(lang, number_words(lang, n)) == (str(n),) for n in range(1000))


def test_phrases_are_spelled_out_for_the_recogniser():
    assert spoken("en", "Door 21, please!") == "door twenty one please"
    assert spoken("de", "Tür 12") == "tür zwölf"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Put the FOUR on house seven, please", Meant(FOUR)),
        ("visit seven", Several((FOUR, SIX))),
        ("house seven", Partial((FOUR, SIX))),
        ("recruit leif with a two", Illegal(LEIF)),
        ("visit 7 with the 4 and then done", Meant(FOUR, "done")),
        ("pass the salt", None),
    ],
)
def test_understanding(text, meaning):
    assert WORDS.understand(text) == meaning


def test_only_a_piece_of_a_command_is_unfinished():
    assert WORDS.unfinished("recruit leif") and WORDS.unfinished("visit seven with the four and recruit leif")
    assert not WORDS.unfinished("done") and not WORDS.unfinished("visit seven with the four")
