import codecs
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import assistant
from assistant.dialogue import Problem
from assistant.games.gifts.sheets import (
    OUR_JOKERS,
    SheetFaults,
    island_names,
    joker_uses,
    load_sheet,
    sheet_from_data,
    sheet_to_data,
    store_sheet,
    stored_sheets,
)
from assistant.games.gifts.sheets.summary import summary
from assistant.games.gifts.sheets.text import parse
from assistant.games.gifts.sheets.writer import to_toml
from assistant.store.home import Home
from assistant.words import Words
from tests.support.sheets import SAMPLE, made_up_sheet

TEXT = SAMPLE.read_text("utf-8")
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def read(content):
    return sheet_from_data(parse(content.encode() if isinstance(content, str) else content, "mine.toml"))


def changed(*pairs):
    text = TEXT
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def faults(content, lang="en"):
    with pytest.raises(Problem) as caught:
        read(content)
    return [Words(lang).explain(fault) for fault in getattr(caught.value, "faults", [caught.value])]


def test_a_file_of_format_1_opens():
    sheet = load_sheet(SAMPLE)
    assert (sheet.called("en"), sheet.called("de")) == ("Möwe Rock", "Möwenfels")
    assert [(v.name, v.dice, v.gifts, v.slots) for v in sheet.vikings] == [
        ("Astrid", (2, 5), 3, 2),
        ("Bjørn", (6,), 2, 4),
    ]
    mill = sheet.place(2)
    assert (mill.dice, mill.gifts, mill.thanks, mill.joy, mill.next_to) == ((4, 4), 2, ("cookie", "milk"), 1, (1,))
    assert [joker.name for joker in sheet.jokers] == ["nudge", "nudge", "wild", "Twice"]


