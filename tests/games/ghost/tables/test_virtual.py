"""Whole dialogues at the virtual table, on the real host. Rule numbers are those of seeds/ghost.md."""

import json
import random

import pytest

from assistant.dialogue import Problem
from assistant.games.ghost import computer
from assistant.games.ghost.game import GAME as game
from assistant.games.ghost.rules.box import VIRTUAL
from assistant.games.ghost.virtual_lid.physics import Hall
from assistant.store import paths
from tests.support.ghost import Game, spoken
from tests.support.hosting import Driver

DOORS = [f"door {n}" for n in range(1, 14)]


def kinds(events):
    return [event["event"] for event in events if event["event"] != "say"]


def test_a_turn_gives_the_events_of_the_interface():
    table = Game()
    assert kinds(table.events) == ["table", "turn", "target", "ask"]
    assert table.question == ("Ada", "door", DOORS)
    door, sought = table.right_door(), table.of("target")[0]["motif"]
    assert kinds(table.find()) == ["door", "target", "ask"]
    assert table.facts("door") == [(door, sought, True)]
    assert f"Door {door}: {sought}. Right!" in table.said
    assert table.options == [option for option in DOORS if option != f"door {door}"]
    table.miss()
    assert table.question == ("Ada", "go", ["go"])
    assert kinds(table.send("go")) == [*["count"] * 11, "sunk", "turn", "target", "ask"]
    (sunk,) = table.of("sunk")
    assert (sunk["balls"] + sunk["left"], sunk["by"]) == (8, "virtual")
    assert table.question == ("Ben", "door", DOORS)


def test_rule_5_an_open_door_is_refused_at_no_cost():
    table = Game()
    door = table.right_door()
    table.find()
    before = table.state, table.question
    assert kinds(table.send(str(door))) == ["refused", "ask"]
    assert f"Door {door} is open already" in table.said[-1]
    assert (table.state, table.question) == before


@pytest.mark.parametrize(
    ("countdown", "numbers"),
    [("10", range(10, -1, -1)), ("5", range(5, -1, -1)), ("2x10", [*range(10, -1, -1)] * 2), ("off", [])],
)
@pytest.mark.parametrize("own", [False, True])
def test_rule_13_countdowns_of_the_table_or_of_a_player(countdown, numbers, own):
    table = Game(needs={"Ada": {"countdown": countdown}}) if own else Game(countdown=countdown)
    table.find(), table.miss(), table.send("go")
    assert [beat["n"] for beat in table.of("count")] == list(numbers)
    assert len(table.of("sunk")) == 1


def test_rule_10_and_12_twelve_doors_end_in_the_chest():
    table = Game(doors=12)
    table.find(12)
    assert table.of("door")[-1]["motif"] == "the chest"
    assert len({event["door"] for event in table.of("door")}) == 13
    assert "curls up in his chest" in table.transcript
    assert (table.events[-1]["event"], table.events[-1]["winners"], table.running) == ("end", ["Ada"], False)
    assert table.journal.result["winners"] == ["Ada"]


def test_rule_14_the_preview_reads_every_door():
    table = Game(preview=True)
    for door, card in enumerate(table.state.cards, 1):
        assert f"Door {door}: the {VIRTUAL[card]}." in table.said
    assert not any(door["open"] for door in table.views[-1]["doors"])


def test_the_previews_doors_are_shut_by_the_time_that_is_said(monkeypatch):
    open_at = {}

    def event(table, event):
        table.events.append(event)
        if event["event"] == "say" and table.views:
            open_at[event["text"]] = sum(door["open"] for door in table.views[-1]["doors"])

    monkeypatch.setattr(Game, "event", event)
    Game(preview=True)
    assert max(open_at.values()) == 13 and open_at["Now all doors are closed."] == 0


def test_no_hidden_card_reaches_a_listener_or_the_page():
    table = Game(needs={"Ada": {"hints": True, "detail": "detailed"}})
    table.find(), table.miss(), table.send("go", "status", "what happened", "help", "describe the picture")
    public = {event["motif"] for event in (*table.of("door"), *table.of("target"))}
    everything = json.dumps([table.events, table.views])
    assert {f"the {motif}" for motif in VIRTUAL if f"the {motif}" in everything} == public


def test_rule_16_a_door_is_taken_back_only_with_another_players_yes():
    table = Game()
    first = table.state
    table.miss(), table.send("undo")
    assert table.question == ("Ben", "yes-no", ["yes", "no"])
    table.send("no")
    assert table.question[0] == "Ben"
    table.send("undo", "yes")
    assert (table.state, table.question) == (first, ("Ada", "door", DOORS))
    assert table.of("target")[-1]["motif"] == table.of("target")[0]["motif"]
    assert kinds(table.send("undo")) == ["refused", "ask"]


