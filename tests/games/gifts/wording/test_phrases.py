import functools
import itertools
import random

import pytest

from assistant.dialogue.meanings import Meant
from assistant.games.gifts.game import GAME as gifts
from assistant.games.gifts.sheets import load_sheet
from assistant.games.gifts.talk import questions
from assistant.games.gifts.wording.names import Naming
from assistant.stage.standing import vocabulary_for
from assistant.store.home import Home
from assistant.words import Words
from assistant.words.spelling import spoken as spelled
from tests.support.gifts import PEBBLE, on_pebble, saved_game, spoken, start
from tests.support.sheets import made_up_sheet
from tests.support.switch import all_paths, assert_within_budget, select


@functools.cache
def vocabulary(lang, expect):
    return vocabulary_for(lang, gifts.sample_question(Words(lang), expect))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("english", "german", "command"),
    [
        ("put the six on Freya", "leg die Sechs auf Freya", "recruit Freya 6"),
        ("recruit Viking four with a three", "rekrutiere Wikinger vier mit einer Drei", "recruit Olaf 3"),
        ("recruit Olaf please", "Olaf rekrutieren", "recruit Olaf 3"),
        ("visit house two with the one", "besuche Haus zwo mit der Eins", "visit 2 1"),
        ("four on the farm", "die Vier auf den Bauernhof", "visit 3 4"),
        ("go to the cottage", "besuche die Hütte", "visit 4"),
        ("nudge the three up", "schubs die Drei hoch", "joker nudge 3 to 4"),
        ("nudge the six to a five", "schubse die Sechs auf Fünf", "joker nudge 6 to 5"),
        ("turn the four over", "dreh die Vier um", "joker flip 4"),
        ("add four and one", "vier plus eins", "joker add 1 4"),
        ("turn six and one into a two", "mach aus sechs und eins eine Zwei", "joker wild 1 6 to 2"),
        ("I'm done", "ich bin fertig", "done"),
    ],
)
def test_each_kind_of_placement_has_natural_phrases(english, german, command):
    for lang, phrase in (("en", english), ("de", german)):
        assert vocabulary(lang, "placement").understand(phrase).choice.command == command


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "phrase", "dice"),
    [
        ("en", "two threes, a one and a six", "1 3 3 6"),
        ("en", "a five and three twos", "2 2 2 5"),
        ("en", "four fours", "4 4 4 4"),
        ("en", "I rolled six two two one", "1 2 2 6"),
        ("de", "zwei Dreien, eine Eins und eine Sechs", "1 3 3 6"),
        ("de", "zwo Sechser und zwo Einser", "1 1 6 6"),
        ("de", "fünf zwo drei eins", "1 2 3 5"),
    ],
)
def test_a_roll_can_be_told_in_many_ways(lang, phrase, dice):
    assert vocabulary(lang, "roll").understand(phrase).choice.command == f"roll {dice}"


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_roll_is_understood_in_any_order(lang):
    for dice in itertools.product("123456", repeat=4):
        assert vocabulary(lang, "roll").understand(" ".join(dice)).choice.command == f"roll {' '.join(sorted(dice))}"
    for typed in ("roll 6 3 1 3", "6313"):
        assert on_pebble(typed, lang=lang).of("roll")[0]["dice"] == [1, 3, 3, 6]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("expect", ["roll", "placement"])
def test_every_label_means_its_own_choice_and_no_phrase_means_another(lang, expect):
    known = vocabulary(lang, expect)
    for choice in known.choices + known.standing:
        assert known.understand(choice.label) == Meant(choice)
        for phrase in choice.phrases:
            meant = known.understand(spelled(lang, phrase))
            if choice.command == "help" and meant.choice in known.ask.asides:
                continue  # the game knows a better answer to "what can I do"
            assert choice in ([meant.choice] if isinstance(meant, Meant) else meant.choices), phrase


@pytest.mark.slow
def test_the_english_model_knows_every_word_of_both_islands():
    import vosk

    from assistant.store import models

    model = vosk.Model(str(models.find(models.name_for("hearing", "en"))))
    small = questions.asides(Naming(Words("en"), load_sheet("small")), [], print, print, print)
    known = [vocabulary("en", "roll"), vocabulary("en", "placement")]
    choices = [*small, *(choice for one in known for choice in one.choices + tuple(one.near_misses))]
    words = {word for phrase in known[0].spoken_phrases(choices) for word in phrase.split()}
    assert [word for word in words if model.vosk_model_find_word(word) < 0] == []


@pytest.mark.parametrize(("lang", "phrase"), [("en", "harbour two"), ("en", "south"), ("de", "Hafen Süd")])
def test_a_harbour_is_spelled_alike_in_both_languages(lang, phrase):
    table = start(lang=lang, dice="told")
    table.send("roll 1 1 1 5", "recruit Astrid 5", phrase)
    assert table.of("move")[-1]["command"] == "harbour South"


