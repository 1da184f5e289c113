"""What a joined phone is told, and what it can and cannot do."""

import json

import pytest

from assistant.dialogue import Say, Show, Wait, ask
from assistant.menu.main import with_way_to_menu
from assistant.menu.sessions import play_new, play_saved
from assistant.phones.table import GONE_SECONDS, NOBODY_SECONDS
from assistant.stage.questions import yes_no
from assistant.store import paths
from assistant.store.home import Home
from assistant.store.settings import LastTable
from tests.support.phones import Client, Phone, Table


@pytest.fixture
def gifts():
    with Table("gifts", sheet="small") as table:
        yield table


@pytest.fixture
def ghost():
    Home(paths.home()).change_needs("Ada", child=True, hints=True)
    with Table("ghost", table="virtual") as table:
        yield table


def stored():
    return {file: file.read_bytes() for file in paths.home().rglob("*.json*")}


def test_a_seat_is_told_its_options_and_hints_in_its_language_and_the_table_stays_quiet(gifts):
    ben = gifts.seat("Ben", "de")
    gifts.send("roll")
    said, question = len(gifts.said), gifts.ask
    ben.type("Tipp")
    ben.tap("recruit Astrid 5")
    assert ben.told[0] == "Ada würfelt." and ben.told[2].startswith("Mein Tipp")
    assert [line for line in ben.heard if "1, 2, 5 und 6" in line] == ["Die Würfel zeigen 1, 2, 5 und 6."]
    assert (gifts.said[said:], gifts.ask) == ([], question)
    assert [(move["player"], move["command"]) for move in gifts.of("move")] == [("Ben", "recruit Astrid 5")]
    assert gifts.events[-1]["expect"] == "together" and ben.state["view"]["turn"] == "Ben"


def test_a_phone_that_joins_in_mid_round_gets_the_dice_at_once(gifts):
    gifts.send("roll", "recruit Astrid 5")
    assert "recruit Astrid 5" in gifts.seat("Ben").moves
    assert "recruit Astrid 5" not in gifts.of("ask")[-1]["waiting"]["Ada"]["options"]


def test_a_move_is_on_disk_before_any_page_shows_it(gifts):
    ben, saved_when_shown = gifts.seat("Ben"), []
    gifts.send("roll")
    show = ben.page.show
    ben.page.show = lambda view: (saved_when_shown.append(b"Astrid 5" in b"".join(stored().values())), show(view))
    ben.tap("recruit Astrid 5")
    assert saved_when_shown == [True]


def test_only_the_leaders_phone_rolls(gifts):
    ada, ben = gifts.seat("Ada"), gifts.seat("Ben")
    ben.type("roll")
    assert (ben.moves, gifts.of("roll")) == ([], [])
    ada.tap("roll")
    assert gifts.said[-1] == "Round 1. The dice are 1, 2, 5 and 6." == ben.overheard[-1]