def test_rule_16_a_rumble_is_never_repeated():
    table = Game()
    table.find(), table.miss(), table.send("go")
    before = table.state
    assert kinds(table.send("undo")) == ["refused", "ask"]
    assert table.state == before


def play_by_chance(table, chance, resume=False):
    """Gives all facts of a whole game, and the last table."""
    facts = []
    while table.running:
        if resume:
            asked, facts = table.question, facts + table.facts("door", "sunk")
            table = table.resumed()
            assert table.question == asked
        lucky = table.question[1] == "door" and chance.random() < 0.6
        table.send(f"door {table.right_door()}" if lucky else chance.choice(table.options))
    return facts + table.facts("door", "sunk"), table


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_same_seed_gives_the_same_game_though_it_is_resumed_at_every_question(seed):
    options = {"seed": seed, "doors": 5, "countdown": "5", "computer": "gentle" if seed else None}
    straight, ended = play_by_chance(Game(**options), random.Random(seed))
    broken, ended_too = play_by_chance(Game(**options), random.Random(seed), resume=True)
    assert len(straight) > 5 and broken == straight
    assert ended_too.of("end")[0]["winners"] == ended.of("end")[0]["winners"]


def test_resuming_recaps_and_undo_reaches_across_it():
    table = Game()
    table.find()
    door, motif, _ = table.facts("door")[0]
    table = table.resumed()
    assert f"Door {door}: {motif}. Right." in table.transcript and "Ben has 8 balls left." in table.transcript
    table.send("undo", "yes")
    assert table.resumed().options == DOORS


def test_a_move_is_on_disk_before_any_event_tells_of_it():
    table, saved = Game(), []
    table.event = lambda event: saved.append(len(table.state.hour.tries))
    table.find()
    assert set(saved) == {1}


@pytest.mark.parametrize(
    "record",
    [
        {"move": "Open", "facts": {"door": 14}, "by_itself": False, "at": 0},
        {"move": "Sink", "facts": {"balls": 8, "by": "virtual"}, "by_itself": False, "at": 0},
        {"move": "Open", "facts": [1], "by_itself": False, "at": 0},
        {"move": "Cheat", "facts": {}, "by_itself": False, "at": 0},
        {"undo": 9, "at": 0},
        {"undo": "all", "at": 0},
        {},
    ],
)
def test_a_record_that_does_not_replay_is_named_and_left_alone(record):
    table = Game()
    table.journal.append(record)
    before = table.journal.path.read_bytes()
    with pytest.raises(Problem) as raised:
        table.resumed()
    assert (raised.value.key, raised.value.values["line"]) == ("store.damaged_game", 3)
    assert table.journal.path.read_bytes() == before


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("Ada,ada", {}),
        ("a,b,c,d,e,f", {}),
        ("a,b,c,d,e", {"computer": "gentle"}),
        ("Ada", {"doors": 13}),
        ("Ada", {"countdown": "7"}),
        ("Ada", {"table": "kitchen"}),
        ("Ada", {"table": "camera"}),
        ("Ada", {"minutes": -1}),
        ("Ada", {"computer": "14"}),
    ],
)
def test_bad_options_save_no_game(players, options):
    with pytest.raises(Problem):
        Game(players, **options)
    assert not list(paths.home().rglob("*.jsonl"))


def test_what_happened_and_where_are_we():
    table = Game()
    table.find(), table.miss(), table.send("go"), table.find()
    first, second, third = (f"Door {door}: {motif}." for door, motif, _ in table.facts("door"))
    assert f"{first} Right. {second} No match. One ball rumbled" in table.tell("what happened")
    status = table.tell("where are we")
    assert table.of("target")[-1]["motif"] in status and third in status and "Ben has 8 balls left" in status
    assert second not in status


def test_a_child_has_a_goal_and_hints_of_her_own():
    table = Game("Ada,Mia", needs={"Mia": {"doors": 2, "hints": True}})
    assert kinds(table.send("hint")) == ["refused", "ask"]
    shown = table.state.cards.index((table.state.target + 1) % 12) + 1
    table.send(f"door {shown}")
    assert table.tell("hint").endswith(f"behind door {shown}.")
    table.find(2)
    assert table.of("end")[0]["winners"] == ["Mia"]


