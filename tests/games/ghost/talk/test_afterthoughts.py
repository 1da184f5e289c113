"""A correction after a move is never a new move."""

import pytest

from assistant.dialogue import Heard
from assistant.stage.standing import vocabulary_for
from tests.support.ghost import Game, far_from_sought

CORRECTIONS = {
    "en": ["Oops, sorry, I meant door {}", "no, I meant {}", "No wait, I meant door {}", "no, {}", "she meant door {}"],
    "de": ["Ups, ich meinte Tür {}", "nein, die {}", "Moment, lieber Tür {}", "ich habe Tür {} gemeint"],
}


def doors(table):
    return [attempt.door for attempt in table.state.tries]


def another(table):
    return next(door for door in table.state.closed_doors if door not in doors(table))


@pytest.mark.parametrize("before_the_rumble", [False, True])
@pytest.mark.parametrize(("lang", "words"), [(lang, one) for lang, some in CORRECTIONS.items() for one in some])
def test_the_door_that_was_meant_is_played_once_another_player_agrees(lang, words, before_the_rumble):
    table = Game(lang=lang)
    table.find()
    if before_the_rumble:
        table.miss()
    played, meant = doors(table), another(table)
    table.send(words.format(meant))
    assert doors(table) == played and table.question[:2] == ("Ben", "yes-no")
    table.send("yes")
    assert doors(table) == [*played[:-1], meant]


def test_a_correction_that_is_denied_changes_nothing():
    table = Game()
    table.find()
    played = doors(table)
    table.send(f"not {played[0]}, {another(table)}", "no")
    assert doors(table) == played and table.question[:2] == ("Ada", "door")


def test_a_slip_in_this_answer_is_not_about_the_move_before():
    table = Game()
    table.find(1)
    table.send(f"door {doors(table)[0]}", f"sorry, door {table.right_door()}")
    table.send(Heard(f"door {another(table)}", doubtful=True), Heard(f"no {table.right_door()}"))
    table.send(f"door {another(table)}, I meant door {table.state.cards.index(far_from_sought(table.state)) + 1}")
    assert [attempt.right for attempt in table.state.tries] == [True, True, True, False]


def test_ears_that_wait_for_go_can_hear_a_correction():
    table = Game()
    table.find(), table.miss()
    heard = vocabulary_for("en", table.ask).spoken_phrases(table.ask.choices)
    assert any(phrase.startswith("i meant door") for phrase in heard)


def test_a_told_verdict_is_replaced_after_a_yes_and_a_plain_no_stays_a_verdict():
    table = Game(table="told")
    table.send("right", "no, wrong")
    assert [attempt.right for attempt in table.state.tries] == [True, False]
    table.send("sorry, I meant right")
    assert table.question[1] == "yes-no"
    table.send("yes")
    assert [attempt.right for attempt in table.state.tries] == [True, True]


def test_the_clocks_picture_is_corrected_and_not_taken_for_the_card():
    table = Game(table="told", lang="de", needs={"Ada": {"blind": True}})
    table.send("die Eule", "nein, ich meinte die Katze", "ja")
    assert (table.state.noted.sought, table.state.noted.motif) == ("die Katze", None)
    table.send("Entschuldigung, ein Wauwau", "ja", "ja")
    assert (table.state.noted.sought, table.state.noted.motif) == ("ein Wauwau", None)
