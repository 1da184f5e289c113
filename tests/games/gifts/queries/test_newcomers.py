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
        "which numbers am I after": "Every number fits",
        "can I afford the school?": "House 5 (School) needs a 2 and a 5. A visit costs 1 gift.",
        "where does my 5 go?": "The 5 recruits Astrid",
        "no, put it there": "Which die, and where?",
        "rename Ada to Eva": "Names and difficulty cannot change",
        "can you make it easier?": "Names and difficulty cannot change",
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
        "welche Zahlen suche ich": "Jede Zahl passt",
        "kann ich mir die Schule leisten?": "Haus 5 (Schule) braucht",
        "nein, leg sie dahin": "Welchen Würfel, und wohin?",
        "Ada heißt eigentlich Eva": "Namen und Schwierigkeit",
        "mach es leichter": "Namen und Schwierigkeit",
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


@pytest.mark.parametrize(
    ("lang", "others"), [("en", "what are the other options?"), ("de", "was sind die anderen Möglichkeiten?")]
)
def test_other_options_are_the_moves_and_then_the_rest_of_them(lang, others):
    table = start(lang=lang)
    table.send("roll")
    first, more = spoken(table.send("ask moves")), spoken(table.send("ask more"))
    table.send("ask vikings", "ask hint")
    assert [spoken(table.send(others)) for _ in range(2)] == [first, more]


@pytest.mark.parametrize(
    ("lang", "where", "spent", "held", "none"),
    [
        ("en", "where did my {} go?", "Ada put a 1 on Magnus.", "The 3 fits Olaf", "You have no 4."),
        ("en", "where is the {}?", "Ada put a 1 on Magnus.", "The 3 fits Olaf", "You have no 4."),
        ("de", "wo ist meine {} hin?", "eine 1 auf Magnus gelegt.", "Die 3 passt zu Olaf", "Du hast keine 4."),
    ],
)
def test_where_a_number_went_is_about_the_die(lang, where, spent, held, none):
    table = start(lang=lang, dice="told")
    table.send("1 2 3 6", "recruit Magnus 1")
    for die, answer in ((1, spent), (3, held), (4, none)):
        assert answer in spoken(table.send(where.format(die)))


def test_a_house_that_is_out_of_reach_is_also_said_to_be_too_dear():
    table = start()
    table.send("roll", "Astrid", "harbour West")
    assert "not within reach yet. You have only 2 gifts." in spoken(table.send("can I afford the cottage?"))


def test_slots_are_explained_with_the_first_viking_only():
    table = start()
    table.send("roll")
    assert "A slot holds" in spoken(table.send("Astrid"))
    assert "A slot holds" not in spoken(table.send("the one and the six on Freya"))
