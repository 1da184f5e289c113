"""What a family says at the game's questions, besides the bare answer."""

import pytest

from tests.support.ghost import Game


def family(lang, **options):
    return Game(
        "Lina,Katrin", lang=lang, table="told", needs={"Katrin": {"blind": True}, "Lina": {"child": True}}, **options
    )


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("de", "Wir hören für heute auf"),
        ("de", "Tschüss, bis morgen"),
        ("de", "wir müssen in die Küche"),
        ("de", "Müssen wir die Karten neu mischen?"),
        ("en", "bye, see you tomorrow"),
        ("en", "we have to eat"),
        ("en", "she needs a tissue"),
        ("de", "Mama kocht"),
        ("en", "Mum is cooking"),
    ],
)
def test_a_sentence_about_something_else_names_no_picture(lang, line):
    table = family(lang)
    assert table.stage.words("ghost.query.new_picture", motif="|").partition("|")[0] not in table.tell(line)
    assert table.state.noted.sought is None


@pytest.mark.parametrize(
    ("lang", "clock", "card"),
    [
        ("de", "so ein Ding mit Zacken, eine Krone", "Ich mache die Tür unten auf, da ist die Krone"),
        ("en", "a thing with spikes, a crown", "I open the door at the bottom, it's the crown"),
    ],
)
def test_a_picture_may_come_with_a_description_or_its_doors_place(lang, clock, card):
    table = family(lang)
    table.send(clock, card)
    assert [(one.right, one.place) for one in table.state.tries] == [(True, "bottom")]


@pytest.mark.parametrize(
    ("lang", "line", "name"),
    [
        ("de", "ein Schloss", "ein Schloss"),
        ("de", "da ist die Miezekatze", "die Miezekatze"),
        ("en", "I see a quilt", "a quilt"),
    ],
)
def test_a_childs_own_word_is_a_picture_where_a_verdict_is_due(lang, line, name):
    table = Game(lang=lang, table="told")
    assert table.tell(line) == table.tell(line) == table.stage.words("ghost.ask.clock_or_card", motif=name)
    table.send("on card", "yes", "wrong")
    assert [(one.motif, one.right) for one in table.state.tries] == [(name, False)]


@pytest.mark.parametrize(("lang", "line"), [("de", "der Ben"), ("en", "pass the salt"), ("en", "I want a biscuit")])
def test_other_things_are_no_picture_where_a_verdict_is_due(lang, line):
    table = Game(lang=lang, table="told")
    table.send(line)
    assert table.of("refused") and table.ask.expect == "verdict"


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize(
    ("lang", "clock", "line"),
    [
        ("de", "gesucht ist der Schlüssel", "Mama hat Tür fünf aufgemacht, da ist auch der Schlüssel"),
        ("de", "gesucht ist der Schlüssel", "Ben hat Tür fünf geöffnet, da ist auch der Schlüssel"),
        ("en", "the clock shows the key", "Dad opened door five, it's the key too"),
    ],
)
def test_a_try_that_is_told_of_someone_else_is_asked_about(lang, clock, line, blind):
    table = Game(lang=lang, table="told", needs={"Ben": {"blind": blind}})
    table.send(clock, line)
    assert table.ask.expect == "yes-no" and table.state.noted.door is None
    table.send("yes", *["right"] * (not blind))
    assert [(one.door, one.right) for one in table.state.tries] == [(5, True)]


@pytest.mark.parametrize(("lang", "line"), [("de", "Wo war nochmal Tür drei?"), ("en", "where is the third door")])
def test_the_way_to_a_door_is_told(lang, line):
    table = family(lang)
    assert table.stage.words("ghost.opening.other_door", door=3) in table.tell(line)


@pytest.mark.parametrize(
    ("lang", "owl", "questions", "shrug"),
    [
        ("de", "Eule", ["Wie viele hat Lina jetzt schon richtig?", "Wie steht es gerade?"], "das weiß sie nicht"),
        ("en", "owl", ["How many doors has Lina got right?", "What's the score?"], "she doesn't know"),
    ],
)
def test_the_run_of_right_doors_is_told_at_any_question(lang, owl, questions, shrug):
    table = family(lang)
    table.send(owl, owl)
    assert table.stage.words("ghost.status.row", player="Lina", n=0) in table.tell(questions[0])
    table.send(shrug)
    assert all(table.stage.words("ghost.status.row", player="Lina", n=1) in table.tell(one) for one in questions)


@pytest.mark.parametrize(
    ("lang", "line", "sunk"),
    [("de", "Die ist drin!", 1), ("de", "die ist nicht drin", 0), ("en", "It's in!", 1), ("en", "it didn't go in", 0)],
)
def test_a_single_ball_is_in_or_not(lang, line, sunk):
    table = Game(lang=lang, table="told")
    table.send("right", "wrong", "go", line)
    assert [count["balls"] for count in table.of("sunk")] == [sunk]


@pytest.mark.parametrize("form", ["virtual", "told"])
def test_any_door_beyond_the_last_is_refused_with_the_reason(form):
    assert "no such door" in Game(table=form).tell("door twenty")


def test_the_rumble_is_explained_when_asked_and_before_the_first_one():
    table = Game()
    assert "roll into holes" in table.tell("How does the rumbling work?")
    table.find(), table.miss()
    assert "hole" in table.ask.prompt


def test_a_child_tells_the_cards_and_the_checklist_waits_for_that():
    table = family("de", checklist=True)
    table.send("fertig", "ja")
    assert table.ask.prompt.startswith("Lina, sag laut")
    assert "Zeiger" in table.tell("fertig", "Lina hat ihre Kugeln und ich auch")


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("de", "eine Schatztruhe / ja / Tür 12, die Truhe"),
        ("en", "the cat / door 2, the owl / no / a pussycat / yes / door 7, the cat"),
        ("en", "the cat / door 7, a kitty / yes / no / the kitty / door 7, the cat / yes"),
    ],
)
def test_a_word_that_may_be_another_for_the_clocks_picture_is_not_judged_wrong_unasked(lang, lines):
    table = family(lang)
    table.send(*lines.split(" / "))
    tries = len(table.state.tries)
    assert table.ask.expect == "verdict"
    table.send("right")
    assert [attempt.right for attempt in table.state.tries[tries:]] == [True]
