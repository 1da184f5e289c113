import pytest

from assistant.dialogue import Problem
from assistant.games.gifts.game import GAME as gifts
from assistant.store import paths
from assistant.store.home import Home
from tests.support.gifts import PEBBLE, on_pebble, play_greedily, resume, saved_game, spoken, start
from tests.support.hosting import Driver

ASHORE = ("roll 3 4 4 5", "recruit Astrid 5", "harbour North")


def facts(events):
    return [{key: value for key, value in e.items() if key != "t"} for e in events if e["event"] not in ("say", "ask")]


def test_a_round_gives_the_documented_events():
    table = on_pebble(players=("Ada", "Ben"), sheet=PEBBLE | {"jokers": ["flip"]})
    assert (table.ask.expect, table.ask.player, table.options) == ("roll", "Ada", [])
    assert facts(table.send("six five one one")) == [
        {"event": "roll", "round": 1, "dice": [1, 1, 5, 6]},
        {"event": "turn", "player": "Ada"},
    ]
    assert table.options == ["recruit Astrid 5", "joker flip 6", "joker flip 5", "joker flip 1", "done"]
    assert facts(table.send("put the five on Astrid", "done", "yes")) == [
        {"event": "move", "player": "Ada", "command": "recruit Astrid 5"},
        {"event": "turn", "player": "Ben"},
    ]


@pytest.mark.parametrize(("lang", "warning"), [("en", "still visit house 3, with no die"), ("de", "Haus 3 besuchen")])
def test_done_warns_of_a_house_that_needs_no_die(lang, warning):
    table = on_pebble("roll 3 5 5 5", "recruit Astrid 5", "harbour North", "visit 1 3", "done", lang=lang)
    assert table.ask.expect == "yes-no" and warning in table.ask.prompt
    table.send("no")
    assert "visit 3" in table.options


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "sorry, I meant the four on house two"),
        ("en", "oh wait, no, I meant house four"),
        ("de", "ich meinte die Vier auf Haus zwei"),
    ],
)
def test_a_correction_after_a_move_is_no_further_move(lang, words):
    table = on_pebble(*ASHORE, "visit 1 3", lang=lang)
    assert "visit 2 4" in table.options and not facts(table.send(words))
    table.send("yes")
    assert "visit 1 3" in table.options


@pytest.mark.parametrize(("lang", "words"), [("en", "what about house two?"), ("de", "was ist mit Haus zwei?")])
def test_wondering_about_a_place_spends_no_die(lang, words):
    table = on_pebble(*ASHORE, "visit 1 3", lang=lang)
    assert not facts(table.send(words))
    assert facts(table.send("yes"))[0]["command"] == "visit 2 4"


def test_a_correction_within_one_line_mends_that_line():
    table = on_pebble(*ASHORE, "visit 1 3")
    assert facts(table.send("four on house three, I meant house two"))[0]["command"] == "visit 2 4"


def test_a_player_with_no_legal_move_is_told_and_not_asked():
    table = on_pebble(sheet=PEBBLE | {"jokers": []})
    events = table.send("roll 1 1 3 3")
    assert [event["event"] for event in facts(events)] == ["roll", "turn"]
    assert "The dice are 1, 1, 3 and 3. Ada, no die fits" in spoken(events)
    assert table.ask.expect == "roll"


def test_several_placements_fit_in_one_breath_even_across_a_question():
    table = on_pebble("roll 3 4 4 5", "five on Astrid, harbour North, then visit 1 and visit 3 and the 4 on Leif")
    assert table.ask.expect == "yes-no"
    table.send("yes")
    assert (table.ask.expect, table.options) == ("thanks", ["keep cookie", "keep muffin"])
    table.send("the muffin")
    moves = ["recruit Astrid 5", "harbour North", "visit 1 3", "visit 3", "recruit Leif 4"]
    assert [event["command"] for event in table.of("move")] == moves


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "recruit Leif with a four and a two, harbour North, visit 1, put two fours on house two"),
        ("de", "die Vier und die Zwei auf Leif, Hafen eins, besuche 1, besuche Haus zwei mit zwei Vieren"),
    ],
)
def test_several_dice_go_on_one_target_as_one_command(lang, line):
    first, _, last = line.rpartition(", ")
    table = on_pebble("roll 2 3 4 6", first, "done", "yes", "roll 4 4 6 6", last, lang=lang)
    moves = ["recruit Leif 4", "recruit Leif 2", "harbour North", "visit 1 3", "visit 2 4", "visit 2 4"]
    assert sorted(event["command"] for event in table.of("move")) == sorted(moves)
    assert spoken(table.send("undo")).count(" 2.") >= 2
    assert saved_game(table).current.board.dice == (4, 4, 6, 6)


def test_dropping_a_usable_die_is_warned_of_and_no_changes_nothing():
    table = on_pebble("roll 1 1 3 5")
    options = table.options
    assert "The 5 still fits Astrid. End your turn anyway?" in spoken(table.send("done"))
    assert table.options == ["yes", "no"]
    table.send("no")
    assert table.options == options
    table.send("done", "yes")
    assert table.ask.expect == "roll"


def test_a_die_that_fits_behind_a_harbour_is_warned_of_too():
    table = on_pebble("roll 3 3 3 5", "recruit Astrid 5")
    assert "harbour North. The 3 still fits road 1." in spoken(table.send("done"))


def test_a_roll_told_in_mid_turn_is_explained():
    table = on_pebble("roll 1 1 3 5", "recruit Astrid 5")
    assert "still under way" in spoken(table.send("roll 1 3 3 6"))