def test_a_goal_of_her_own_never_asks_more_than_the_table_does():
    table = Game("Ada,Mia", doors=3, needs={"Mia": {"doors": 4}})
    assert [player.goal for player in table.state.players] == [3, 3]


def test_a_childs_hint_never_leaves_the_right_door_out():
    table, forms = Game("Mia", needs={"Mia": {"hints": True}}), set()
    for door in range(1, 14):
        if door == table.right_door():
            continue
        table.send(f"door {door}")
        hint = table.tell("hint")
        named = str(table.right_door()) in hint.replace(",", "").rstrip(".").split()
        assert named != ("not behind" in hint), hint
        forms.add(named)
    assert forms == {True, False}


@pytest.mark.parametrize("agreed", [False, True])
def test_only_hints_that_the_table_agreed_to_look_at_hidden_cards(agreed):
    hits = 0
    for seed in range(12):
        table = Game(seed=seed, hints=agreed, needs={"Ada": {"hints": True}})
        hint = table.tell("hint")
        assert table.tell("hint") == hint  # asking again narrows nothing down
        hits += str(table.right_door()) in hint.replace(",", "").rstrip(".").split()
    assert hits == 12 if agreed else hits < 7


def test_the_little_ghost_remembers_only_the_latest_shown_cards():
    shown, closed = ((4, 9), (5, 1), (6, 2), (7, 3)), range(1, 14)

    def picks(memory):
        return {computer.choose_door(shown, memory, 9, closed, random.Random(seed)) for seed in range(200)}

    assert picks(4) == {4}
    assert picks(3) == set(closed) - {5, 6, 7}
    assert picks(0) == set(closed)


def test_a_better_memory_wins_sooner():
    def doors_until_it_wins(memory):
        table = Game("Ada", computer=memory, preview=True, doors=4)
        while table.running and len(table.of("door")) < 30:
            table.miss()
        return len(table.of("door"))

    assert doors_until_it_wins("strong") == 1 + 4
    assert doors_until_it_wins("gentle") > 20


def test_the_little_ghost_steers_the_lid_better_than_luck_but_not_perfectly():
    def unsteered(seed):
        hall = Hall(3, seed)
        hall.run_until(10)
        return hall.sunk

    steered = sum(computer.rumble(3, random.Random(seed)) for seed in range(30))
    assert 1.5 * sum(map(unsteered, range(30))) < steered < 0.8 * 90


def test_undo_takes_back_the_little_ghosts_turn_too():
    table = Game("Ada", computer="clever")
    assert "Playing: Ada. The little ghost plays too." in table.transcript
    first = table.state
    table.miss()
    assert [event["player"] for event in table.of("turn")] == ["Ada", "Little Ghost", "Ada"]
    table.send("undo", "yes")
    assert table.state == first


def test_the_ghost_rumbles_for_a_player_who_wants_a_helper():
    table = Game(needs={"Ada": {"lid": "helper"}})
    table.find(), table.miss()
    assert "rumbles for you" in table.said[-1]
    assert kinds(table.send("go"))[0] == "sunk"


def test_rule_18_players_join_and_leave():
    table = Game()
    table.send("add a player", "Cy", "yes", "remove a player", "Ada")
    assert table.question[0] == "Ben"
    table.miss()
    assert table.resumed().question[0] == "Cy"
    assert "cannot leave" in Game("Ada").tell("remove a player")
    assert "At most 5" in Game("a,b,c,d,e").tell("new player")


def test_rule_17_time_counts_across_sittings_and_ends_on_a_full_round():
    table = Game(minutes=1)
    table.wait(40), table.find()
    table = table.resumed()
    table.wait(25), table.miss()
    assert "last round" in table.tell("go")
    ending = spoken(table.miss())
    assert "Time is up" in ending and "Ben has 8 balls left" in ending
    assert table.of("end")[0]["won_by"] == "time"


def test_the_lesson_teaches_each_thing_when_it_comes_up_and_once():
    table = Game(lesson=True)
    assert "13 doors hide 13 pictures" in table.transcript and "stays open" not in table.transcript
    assert "stays open" in spoken(table.find())
    assert "stays open" not in spoken(table.find())
    assert "You need no lid" in spoken(table.miss())
    table = Game(lesson=True)
    table.send("skip the lesson")
    assert "stays open" not in spoken(table.find())


def test_a_saved_game_is_retold():
    table = Game(doors=2)
    table.miss(), table.find(2)
    told = " ".join(Driver(lambda stage: game.retell(stage, table.journal)).said)
    assert all(f"Door {door}: {motif}." in told for door, motif, _ in table.facts("door"))
    assert "Ben wins" in told
