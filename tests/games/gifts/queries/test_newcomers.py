"""Questions as someone puts them who has read nothing."""

import pytest

from tests.support.gifts import spoken, start

ASKED = {
    "en": {
        "where can I get the most points?": "Thanks score most",
        "what would you do?": "Try this",
        "what should I do now?": "Try this",
        "can a joker help me here?": "The joker",
        "should I use a joker?": "The joker",
        "what's the island like?": "Reindeer Island has",
        "tell me about the harbours": "Harbour North. Next to it",
        "which harbour is best?": "That depends",
        "what are slots?": "Slots are the room",
        "how many slots do I have?": "You have no gifts. No slot",
        "how many rounds are left": "9 more rounds follow",
        "what's Rudolph got": "Rudolph has",
        "what can I do?": "The 5 recruits Astrid",
        "what are my dice?": "You have",
    },
    "de": {
        "wo bekomme ich die meisten Punkte?": "Bei diesen Häusern",
        "was würdest du tun?": "Mein Tipp",
        "was soll ich jetzt machen?": "Mein Tipp",
        "kann mir hier ein Joker helfen?": "Der Joker",
        "wie ist die Insel so?": "Die Insel heißt",
        "erzähl mir von den Häfen": "Hafen Nord. Daneben",
        "welcher Hafen ist der beste?": "Das hängt davon ab",
        "was sind Plätze?": "Auf den Plätzen",
        "wie viele Plätze habe ich?": "Du hast keine Geschenke",
        "wie viele Runden noch?": "Nach dieser Runde kommen noch 9",
        "was hat Rudolf?": "Rudolf hat",
        "was hat Rudolf gemacht?": "Rudolf hat noch nicht gezogen",
        "was kann ich tun?": "Die 5 reicht für Astrid",
    },
}


def moves(table):
    return [move["command"] for move in table.of("move")]


@pytest.mark.parametrize("lang", ASKED)
def test_each_question_gets_its_own_answer(lang):
    table = start(lang=lang, computer="gentle")
    table.send("roll")
    answers = {question: spoken(table.send(question))[: len(answer)] for question, answer in ASKED[lang].items()}
    assert (answers, moves(table)) == (ASKED[lang], [])


@pytest.mark.parametrize(
    ("lang", "hint", "agree"),
    [("en", "hint", "okay, do that"), ("de", "Tipp", "ja, mach das"), ("de", "Tipp", "mach das")],
)
def test_a_hint_is_followed_once_and_only_while_it_is_the_last_answer(lang, hint, agree):
    table = start(lang=lang)
    table.send("roll", agree, hint, "ask joker_use", agree)
    assert not moves(table)
    told, offered = spoken(table.send(hint)), table.ask.moves
    table.send(agree, agree)
    assert moves(table) == [move.command for move in offered if f"{move.label}." in told]
    assert len(moves(table)) == 1 and not table.of("refused")


def test_a_hint_lapses_with_another_move():
    table = start()
    table.send("roll", "hint", "recruit Magnus 2", "do that")
    assert moves(table) == ["recruit Magnus 2"]


def test_slots_are_explained_with_the_first_viking_only():
    table = start()
    table.send("roll")
    assert "A slot holds" in spoken(table.send("Astrid"))
    assert "A slot holds" not in spoken(table.send("the one and the six on Freya"))
