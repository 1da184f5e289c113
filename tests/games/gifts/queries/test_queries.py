import re
import statistics

import pytest

from assistant.games.gifts.computer.trial import solo
from assistant.games.gifts.rules.scoring import tally
from assistant.games.gifts.sheets import load_sheet
from assistant.store.home import Home
from tests.support.gifts import on_pebble, openings, play_greedily, saved_game, spoken, start
from tests.support.gifts_listener import play_by_ear
from tests.support.gifts_players import greedy

UNDER_WAY = ("roll 1 3 4 5", "recruit Astrid 5", "harbour North", "visit 1 3")


@pytest.mark.parametrize(
    ("english", "german", "answer"),
    [
        (
            "What can I do with the four?",
            "Was kann ich mit der Vier machen?",
            "The 4 fits house 2. Then a 4 is missing. The 4 fits Leif. Then a 2 is missing.",
        ),
        (
            "What can I do with the one?",
            "Wo passt die Eins?",
            "The 1 fits nowhere. The joker nudge turns the 1 into 2. That fits Leif.",
        ),
        ("What can I do with the two?", "Wo passt die Zwo?", "You have no 2. It would fit Leif."),
        (
            "Where am I?",
            "Wo bin ich?",
            "You landed at harbour North. Your last stop was road 1. 3 places are within reach. "
            "House 2 needs two fours. House 3 needs no die. House 4 needs a 1 and a 6. "
            "It wants 3 gifts, more than you have.",
        ),
        ("What's next to house four?", "Was liegt neben Haus vier?", "House 4. Next to it: house 5 and harbour North."),
        ("What does Leif need?", "Was braucht Leif?", "Leif needs a 2 and a 4. Leif brings 3 gifts and 3 slots."),
        (
            "How do I get to the nearest muffin?",
            "Wie komme ich zum nächsten Muffin?",
            "The nearest muffin is at house 3. It is within reach. House 3 needs no die. A visit costs 1 gift. "
            "It brings 2 cookies, 1 muffin and 3 joy.",
        ),
        (
            "How do I get to five?",
            "Wie komme ich zu Haus fünf?",
            "The whole way takes 3 dice and 3 gifts. First house 4, with a 1 and a 6. Then house 5, with a 6.",
        ),
        (
            "How many gifts do I have?",
            "Wie viele Geschenke habe ich?",
            "You have 2 gifts. 2 slots are free for thanks.",
        ),
        ("How far to the next bonus?", "Nächster Bonus?", "Another 3 joy, and joy is worth 10 points."),
        ("What's the score?", "Wie steht es?", "Ada has 0 points. Ben has 0 points."),
        ("What did Ben do?", "Was hat Spieler zwei gemacht?", "Ben has not moved yet."),
        (
            "What happened?",
            "Was ist passiert?",
            "In round 1. Ada recruited Astrid with a 5. Ada landed at harbour North. Ada finished road 1.",
        ),
    ],
)
def test_a_question_is_answered_and_changes_nothing(english, german, answer):
    tables = {lang: on_pebble(*UNDER_WAY, players=("Ada", "Ben"), lang=lang) for lang in ("en", "de")}
    assert spoken(tables["en"].send(english)) == answer
    options, records = tables["de"].options, tables["de"].journal.records
    assert spoken(tables["de"].send(german))
    assert (tables["de"].options, tables["de"].journal.records, tables["de"].of("refused")) == (options, records, [])


def test_a_long_answer_stops_after_four_and_the_rest_lapses_with_a_move():
    table = start(dice="told")
    table.send("roll 1 2 3 5")
    told = spoken(table.send("who can I recruit"))
    assert "Olaf" in told and "Magnus" not in told and told.endswith("There are 2 more. Say: tell me more.")
    assert spoken(table.send("tell me more")).startswith("Magnus needs 1, 2 and 6.")
    table.send("who can I recruit", "recruit Magnus 1")
    assert spoken(table.send("tell me more")).startswith("That was all.")


def test_between_rounds_a_question_about_the_sheet_asks_whose():
    table = on_pebble("roll 1 1 1 5", "done", "yes", "recruit Astrid 5", "done", players=("Ada", "Ben"))
    assert spoken(table.send("how many gifts")) == "Whose sheet: Ada or Ben?"
    assert spoken(table.send("Ben")).startswith("You have 2 gifts.")
    assert "Ada placed nothing." in spoken(table.send("what did Ada do"))
    assert table.ask.expect == "roll"


