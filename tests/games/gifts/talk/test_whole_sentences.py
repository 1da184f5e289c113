"""A sentence makes all the moves that it names, and no other."""

import pytest

from tests.support.gifts import spoken, start

FIRST_ROUND = (
    "roll 2 3 4 5",
    "recruit Astrid 5",
    "harbour North",
    "visit 1 3",
    "recruit Leif 2, recruit Leif 4",
    "done",
    "yes",
)
FARM, OLAF = ["visit 3 4", "visit 3 6"], ["recruit Olaf 3"] * 2


def after(lang, *lines):
    table = start(lang=lang, dice="told")
    table.send(*lines)
    assert not table.of("refused")
    return table


def moves(events):
    assert not [event for event in events if event["event"] == "refused"]
    return [event["command"] for event in events if event["event"] == "move"]


@pytest.mark.parametrize(
    ("lang", "sentence", "made"),
    [
        ("en", "Go to the farm with the four and the six", FARM),
        ("en", "Great, finish the farm", FARM),
        ("en", "both dice on the farm", FARM),
        ("en", "finish the farm with the four", FARM[:1]),
        ("en", "the four on the farm, yes", FARM[:1]),
        ("en", "Give both threes to Olaf", OLAF),
        ("de", "Geh zum Bauernhof mit der Vier und der Sechs", FARM),
        ("de", "Mach den Bauernhof fertig", FARM),
        ("de", "Gib Olaf beide Dreien", OLAF),
    ],
)
def test_several_dice_go_to_one_target(lang, sentence, made):
    assert moves(after(lang, *FIRST_ROUND, "roll 3 3 4 6").send(sentence)) == made


def test_the_west_one_names_no_die():
    table = after("en", "roll 1 2 5 6", "recruit Astrid 5")
    assert moves(table.send("Let's start at the west one")) == ["harbour West"] and table.ask.expect == "placement"


def test_a_move_that_was_made_is_not_reported_as_missed():
    events = after("en", "roll 1 2 5 6").send("two on Leif and the seven")
    assert moves(events) == ["recruit Leif 2"] and "leaving out part" in spoken(events)


@pytest.mark.parametrize(("lang", "assent"), [("en", "sounds good"), ("en", "fine, do that"), ("de", "klingt gut")])
def test_assent_follows_a_hint_and_nothing_else(lang, assent):
    table = after(lang, "roll 1 2 5 6")
    assert not moves(table.send(assent))
    assert len(moves(table.send("ask hint", assent))) == 1


@pytest.mark.parametrize(("lang", "yes", "no"), [("en", "yes", "no"), ("de", "ja", "nein")])
def test_a_bare_yes_takes_a_hint_only_once_its_move_was_offered(lang, yes, no):
    table = after(lang, "roll 1 2 5 6")
    assert not moves(table.send(yes, "ask hint", yes, no, yes, "ask hint", yes))
    offer, labels = table.said[-1].lower(), {f"{one.label}?".lower(): one.command for one in table.ask.asides}
    assert moves(table.send(yes)) == [labels[offer]]
    assert moves(table.send("ask hint", yes, "2 Magnus")) == ["recruit Magnus 2"]


def test_that_will_do_is_not_do_that():
    table = after("en", "roll 1 2 5 6", "hint")
    assert not moves(table.send("that'll do")) and "End your turn anyway?" in table.ask.prompt


def test_a_yes_before_other_words_does_not_follow_the_hint():
    table = after("en", "roll 1 2 5 6", "hint")
    table.send("yes, use a joker")
    assert not table.of("move")
    made = moves(table.send("yes, flip the two and put the six on Helga"))
    assert made == ["joker flip 2", "recruit Helga 6"]


@pytest.mark.parametrize(("lang", "instead"), [("en", "Oh, then recruit Astrid"), ("de", "Dann die Fünf auf Astrid")])
def test_another_move_answers_a_warning(lang, instead):
    table = after(lang, "roll 1 2 5 6", "done")
    assert moves(table.send(instead)) == ["recruit Astrid 5"] and table.ask.expect == "placement"


@pytest.mark.parametrize(
    ("lang", "yes"),
    [("en", "yes, even Astrid"), ("en", "yes, recruit Astrid next time"), ("de", "ja, Astrid nächstes Mal")],
)
def test_a_move_that_is_only_mentioned_leaves_the_yes_to_a_warning(lang, yes):
    table = after(lang, "roll 1 2 5 6", "done")
    assert not moves(table.send(yes)) and table.ask.expect == "roll"


def test_what_was_visited_and_what_is_left():
    table = after("en", *FIRST_ROUND, "roll 3 3 4 6")
    assert "1 of 20 places. Namely: Bridge." in spoken(table.send("where have I been?"))
    assert "14 houses are left" in spoken(table.send("what's left on the island?"))
    assert "You have 3" not in spoken(table.send("what's left at the harbour?"))
