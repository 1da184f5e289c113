import dataclasses
import json
from pathlib import Path

import pytest

from assistant.flags import words_for
from assistant.games.ghost.needs import GhostNeeds, GhostSettings
from assistant.games.gifts.needs import GiftsNeeds
from assistant.store.home import Home
from assistant.words import Words


def test_two_copies_keep_each_others_changes(home):
    one, other = Home(home), Home(home)
    one.change_needs("Ada", blind=True)
    other.change_needs("Ben", child=True)
    one.change_settings(rate=2.0)
    other.change_settings(volume=0.5)
    later = Home(home)
    assert (later.needs("ADA").blind, later.needs("Ben").child) == (True, True)
    assert (later.settings.rate, later.settings.volume) == (2.0, 0.5)


@pytest.mark.parametrize("text", ["{", "[]", '{"format": 2}', '{"format": 1, "rate": "fast"}', "[" * 100_000])
def test_a_damaged_or_newer_file_warns_once_and_is_never_written(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    store = Home(home)
    store.change_settings(rate=2.0)
    store.change_settings(volume=0.5)
    assert (store.settings.rate, store.settings.volume, len(store.take_warnings())) == (2.0, 0.5, 1)
    assert (home / "settings.json").read_text() == text


def test_a_home_that_cannot_be_written_warns_once_and_remembers_for_this_run(tmp_path):
    (tmp_path / "file").touch()
    store = Home(tmp_path / "file" / "home")
    store.change_needs("Ada", child=True)
    journal = store.games.begin("ghost", {})
    journal.append({"door": 1})
    assert (store.needs("Ada").child, journal.records) == (True, [{"door": 1}])
    assert [warning.key for warning in store.take_warnings()] == ["store.unwritable"]


def test_a_flag_holds_for_one_run_only(home):
    store = Home(home, group=True)
    store.change_settings(rate=2.0)
    assert (store.settings.group, Home(home).settings.group) == (True, False)


def test_settings_and_profiles_of_format_1_open_whole():
    folder = Path(__file__).parent / "format-1"
    store = Home(folder)
    settings, profiles = (json.loads((folder / name).read_text()) for name in ("settings.json", "profiles.json"))
    assert settings.pop("format") == profiles["format"] == 1
    assert settings.items() <= json.loads(json.dumps(dataclasses.asdict(store.settings_as(GhostSettings)))).items()
    needs = vars(store.needs_as(GhostNeeds, "Jörg")) | vars(store.needs_as(GiftsNeeds, "Jörg"))
    assert profiles["players"]["Jörg"].items() <= needs.items()
    store.look_for_slips([GhostNeeds, GiftsNeeds], [GhostSettings])
    assert not store.take_warnings()


def edited(home, text):
    home.mkdir()
    (home / "profiles.json").write_text(text)
    store = Home(home)
    store.look_for_slips([GhostNeeds, GiftsNeeds], [GhostSettings])
    return store, store.needs_as(GhostNeeds, "Ada"), [Words("en").explain(one) for one in store.take_warnings()]


def with_ada(**entries):
    return json.dumps({"format": 1, "players": {"Ada": {"child": True, **entries}, "Ben": {"paper": True}}})


def test_a_key_counts_in_any_case_and_can_still_be_changed(home):
    store, needs, warnings = edited(home, with_ada(blind=False, Blind=True, **{"Scan seconds": 4}))
    assert (needs.blind, needs.scan_seconds, warnings) == (True, 4, [])
    store.change_needs("Ada", blind=False)
    assert not Home(home).needs("Ada").blind


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("blnid", True, "if you mean blind"),
        ("wheelchair", True, "no such entry"),
        ("input", "one switch", "cannot use"),
        ("pace", 0, "cannot use"),
        ("pace", float("nan"), "cannot use"),
        ("lid", "mine", "cannot use"),
    ],
)
def test_a_slip_in_a_profile_is_named_and_costs_no_other_need(home, key, value, told):
    store, needs, (warning,) = edited(home, with_ada(**{key: value}, names_doors=True))
    assert key in warning and told in warning and "Ada's profile" in warning
    assert needs == GhostNeeds(child=True, names_doors=True) and store.needs_as(GiftsNeeds, "Ben").paper


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('{"format": 1,\n"players": {"Ada": {\n"blind": True}}}', "line 3"),
        ('{"format": 1, "players": {"Ada": "blind"}}', "players, Ada"),
        ('{"format": 1, "Ada": {"blind": true}}', "at Ada"),
        ('{"players": {}}', "at format"),
    ],
)
def test_a_profile_file_that_cannot_be_read_is_told_where(home, text, place):
    store, _, (warning,) = edited(home, text)
    store.change_needs("Ben", child=True)
    assert place in warning and not store.remembered and (home / "profiles.json").read_text() == text


@pytest.mark.parametrize("again", ["Ada", "ADA", "Ada "])
def test_a_player_who_is_listed_twice_keeps_both_entries_and_is_named(home, again):
    text = f'{{"format": 1, "players": {{"Ada": {{"blind": true}}, "Ben": {{}}, "{again}": {{"child": true}}}}}}'
    store, needs, (warning,) = edited(home, text)
    assert (needs.blind, needs.child, store.players) == (True, True, ("Ada", "Ben")) and "Ada twice" in warning
    store.change_needs("Ben", child=True)
    assert not store.remembered and (home / "profiles.json").read_text() == text


def test_a_key_that_is_there_twice_is_named(home):
    *_, (warning,) = edited(home, '{"format": 1, "players": {"Ada": {"blind": true, "blind": false}}}')
    assert "blind twice" in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_and_profiles_open_as_any_editor_saves_them(home, encoding):
    home.mkdir()
    (home / "profiles.json").write_text('{"format": 1,\r\n"players": {"Jörg": {"blind": true}}}', encoding)
    (home / "settings.json").write_text('{"format": 1, "lang": "de", "speaker": "Kopfhörer"}', encoding)
    store = Home(home)
    assert (store.needs("Jörg").blind, store.settings.speaker, store.settings.lang) == (True, "Kopfhörer", "de")
    assert not store.take_warnings()


@pytest.mark.parametrize("written", ["de", "DE", "de-DE", "de_AT.UTF-8", " Deutsch", "german"])
def test_a_language_counts_however_it_is_written(home, written):
    store = Home(home)
    store.change_settings(lang=written)
    assert (words_for(None, store).lang, store.take_warnings()) == ("de", [])


@pytest.mark.parametrize("written", ["fr", "dansk", "default"])
def test_a_language_that_there_is_not_is_named(home, written):
    store = Home(home)
    store.change_settings(lang=written)
    words = words_for(None, store)
    assert [words.explain(warning).split()[0] for warning in store.take_warnings()] == ["lang"]
