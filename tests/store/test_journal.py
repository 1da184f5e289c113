import json
import os
import signal
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.dialogue import Problem
from assistant.store.home import Home

MOVES = [{"door": 3}, {"door": 11}, {"balls": 2}]


@pytest.fixture
def saved(home):
    journal = Home(home).games.begin("ghost", {"players": ["Ada"]})
    for move in MOVES:
        journal.append(move)
    journal.release()
    return journal.path


def test_a_cut_at_any_byte_loses_only_the_torn_record_and_play_goes_on(home, saved):
    whole = saved.read_bytes()
    for size in range(whole.index(b"\n"), len(whole)):
        saved.write_bytes(whole[:size])
        journal = Home(home).games.resume()
        kept = MOVES[: whole[: size + 1].count(b"\n") - 1]
        assert journal.records == kept
        journal.append({"door": 1})
        journal.release()
        assert saved.read_bytes().startswith(whole[:size])
        assert Home(home).games.open(saved).records == [*kept, {"door": 1}]


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [(b'"door": 3', b'"door": 4', "store.damaged_game"), (b'"format": 2', b'"format": 3', "store.newer_game")],
)
def test_a_damaged_or_newer_file_is_explained_and_left_untouched(home, saved, old, new, key):
    saved.write_bytes(changed := saved.read_bytes().replace(old, new))
    with pytest.raises(Problem) as raised:
        Home(home).games.resume()
    assert (raised.value.key, saved.read_bytes()) == (key, changed)


@pytest.mark.slow
@settings(
    derandomize=True, max_examples=200, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=9))
def test_a_garbled_file_never_yields_a_move_that_was_not_made(home, saved, where, cut, junk):
    whole, copy = saved.read_bytes(), saved.with_name("copy")
    at = int(where * len(whole))
    copy.write_bytes(whole[:at] + junk + whole[at + cut :])
    try:
        records = Home(home).games.open(copy).records
    except Problem as problem:
        assert problem.key in ("store.damaged_game", "store.newer_game")
    else:
        assert records == MOVES[: len(records)]


def test_a_second_copy_cannot_play_the_same_game(home, saved):
    first = Home(home).games.resume()
    with pytest.raises(Problem, match="game_in_use"):
        Home(home).games.resume()
    with pytest.raises(Problem, match="game_in_use"):
        Home(home).games.delete(Home(home).games.open(saved))
    first.release()
    assert Home(home).games.resume().records == MOVES


def test_a_finished_game_is_not_resumed(home, saved):
    journal = Home(home).games.resume()
    journal.finish({"winners": ["Ada"]})
    with pytest.raises(Problem, match="nothing_to_resume"):
        Home(home).games.resume()


@pytest.mark.parametrize("room", range(0, 40, 3))
def test_a_full_disk_warns_once_and_the_moves_are_stored_when_there_is_room_again(home, saved, room):
    resource, store = pytest.importorskip("resource"), Home(home)
    journal = store.games.resume()
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (saved.stat().st_size + room, limits[1]))
    try:
        journal.append({"door": 1})
        journal.append({"door": 2})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    journal.append({"door": 4})
    assert [warning.key for warning in store.take_warnings()] == ["store.unwritable"]
    assert Home(home).games.open(saved).records == [*MOVES, {"door": 1}, {"door": 2}, {"door": 4}]


def test_deleting_a_game_takes_its_pictures_too(home, saved):
    journal = Home(home).games.open(saved)
    journal.keep("lid.jpg", b"picture")
    Home(home).games.delete(journal)
    assert list(saved.parent.iterdir()) == []


def test_each_line_is_json(saved):
    assert [json.loads(line).get("door") for line in saved.read_text().splitlines()] == [None, 3, 11, None]


def begun(home, player):
    journal = Home(home).games.begin("ghost", {"players": [player]})
    journal.release()
    return journal


def turn_file_times_round(home):
    for n, path in enumerate(Home(home).games.latest_first()):
        os.utime(path, (n, n))


def test_the_game_played_last_is_resumed_whatever_a_copy_does_to_the_file_times(home):
    first, _, _ = (begun(home, player) for player in ("Ada", "Ben", "Cem"))
    first.append({"door": 1})
    with first.path.open("ab") as file:
        file.write(b'{"door": 2, "written": 1')
    turn_file_times_round(home)
    shelf = Home(home).games
    assert [game.settings["players"] for game in shelf.readable(shelf.latest_first())] == [["Ada"], ["Cem"], ["Ben"]]
    assert shelf.unfinished().path == first.path


def test_games_of_an_earlier_release_go_by_when_they_began(home):
    (home / "games").mkdir(parents=True)
    for name, began in (("a", "2025-05-01T10:30:00+00:00"), ("b", "2025-05-01T12:00:00+02:00")):
        header = {"began": began, "format": 2, "game": "ghost", "settings": {}}
        line = header | {"crc": zlib.crc32(json.dumps(header).encode())}
        (home / "games" / f"{name}.jsonl").write_text(json.dumps(line) + "\n")
    turn_file_times_round(home)
    assert Home(home).games.unfinished().path.stem == "a"
