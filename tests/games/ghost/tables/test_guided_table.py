"""A real box, a parent who cannot see it, and a child who cannot read."""

import pytest

from tests.support.ghost import Game

NEEDS = {"Mia": {"child": True}, "Anna": {"blind": True}}


def family(players="Anna,Mia", **options):
    return Game(players, table="told", needs=NEEDS, **options)


def test_a_picture_that_nobody_placed_is_asked_about_and_never_hinted_at():
    table = Game(table="told", hints=True)
    assert table.tell("it's the owl") == "Is the owl on the clock, or under the door?"
    table.send("door seven", "wrong", "the clock shows the owl")
    assert table.tell("hint") == "Nobody has told me where the owl is."
    assert table.facts("door") == [(7, None, False)]


@pytest.mark.parametrize(("answer", "noted"), [("on the clock", ("the owl", None)), ("the door", (None, "the owl"))])
def test_a_picture_goes_where_the_player_says(answer, noted):
    table = Game(table="told")
    table.send("it's the owl", answer)
    assert (table.state.noted.sought, table.state.noted.motif) == noted


def test_the_child_is_asked_by_name_for_one_thing_at_a_time_and_later_more_briefly():
    table = family()
    assert table.ask.prompt == "Anna, turn the clock one step. Mia, what is on the clock?"
    assert table.question[:2] == ("Mia", "picture")
    assert table.tell("an owl").endswith("Anna, now open a door with the ghost. Mia, what is under the door?")
    assert table.tell("the owl too", "seven").endswith(
        "Door 7: the owl. Right! Anna turns the clock. Mia, what is on it?"
    )


@pytest.mark.parametrize(
    ("lang", "first", "again", "name"),
    [
        ("en", "I see a doggy", "the doggy again", "a doggy"),
        ("en", "Mia says it looks like a big bird", "big bird!", "a big bird"),
        ("de", "ich seh einen Wauwau", "da ist auch der Wauwau", "ein Wauwau"),
    ],
)
def test_a_childs_own_word_is_confirmed_once_and_kept_for_the_next_game(lang, first, again, name):
    table = family(lang=lang)
    assert name in table.tell(first)
    table.send("yes", again, "4")
    assert table.facts("door") == [(4, name, True)]
    later = family(lang=lang)
    later.send(again)
    assert later.state.noted.sought == name


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "it's not the owl"), ("en", "what is that thing?"), ("de", "keine"), ("de", "keine Eule")],
)
def test_words_that_name_nothing_are_no_picture(lang, words):
    table = family(lang=lang)
    table.send(words)
    assert table.question[1] == "picture" and table.state.noted.sought is None


def test_two_words_may_be_one_picture_so_the_child_decides():
    table = family(hints=True)
    assert table.tell("the dog", "a doggy", "yes").endswith("Is that the same picture as on the clock, Mia?")
    table.send("yes", "3")
    assert table.facts("door") == [(3, "the dog", True)]


def test_a_hint_rules_no_door_out_by_a_word_of_the_players_own():
    table = family(hints=True)
    table.send("the owl", "a doggy", "yes", "no", "5", "the dog")
    assert table.tell("hint") == "Nobody has told me where the dog is."


def test_a_clock_that_shows_the_same_picture_twice_is_queried():
    table = family()
    assert "just had the owl" in table.tell("the owl", "the owl", "2", "the owl").rpartition("?")[0]
    table.send("no")
    assert table.state.noted.sought is None


@pytest.mark.parametrize(
    ("said", "place"),
    [("at the top", "at the top"), ("by the three", "by the 3"), ("bottom left", "at the bottom left")],
)
def test_a_place_stands_in_for_a_doors_number(said, place):
    table = family(hints=True)
    assert f"The door {place}: the cat. No match." in table.tell("the owl", "the cat", "no", said)
    assert table.facts("door") == [(None, "the cat", False)]
    assert table.tell("the cat", "hint").endswith(f"We saw the cat behind a door {place}.")


@pytest.mark.parametrize(("lang", "shrug"), [("en", "sorry, I can't tell"), ("de", "das weiß ich leider nicht")])
def test_a_table_that_knows_no_door_is_soon_not_asked(lang, shrug):
    table = family(lang=lang)
    for asks_for_the_door in (True, True, False):
        table.send(shrug, shrug, "right", *[shrug] * asks_for_the_door)
    assert [door[::2] for door in table.facts("door")] == [(None, True)] * 3 and not table.of("refused")


def test_a_table_at_which_nobody_sees_is_told_that_it_needs_eyes():
    assert "Someone who can see" in family("Anna", checklist=True).transcript
    assert "Someone who can see" not in family(checklist=True).transcript


@pytest.mark.parametrize(
    ("lang", "not_yet", "done"),
    [("en", "we're not ready yet", "they're all shuffled"), ("de", "haben wir noch nicht", "haben wir gemacht")],
)
def test_the_checklist_waits_until_a_step_is_done(lang, not_yet, done):
    table = family(lang=lang, checklist=True)
    table.send(not_yet)
    assert table.question[1] == "ready" and not table.of("refused")
    table.send(done)
    assert table.question[1] == "yes-no" and table.state.prepared


@pytest.mark.parametrize(("answer", "sought"), [("doggy!", "a doggy"), ("a cow", None), ("I don't know", None)])
def test_a_new_word_is_confirmed_by_saying_it_again(answer, sought):
    table = family()
    table.send("a doggy", answer)
    assert table.state.noted.sought == sought and not table.of("refused")