VARIANTS = {
    "byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "a banner, and a false word on the encoding": f"# {'─' * 70}\n# coding: cp1252\n{TEXT}",
    "Windows-1252": TEXT.encode("cp1252"),
    "decomposed umlauts": changed("ö", "o\u0308"),
    "letter case": changed("dice", "DICE", '"house"', '"House"', '"milk"', '"MILK"', '"wild"', '"Wild"'),
    "mixed headings": TEXT.replace("[[viking]]", "[[ Viking ]]", 1).replace("[[place]]", "[[PLACE]]", 1),
    "stray spaces": changed('"Astrid"', '" Astrid  "', '"road"', '"road "', "Möwe R", "Möwe   R", "\n", " \t\n  "),
    "cupcake": changed("muffin", "cupcake"),
    "German thanks": changed("cookie", "Keks", "milk", "Milch"),
    "German keys": changed("dice", "Würfel", '"road"', '"Straße"', "[[place]]", "[[Ort]]", "[[harbour]]", "[[Häfen]]"),
    "American": changed("harbour", "harbor"),
    "word processor": re.sub(r'"([^"]*)"', r"“\1”", TEXT).replace(" = ", "\u00a0= "),
    "next to": changed("next_to", "next to"),
    "loose values": changed("[2, 5]", '"5, 2"', "[3]", "3", "gifts = 3", 'gifts = "3"', '["muffin"]', '"muffin"'),
    "links from the other end": changed("[2, 3]", "[3, 3]", "joy = 1", "joy = 1\nnext_to = [1]"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_read_alike(variant):
    assert read(VARIANTS[variant]) == read(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "where", "what"),
    [
        ("[2, 5]", "[2, 7]", "Viking Astrid", "a die of 7"),
        ("[4, 4]", "[4, true]", "Place 2", "a die of True"),
        ("[6]", "[]", "Viking Bjørn", "no dice"),
        ("[2, 3]", "[2, 3, 9]", "Place 1", "place 9, which does not exist"),
        ("next_to = [1]", "next_to = [8]", "Harbour North", "place 8, which does not exist"),
        ("next_to = [1]", "next_to = []", "Harbour North", "leads nowhere"),
        ("[2, 3]", "[1, 2, 3]", "Place 1", "itself"),
        ("[2, 3]", "[2]", "Place 3", "cannot be reached"),
        ("slots = 2", "slost = 2", "Viking Astrid", "“slost”; write “slots”"),
        ("joy = 1", "colour = 1", "Place 2", "unknown key “colour”"),
        ("joy = 1", "joy = 1\nJOY = 2", "Place 2", "twice"),
        ("joy = 1", "joy = 1\njoy = 2", "Place 2", "repeats"),
        ("joy = 1", "joy = -1", "Place 2", "0 to 99"),
        ("joy = 1", "joy = one", "Place 2", "line 43"),
        ('["muffin"]', '["muffin"]\n[[place]]\nnumber = 2\nkind = "road"', "Place 2", "twice"),
        ('"Bjørn"', '"ASTRID"', "Viking ASTRID", "shares the name"),
        ('"Bjørn"', '"B\\u001b[2J"', "Viking entry 2", "“B?[2J”"),
        ("slots = 4", "", "Viking Bjørn", "no “slots”"),
        ('"milk"', '"tea"', "Place 2", "“tea”"),
        ('"road"', '"river"', "Place 1", "“river”"),
        ('"road"', '"road"\njoy = 1', "Place 1", "a road with"),
        ('"wild"', '"wilt"', "The sheet", "“wilt”"),
        (', "Twice"', "", "Joker Twice", "not listed"),
        ('"double"', '"triple"', "Joker Twice", "“triple”"),
        ("6 6 to 1", "6 6 to 7", "Joker Twice", "“6 6 to 7”"),
        ("format = 1", "format = 2\nwormholes = 3", "This sheet", "newer"),
    ],
)
def test_a_fault_is_named_once_by_what_has_it(old, new, where, what):
    (sentence,) = faults(changed(old, new))
    assert sentence.startswith(where) and what in sentence
    assert faults(changed(old, new), "de") != [sentence]


def test_all_faults_are_named_together():
    found = faults(changed("[2, 5]", "[7]", '"milk"', '"tea"', "[2, 3]", "[2, 3, 4]"))
    assert [" ".join(fault.split()[:2]) for fault in found] == ["Viking Astrid", "Place 2", "Place 1"]


def test_the_limits(tmp_path):
    assert len(sheet_from_data(made_up_sheet(500, "chain")).places) == 500
    too_many = made_up_sheet(501, "chain")
    too_many["viking"][0]["dice"] = [7]
    assert faults(to_toml(too_many)) == ["The sheet has 501 places, and the limit is 500; remove some."]
    file = tmp_path / "big.toml"
    file.write_bytes(TEXT.encode().ljust(1 << 20, b"#"))
    assert load_sheet(file) == load_sheet(SAMPLE)
    file.write_bytes(file.read_bytes() + b"#")
    with pytest.raises(Problem, match="too_big"):
        load_sheet(file)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"PK\x03\x04\x00\x00" + b"x" * 50,
        "a." * 400_000 + "a = 1",
        "a = " + "[" * 5000,
        "format = " + "9" * 5000,
        "format = 0x" + "f" * 5000,
        changed("[3]", "[" + "9, " * 100_000 + "]"),
    ],
    ids=["empty", "zip", "dotted", "nested", "long number", "long hex", "many faults"],
)
def test_odd_files_get_short_sentences(content):
    found = faults(content)
    assert len(found) <= 20 and max(map(len, found)) < 250


def reads_or_explains(action):
    try:
        sheet = action()
    except Problem as problem:
        for fault in problem.faults if isinstance(problem, SheetFaults) else [problem]:
            assert all(Words(lang).explain(fault).isprintable() for lang in ("en", "de"))
    else:
        assert read(to_toml(sheet_to_data(sheet))) == sheet
        assert summary(Words("de"), sheet)


