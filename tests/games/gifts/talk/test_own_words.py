"""Questions and jokers as a newcomer words them."""

import pytest

from assistant.words import Words
from tests.support.gifts import spoken, start

AT_SEA = ("roll 1 4 5 6", "recruit Astrid 5")
LANDED = (*AT_SEA, "harbour South", "visit 6 4", "done", "yes")
TO_THE_JOKER = [
    "roll",
    "Astrid",
    "harbour North",
    "visit 1 3",
    "visit 2 6",
    "recruit Leif 2",
    "visit 4",
    "roll",
    "ask moves",
]


def after(lang, *lines, **options):
    table = start(lang=lang, **{"sheet": "small", "dice": "told", **options})
    table.send(*lines)
    assert not table.of("refused")
    return table


def moves(events):
    assert not [event for event in events if event["event"] == "refused"]
    return [event["command"] for event in events if event["event"] == "move"]


@pytest.mark.parametrize(
    ("lang", "question", "facts"),
    [
        ("en", "Is it a good idea to put the six on the lighthouse?", ["needs 3, 6 and 6", "The 6 fits"]),
        ("en", "Doesn't my five fit the mountain?", ["not within reach"]),
        ("en", "What do the kitchen and the lighthouse need?", ["needs a 1", "needs 3, 6 and 6"]),
        ("en", "Tell me about the kitchen and the lighthouse", ["needs a 1", "needs 3, 6 and 6"]),
        ("en", "Which would be better, house seven or Leif?", ["The 1 finishes", "The 4 fits Leif"]),
        ("en", "Is my five any use?", ["The 5 fits nowhere"]),
        ("en", "What would the flip joker do to my six?", ["Flip turns"]),
        ("en", "Has Rudolph got Astrid?", ["Rudolph has"]),
        ("en", "What's the best way to get a lot of points?", ["Milk scores 4"]),
        ("en", "How many points did I get?", ["Ada has 0"]),
        ("en", "What do I still need for the places I can reach?", ["2 places are within reach"]),
        ("en", "What's the difference between the two harbours?", ["Bridge", "Beach"]),
        ("de", "Ist es eine gute Idee, die Sechs auf den Leuchtturm zu legen?", ["Die 6 passt"]),
        ("de", "Beschreibe die Küche und den Leuchtturm", ["braucht eine 1", "braucht 3, 6 und 6"]),
        ("de", "Sind Leif und Freya noch zu haben?", ["Leif braucht", "Freya braucht"]),
        ("de", "Wie bekomme ich am besten viele Punkte?", ["Milch zählt 4"]),
        ("de", "Was brauche ich noch für die Orte, die ich erreichen kann?", ["Du erreichst 2 Orte"]),
        ("de", "Was ist der Unterschied zwischen den zwei Häfen?", ["Brücke", "Strand"]),
    ],
)
def test_a_question_gets_its_facts_and_no_move(lang, question, facts):
    table = after(lang, *LANDED, "roll 1 4 5 6", computer="gentle")
    events = table.send(question)
    assert not moves(events) and table.ask.expect == "placement"
    assert [fact for fact in facts if fact not in spoken(events)] == []


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "where does the north harbour lead"), ("de", "wohin führt Hafen Nord")]
)
def test_one_harbour_is_told_alone(lang, text):
    assert spoken(after(lang, *AT_SEA).send(text)).count("(") == 1


def test_a_request_that_sounds_like_a_question_is_still_offered():
    assert moves(after("en", "roll 1 4 5 6").send("Can I put the five on Astrid?", "yes")) == ["recruit Astrid 5"]


def test_before_the_roll_things_are_told_and_numbers_are_dice():
    table = after("en", *LANDED)
    assert "needs 1, 3, 4 and 5" in spoken(table.send("Is the castle worth it?"))
    assert "what I know" not in spoken(table.send("1 2 3 4?"))


@pytest.mark.parametrize(
    ("lang", "lines", "made"),
    [
        ("en", ["Please nudge one of my fours up to a five"], "nudge 4 to 5"),
        ("en", ["use the wild joker to turn two of my fours into a two"], "wild 4 4 to 2"),
        ("en", ["Flip the five over so that it becomes a two"], "flip 5"),
        ("en", ["I want to trade both fours for a six", "yes"], "wild 4 4 to 6"),
        ("en", ["Join the one and the four to get a five", "yes"], "add 1 4"),
        ("de", ["Mach aus einer meiner Vieren eine Fünf"], "nudge 4 to 5"),
        ("de", ["Dreh die Fünf um, damit sie eine Zwei wird"], "flip 5"),
        ("de", ["Ich tausche beide Vieren gegen eine Sechs", "ja"], "wild 4 4 to 6"),
    ],
)
def test_a_joker_is_described(lang, lines, made):
    table = after(lang, "roll 1 4 4 5")
    assert [moves(table.send(line)) for line in lines] == [*[[]] * (len(lines) - 1), [f"joker {made}"]]


def test_a_joker_that_is_not_wanted_is_not_offered():
    table = after("en", "roll 1 4 4 5")
    table.send("I won't trade both fours for a six")
    assert table.ask.expect == "placement" and not table.of("move")


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "Good idea, put the four on Leif"), ("de", "Klingt gut, leg die Vier auf Leif")]
)
@pytest.mark.parametrize("before", ["ask hint", "ask dice"])
def test_assent_before_a_move_only_leads_into_it(lang, text, before):
    events = after(lang, "roll 1 4 5 6", before).send(text)
    assert moves(events) == ["recruit Leif 4"] and Words(lang)("gifts_answers.hint.do_what") not in spoken(events)


@pytest.mark.parametrize(
    ("lang", "text", "offer"),
    [
        ("en", "I'll save my other jokers, so that's all for this turn", "Done?"),
        ("de", "Ich spare meine anderen Joker, das war es für diesen Zug", "Fertig?"),
    ],
)
def test_saving_jokers_is_no_question_about_them(lang, text, offer):
    assert spoken(after(lang, "roll 1 4 5 6").send(text)) == offer


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "Roll the dice for the last time"), ("de", "Würfle zum letzten Mal")]
)
def test_the_last_roll(lang, text):
    assert after(lang, text, dice="virtual").of("roll")


@pytest.mark.parametrize(
    ("lang", "win", "answer", "nudge"),
    [
        ("en", "How do I win?", "most points win", "bump one of the threes up so it's a four"),
        ("de", "Wie gewinne ich?", "meisten Punkte", "schubs eine meiner Dreien hoch auf eine Vier"),
    ],
)
def test_the_lesson_answers_questions_and_stays_where_it_is(lang, win, answer, nudge):
    table = after(lang, *TO_THE_JOKER, lesson=True)
    prompt = table.ask.prompt
    assert answer in spoken(table.send(win)) and table.ask.prompt == prompt
    table.send(nudge)
    assert "Leif" in table.ask.prompt and not table.of("refused")


def test_of_two_things_that_can_be_finished_both_are_named():
    table = after("en", *LANDED, "roll 1 1 2 4", "recruit Freya 1")
    assert "Kitchen" in table.ask.prompt and "Leif" in table.ask.prompt


def test_a_question_in_own_words_is_answered_right_after_a_refused_move():
    table = after("en", *LANDED, "roll 1 1 2 4")
    table.send("recruit Leif 6")
    assert "Kitchen needs" in spoken(table.send("Is the kitchen better than the lighthouse?"))