def test_whose_sheet_is_asked_only_if_it_matters_and_never_holds_the_game_up():
    table = on_pebble(players=("Ada", "Ben"))
    assert spoken(table.send("how many gifts")).startswith("You have no gifts.")
    table.send("roll 1 1 1 5", "done", "yes", "recruit Astrid 5", "done", "how many gifts")
    assert table.options == ["player Ada", "player Ben"]
    assert "Ben has 0 points" in spoken(table.send("what's the score"))
    table.send("how many gifts", "two threes, a one and a five")
    assert (table.ask.expect, table.of("roll")[-1]["dice"], table.of("refused")) == ("placement", [1, 3, 3, 5], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "question", "answer"),
    [
        ("en", "What's next to house seven?", "Road 7 (Beach). Next to it: house 9"),
        ("de", "Was liegt neben Haus sieben?", "Straße 7 (Strand). Daneben: Haus 9"),
        ("en", "What do I need for Leif?", "Leif needs a 2 and a 4."),
        ("en", "Where's the closest cookie?", "The nearest cookie is at"),
        ("en", "Whose turn is it?", "It is Ada's turn."),
        ("de", "Wie steht's?", "Ada hat 0 Punkte."),
    ],
)
def test_questions_as_people_put_them(lang, question, answer):
    table = start(lang=lang, dice="told")
    table.send(*UNDER_WAY)
    assert answer in spoken(table.send(question))


def test_walking_the_map_makes_no_move():
    table = start(dice="told")
    table.send("roll 1 3 4 5")
    game, options = saved_game(table), table.options
    assert "Next to it: road 1 (Bridge) and house 2 (Dairy)." in spoken(table.send("walk the map"))
    assert "House 2 (Dairy) needs a 1. A visit costs 1 gift. It brings 2 milk." in spoken(table.send("the dairy"))
    assert "House 3 (Farm) needs" in spoken(table.send("three"))
    assert "House 2 (Dairy) needs" in spoken(table.send("go back"))
    assert "Leif needs a 2 and a 4." in spoken(table.send("what does Leif need"))
    assert table.ask.expect == "walk"
    table.send("go to the castle", "stop walking")
    assert (saved_game(table), table.options, table.of("refused")) == (game, options, [])


def test_status_gives_round_turn_dice_and_scores():
    status = spoken(on_pebble(*UNDER_WAY).send("where are we"))
    assert status.startswith("Round 1 of 10. It is Ada's turn. You have a 1 and a 4. You have 2 gifts.")


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_each_hint_can_be_said_back_and_has_a_reason(lang):
    table = start(lang=lang, seed=3)
    while table.running:
        if table.ask.expect in ("placement", "thanks"):
            move, reason = spoken(table.send("ask hint")).partition(": ")[2].split(". ", 1)
            assert len(reason.split()) >= 3
            table.send(move)
        else:
            table.send(table.options[0])
    assert not table.of("refused")
    assert table.of("end")[0]["scores"]["Ada"] > 80


def test_a_table_can_keep_hints_for_its_children(home):
    Home(home).change_needs("Mia", child=True)
    table = on_pebble("roll 1 1 1 5", players=("Ada", "Mia"), hints=False)
    assert "without hints for you" in spoken(table.send("hint"))
    assert "put the 5 on Astrid" in spoken(table.send("done", "yes", "hint"))


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("island", ["small", "standard"])
def test_a_child_hears_short_varied_sentences_whatever_is_asked(home, lang, island):
    Home(home).change_needs("Mia", child=True, hints=island == "small")
    table = start(("Mia",), lang, seed=8, sheet=island, computer="gentle", lesson=island == "small")
    heard = []

    def ask_everything():
        ask = table.ask
        heard.append(ask.help)
        if ask.expect == "placement" and len(table.of("move")) % 7 == 0:
            heard.extend(
                ask.near_misses.why_not(miss) for miss in ask.near_misses.choices if miss.command not in table.options
            )
            for choice in ask.choices:
                if choice.command.startswith("ask") and choice.command != "ask walk":
                    heard.extend(step.text for step in choice.value.run())

    play_greedily(table, ask_everything)
    sentences = {sentence for text in (*table.said, *heard) for sentence in re.split(r"[.!?]", text)}
    assert sorted(sentence for sentence in sentences if len(sentence.split()) > 12) == []
    greetings = {re.sub(r"\d.*", "", text) for text in openings(table, "Mia")}
    assert len(greetings) >= 3 and all("Mia" in text for text in greetings)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_listener_who_knows_only_what_was_said_scores_half_of_greedy(lang):
    seeds, scores, lengths = range(3), [], []
    for seed in seeds:
        table = start(lang=lang, seed=seed)
        play_by_ear(table, lang)
        assert not table.of("refused")
        scores.append(table.of("end")[0]["scores"]["Ada"])
        lengths += [len(text.split()) for text in openings(table, "Ada")]
    greedy_mean = statistics.mean(tally(solo(load_sheet("standard"), greedy, seed)).points for seed in range(100))
    assert statistics.mean(scores) >= greedy_mean / 2
    assert statistics.mean(lengths) < 30
