"""Answers and wishes that stand among other words."""

import pytest

from assistant.dialogue import Heard, Overheard
from tests.support.ghost import Game, spoken

NEEDS = {"Mia": {"child": True}, "Anna": {"blind": True}}
OWL = {"en": "the owl", "de": "die Eule"}


def family(lang="en", **options):
    return Game("Anna,Mia", table="told", needs=NEEDS, lang=lang, **options)


@pytest.mark.parametrize("before", [(), ("Wauwau",), ("pause",)])
@pytest.mark.parametrize(
    ("lang", "wish", "offer"),
    [
        ("de", "Ich möchte dieses Spiel abbrechen und zurück ins Menü.", "Hauptmenü?"),
        ("de", "Können wir ein neues Spiel mit deiner virtuellen Schachtel anfangen?", "Hauptmenü?"),
        ("en", "Can I start over?", "Main menu?"),
        ("en", "Let's start again", "Main menu?"),
    ],
)
def test_a_wish_to_start_anew_is_offered_the_menu(lang, wish, offer, before):
    table = family(lang)
    table.send(*before)
    assert table.tell(wish) == offer


@pytest.mark.parametrize(
    ("lang", "talk", "asked"),
    [
        ("de", "Papa hat die Acht aufgemacht, iih, da ist eine Spinne!", "Tür 8, die Spinne?"),
        ("de", "Die hatte Mia doch eben, ich mache Nummer fünf auf.", "Tür 5?"),
        ("de", "Ich probiere mal die Vier. Was siehst du, Mia? Eine Maus!", "Tür 4, die Maus?"),
        ("de", "Hinter der dritten Tür ist die Krone. Oh nein.", "Tür 3, die Krone?"),
        ("de", "Du musst die Krone suchen, Papa.", "Gesucht ist die Krone?"),
        ("en", "Dad lifted number eight, and yuck, a spider lives there", "Door 8, the spider?"),
    ],
)
@pytest.mark.parametrize("dictated", [False, True])
def test_a_door_or_a_known_picture_among_talk_is_asked_about(lang, talk, asked, dictated):
    table = family(lang)
    table.send(OWL[lang])
    assert table.tell(Heard(talk, doubtful=True, dictated=True) if dictated else talk) == asked


@pytest.mark.parametrize(
    ("talk", "door"),
    [
        ("Oh, I just had the key, it was behind door nine.", 9),
        ("I want number five because I'm five!", 5),
        ("It wasn't behind four, Ben took seven", 7),
        ("Ben took five minutes", None),
        ("Ben had the red one", None),
        ("Ben never took twenty or six", None),
        ("was it behind nine?", None),
    ],
)
def test_only_a_door_that_is_stated_is_asked_about_and_none_that_is_overheard(talk, door):
    table = Game()
    assert "Door" not in table.tell(Heard(talk, doubtful=False))
    table = Game()
    table.send(talk, "yes")
    assert [one[0] for one in table.facts("door")] == [door] * bool(door)


@pytest.mark.parametrize(
    ("lang", "answer", "sought"),
    [
        ("de", "Ja, hast du.", "Wauwau"),
        ("de", "Nein, einfach nur die Krone.", "die Krone"),
        ("de", "Nein, ich meinte die Krone", "die Krone"),
        ("de", "nein, keine Krone", None),
        ("en", "No, I said the crown", "the crown"),
        ("en", "no, not the crown", None),
    ],
)
def test_a_new_picture_is_confirmed_or_mended_in_one_answer(lang, answer, sought):
    table = family(lang)
    table.send("Wauwau", answer)
    assert table.state.noted.sought == sought and not table.of("refused")


@pytest.mark.parametrize(
    ("answer", "verdicts"), [("Ja, ist es", [True]), ("Nein, ist es nicht", [False]), ("Ja, ist es nicht", [])]
)
def test_an_echo_of_the_question_counts_if_it_agrees_with_the_answer(answer, verdicts):
    table = family("de")
    table.send("die Eule", "Tür 7, die Katze", answer)
    assert [door[2] for door in table.facts("door")] == verdicts


def test_a_known_picture_in_the_reason_for_a_no_is_asked_about():
    table = family("de")
    assert table.tell("Wauwau", "Nee, das soll die Maus sein").endswith("Die Maus?")
    table.send("ja")
    assert table.state.noted.sought == "die Maus"


def test_a_picture_is_the_same_with_another_article_and_new_with_another_word():
    table = family("de")
    table.send("eine Schatztruhe", "ja", "Hinter Tür elf ist die Schatztruhe.")
    assert table.facts("door") == [(11, "eine Schatztruhe", True)]
    assert "A new picture: a barn owl" in family().tell("a barn owl")


@pytest.mark.parametrize(
    ("lang", "words", "done"),
    [
        ("de", "Wir haben jetzt beide unsere acht Kugeln.", True),
        ("de", "Wir haben noch keine Kugeln.", False),
        ("en", "We both have our eight balls now.", True),
        ("en", "We have to find eight balls", False),
    ],
)
def test_the_balls_step_ends_once_they_are_taken(lang, words, done):
    table = family(lang, checklist=True)
    table.send("ready", "no", words)
    assert ("balls" in table.state.prepared) == done


def test_a_child_may_read_the_cards_out():
    table = family(checklist=True)
    table.send("ready", "yes")
    assert table.tell("I see an owl, a key, a crown and a mouse") == "Good. Say ready when the doors are on."
    assert not spoken(table.send(Overheard(alone=True, aimed=True))) and not table.of("refused")
    assert "eight balls" in table.tell("ready")


def test_a_question_that_only_tells_is_not_asked_back():
    assert "8 Kugeln" in family("de").tell("Warte mal kurz, wie steht es denn gerade?")


@pytest.mark.parametrize(("hints", "answer"), [(True, "Schon offen war Tür 3."), (False, "nicht verraten")])
def test_the_doors_tried_so_far_are_a_hint(hints, answer):
    assert answer in Game(lang="de", hints=hints).tell("3", "Welche Türen hatten wir denn schon offen?")


def test_the_first_rumble_with_a_real_lid_is_explained():
    table = Game(table="told")
    assert "tip the lid" in table.tell("right", "wrong")
    assert "tip the lid" not in table.tell("go", "no balls", "right", "wrong")