def test_lost_thanks_are_warned_of_and_named():
    table = on_pebble("roll 1 1 5 6", "recruit Astrid 5", "harbour South")
    assert "gives 3 muffins. You have only 2 free slots." in spoken(table.send("visit 5 6"))
    assert "You get 2 muffins. There is no room for 1 muffin." in spoken(table.send("yes"))


def test_the_final_score_is_told_item_by_item():
    table = on_pebble(*ASHORE, "visit 1 3", "visit 3", "yes", "keep muffin", "done", "yes", players=("Ada",))
    for _ in range(9):
        table.send("roll 3 3 3 3", "done")
    assert "For 1 cookie: 5 points. For 1 muffin: 6 points. For 3 joy: 10 points. That makes 21" in spoken(table.events)
    assert facts(table.events[-1:]) == [{"event": "end", "winners": ["Ada"], "scores": {"Ada": 21}}]
    assert table.journal.result == {
        "winners": ["Ada"],
        "scores": {"Ada": 21},
        "players": ["Ada"],
        "options": {"paper": []},
    }
    retold = spoken(Driver(lambda stage: gifts.retell(stage, table.journal)).events)
    assert "landed at harbour North" in retold and "21 points" in retold


def test_paper_players_are_waited_for_and_tell_their_totals():
    Home(paths.home()).change_needs("Pia", paper=True)
    table = start(("Pia", "Ada", "Pit"), paper=["pit"])
    table.send("roll")
    assert "The dice are" in spoken(table.events)
    while table.ask.expect != "total":
        table.send("done" if table.ask.expect == "placement" else table.options[0])
    assert "Wait for Pia and Pit to mark their papers." in spoken(table.events)
    assert {event["player"] for event in table.of("turn")} == {"Ada"}
    assert "This island has only 9 milk" in spoken(table.send("forty"))
    table.send("seven", "none", "3 muffins", "undo", "2 muffins")
    table = resume(table)
    table.send("six", "0", "1", "0", "0")
    assert table.of("end")[0]["scores"] == {"Pia": 28 + 15 + 12 + 25, "Ada": 0, "Pit": 5}


@pytest.mark.parametrize("level", ["gentle", "strong"])
def test_a_computer_player_announces_each_move_and_is_never_asked(level):
    table = start(("Rudolph",), computer=level, sheet="small")
    play_greedily(table)
    assert {event["player"] for event in table.of("ask")} == {"Rudolph"}
    moves = [at for at, event in enumerate(table.events) if event["event"] == "move" and event["player"] == "Comet"]
    assert len(moves) > 10
    assert all(table.events[at + 1]["text"].startswith("Comet") for at in moves)
    assert table.of("end")[0]["scores"]["Comet"] > 0


def test_players_join_and_leave():
    table = on_pebble("roll 1 1 3 3", "add a player", "Cem", "yes", players=("Ada", "Ben"))
    events = table.send("remove a player", "Ada", "yes")
    assert facts(events) == [{"event": "turn", "player": "Ben"}]
    table.send("done")
    assert table.ask.player == "Cem"
    assert list(saved_game(resume(table)).scores) == ["Ben", "Cem"]


def test_the_last_person_cannot_leave():
    assert "cannot leave" in spoken(on_pebble().send("remove a player"))


def test_a_time_limit_ends_on_a_full_round_and_counts_across_a_resume():
    table = on_pebble("roll 1 1 3 3", players=("Ada", "Ben"), minutes=2)
    table.wait(100)
    table.send("done", "done", "roll 1 1 3 3")
    table = resume(table)
    table.wait(30)
    assert "Time is up. We finish this round." in spoken(table.send("done"))
    assert table.ask.player == "Ben"
    assert "ends after round 2" in spoken(table.send("done"))
    assert table.of("end")[0]["winners"] == ["Ada", "Ben"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_lesson_plays_two_rounds_by_the_words_that_it_gives(lang):
    table = start(lang=lang, lesson=True)
    steps = 0
    while table.ask.expect == "lesson":
        if steps == 5:
            options, table = table.options, resume(table)
            assert table.options == options
        table.send(table.said[-1].partition(": ")[2])
        steps += 1
    assert (steps, table.of("refused"), table.of("move")) == (12, [], [])
    assert "21" in spoken(table.events)
    assert (table.ask.expect, saved_game(table).round) == ("roll", 0)


def test_a_skipped_lesson_stays_skipped():
    table = start(lesson=True)
    table.send("skip")
    assert resume(table).ask.expect == "roll"


def test_the_view_shows_the_crossings():
    view = on_pebble(*ASHORE, "visit 1 3", "visit 2 4", "joker flip 4").views[-1]
    (ada,) = view["players"]
    assert (view["kind"], view["turn"], view["dice"], ada["dice"]) == ("gifts", "Ada", [3, 4, 4, 5], [3])
    assert (ada["vikings"], ada["harbour"], ada["finished"]) == ([[], [2, 4]], 0, [1])
    assert ada["reach"][0] == {"number": 2, "wants": [4]}
    assert [joker["name"] for joker in ada["jokers"] if joker["used"]] == ["flip"]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("A", {"dice": "loaded"}),
        ("A", {"computer": "fierce"}),
        ("A", {"minutes": -1}),
        ("A", {"paper": "B"}),
        ("A", {"sheet": "nowhere.toml"}),
        ("ABCDEF", {"computer": "gentle"}),
        ("Aa", {}),
    ],
)
def test_bad_options_are_explained_and_save_nothing(players, options):
    stage = Driver(lambda stage: (step for step in ())).stage
    with pytest.raises(Problem) as caught:
        gifts.begin(stage, tuple(players), 1, options)
    assert stage.words.explain(caught.value).endswith(".")
    assert not any(stage.home.games.paths())