def test_part_of_a_command_is_completed_by_a_question():
    table = on_pebble("roll 1 2 4 6")
    assert "Put the 2 on Leif or put the 4 on Leif?" in spoken(table.send("recruit Leif"))
    table.send("the four")
    assert table.of("move")[-1]["command"] == "recruit Leif 4"


def test_an_owners_joker_can_be_said_by_name_or_number():
    sheet = PEBBLE | {"jokers": ["flip", "Twice", "Twice"], "joker": [{"name": "Twice", "rule": "double"}]}
    table = on_pebble("roll 1 1 2 6", "twice one to two", sheet=sheet)
    assert "Twice turns a 1 into a 2, for example." in spoken(table.send("twice 2 to 3"))
    table.send("joker two, two into four")
    assert [event["command"] for event in table.of("move")] == ["joker Twice 1 to 2", "joker Twice 2 to 4"]
    assert "already used" in spoken(table.send("twice 2 to 4"))


ASHORE = ("recruit Astrid 5", "harbour North")


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ((), "harbour North", "You need a Viking first. Recruit Astrid with a 5."),
        ((), "visit 1 3", "You need a Viking first. Recruit Astrid with a 5."),
        ((), "recruit Leif 2", "You have no 2. You have 1, 3, 4 and 5. The 5 recruits Astrid."),
        ((), "recruit Astrid 4", "Astrid needs a 5. The 4 fits Leif."),
        ((), "joker add 4 5", "The joker cannot do that. Add joins two dice into their sum, up to 6."),
        ((), "use the wild joker to get a two", "Say which dice the joker is for."),
        ((), "joker nudge 1 to 3", "The joker cannot do that. Nudge makes a die one higher or lower."),
        ((), "joker add 1 1", "You have only one 1."),
        ((), "roll", "This round is still under way."),
        (("joker flip 1",), "flip", "You have already used the joker flip. You still have nudge, add and wild."),
        (ASHORE[:1], "visit 1 3", "Choose a harbour first: North or South."),
        (ASHORE, "recruit Astrid", "Astrid is already with you. The 3 finishes road 1."),
        (ASHORE, "harbour South", "You landed at harbour North, and that is for good."),
        (ASHORE, "visit 2 4", "House 2 is out of reach. Finish road 1 first."),
        (ASHORE, "visit 4 1", "House 4 wants 3 gifts, and you have 2. Recruit Leif with a 2 and a 4."),
        ((*ASHORE, "visit 1 3"), "visit 1", "Road 1 is already finished."),
        ((*ASHORE, "visit 1 3"), "visit 3 4", "House 3 needs no die. Just say: visit 3."),
        ((*ASHORE, "visit 1 3", "visit 3", "yes"), "keep milk", "First choose what to keep: cookie or muffin."),
    ],
)
def test_a_refusal_says_why_and_what_would_work(before, line, why):
    table = on_pebble("roll 1 3 4 5", *before)
    game, ask = saved_game(table), table.of("ask")[-1]
    table.send(line)
    assert table.of("refused")[0]["why"].startswith(why)
    assert (saved_game(table), table.events[-1]["options"]) == (game, ask["options"])


def test_told_dice_are_refused_at_a_virtual_table():
    assert "I throw the dice" in spoken(start().send("roll 6 6 6 6"))


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_illegal_command_has_a_reason_and_a_switch_reaches_every_choice(lang):
    chance, table = random.Random(lang), start(("Ada", "Ben"), lang, dice="told")
    while table.running:
        ask, options = table.ask, table.options
        assert_within_budget(all_paths(table))
        illegal = [miss for miss in ask.near_misses.choices if miss.command not in options]
        for miss in chance.sample(illegal, min(12, len(illegal))):
            assert ask.near_misses.why_not(miss).endswith(".")
        weights = [1 if option.startswith(("joker", "done")) else 99 for option in options]
        table.send(chance.choices(options, weights)[0] if options else " ".join(chance.choices("123456", k=4)))
    assert not table.of("refused")


def test_one_switch_tells_a_roll_asks_a_question_and_moves(home):
    Home(home).change_needs("Ada", input="one-switch")
    table = start(dice="told")
    for command in ("roll 2 5 6 6", "ask survey place 20", "joker wild 6 6 to 4", "recruit Leif 4"):
        select(table, command)
    assert "The whole way takes" in spoken(table.events)
    assert saved_game(table).current.board.dice == (2, 5)


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["standard", made_up_sheet(60)], ids=["standard", "sixty places"])
def test_a_full_table_keeps_the_switch_budget_from_the_walk_to_the_totals(sheet):
    table = start(("Ada", "Ben", "Cem", "Dan", "Eva", "Pia"), dice="told", paper=["Pia"], minutes=1, sheet=sheet)
    for line in ("roll 2 3 4 5", "recruit Astrid 5" if sheet == "standard" else "hint", "walk the map", "stop walking"):
        assert_within_budget(all_paths(table))
        table.send(line)
    table.wait(61)
    while table.running:
        assert_within_budget(all_paths(table))
        table.send("done" if table.ask.expect == "placement" else table.options[0])
    assert "total" in {event["expect"] for event in table.of("ask")}