def test_the_table_waits_kindly_and_ever_more_rarely(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll", "done", "yes")
    assert gifts.said[-1] == "Ben is still placing."
    for _ in range(20):
        gifts.wait(10)
        ben.send({}, "/alive")
    assert gifts.said[-3:] == ["Ben is still placing.", *["We are waiting for Ben. There is no hurry."] * 2]


def test_the_table_can_do_what_the_phone_can_and_takes_over_when_it_is_away(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll", "Ben: recruit Leif 2", "Ada: done", "Ada: yes")
    assert "recruit Leif 2" not in ben.moves
    gifts.wait(GONE_SECONDS + 1)
    assert "Ben's phone is away. Ben can play on at the table." in gifts.said and gifts.ask.player == "Ben"
    ben.tap("recruit Astrid 5")
    assert "Ben's phone is back." in gifts.said and len(gifts.of("move")) == 2


def test_undo_on_a_phone_and_at_the_table_leave_each_other_alone(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll", "recruit Leif 2")
    ben.tap("undo", "recruit Astrid 5")
    assert "recruit Leif 2" not in gifts.ask.options
    gifts.send("undo", "undo")
    assert "recruit Leif 2" in gifts.ask.options and "recruit Astrid 5" not in ben.moves
    ben.tap("undo")
    assert "recruit Astrid 5" in ben.moves


FORBIDDEN = (
    "Ada: recruit Astrid 5", "Ada", "quit", "pause", "main menu", "faster", "more time", "brief", "stop listening",
    "join with a phone", "remove a phone", "join", "leave", "settings",
)  # fmt: skip


def test_a_seat_can_do_nothing_but_play(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll")
    before, events = stored(), len(gifts.events)
    for text in FORBIDDEN:
        ben.type(text)
        if ben.moves == ["yes", "no"] and ben.state["asked"]["prompt"].startswith("Put the 5"):
            ben.tap("no")
        gifts.wait(0.5)
        ben.send({"command": text, "question": ben.state["question"]["id"]})
    assert (stored(), gifts.events[events:], gifts.running) == (before, [], True)


def test_no_phone_moves_during_a_pause(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll", "pause")
    ben.tap("recruit Astrid 5")
    assert (gifts.of("move"), ben.told[-1]) == ([], "The game is paused at the table.")


def test_a_switch_player_is_scanned_on_their_phone_and_not_aloud():
    Home(paths.home()).change_needs("Ada", input="one-switch")
    with Table("gifts", sheet="small") as table:
        ada = table.seat("Ada")
        scans = len(table.of("scan"))
        while (ada.state.get("scan") or {}).get("at") is None:
            table.wait(0.2)
        table.wait(0.7)
        ada.send({"switch": "choose"})
        assert (len(table.of("scan")), len(table.of("roll"))) == (scans, 1)


def test_a_childs_hint_stays_private_and_only_the_player_opens_a_door(ghost):
    ada, ben, guest = ghost.seat("Ada"), ghost.seat("Ben", "de"), ghost.seat("guest")
    said = len(ghost.said)
    ada.tap("hint")
    ben.type("Tür 3")
    assert guest.type("door 3") == 403
    assert (ghost.said[said:], ghost.of("door"), ben.told[-1]) == ([], [], "Du bist gerade nicht dran.")
    assert len(ada.told) > 1 and not set(ada.told) & {*ben.overheard, *guest.overheard}
    assert not any(door["motif"] for door in guest.state["view"]["doors"])
    ada.tap("door 3")
    assert ghost.of("door")[0]["right"] is False and "Tür 3" in json.dumps(ben.state["question"], ensure_ascii=False)
    assert ben.told[-1].endswith("Welche Tür?") and ada.moves == []


def test_the_tables_question_is_put_and_understood_in_the_phones_language(ghost):
    ada = ghost.seat("Ada", "de")
    ada.type("Tür vierzehn")
    assert "13" in ada.told[-1] and "Tür" in ada.told[-1] and "Tür" in ada.state["asked"]["prompt"]
    ada.type("ich nehme Nummer drei")
    assert ghost.of("door")[0]["door"] == 3


def test_an_answer_at_the_table_reaches_no_phone_and_a_fact_reaches_each_in_its_language(ghost):
    ben, guest = ghost.seat("Ben", "de"), ghost.seat("guest")
    for phone in (ben, guest):
        assert phone.lines_after(lambda: ghost.send("hint", "status", "rules", "door 14", "help")) == []
    said = len(ghost.said)
    german = " ".join(ben.lines_after(lambda: ghost.send("door 3")))
    assert german.startswith("Tür 3: ") and not any(word in german for word in ("the ", "Door", "turn"))
    assert guest.overheard[-3:] == ghost.said[said:-1][-3:]
    assert ben.state["view"]["target"]["name"] in german


def test_a_phone_that_is_placing_is_told_what_happens_at_the_table():
    with Table("gifts", "Ada,Ben,Cem", sheet="small", dice="told") as table:
        ben = table.seat("Ben")
        table.send("roll 1 2 5 6", "Ben: recruit Astrid 5")
        for lines, news in (
            (["Ben: undo"], "Taken back"),
            (["undo"], "roll"),
            (["roll 1 2 5 6", "pause"], "The game is paused at the table."),
            (["continue"], "The game goes on."),
            (["leave", "Cem", "yes"], "Cem"),
            (["join", "Dora", "yes"], "Dora"),
        ):
            told = ben.lines_after(lambda: table.send(*lines))  # noqa: B023
            assert sum(news in line and "Ada" not in line for line in told) == 1, (lines, table.said[-3:])


def test_a_paper_players_totals_reach_no_other_seat():
    with Table("gifts", sheet="small", paper=("Ben",), minutes=1, driver={"live": True}) as table:
        ada = table.seat("Ada")
        ada.tap("roll")
        table.wait(61)
        ada.tap("done", "yes")
        assert table.ask.expect == "total" and ada.lines_after(lambda: table.send("2")) == []


def test_a_phone_is_told_when_the_table_leaves_the_game():
    def game(stage):
        return with_way_to_menu(stage, play_new(stage, LastTable("gifts", ("Ada", "Ben"), {})), {})

    with Table(make=game) as table:
        ben = table.seat("Ben")
        assert ben.lines_after(lambda: table.send("main menu")) == [
            "The table has left the game. It can be resumed later."
        ]
        assert ben.begin() == ["This is Ben's seat.", "No game is running yet. You will be told when it begins."]


def test_repeat_tells_what_is_sought_whatever_news_came_since(ghost):
    ada, ben = ghost.seat("Ada"), ghost.seat("Ben")
    ada.tap("door 3")
    ghost.seat("guest")
    for phone in (ben, ada):
        (repeated,) = phone.lines_after(lambda: phone.tap("repeat"))  # noqa: B023
        assert (ghost.of("target")[-1]["motif"] if phone is ben else "A guest is watching.") in repeated


def test_a_page_that_begins_gets_the_state_and_its_open_question(gifts):
    ben = gifts.seat("Ben")
    gifts.send("roll")
    ben.tap("done")
    _, state, question = ben.begin()
    assert "Round 1 of 10" in state and question.endswith("End your turn anyway?") and ben.moves == ["yes", "no"]


def test_a_waiting_child_is_not_nudged_nor_a_sleeping_phone_called_away_before_its_move(ghost):
    ada, _ = ghost.seat("Ada"), ghost.seat("guest")
    ada.tap("door 3")
    assert ada.lines_after(lambda: ghost.wait(300)) == []
    ghost.send("door 3")
    ghost.wait(GONE_SECONDS - 1)
    assert ghost.ask.player == "Ada" and ghost.stage.phones.has("Ada")
    ghost.wait(2)
    assert [line for line in ghost.said if "away" in line] == ["Ada's phone is away. Ada can play on at the table."]


def test_the_leader_takes_back_mistapped_dice_on_the_phone():
    with Table("gifts", sheet="small", dice="told") as table:
        ada, ben = table.seat("Ada"), table.seat("Ben")
        for mend in ("undo", "wrong dice"):
            ada.tap("roll 1 2 5 6")
            ben.tap("undo")
            assert "recruit Astrid 5" in ben.moves
            ada.tap(mend)
            assert "roll 1 2 5 5" in ada.moves and ben.moves == []


def test_the_language_can_be_chosen_after_the_code_was_sent(ghost):
    ada = ghost.knocking()
    ada.request("/?lang=de")
    ghost.wait(0.1)
    ghost.send("Ada")
    ada.page = ghost.stage.phones.phones[0].page
    assert '<html lang="de">' in ada.request("/")[1] and "Tür" in ada.told[-1]


@pytest.mark.slow
def test_a_phone_that_joined_at_the_menu_keeps_its_seat_when_the_game_is_resumed():
    def menu_first(stage):
        yield from ask(yes_no(stage.words, "Resume?"))
        yield from play_saved(stage, again=False)

    with Table("gifts", sheet="small") as table:
        table.seat("Ben")
    with Table(make=menu_first) as table:
        ben = table.seat("Ben")
        table.send("yes")
        table.wait(0.1)
        table.send("roll")
        ben.tap("recruit Astrid 5")
        assert table.of("move") and any("Welcome back" in line for line in ben.overheard)


def test_a_door_is_taken_back_only_by_who_opened_it_and_if_another_agrees(ghost):
    ada, ben = ghost.seat("Ada"), ghost.seat("Ben")
    ada.tap("door 3")
    ben.tap("undo")
    assert ben.told[-1] == "The last move was not yours."
    ada.tap("undo")
    ada.type("yes")
    assert (ghost.ask.player, ben.moves) == ("Ben", ["yes", "no"])
    ben.tap("yes")
    assert "door 3" in ada.moves


def test_nothing_from_outside_a_game_reaches_a_phone():
    def settings(stage):
        yield from ask(yes_no(stage.words, "Ready?"))
        yield Say("The secret is in the settings.")
        yield Show({"kind": "menu", "secret": "all the cards"})
        yield Wait(yes_no(stage.words, "Delete the secret?", "Ada"))

    Home(paths.home()).change_needs("Ada", blind=True)
    with Table(make=settings) as table:
        ada = table.seat("Ada")
        table.send("yes")
        ada.type("yes")
        assert table.running and "secret" not in json.dumps(ada.state)


def test_the_code_is_told_to_no_phone(gifts):
    guest = gifts.seat("guest")
    gifts.send("join with a phone")
    assert ", ".join(gifts.code) in gifts.said[-1] and "code" not in json.dumps(guest.state)


def test_the_table_removes_a_phone_and_so_does_its_owners_next(gifts):
    first, second, guest = gifts.seat("Ben"), gifts.seat("Ben"), gifts.seat("guest")
    assert [phone.request("/main.js")[0] for phone in (first, second, guest)] == [403, 200, 200]
    gifts.send("remove a phone", "Ben")
    assert [phone.request("/main.js")[0] for phone in (first, second, guest)] == [403, 403, 200]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "status"), [(None, 200), ("gifts", 403)], ids=["resumed", "another game"])
def test_a_seat_outlasts_the_program_but_only_in_its_own_game(game, status):
    with Table("gifts", sheet="small") as table:
        ben = table.seat("Ben")
        table.send("roll")
        ben.tap("recruit Astrid 5")
    with Table(game) as table:
        table.wait(0.1)
        again = Phone(
            table, cookie=f"tableghost-seat-{table.url.rpartition(':')[2][:-1]}={ben.cookie.partition('=')[2]}"
        )
        assert again.request("/main.js")[0] == status
        if not game:
            again.page = table.stage.phones.phones[0].page
            again.tap("recruit Leif 2")
            assert "Ben's phone is back." in table.said and table.of("move")[0]["player"] == "Ben"


@pytest.mark.parametrize("reached", [False, True])
def test_the_usual_causes_are_named_if_no_phone_gets_through(gifts, reached):
    if reached:
        Client(gifts.url).request("/")
    gifts.wait(2 * NOBODY_SECONDS)
    assert sum("guest network" in line and "firewall" in line for line in gifts.said) == (not reached)