@seeded
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.binary(max_size=6) | st.text('[]"=,.\n#{}017ä', max_size=6))
def test_fuzzed_bytes(at, gone, inserted):
    raw, inserted = TEXT.encode(), inserted.encode() if isinstance(inserted, str) else inserted
    reads_or_explains(lambda: read(raw[:at] + inserted + raw[at + gone :]))


scalars = (
    st.integers(-1, 8) | st.integers() | st.floats() | st.booleans() | st.text(max_size=8) | st.dates() | st.none()
)
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2)
)


@pytest.mark.slow
@seeded
@given(st.data(), values)
def test_fuzzed_values(data, value):
    sheet = tomllib.loads(TEXT)
    table = data.draw(st.sampled_from([sheet, *sheet["joker"], *sheet["viking"], *sheet["harbour"], *sheet["place"]]))
    table[data.draw(st.sampled_from(sorted(table)))] = value
    reads_or_explains(lambda: sheet_from_data(sheet))


@pytest.mark.parametrize("source", [*island_names(), SAMPLE])
def test_the_copy_in_a_saved_game_is_the_same_sheet(source):
    sheet = load_sheet(source)
    assert sheet_from_data(json.loads(json.dumps(sheet_to_data(sheet)))) == sheet


def test_our_jokers_keep_their_spelling():
    commands = {name: [use.command for use in joker_uses(joker, [6, 1, 1])] for name, joker in OUR_JOKERS.items()}
    assert commands["nudge"] == ["joker nudge 1 to 2", "joker nudge 6 to 5"]
    assert commands["flip"] == ["joker flip 1", "joker flip 6"]
    assert commands["add"] == ["joker add 1 1"]
    assert commands["wild"] == [f"joker wild {dice} to {to}" for dice in ("1 1", "1 6") for to in range(1, 7)]


@pytest.mark.parametrize(
    ("definition", "uses"),
    [
        ('rule = ["plus 2", "minus 2"]', ["2 to 4", "5 to 3"]),
        ('rule = "subtract"', ["2 5 to 3"]),
        ('changes = ["any to 5"]', ["2 to 5"]),
        ('changes = ["5 + 2 -> 1", "2 zu 6", "3 to 4"]', ["2 to 6", "2 5 to 1"]),
    ],
)
def test_an_owners_jokers(definition, uses):
    joker = read(changed('rule = "double"\nchanges = ["6 6 to 1"]', definition)).jokers[-1]
    assert [use.command for use in joker_uses(joker, [5, 2])] == [f"joker Twice {use}" for use in uses]


def test_stored_sheets_never_replace_each_other_and_a_damaged_one_is_left(home):
    home, sheet = Home(home), load_sheet(SAMPLE)
    first, second = store_sheet(home, sheet), store_sheet(home, sheet)
    damaged = first.with_name("damaged.toml")
    damaged.write_text("format = 9")
    assert sorted(stored_sheets(home).values()) == sorted([first, second]) and first != second
    assert [warning.key for warning in home.take_warnings()] == ["sheet.file.skipped"]
    assert damaged.read_text() == "format = 9"
    assert load_sheet("möwenfels", home) == sheet


def test_a_new_language_gives_sheets_its_names_with_no_code(tmp_path):
    package = shutil.copytree(Path(assistant.__file__).parent, tmp_path / "assistant")
    for german in list(package.glob("**/words/de")):
        shutil.copytree(german, german.with_name("lb"))
    (tmp_path / "mine.toml").write_text(changed("name_de", 'name_lb = "Méifiels"\nname_de'), "utf-8")
    script = """
from pathlib import Path
from assistant.games.gifts.sheets import *
from assistant.store.home import Home
home = Home(Path("home"))
store_sheet(home, load_sheet("mine.toml"))
sheet = load_sheet("méifiels", home)
assert [sheet.called(lang) for lang in ("en", "de", "lb")] == ["Möwe Rock", "Möwenfels", "Méifiels"]
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
